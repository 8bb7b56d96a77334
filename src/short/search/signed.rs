//! The search once the signs are settled. Each kind of root asks its bounds before it searches.

use smallvec::SmallVec;

use super::goal::Goal;
use super::product::ProductGame;
use super::state::State;
use super::sum::SumGame;
use super::walk::{Reply, Walk};
use crate::game::{Outcome, Side};
use crate::number::Op;

/// With fewer empty cells, searching under `+` or `-` is quicker than a look into the table.
const SUM_RECALL_EMPTIES: u8 = 5;
/// The same under the other operators.
const PRODUCT_RECALL_EMPTIES: u8 = 4;

impl Walk<'_> {
    /// Whether `mover` can force `outcome`, a draw or a win, or better.
    pub fn signed(&mut self, state: State, mover: Side, outcome: Outcome) -> Reply {
        self.wins(state, mover, Goal::of(&self.tables.rules, mover, outcome))
    }

    /// Whether `mover` wins the fight over `goal`.
    pub fn wins(&mut self, state: State, mover: Side, goal: Goal) -> Reply {
        self.count_node();
        match state.root {
            None => self.empty_root(state, mover, goal),
            Some(op @ (Op::Add | Op::Sub)) => {
                self.tables.sums.game(op, goal).wins(self, state, mover)
            }
            Some(op) => self.tables.products.game(op, goal).wins(self, state, mover),
        }
    }
}

impl SumGame<'_> {
    fn wins(&self, walk: &mut Walk, state: State, mover: Side) -> Reply {
        match self.margins(state, mover).settled() {
            Some(wins) => Ok(wins),
            None => self.search(walk, state, mover),
        }
    }

    /// For a state that its margins leave open.
    fn search(&self, walk: &mut Walk, state: State, mover: Side) -> Reply {
        if state.empties < SUM_RECALL_EMPTIES {
            return self.expand(walk, state, mover);
        }
        walk.recall(state.signed_key(mover, self.goal), |walk| self.expand(walk, state, mover))
    }

    fn expand(&self, walk: &mut Walk, state: State, mover: Side) -> Reply {
        if let Some(wins) = walk.tables.by_mirror(state, mover, self.goal) {
            return Ok(wins);
        }
        let (lefts, rights) = self.moves(state, mover);
        walk.visit(lefts.len() + rights.len())?;
        let mut open: SmallVec<[(i32, State); 16]> = SmallVec::new();
        for option in state.after(lefts, rights) {
            let margins = self.margins(option, mover.opponent());
            match margins.settled() {
                Some(true) => {}
                Some(false) => return Ok(true),
                None => open.push((margins.mover - margins.opponent, option)),
            }
        }
        open.sort_by_key(|&(lean, _)| lean);
        for (_, option) in open {
            if !self.search(walk, option, mover.opponent())? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl ProductGame<'_> {
    fn wins(&self, walk: &mut Walk, state: State, mover: Side) -> Reply {
        match self.settled(state, mover) {
            Some(wins) => Ok(wins),
            None => self.search(walk, state, mover),
        }
    }

    /// For a state that no plan settles.
    fn search(&self, walk: &mut Walk, state: State, mover: Side) -> Reply {
        if state.empties < PRODUCT_RECALL_EMPTIES {
            return self.expand(walk, state, mover);
        }
        walk.recall(state.signed_key(mover, self.goal), |walk| self.expand(walk, state, mover))
    }

    fn expand(&self, walk: &mut Walk, state: State, mover: Side) -> Reply {
        let mut open: SmallVec<[State; 32]> = SmallVec::new();
        for option in walk.tables.half_moves(state) {
            walk.visit(1)?;
            match self.settled(option, mover.opponent()) {
                Some(true) => {}
                Some(false) => return Ok(true),
                None => open.push(option),
            }
        }
        for option in open {
            if !self.search(walk, option, mover.opponent())? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
