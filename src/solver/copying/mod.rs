//! Whether the first player can get the game's value by rote.
//!
//! In a *copying strategy* the cells that the opening leaves are split into fixed pairs. A move in
//! one cell of a pair is answered in the other, with a symbol that depends on that move alone.
//!
//! The strategies that the theorems know are tried first. Then, for each opening that keeps the
//! value, a SAT solver proposes pairs and replies. A proposal is played against every line. If it
//! fails, the failing line is cut down to the few exchanges that lose already, and those are
//! forbidden together. This ends with a strategy that has passed, or with nothing left to propose.

mod couples;
mod known;
mod oracle;
mod proposals;
mod rote;
mod trial;

use std::time::{Duration, Instant};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Detail, Shortfall, SolveError, Solver, Verdict};
use crate::Control;
use crate::game::{Board, Outcome, Position, Rules, Side};
use crate::supply;
use crate::tall::Stakes;
use oracle::Oracle;
use proposals::Proposals;
pub use rote::CopyingStrategy;
use rote::{Exchange, Flaw};
use trial::Trial;

/// A larger board has too many pairs and replies to list.
const MOST_CELLS: usize = 31;

/// Whether a copying strategy gets the first player the game's value.
#[derive(Clone, Debug)]
pub enum Existence {
    /// This one does. It has been played against every line.
    Found(CopyingStrategy),
    /// None does. Where none is even legal, that can be known while the value is not.
    Impossible,
    /// The first player loses, so there is nothing to achieve.
    Lost,
    /// The search did not finish.
    Unknown(Shortfall),
}

impl Existence {
    /// `found`, `impossible`, `lost` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Existence::Found(_) => "found",
            Existence::Impossible => "impossible",
            Existence::Lost => "lost",
            Existence::Unknown(_) => "unknown",
        }
    }
}

/// What was found out about copying in one game. It serialises as the object of `copying --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Copying {
    /// The empty board, with the first player to move.
    pub start: Position,
    /// The rules.
    pub rules: Rules,
    /// Who wins.
    pub verdict: Verdict,
    /// Whether copying achieves that.
    pub existence: Existence,
    /// How long it took.
    pub time: Duration,
}

impl Solver {
    /// Whether `first`, who starts on the empty `board`, has a [`CopyingStrategy`] that does as well as best play.
    ///
    /// # Errors
    /// As [`Solver::solve`], and if the board is not empty.
    pub fn copying(
        &self,
        board: &Board,
        first: Side,
        control: &Control,
    ) -> Result<Copying, SolveError> {
        if board.cells().iter().any(Option::is_some) {
            return Err(SolveError::NotEmpty);
        }
        let (started, start) = (Instant::now(), Position::with_mover(board.clone(), first));
        let answer = self.solve(&start, Detail::Winner, control)?;
        let existence = match answer.verdict.bounds().value() {
            Some(Outcome::Loss) => Existence::Lost,
            _ if couples::leaves_a_digit_over(&self.rules, board) => Existence::Impossible,
            None => Existence::Unknown(answer.shortfall.unwrap_or(Shortfall::Effort)),
            Some(_) if board.cell_count() > MOST_CELLS => Existence::Unknown(Shortfall::Memory),
            Some(value) => match self.find_copying(&start, first, value, control) {
                Ok(found) => found.map_or(Existence::Impossible, Existence::Found),
                Err(shortfall) => Existence::Unknown(shortfall),
            },
        };
        Ok(Copying {
            start,
            rules: self.rules,
            verdict: answer.verdict,
            existence,
            time: started.elapsed(),
        })
    }

    fn find_copying(
        &self,
        start: &Position,
        first: Side,
        value: Outcome,
        control: &Control,
    ) -> Result<Option<CopyingStrategy>, Shortfall> {
        let stakes = Stakes::for_outcome(first, value, &self.rules);
        let referee = supply::Inquiry::new(self.supply_library(), stakes.clone(), control);
        let mut trial = Trial::new(&self.rules, start, referee, control);
        for strategy in known::strategies(start.board(), &self.rules) {
            if trial.flaw(&strategy)?.is_none() {
                return Ok(Some(strategy));
            }
        }
        let engines = oracle::engines(self, start.board(), stakes);
        let mut oracle = Oracle::new(self, &engines, first, value, control);
        for opening in start.moves(&self.rules) {
            let opened = start.after(opening);
            if oracle.is_lost(&opened, &[])? {
                continue;
            }
            let mut proposals = Proposals::new(&self.rules, opening, &opened, control);
            while let Some(strategy) = proposals.next()? {
                if proposals.vet(&strategy, |exchange| oracle.is_lost(&opened, &[exchange]))? {
                    match trial.flaw(&strategy)? {
                        None => return Ok(Some(strategy)),
                        Some(flaw) => proposals.forbid(&self.core(flaw, &opened, &mut oracle)?),
                    }
                }
            }
        }
        Ok(None)
    }

    /// The same flaw, without the exchanges that it does not need.
    fn core(
        &self,
        mut flaw: Flaw,
        opened: &Position,
        oracle: &mut Oracle,
    ) -> Result<Flaw, Shortfall> {
        for index in (0..flaw.played.len()).rev() {
            let mut fewer = flaw.played.clone();
            fewer.remove(index);
            let remains = match flaw.unanswerable {
                Some(last) => last.play(&Exchange::play_all(&fewer, opened), &self.rules).is_none(),
                None => oracle.is_lost(opened, &fewer)?,
            };
            if remains {
                flaw.played = fewer;
            }
        }
        Ok(flaw)
    }
}

impl Serialize for Copying {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, board) = (serializer.serialize_map(None)?, self.start.board());
        map.serialize_entry("position", &board.to_string())?;
        map.serialize_entry("height", &board.height())?;
        map.serialize_entry("to_move", self.start.turn().name())?;
        map.serialize_entry("winner", &self.verdict.to_string())?;
        map.serialize_entry("copying", self.existence.name())?;
        match &self.existence {
            Existence::Found(strategy) => map.serialize_entry("strategy", strategy)?,
            Existence::Unknown(shortfall) => map.serialize_entry("shortfall", shortfall)?,
            Existence::Impossible | Existence::Lost => {}
        }
        map.serialize_entry("rules", &self.rules)?;
        map.serialize_entry("seconds", &(self.time.as_micros() as f64 / 1e6))?;
        map.end()
    }
}
