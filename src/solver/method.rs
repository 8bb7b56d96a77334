//! What the solver needs from a way of solving.

use super::{Shortfall, SolveError, Source};
use crate::game::{Bounds, Move, Outcome, Position, Rules};
use crate::strategy::Theorem;

/// What is proven for the player to move, and by what.
pub struct Finding {
    pub bounds: Bounds,
    pub source: Source,
    pub theorems: Vec<Theorem>,
    /// Why the bounds leave more than one value, if the method knows.
    pub shortfall: Option<Shortfall>,
}

impl Finding {
    /// A finding that rests on no theorem.
    pub fn new(bounds: Bounds, source: Source) -> Finding {
        Finding { bounds, source, theorems: Vec::new(), shortfall: None }
    }
}

pub trait Method {
    fn judge(&self, position: &Position) -> Result<Finding, SolveError>;

    /// The first move that is proven to secure `outcome`, a draw or a win, which is the value
    /// of `position`.
    fn best_move(&self, position: &Position, outcome: Outcome) -> Result<Option<Move>, SolveError>;

    /// The first of `moves` that secures `outcome`, or any that does if the method has its own.
    fn best_among(
        &self,
        position: &Position,
        outcome: Outcome,
        _moves: &[Move],
    ) -> Result<Option<Move>, SolveError> {
        self.best_move(position, outcome)
    }

    /// Every legal move in order, with what is proven for the player who makes it.
    fn moves(&self, position: &Position) -> Result<Vec<(Move, Bounds)>, SolveError>;

    /// Why [`Method::best_move`] or [`Method::moves`] left something open, if the method knows.
    ///
    /// Where neither this nor the finding says, it is the time after a stop, and else the effort.
    fn shortfall(&self) -> Option<Shortfall> {
        None
    }

    /// Up to `length` best moves from `position`. There are none unless `bounds` leave one value.
    fn line(
        &self,
        rules: &Rules,
        position: &Position,
        bounds: Bounds,
        length: usize,
    ) -> Result<Vec<Move>, SolveError> {
        let mut line = Vec::new();
        let Some(mut outcome) = bounds.value().filter(|_| length > 0) else {
            return Ok(line);
        };
        let mut position = position.clone();
        while line.len() < length && !position.board().is_full() {
            let best = match outcome {
                Outcome::Loss => position.moves(rules).first().copied(),
                _ => self.best_move(&position, outcome)?,
            };
            let Some(best) = best else { break };
            line.push(best);
            (position, outcome) = (position.after(best), outcome.reversed());
        }
        Ok(line)
    }
}
