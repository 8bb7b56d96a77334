//! The opponent in `algebrol play` and on the page: which of the moves to play.
//!
//! Where the winner is known it plays a move that is proven to achieve it. Where only a
//! bound is known it follows the strategy behind that bound, and where nothing is, it guesses and
//! says so.

#[cfg(test)]
mod tests;
mod traps;

use std::time::Duration;

use crate::Control;
use crate::game::{Move, Outcome, Position};
use crate::solver::{Answer, Detail, SolveError, Solver, Verdict, is_tabled};
use crate::strategy::Strategies;
use serde::Serialize;

/// The tallest board on which every position can be solved.
pub const SOLVED_HEIGHT: u32 = crate::short::search::MAX_SEARCH_HEIGHT;
/// How long equally good moves are compared. Any of them would do, so this is kept short.
const COMPARE_FOR: Duration = Duration::from_secs(2);
/// The part of its time in which a tall position is to be solved outright.
const FIRST_SHARE: f64 = 0.75;

/// A move, and what stands behind it.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    #[serde(rename = "move")]
    pub chosen: Move,
    /// What is proven of the move.
    pub basis: Basis,
    /// What is proven of the position before the move.
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// What is proven of a chosen move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// No move is better.
    Best,
    /// It does not lose, though another might win.
    Safe,
    /// Nothing.
    Guess,
}

/// The opponent for one rule set. Its tables are built on first use, so keep it.
pub struct Opponent {
    solver: Solver,
    strategies: Strategies,
}

impl Opponent {
    /// An opponent that asks `solver`.
    pub fn new(solver: Solver) -> Opponent {
        Opponent { strategies: Strategies::new(*solver.rules()), solver }
    }

    /// The solver that it asks.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The opponent's move, or `None` on a full board.
    ///
    /// # Errors
    /// As [`Solver::solve`].
    pub fn choose(
        &self,
        position: &Position,
        control: &Control,
    ) -> Result<Option<Choice>, SolveError> {
        // On a tall board the search may use all its time, and finding a safe move needs some too.
        let is_tall = !is_tabled(position.board(), self.solver.rules());
        let share = control.time_left().filter(|_| is_tall).map(|left| left.mul_f64(FIRST_SHARE));
        let first = if share.is_some() { &control.child(share) } else { control };
        let Answer { verdict, best_move, .. } =
            self.solver.solve(position, Detail::BestMove, first)?;
        let choice = |basis| move |chosen| Choice { chosen, basis, verdict };
        if let Some((best, outcome)) = best_move.zip(verdict.bounds().value()) {
            // Against a win no reply is good, so there is nothing to compare.
            let mut trap = None;
            if outcome != Outcome::Win && !is_tall {
                let control = control.child(Some(COMPARE_FOR));
                trap = traps::best_trap(&self.solver, position, outcome, &control)?;
            }
            return Ok(trap.or(Some(best)).map(choice(Basis::Best)));
        }
        let safe = match self.strategies.best_move(position) {
            None if verdict.bounds().worst() > Outcome::Loss => {
                self.safe_move(position, control)?
            }
            by_strategy => by_strategy,
        };
        Ok(safe.map(choice(Basis::Safe)).or_else(|| self.guess(position).map(choice(Basis::Guess))))
    }

    /// A move that the solver, rather than a strategy, proves not to lose.
    fn safe_move(
        &self,
        position: &Position,
        control: &Control,
    ) -> Result<Option<Move>, SolveError> {
        let moves = self.solver.solve(position, Detail::Moves, control)?.moves;
        let safe = moves.into_iter().flatten().find(|(_, v)| v.bounds().worst() > Outcome::Loss);
        Ok(safe.map(|(safe, _)| safe))
    }

    /// One of the moves after which the strategies promise the opponent the least.
    fn guess(&self, position: &Position) -> Option<Move> {
        let mut moves = self.strategies.moves(position);
        // Seeded, so that the same game can be played again.
        fastrand::Rng::with_seed(moves.len() as u64).shuffle(&mut moves);
        let hopeful = moves.into_iter().max_by_key(|(_, guarantee)| guarantee.bounds().best());
        hopeful.map(|(guess, _)| guess)
    }
}
