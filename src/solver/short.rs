//! Boards of heights 1 to 3, which the search solves completely.

use rayon::prelude::*;

use super::method::{Finding, Method};
use super::{SolveError, Solver, Source};
use crate::Control;
use crate::game::{Bounds, Complete, Move, Outcome, Position};
use crate::short::search::{Search, State};

/// With fewer empty cells, the moves of a position are not worth sharing between threads.
const PARALLEL_EMPTIES: usize = 8;

/// It serves one question. No table is built until a position needs a search.
pub struct Short<'a> {
    solver: &'a Solver,
    control: &'a Control,
    /// Counts the moves that have been judged.
    steps: &'a Control,
    /// The narrow searches that were made for this question.
    narrow: boxcar::Vec<Search>,
}

impl<'a> Short<'a> {
    pub fn new(solver: &'a Solver, control: &'a Control, steps: &'a Control) -> Short<'a> {
        Short { solver, control, steps, narrow: boxcar::Vec::new() }
    }

    /// A search of `position` and all that follows it, unless a stop comes before its tables.
    fn search(&self, position: &Position) -> Result<Option<&Search>, SolveError> {
        let (solver, board) = (self.solver, complete(position));
        let mut narrow = self.narrow.iter().map(|(_, search)| search);
        let made = solver.searches.ready(board.height());
        if let Some(search) = made.or_else(|| narrow.find(|search| search.state(board).is_some())) {
            return Ok(Some(search));
        }
        if !self.control.is_stopped()
            && let Some(rules) = solver.rules.plain_on(&board)
            && let Some(search) =
                solver.searches.narrow(&rules, board, position.turn(), solver.short_memory())?
        {
            return Ok(Some(&self.narrow[self.narrow.push(search)]));
        }
        solver.prepare(board.height(), self.control)?;
        Ok(solver.searches.ready(board.height()))
    }

    /// The outcome for the mover, if a database holds it.
    fn look_up(&self, position: &Position) -> Result<Option<Outcome>, SolveError> {
        let height = position.board().height();
        let Some(database) = self.solver.database(height).filter(|it| it.stores(position)) else {
            return Ok(None);
        };
        if database.has_class_table() {
            return Ok(database.probe(position)?);
        }
        self.solver.prepare(height, self.control)?;
        match self.solver.searches.ready(height) {
            Some(search) => Ok(database.probe_with(Some(search.classes()), position)?),
            None => Ok(None),
        }
    }

    fn searched(&self, search: Option<&Search>, position: &Position) -> Bounds {
        search.map_or(Bounds::ANY, |search| {
            search.bounds(state(search, position), position.turn(), self.control)
        })
    }
}

fn complete(position: &Position) -> Complete<'_> {
    position.board().complete().expect("a tabled board")
}

fn state(search: &Search, position: &Position) -> State {
    search.state(complete(position)).expect("the rules allow the board, and the search reaches it")
}

impl Method for Short<'_> {
    fn judge(&self, position: &Position) -> Result<Finding, SolveError> {
        Ok(match self.look_up(position)? {
            Some(outcome) => Finding::new(Bounds::exactly(outcome), Source::Database),
            None => Finding::new(self.searched(self.search(position)?, position), Source::Search),
        })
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
            let spoils = match self.look_up(&next)? {
                Some(theirs) => Ok(theirs >= spoiler),
                None => {
                    let Some(search) = self.search(position)? else { return Ok(None) };
                    search.reaches(state(search, &next), next.turn(), spoiler, self.control)
                }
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
        let stored = moves.iter().map(|&choice| self.look_up(&position.after(choice)));
        let stored: Vec<Option<Outcome>> = stored.collect::<Result<_, _>>()?;
        let search = if stored.contains(&None) { self.search(position)? } else { None };
        let judge = |(&choice, stored): (&Move, Option<Outcome>)| {
            let searched = || self.searched(search, &position.after(choice));
            (choice, stored.map_or_else(searched, Bounds::exactly).reversed())
        };
        if search.is_none() || position.board().empty_cells().count() < PARALLEL_EMPTIES {
            return Ok(moves.iter().zip(stored).map(judge).collect());
        }
        self.steps.announce(moves.len() as u64);
        let judged = moves.par_iter().zip(stored).with_max_len(1).map(judge);
        Ok(judged.inspect(|_| self.steps.advance(1)).collect())
    }
}
