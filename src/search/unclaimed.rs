//! The search before anybody has claimed a sign.
//!
//! A claim hands the same board to the opponent with the signs settled, so it is a signed search.
//! Claims come first: one of them usually secures a draw, which ends the unclaimed line at once.

use super::state::State;
use super::walk::{Reply, Walk};
use crate::game::{Outcome, Side};

impl Walk<'_> {
    /// Whether the mover can force `outcome` or better.
    pub fn unclaimed(&mut self, state: State, outcome: Outcome) -> Reply {
        self.visit(1)?;
        let Some(spoiler) = outcome.spoiler().filter(|_| state.empties > 0) else {
            return Ok(outcome <= Outcome::Draw);
        };
        self.recall(state.unclaimed_key(outcome), |walk| {
            for opponent in [Side::Negative, Side::Positive] {
                if !walk.signed(state, opponent, spoiler)? {
                    return Ok(true);
                }
            }
            let tables = walk.tables;
            let options: Vec<_> =
                tables.root_moves(state).chain(tables.half_moves(state)).collect();
            walk.any_beats(&options, |walk, option| walk.unclaimed(option, spoiler))
        })
    }
}
