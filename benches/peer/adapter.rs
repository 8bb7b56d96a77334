//! Álgebrol for the `minimax` crate.
//!
//! Values are `f64`, kept up to date move by move, and an undefined part ends the game at once.
//! The crate cannot be told that 1 is the highest score, so after a win it looks for a better one.
//! A *prelude* of three plies above the real root fixes that: each player may first leave for a
//! score of 1 against them, which narrows the window to (-1, 1).

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use algebrol::game::{Board, Outcome, Side, Symbol};
use minimax::{Evaluation, Evaluator, Game, IterativeSearch, Strategy, Winner};

use crate::settings::Settings;

/// Cells count from 1 here, so that the children of `i` are `2i` and `2i + 1`.
const FIRST_LEAF: usize = 8;
const PRELUDE_PLIES: u8 = 3;
/// A time limit costs the crate a thread, which would weigh on searches as short as these.
const UNWATCHED_EMPTIES: u8 = 5;

static HASHES: LazyLock<[u64; 256]> = LazyLock::new(|| {
    let mut rng = fastrand::Rng::with_seed(1);
    std::array::from_fn(|_| rng.u64(..))
});

/// `cell * 16 + symbol` in the low byte, which is all that the crate's move ordering compares.
#[derive(Clone, Copy, Eq)]
struct Step(u16);

const LEAVE: Step = Step(1);
/// Equal to `LEAVE` for the ordering, so that it is never tried first.
const STAY: Step = Step(0x101);
const WAIT: Step = Step(2);

impl PartialEq for Step {
    fn eq(&self, other: &Step) -> bool {
        self.0 as u8 == other.0 as u8
    }
}

#[derive(Clone, Default)]
struct State {
    symbols: [u8; 16],
    /// Of each finished subtree; NaN is undefined.
    values: [f64; 16],
    /// Sets of cells.
    empty: u16,
    finished: u16,
    undefined: u16,
    hash: u64,
    /// The sign that the mover wants.
    mover: i16,
    prelude: u8,
    left: bool,
}

impl State {
    fn write(&mut self, code: u8) {
        let mut cell = usize::from(code >> 4);
        self.symbols[cell] = code & 15;
        self.toggle(code);
        if cell >= FIRST_LEAF {
            self.values[cell] = self.symbols[cell].into();
            self.finished |= 1 << cell;
            cell /= 2;
        }
        while cell > 0 && self.empty >> cell & 1 == 0 && self.finished >> (2 * cell) & 3 == 3 {
            let (a, b) = (self.values[(2 * cell) & 15], self.values[(2 * cell + 1) & 15]);
            let value = match self.symbols[cell] {
                0 => a + b,
                1 => a - b,
                2 => a * b,
                3 if b != 0.0 => a / b,
                4 if !(a.is_nan() || b.is_nan() || a == 0.0 && b <= 0.0) => a.powf(b),
                _ => f64::NAN,
            };
            self.values[cell] = value;
            self.finished |= 1 << cell;
            self.undefined |= u16::from(value.is_nan()) << cell;
            cell /= 2;
        }
    }

    fn erase(&mut self, code: u8) {
        self.toggle(code);
        let mut cell = code >> 4;
        while self.finished >> cell & 1 == 1 {
            self.finished &= !(1 << cell);
            self.undefined &= !(1 << cell);
            cell /= 2;
        }
    }

    fn toggle(&mut self, code: u8) {
        self.empty ^= 1 << (code >> 4);
        self.hash ^= HASHES[usize::from(code)];
        self.mover = -self.mover;
    }
}

struct Algebrol;

impl Game for Algebrol {
    type S = State;
    type M = Step;

