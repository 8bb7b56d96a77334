//! The record of a game between the player and the engine, and where the player went wrong.

use algebrol::game::{Bounds, Move, Outcome, Position};
use algebrol::solver::{Answer, SolveError};

/// A move that was played.
struct Step {
    before: Position,
    played: Move,
    /// For an engine's move, what it had proven of `before`, as the player sees it.
    proven: Option<Bounds>,
}

pub struct Game {
    steps: Vec<Step>,
    position: Position,
    player_starts: bool,
}

/// A move of the player's after which a better result was gone for good.
pub struct Slip {
    /// Counted from 1, over both sides' moves.
    pub number: usize,
    pub played: Move,
    /// What was found out about the position before it.
    pub before: Answer,
    /// The most that the player could still get after it.
    pub after: Outcome,
}

impl Game {
    pub fn new(position: Position, player_starts: bool) -> Game {
        Game { steps: Vec::new(), position, player_starts }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn is_players_turn(&self) -> bool {
        self.steps.len().is_multiple_of(2) == self.player_starts
    }

    /// The number of the coming move.
    pub fn number(&self) -> usize {
        self.steps.len() + 1
    }

    /// What bounds for the player to move mean for the player.
    pub fn for_player(&self, bounds: Bounds) -> Bounds {
        if self.is_players_turn() { bounds } else { bounds.reversed() }
    }

    /// Records a move that led to `next`. The engine gives what it had `proven` for itself.
    pub fn push(&mut self, played: Move, next: Position, proven: Option<Bounds>) {
        let before = std::mem::replace(&mut self.position, next);
        self.steps.push(Step { before, played, proven: proven.map(Bounds::reversed) });
    }

    /// Goes back to before the player's last move, if there is one, and gives that move.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.steps.iter().rposition(|step| step.proven.is_none())?;
        let step = self.steps.drain(last..).next()?;
        self.position = step.before;
        Some(step.played)
    }

    /// The player's moves after which the best result within reach was lower than before, as far
    /// as that was known. `now` is what is proven of the present position, for the player.
    ///
    /// The engine solved the position after each of them, so only those before need `solve`.
    pub fn slips(
        &self,
        now: Bounds,
        mut solve: impl FnMut(&Position) -> Result<Answer, SolveError>,
    ) -> Result<Vec<Slip>, SolveError> {
        let mut slips = Vec::new();
        let mut within_reach = Outcome::Win;
        for (index, step) in self.steps.iter().enumerate().filter(|(_, s)| s.proven.is_none()) {
            let after = self.steps.get(index + 1).and_then(|reply| reply.proven).unwrap_or(now);
            let after = after.best();
            if after < std::mem::replace(&mut within_reach, after) {
                let before = solve(&step.before)?;
                if before.verdict.bounds().best() > after {
                    slips.push(Slip { number: index + 1, played: step.played, before, after });
                }
            }
        }
        Ok(slips)
    }
}
