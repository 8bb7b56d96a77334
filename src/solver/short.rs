//! Boards of heights 1 to 3, which the search solves completely.

use rayon::prelude::*;

use super::method::{Finding, Method};
use super::{SolveError, Solver, Source};
use crate::Control;
use crate::game::{Bounds, Move, Outcome, Position, Rules};
use crate::short::search::{Search, State};

/// With fewer empty cells, the moves of a position are not worth sharing between threads.
const PARALLEL_EMPTIES: usize = 8;

pub struct Short<'a> {
    pub solver: &'a Solver,
    pub search: &'a Search,
    pub control: &'a Control,
    /// Counts the moves that have been judged.
    pub steps: &'a Control,
}

impl Short<'_> {
    fn state(&self, position: &Position) -> State {
        let state = position.board().complete().and_then(|board| self.search.state(board));
        state.expect("the board is complete, and its symbols were checked against the rules")
    }
}

impl Method for Short<'_> {
    fn judge(&self, position: &Position) -> Result<Finding, SolveError> {
        if let Some(outcome) = self.solver.look_up(position)? {
            return Ok(Finding::new(Bounds::exactly(outcome), Source::Database));
        }
        let bounds = self.search.bounds(self.state(position), position.turn(), self.control);
        Ok(Finding::new(bounds, Source::Search))
    }

    fn best_move(&self, position: &Position, outcome: Outcome) -> Result<Option<Move>, SolveError> {
        self.best_among(position, outcome, &position.moves(&self.solver.rules))
    }

    fn best_among(
        &self,
        position: &Position,
        outcome: Outcome,
        moves: &[Move],
    ) -> Result<Option<Move>, SolveError> {
        let spoiler = outcome.spoiler().unwrap_or(Outcome::Loss);
        for &choice in moves {
            let next = position.after(choice);
            let spoils = match self.solver.look_up(&next)? {
                Some(theirs) => Ok(theirs >= spoiler),
                None => self.search.reaches(self.state(&next), next.turn(), spoiler, self.control),
            };
            match spoils {
                Ok(true) => {}
                Ok(false) => return Ok(Some(choice)),
                Err(_) => return Ok(None),
            }
        }
        // No move achieves what the position was said to be worth.
        Err(self.solver.contradiction(position))
    }

    fn moves(&self, position: &Position) -> Result<Vec<(Move, Bounds)>, SolveError> {
        let moves = position.moves(&self.solver.rules);
        let judge = |&choice| Ok((choice, self.judge(&position.after(choice))?.bounds.reversed()));
        if position.board().empty_cells().count() < PARALLEL_EMPTIES {
            return moves.iter().map(judge).collect();
        }
        self.steps.announce(moves.len() as u64);
        moves.par_iter().with_max_len(1).map(judge).inspect(|_| self.steps.advance(1)).collect()
    }
}

/// The same boards, after a stop that came before their tables were built.
pub struct Unprepared<'a>(pub &'a Rules);

impl Method for Unprepared<'_> {
    fn judge(&self, _: &Position) -> Result<Finding, SolveError> {
        Ok(Finding::new(Bounds::ANY, Source::Search))
    }

    fn best_move(&self, _: &Position, _: Outcome) -> Result<Option<Move>, SolveError> {
        Ok(None)
    }

    fn moves(&self, position: &Position) -> Result<Vec<(Move, Bounds)>, SolveError> {
        Ok(position.moves(self.0).into_iter().map(|choice| (choice, Bounds::ANY)).collect())
    }
}