    fn generate_moves(state: &State, steps: &mut Vec<Step>) -> Option<Winner> {
        match state.prelude {
            _ if state.left => steps.push(WAIT),
            PRELUDE_PLIES => steps.push(STAY),
            1.. => steps.extend([LEAVE, STAY]),
            0 if Self::get_winner(state).is_some() => return Some(Winner::Draw),
            0 => {
                let mut empty = state.empty;
                while empty != 0 {
                    let cell = empty.trailing_zeros() as u16;
                    let symbols = if usize::from(cell) >= FIRST_LEAF { 10 } else { 5 };
                    steps.extend((0..symbols).map(|symbol| Step(cell * 16 + symbol)));
                    empty &= empty - 1;
                }
            }
        }
        None
    }

    fn get_winner(state: &State) -> Option<Winner> {
        (state.undefined != 0 && state.prelude == 0 && !state.left).then_some(Winner::Draw)
    }

    fn apply(state: &mut State, step: Step) -> Option<State> {
        if step.0 as u8 >= 16 {
            state.write(step.0 as u8);
            return None;
        }
        let mut next = state.clone();
        next.hash = (next.hash ^ HASHES[usize::from(step.0 % 15)])
            .wrapping_mul(HASHES[0] | 1)
            .rotate_left(29);
        match step.0 {
            code if code == STAY.0 => next.prelude -= 1,
            code if code == LEAVE.0 => (next.left, next.mover) = (true, 1),
            _ => next.mover = -next.mover,
        }
        Some(next)
    }

    fn undo(state: &mut State, step: Step) {
        if step.0 as u8 >= 16 {
            state.erase(step.0 as u8);
        }
    }

    fn zobrist_hash(state: &State) -> u64 {
        state.hash
    }

    fn table_index(step: Step) -> u16 {
        step.0 & 255
    }

    fn max_table_index() -> u16 {
        255
    }

    /// Only seeds the table of countermoves; null-move pruning stays off.
    fn null_move(_: &State) -> Option<Step> {
        Some(Step(0))
    }
}

impl Evaluator for Algebrol {
    type G = Algebrol;

    fn evaluate(&self, state: &State) -> Evaluation {
        let value = state.values[1];
        match state.empty {
            _ if state.left => state.mover,
            0 => (i16::from(value > 0.0) - i16::from(value < 0.0)) * state.mover,
            _ => 0,
        }
    }
}

/// The crate's search, whose table lasts from one position to the next.
pub struct Peer {
    search: IterativeSearch<Algebrol>,
    prelude: u8,
}

impl Peer {
    pub fn new(settings: Settings) -> Peer {
        let prelude = if settings.prelude { PRELUDE_PLIES } else { 0 };
        Peer { search: IterativeSearch::new(Algebrol, settings.options()), prelude }
    }

    /// The outcome for `mover` on a height-3 board that is not full, unless `limit` passes first.
    pub fn solve(&mut self, board: &Board, mover: Side, limit: Duration) -> Option<Outcome> {
        let mut state = State { empty: !1, ..State::default() };
        for (cell, content) in (1..).zip(board.cells()) {
            match content {
                Some(Symbol::Digit(digit)) => state.write(cell * 16 + digit.value()),
                Some(Symbol::Op(op)) => state.write(cell * 16 + *op as u8),
                None => {}
            }
        }
        if state.undefined != 0 {
            return Some(Outcome::Draw);
        }
        state.mover = if mover == Side::Positive { 1 } else { -1 };
        // With the cells, who has the last move says who moves now. No cell has these two codes.
        state.hash ^= HASHES[14 + (mover as usize + state.empty.count_ones() as usize) % 2];
        state.prelude = self.prelude;

        let started = Instant::now();
        let empties = state.empty.count_ones() as u8;
        if empties <= UNWATCHED_EMPTIES {
            self.search.set_max_depth(empties + self.prelude);
        } else {
            self.search.set_depth_or_timeout(empties + self.prelude, limit);
        }
        self.search.choose_move(&state);
        // An odd number of extra plies turns the score round.
        let score = self.search.root_value().signum() * if self.prelude % 2 == 1 { -1 } else { 1 };
        (started.elapsed() < limit).then(|| Outcome::ALL[(1 + score) as usize])
    }
}
