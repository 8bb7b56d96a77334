//! The search while the root is empty.
//!
//! Taking the root is nearly always the strongest move, so it is tried first, and a move below
//! the root is dropped as soon as a bound shows that the opponent wins by taking the root next.
//! Of the other moves, those that leave the opponent the fewest such safe replies come first.

use super::goal::Goal;
use super::state::State;
use super::walk::{Reply, Walk};
use crate::game::Side;

impl Walk<'_> {
    pub fn empty_root(&mut self, state: State, mover: Side, goal: Goal) -> Reply {
        if self.tables.takeover(goal, mover).wins(state) {
            return Ok(true);
        }
        self.recall(state.signed_key(mover, goal), |walk| walk.expand_root(state, mover, goal))
    }

    fn expand_root(&mut self, state: State, mover: Side, goal: Goal) -> Reply {
        let (tables, opponent) = (self.tables, mover.opponent());
        for rooted in tables.root_moves(state) {
            if !self.wins(rooted, opponent, goal)? {
                return Ok(true);
            }
        }
        let (own, theirs) = (tables.takeover(goal, mover), tables.takeover(goal, opponent));
        let graph = tables.classes.graph();
        let mut open: Vec<_> =
            tables.half_moves(state).filter(|&option| !theirs.wins(option)).collect();
        self.visit(open.len() + 1)?;
        open.sort_by_cached_key(|&option| {
            own.escapes(option, graph.moves(option.left), graph.moves(option.right))
        });
        self.any_beats(&open, |walk, option| walk.empty_root(option, opponent, goal))
    }
}
