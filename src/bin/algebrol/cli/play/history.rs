//! The record of a game between the player and the engine, and where the player went wrong.

use algebrol::game::{Bounds, Move, Outcome, Position};
use algebrol::solver::{Answer, SolveError};

use algebrol::solver::{Basis, Choice};

/// A move that was played.
struct Step {
    before: Position,
    played: Move,
    /// What stood behind it, if it was the engine's.
    choice: Option<Choice>,
}

pub struct History {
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

impl History {
    pub fn new(position: Position, player_starts: bool) -> History {
        History { steps: Vec::new(), position, player_starts }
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

    /// Records a move that led to `next`, with the engine's `choice` if it was the engine's.
    pub fn push(&mut self, played: Move, next: Position, choice: Option<Choice>) {
        let before = std::mem::replace(&mut self.position, next);
        self.steps.push(Step { before, played, choice });
    }

    /// Goes back to before the player's last move, if there is one, and gives that move.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.steps.iter().rposition(|step| step.choice.is_none())?;
        let step = self.steps.drain(last..).next()?;
        self.position = step.before;
        Some(step.played)
    }

    /// Whether the engine only made best moves, so that no mistake can have gone unseen.
    pub fn is_solved_throughout(&self) -> bool {
        self.steps.iter().flat_map(|step| step.choice).all(|choice| choice.basis == Basis::Best)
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
        for (index, step) in self.steps.iter().enumerate().filter(|(_, s)| s.choice.is_none()) {
            let reply = self.steps.get(index + 1).and_then(|reply| reply.choice);
            let after = reply.map_or(now, |choice| choice.verdict.bounds().reversed()).best();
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
