//! Whether one position is among those that are looked for.

use super::found::Specimen;
use crate::Control;
use crate::game::{Move, Outcome, Position, Winner};
use crate::solver::{Detail, Distance, Request, SolveError, Solver};

named_enum! {
    /// A property of a position, apart from its winner.
    #[non_exhaustive]
    pub enum Kind {
        /// Each side does better if the other must move.
        Zugzwang = "zugzwang",
        /// Exactly one of several moves keeps the mover's win, or their draw.
        OnlyMove = "only-move",
    }
}

pub enum Ruling {
    Match(Specimen),
    Miss,
    /// The rules allow no such board.
    Illegal,
    /// The solver gave up.
    Unknown,
    Stopped,
}

pub struct Judge<'a> {
    pub solver: &'a Solver,
    pub winner: Option<Winner>,
    pub kind: Option<Kind>,
    pub with_distance: bool,
}

/// Why a question about a position has no answer.
enum Gap {
    Unknown,
    Failed(SolveError),
}

impl Judge<'_> {
    pub fn rule(&self, position: Position, control: &Control) -> Result<Ruling, SolveError> {
        if control.is_stopped() {
            return Ok(Ruling::Stopped);
        }
        if self.solver.check_board(position.board()).is_err() {
            return Ok(Ruling::Illegal);
        }
        match self.examine(position, control) {
            Ok(specimen) => Ok(specimen.map_or(Ruling::Miss, Ruling::Match)),
            Err(Gap::Unknown) if control.is_stopped() => Ok(Ruling::Stopped),
            Err(Gap::Unknown) => Ok(Ruling::Unknown),
            Err(Gap::Failed(error)) => Err(error),
        }
    }

    /// The specimen for a `position` that plays as that of `model` does. A stop may leave none.
    pub fn twin(
        &self,
        model: &Specimen,
        position: Position,
        control: &Control,
    ) -> Result<Option<Specimen>, SolveError> {
        if model.only_move.is_none() || position == model.position {
            return Ok(Some(Specimen { position, ..model.clone() }));
        }
        // Its one move may be another.
        Ok(match self.rule(position, control)? {
            Ruling::Match(specimen) => Some(specimen),
            _ => None,
        })
    }

    fn examine(&self, position: Position, control: &Control) -> Result<Option<Specimen>, Gap> {
        if self.kind.is_some() && position.board().is_full() {
            return Ok(None);
        }
        let outcome = self.outcome(&position, control)?;
        let winner = position.turn().winner(outcome);
        if self.winner.is_some_and(|wanted| wanted != winner)
            || self.with_distance && outcome == Outcome::Draw
        {
            return Ok(None);
        }
        let mut specimen = Specimen { position, winner, only_move: None, distance: None };
        let is_of_kind = match self.kind {
            None => true,
            Some(Kind::Zugzwang) => self.is_zugzwang(&specimen.position, outcome, control)?,
            Some(Kind::OnlyMove) => {
                specimen.only_move = self.only_move(&specimen.position, outcome, control)?;
                specimen.only_move.is_some()
            }
        };
        if is_of_kind && self.with_distance {
            specimen.distance = Some(self.distance(&specimen.position, control)?);
        }
        Ok(is_of_kind.then_some(specimen))
    }

    fn outcome(&self, position: &Position, control: &Control) -> Result<Outcome, Gap> {
        let answer = self.solver.solve(position, Detail::Winner, control).map_err(Gap::Failed)?;
        answer.verdict.bounds().value().ok_or(Gap::Unknown)
    }

    fn distance(&self, position: &Position, control: &Control) -> Result<u32, Gap> {
        let request = Request::from(Detail::Winner).with_distance();
        match self.solver.answer(position, request, control).map_err(Gap::Failed)?.distance {
            Some(Distance::Moves(moves)) => Ok(moves),
            _ => Err(Gap::Unknown),
        }
    }

    fn is_zugzwang(
        &self,
        position: &Position,
        outcome: Outcome,
        control: &Control,
    ) -> Result<bool, Gap> {
        // What the mover would gain by a pass, the opponent would lose by it.
        Ok(outcome < Outcome::Win
            && outcome < self.outcome(&position.passed(), control)?.reversed())
    }

    fn only_move(
        &self,
        position: &Position,
        outcome: Outcome,
        control: &Control,
    ) -> Result<Option<Move>, Gap> {
        let moves = position.moves(self.solver.rules());
        if outcome == Outcome::Loss || moves.len() < 2 {
            return Ok(None);
        }
        let mut only = None;
        for legal in moves {
            let keeps = self.outcome(&position.after(legal), control)? == outcome.reversed();
            if keeps && only.replace(legal).is_some() {
                return Ok(None);
            }
        }
        Ok(only)
    }
}
