//! A checked certificate in front of another method.

use super::method::{Finding, Method};
use super::{Shortfall, SolveError, Solver, Source};
use crate::game::{Bounds, Move, Outcome, Position};
use crate::proof::Proof;

pub struct Certified<'a> {
    pub solver: &'a Solver,
    pub proof: &'a Proof,
    /// For all that the certificate leaves open.
    pub otherwise: &'a dyn Method,
}

impl Method for Certified<'_> {
    fn judge(&self, position: &Position) -> Result<Finding, SolveError> {
        let certified = self.proof.bounds(position);
        if certified.value().is_some() {
            return Ok(Finding::new(certified, Source::Certificate));
        }
        let finding = self.otherwise.judge(position)?;
        Ok(match self.solver.both(position, certified, finding.bounds)? {
            bounds if bounds == finding.bounds => finding,
            bounds => Finding { bounds, source: Source::Certificate, ..finding },
        })
    }

    fn best_move(&self, position: &Position, outcome: Outcome) -> Result<Option<Move>, SolveError> {
        if self.proof.bounds(position).worst() >= outcome {
            return Ok(self.proof.best_move(position));
        }
        self.otherwise.best_move(position, outcome)
    }

    fn moves(&self, position: &Position) -> Result<Vec<(Move, Bounds)>, SolveError> {
        let both = self.otherwise.moves(position)?.into_iter().zip(self.proof.moves(position));
        both.map(|((choice, found), (_, certified))| {
            Ok((choice, self.solver.both(position, found, certified)?))
        })
        .collect()
    }

    fn shortfall(&self) -> Option<Shortfall> {
        self.otherwise.shortfall()
    }
}
