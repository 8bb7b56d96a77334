//! The opponent in `algebrol play` and on the page: which of the moves to play.
//!
//! Where the winner is known the engine plays a move that is proven to achieve it. Where only a
//! bound is known it follows the strategy behind that bound, and where nothing is, it guesses and
//! says so.

mod parell;
#[cfg(test)]
mod tests;
mod traps;

use std::time::Duration;

use algebrol::Control;
use algebrol::game::{Move, Outcome, Position};
use algebrol::solver::{Answer, Detail, SolveError, Solver, Verdict};
use algebrol::strategy::Strategies;
use serde::Serialize;

pub use parell::choose_take;

/// The tallest board on which every position can be solved.
pub const SOLVED_HEIGHT: u32 = 3;
/// How long equally good moves are compared. Any of them would do, so this is kept short.
const COMPARE_FOR: Duration = Duration::from_secs(2);

/// A move, and what stands behind it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Choice {
    #[serde(rename = "move")]
    pub chosen: Move,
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
pub struct Engine {
    solver: Solver,
    strategies: Strategies,
}

impl Engine {
    pub fn new(solver: Solver) -> Engine {
        Engine { strategies: Strategies::new(*solver.rules()), solver }
    }

    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The engine's move, or `None` on a full board.
    pub fn choose(
        &self,
        position: &Position,
        control: &Control,
    ) -> Result<Option<Choice>, SolveError> {
        let Answer { verdict, best_move, .. } =
            self.solver.solve(position, Detail::BestMove, control)?;
        let choice = |basis| move |chosen| Choice { chosen, basis, verdict };
        if let Some((best, outcome)) = best_move.zip(verdict.bounds().value()) {
            // Against a win no reply is good, so there is nothing to compare.
            let mut trap = None;
            if outcome != Outcome::Win && position.board().height() <= SOLVED_HEIGHT {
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
