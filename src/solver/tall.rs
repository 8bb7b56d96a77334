//! Boards that the search does not cover.

use super::engine::{Engine, Finding};
use super::{SolveError, Solver, Source};
use crate::Control;
use crate::game::{Bounds, Move, Outcome, Position, Symbol, Turn};
use crate::number::Sign;

pub struct Tall<'a> {
    pub solver: &'a Solver,
    pub control: &'a Control,
}

impl Tall<'_> {
    fn bounds(&self, position: &Position) -> Bounds {
        match (position.board().cells(), position.turn()) {
            ([Some(_)], Turn::Unclaimed(_)) => Bounds::exactly(Outcome::Draw),
            ([Some(Symbol::Digit(digit))], Turn::Signed(side)) => {
                let sign = if digit.value() == 0 { Sign::Zero } else { Sign::Positive };
                Bounds::exactly(self.solver.rules.outcome(sign, side))
            }
            ([None], _) if !self.control.is_stopped() => self
                .judged(position)
                .into_iter()
                .map(|m| m.1)
                .reduce(Bounds::or)
                .unwrap_or(Bounds::ANY),
            _ => Bounds::ANY,
        }
    }

    fn judged(&self, position: &Position) -> Vec<(Move, Bounds)> {
        let judge = |choice| (choice, self.bounds(&position.after(choice)).reversed());
        position.moves(&self.solver.rules).into_iter().map(judge).collect()
    }
}

impl Engine for Tall<'_> {
    fn judge(&self, position: &Position) -> Result<Finding, SolveError> {
        Ok(Finding { bounds: self.bounds(position), source: Source::Search, theorem: None })
    }

    fn best_move(&self, position: &Position, outcome: Outcome) -> Result<Option<Move>, SolveError> {
        Ok(self.judged(position).into_iter().find(|m| m.1.worst() >= outcome).map(|m| m.0))
    }

    fn moves(&self, position: &Position) -> Result<Vec<(Move, Bounds)>, SolveError> {
        Ok(self.judged(position))
    }
}
