//! Boards that the search does not cover: by theorem where one applies, and near the end by
//! trying every move.

use super::method::{Finding, Method};
use super::{SolveError, Solver, Source};
use crate::game::{Bounds, Move, Outcome, Position};
use crate::{Control, tall};

pub struct Tall<'a> {
    pub solver: &'a Solver,
    pub control: &'a Control,
}

impl Tall<'_> {
    fn search(&self, position: &Position) -> Result<Finding, SolveError> {
        if let Some(outcome) = self.solver.look_up(position)? {
            return Ok(Finding::new(Bounds::exactly(outcome), Source::Database));
        }
        let tried = || tall::bounds(position, &self.solver.rules, self.control);
        if position.board().height() == 0 {
            return Ok(Finding::new(tried(), Source::Search));
        }
        let guarantee = self.solver.strategies.guarantee(position);
        let (proven, theorems) = (guarantee.bounds(), guarantee.theorems());
        let tried = if proven.value().is_some() { Bounds::ANY } else { tried() };
        let bounds = proven.and(tried);
        Ok(if bounds == tried {
            Finding::new(bounds, Source::Search)
        } else {
            let source = if bounds == proven { Source::Theorem } else { Source::Search };
            Finding { bounds, source, theorems, shortfall: None }
        })
    }
}

impl Method for Tall<'_> {
    fn judge(&self, position: &Position) -> Result<Finding, SolveError> {
        let kept = self.solver.kept(position);
        if kept.value().is_some() {
            return Ok(Finding::new(kept, Source::Database));
        }
        let found = self.search(position)?;
        self.solver.keep(position, found.bounds)?;
        Ok(match self.solver.both(position, kept, found.bounds)? {
            bounds if bounds == found.bounds => found,
            bounds => Finding { bounds, source: Source::Database, ..found },
        })
    }

    fn best_move(&self, position: &Position, outcome: Outcome) -> Result<Option<Move>, SolveError> {
        let strategies = &self.solver.strategies;
        if position.board().height() > 0
            && strategies.guarantee(position).bounds().worst() >= outcome
        {
            return Ok(strategies.best_move(position));
        }
        let mut moves = self.moves(position)?.into_iter();
        Ok(moves.find(|(_, bounds)| bounds.worst() >= outcome).map(|(choice, _)| choice))
    }

    fn moves(&self, position: &Position) -> Result<Vec<(Move, Bounds)>, SolveError> {
        let Solver { rules, strategies, .. } = self.solver;
        let tried = tall::move_bounds(position, rules, self.control);
        let both = tried.into_iter().zip(strategies.moves(position));
        both.map(|((choice, tried), (_, proven))| {
            let kept = self.solver.kept(&position.after(choice)).reversed();
            Ok((choice, self.solver.both(position, kept, tried.and(proven.bounds()))?))
        })
        .collect()
    }
}
