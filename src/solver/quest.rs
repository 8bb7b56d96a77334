//! One yes/no question, for any number of positions: can a side force the value into a set?

use super::Shortfall;
use super::engine::{self, Engine, Inquiry};
use crate::Control;
use crate::game::{Bounds, Move, Outcome, Position, Side, Turn};
use crate::tall::{Effort, Reached};

pub struct Quest<'a> {
    inquiry: Inquiry<'a>,
    side: Side,
}

impl<'a> Quest<'a> {
    /// In the stakes of `engine`, only `side` may be able to win.
    pub fn new(engine: &'a Engine, side: Side, control: &'a Control) -> Quest<'a> {
        Quest { inquiry: engine.inquiry(control), side }
    }

    fn is_moving(&self, position: &Position) -> bool {
        position.turn() == Turn::Signed(self.side)
    }

    /// Whether the side succeeds from `position`, where the signs are settled.
    pub fn succeeds(&mut self, position: &Position, effort: Effort) -> Result<bool, Shortfall> {
        let known = match self.is_moving(position) {
            true => Bounds::at_least(Outcome::Draw),
            false => Bounds::at_most(Outcome::Draw),
        };
        let Reached { proven, obstacle } = self.inquiry.judge(position, known, effort);
        Ok(finished(Reached { proven: proven.value(), obstacle })? != Outcome::Draw)
    }

    /// A move that keeps the result, where that is in favour of the player to move.
    pub fn best_move(&mut self, position: &Position, effort: Effort) -> Result<Move, Shortfall> {
        let outcome = if self.is_moving(position) { Outcome::Win } else { Outcome::Draw };
        finished(self.inquiry.best_move(position, outcome, effort))
    }
}

fn finished<T>(Reached { proven, obstacle }: Reached<Option<T>>) -> Result<T, Shortfall> {
    let why = obstacle.map(|why| engine::shortfall(why).expect("no proof contradicts another"));
    proven.ok_or(why.unwrap_or(Shortfall::Effort))
}
