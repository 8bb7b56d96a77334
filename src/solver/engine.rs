//! What the solver needs from a way of solving.

use super::{SolveError, Source};
use crate::game::{Bounds, Move, Outcome, Position};

/// What is proven for the player to move, and by what.
pub struct Finding {
    pub bounds: Bounds,
    pub source: Source,
    pub theorem: Option<&'static str>,
}

pub trait Engine {
    fn judge(&self, position: &Position) -> Result<Finding, SolveError>;

    /// The first move that is proven to secure `outcome`, which is the value of `position`.
    fn best_move(&self, position: &Position, outcome: Outcome) -> Result<Option<Move>, SolveError>;

    /// Every legal move in order, with what is proven for the player who makes it.
    fn moves(&self, position: &Position) -> Result<Vec<(Move, Bounds)>, SolveError>;

    /// Up to `length` best moves from `position`. There are none unless `bounds` leave one value.
    fn line(
        &self,
        position: &Position,
        bounds: Bounds,
        length: usize,
    ) -> Result<Vec<Move>, SolveError> {
        let mut line = Vec::new();
        let Some(mut outcome) = bounds.value().filter(|_| length > 0) else {
            return Ok(line);
        };
        let mut position = position.clone();
        while line.len() < length
            && let Some(best) = self.best_move(&position, outcome)?
        {
            line.push(best);
            (position, outcome) = (position.after(best), outcome.reversed());
        }
        Ok(line)
    }
}
