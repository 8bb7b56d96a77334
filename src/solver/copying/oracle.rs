//! Whether the first player has lost the game's value, however freely they play on.
//!
//! A yes is proven. A no may only mean that the proof was too long, which costs the caller time and
//! never a wrong answer.

use rustc_hash::FxHashMap;

use super::rote::Exchange;
use crate::Control;
use crate::game::{Board, Outcome, Position, Side};
use crate::solver::engine::Engine;
use crate::solver::quest::Quest;
use crate::solver::{Detail, Shortfall, Solver, is_tabled};
use crate::tall::{Effort, FIXED_STEPS, Stakes};

/// With no more empty cells than this, the plain search of the supply is the quicker one.
const LATE_CELLS: usize = 6;
/// The effort for a position after the opening, where there are many more.
const LATER_STEPS: u64 = FIXED_STEPS / 8;

/// For early positions, and for late ones.
pub fn engines<'a>(solver: &'a Solver, board: &Board, stakes: Stakes) -> [Engine<'a>; 2] {
    [
        solver.engine(board, stakes.clone()),
        Engine::Supply(solver.supply_library(), Box::new(stakes)),
    ]
}

pub struct Oracle<'a> {
    solver: &'a Solver,
    quests: [Quest<'a>; 2],
    value: Outcome,
    control: &'a Control,
    known: FxHashMap<Position, bool>,
}

impl<'a> Oracle<'a> {
    pub fn new(
        solver: &'a Solver,
        engines: &'a [Engine; 2],
        first: Side,
        value: Outcome,
        control: &'a Control,
    ) -> Oracle<'a> {
        let quests = engines.each_ref().map(|engine| Quest::new(engine, first, control));
        Oracle { solver, quests, value, control, known: FxHashMap::default() }
    }

    /// After the opening and `exchanges`, with the opponent to move.
    pub fn is_lost(
        &mut self,
        opened: &Position,
        exchanges: &[Exchange],
    ) -> Result<bool, Shortfall> {
        self.control.check().or(Err(Shortfall::Time))?;
        let position = Exchange::play_all(exchanges, opened);
        if let Some(&known) = self.known.get(&position) {
            return Ok(known);
        }
        let is_late = position.board().empty_cells().count() <= LATE_CELLS;
        let is_lost = if !is_late && is_tabled(position.board(), self.solver.rules()) {
            let answer = self.solver.solve(&position, Detail::Winner, self.control);
            answer.is_ok_and(|answer| answer.verdict.bounds().reversed().best() < self.value)
        } else {
            let steps = if exchanges.is_empty() { FIXED_STEPS } else { LATER_STEPS };
            self.quests[usize::from(is_late)].succeeds(&position, Effort::Steps(steps)) == Ok(false)
        };
        if !is_late {
            self.known.insert(position, is_lost);
        }
        Ok(is_lost)
    }
}
