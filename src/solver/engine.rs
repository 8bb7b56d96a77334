//! The two searches for boards without tables, behind one set of questions.

use super::Shortfall;
use crate::Control;
use crate::game::{Board, Bounds, Independent, Move, Outcome, Position, Rules};
use crate::supply;
use crate::tall::{self, Effort, FIXED_STEPS, Halt, Obstacle, Reached, Stakes};

/// A board with no more cells than the post's is searched to the end, with or without a time limit.
const SMALL_BOARD: usize = 15;

/// On a board this small, playing it out takes less time than the tall search's summaries do.
const TINY_BOARD: usize = 7;

/// The rules for the tall search, if that is the one for `board`. The other serves any rules.
pub fn tall_rules(rules: &Rules, board: &Board) -> Option<Independent> {
    rules.independent_on(board).filter(|_| board.cell_count() > TINY_BOARD)
}

/// The steps that one question about `board` gets where there is no time limit.
pub fn fixed_steps(board: &Board) -> u64 {
    if board.cell_count() <= SMALL_BOARD { u64::MAX } else { FIXED_STEPS }
}

/// Why an answer is missing, unless the cause is a contradiction.
pub fn shortfall(obstacle: Obstacle) -> Option<Shortfall> {
    match obstacle {
        Obstacle::Contradiction => None,
        Obstacle::Halted(Halt::Stopped) => Some(Shortfall::Time),
        Obstacle::Halted(Halt::Effort) => Some(Shortfall::Effort),
        Obstacle::Halted(Halt::Memory) => Some(Shortfall::Memory),
        Obstacle::Arithmetic => Some(Shortfall::Arithmetic),
    }
}

/// A search, with what it is played for.
pub enum Engine<'a> {
    Tall(Box<tall::Library>),
    Supply(&'a supply::Library, Box<Stakes>),
}

impl Engine<'_> {
    pub fn inquiry<'a>(&'a self, control: &'a Control) -> Inquiry<'a> {
        match self {
            Engine::Tall(library) => Inquiry::tall(library, control),
            Engine::Supply(library, stakes) => {
                Inquiry::supply(library, Stakes::clone(stakes), control)
            }
        }
    }
}

/// The questions of one caller, which share a table. Each is as [`tall::Inquiry`] has it.
pub enum Inquiry<'a> {
    Tall(Box<tall::Inquiry<'a>>),
    Supply(Box<supply::Inquiry<'a>>),
}

impl<'a> Inquiry<'a> {
    pub fn tall(library: &'a tall::Library, control: &'a Control) -> Inquiry<'a> {
        Inquiry::Tall(Box::new(tall::Inquiry::new(library, control)))
    }

    pub fn supply(library: &supply::Library, stakes: Stakes, control: &'a Control) -> Inquiry<'a> {
        Inquiry::Supply(Box::new(supply::Inquiry::new(library, stakes, control)))
    }

    pub fn listen(&mut self, listener: impl Fn(&Position, Bounds) -> bool + Sync + 'a) {
        match self {
            Inquiry::Tall(inquiry) => inquiry.listen(listener),
            Inquiry::Supply(inquiry) => inquiry.listen(listener),
        }
    }

    pub fn learn(&mut self, position: Position, bounds: Bounds) {
        match self {
            Inquiry::Tall(inquiry) => inquiry.learn(position, bounds),
            Inquiry::Supply(inquiry) => inquiry.learn(&position, bounds),
        }
    }

    pub fn judge(&mut self, position: &Position, known: Bounds, effort: Effort) -> Reached<Bounds> {
        match self {
            Inquiry::Tall(inquiry) => inquiry.judge(position, known, effort),
            Inquiry::Supply(inquiry) => inquiry.judge(position, known, effort),
        }
    }

    pub fn moves(
        &mut self,
        position: &Position,
        moves: Vec<(Move, Bounds)>,
        effort: Effort,
    ) -> Reached<Vec<(Move, Bounds)>> {
        match self {
            Inquiry::Tall(inquiry) => inquiry.moves(position, moves, effort),
            Inquiry::Supply(inquiry) => inquiry.moves(position, moves, effort),
        }
    }

    pub fn best_move(
        &mut self,
        position: &Position,
        outcome: Outcome,
        effort: Effort,
    ) -> Reached<Option<Move>> {
        match self {
            Inquiry::Tall(inquiry) => inquiry.best_move(position, outcome, effort),
            Inquiry::Supply(inquiry) => inquiry.best_move(position, outcome, effort),
        }
    }
}
