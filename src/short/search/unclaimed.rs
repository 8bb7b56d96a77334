//! The search before anybody has claimed a sign.
//!
//! A claim hands the same board to the opponent with the signs settled, so it is a signed search.
//! Claims come first: one of them usually secures a draw, which ends the unclaimed line at once.
//! Of the other moves, those that leave the least share of safe replies come first.

use super::goal::Goal;
use super::state::State;
use super::tables::Tables;
use super::walk::{Reply, Walk};
use crate::game::{Outcome, Rules, Side};

/// With fewer empty cells, ordering the moves costs more than it saves.
const ORDER_EMPTIES: u8 = 4;

/// One of the two unclaimed players: one plays for a win, and the other for at least a draw.
#[derive(Clone, Copy)]
pub struct Aim {
    outcome: Outcome,
    /// The fight that follows each claim, and who then moves.
    claims: [(Side, Goal); 2],
}

impl Aim {
    pub fn new(rules: &Rules, outcome: Outcome) -> Aim {
        let claim = |side: Side| (side.opponent(), Goal::of(rules, side, outcome));
        Aim { outcome, claims: [Side::Positive, Side::Negative].map(claim) }
    }

    /// Whether the bounds alone show that this player, to move, succeeds.
    #[inline]
    fn shown(&self, tables: &Tables, state: State) -> bool {
        match self.outcome {
            outcome if state.empties == 0 => outcome == Outcome::Draw,
            Outcome::Draw if tables.stalemate(state).0 => true,
            _ => self.claims.iter().any(|&(mover, goal)| tables.shown_lost(state, mover, goal)),
        }
    }
}

impl Walk<'_> {
    /// Whether the mover can force `outcome`, a draw or a win, or better.
    pub fn unclaimed(&mut self, state: State, outcome: Outcome) -> Reply {
        let Some(spoiler) = outcome.spoiler() else { return Ok(true) };
        let [own, theirs] = [outcome, spoiler].map(|aim| Aim::new(&self.tables.rules, aim));
        self.pursue(state, &own, &theirs)
    }

    fn pursue(&mut self, state: State, own: &Aim, theirs: &Aim) -> Reply {
        self.visit(1)?;
        if own.shown(self.tables, state) {
            return Ok(true);
        }
        if state.empties == 0 || (own.outcome == Outcome::Win && self.tables.stalemate(state).1) {
            return Ok(false);
        }
        if let Some(reached) = self.tables.by_unclaimed_mirror(state, own.outcome) {
            return Ok(reached);
        }
        self.recall(state.unclaimed_key(own.outcome), |walk| {
            walk.expand_unclaimed(state, own, theirs)
        })
    }

    fn expand_unclaimed(&mut self, state: State, own: &Aim, theirs: &Aim) -> Reply {
        let tables = self.tables;
        for (mover, goal) in own.claims {
            if !self.wins(state, mover, goal)? {
                return Ok(true);
            }
        }
        let mut open: Vec<_> =
            tables.moves(state).filter(|&option| !theirs.shown(tables, option)).collect();
        self.visit(open.len())?;
        if state.empties >= ORDER_EMPTIES {
            // Ordering costs more than a look into the table, so what is known there goes first.
            let recalled = |option: &State| self.recalled(option.unclaimed_key(theirs.outcome));
            if open.iter().any(|option| recalled(option) == Some(false)) {
                return Ok(true);
            }
            open.retain(|option| recalled(option).is_none());
            open.sort_by_cached_key(|&option| {
                let safe = tables.moves(option).filter(|&reply| !own.shown(tables, reply)).count();
                1000 * safe / (1 + tables.moves(option).count())
            });
        }
        self.any_beats(&open, |walk, option| walk.pursue(option, theirs, own))
    }
}
