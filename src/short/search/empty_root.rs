//! The search while the root is empty.
//!
//! Taking the root is nearly always the strongest move, so it is tried first, and a move below
//! the root is dropped as soon as a bound shows that the opponent wins by taking the root next.
//! Of the other moves, those that leave the opponent the fewest such safe replies come first.

use super::goal::Goal;
use super::state::State;
use super::walk::{Reply, Walk};
use crate::game::Side;
use crate::number::Op;

impl Walk<'_> {
    pub fn empty_root(&mut self, state: State, mover: Side, goal: Goal) -> Reply {
        if self.tables.takeover(goal, mover, state.empties).suffice(state) {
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
        let own = tables.takeover(goal, mover, state.empties);
        let theirs = tables.takeover(goal, opponent, state.empties - 1);
        let graph = tables.classes.graph();
        let (lefts, rights) = match tables.root_ops[..] {
            // With no choice of operator, filling the root is only a way to wait.
            [op @ (Op::Add | Op::Sub)] => tables.sums.game(op, goal).moves(state, mover),
            _ => (graph.moves(state.left), graph.moves(state.right)),
        };
        let mut open: Vec<_> =
            state.after(lefts, rights).filter(|&option| !theirs.suffice(option)).collect();
        self.visit(open.len() + 1)?;
        open.sort_by_cached_key(|&option| own.escapes(option, graph));
        self.any_beats(&open, |walk, option| walk.empty_root(option, opponent, goal))
    }
}
