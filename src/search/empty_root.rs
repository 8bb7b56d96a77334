//! The search while the root is empty.
//!
//! Taking the root is nearly always the strongest move, so it is tried first, and a move below
//! the root is dropped as soon as a bound shows that the opponent wins by taking the root next.

use super::goal::Goal;
use super::state::State;
use super::walk::{Reply, Walk};
use crate::game::Side;
use crate::number::Op;

impl Walk<'_> {
    pub fn empty_root(&mut self, state: State, mover: Side, goal: Goal) -> Reply {
        if self.root_move_shows(state, mover, goal) {
            return Ok(true);
        }
        self.recall(state.signed_key(mover, goal), |walk| walk.expand_root(state, mover, goal))
    }

    /// Whether the bounds alone show a move in the root that wins for `mover`.
    #[inline]
    fn root_move_shows(&self, state: State, mover: Side, goal: Goal) -> bool {
        let (tables, opponent) = (self.tables, mover.opponent());
        tables.root_ops.iter().any(|&op| {
            let rooted = tables.rooted(state, op);
            Some(false)
                == match op {
                    Op::Add | Op::Sub => {
                        tables.sums.game(op, goal).margins(rooted, opponent).settled()
                    }
                    _ => tables.products.game(op, goal).settled(rooted, opponent),
                }
        })
    }

    fn expand_root(&mut self, state: State, mover: Side, goal: Goal) -> Reply {
        let opponent = mover.opponent();
        for rooted in self.tables.root_moves(state) {
            if !self.wins(rooted, opponent, goal)? {
                return Ok(true);
            }
        }
        let mut open = Vec::new();
        for option in self.tables.half_moves(state) {
            self.visit(1)?;
            if !self.root_move_shows(option, opponent, goal) {
                open.push(option);
            }
        }
        self.any_beats(&open, |walk, option| walk.empty_root(option, opponent, goal))
    }
}
