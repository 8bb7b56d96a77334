//! Which moves look strong: those after which the mover wins the most of some fixed fillings.
//!
//! It is a guess, in floating point. It only orders moves, and never decides one's worth.

use crate::game::{Board, Digit, Move, Outcome, Position, Rules, Side, Symbol, Turn};
use crate::number::{Op, Sign, ZeroPowZero};

/// Enough for every symbol to stand in a cell equally often.
const FILLINGS: usize = 30;

/// A subtree's value in each filling. One that is undefined is not a number.
type Values = [f64; FILLINGS];
type Symbols = [Symbol; FILLINGS];

pub struct Promise<'a> {
    rules: &'a Rules,
    board: Board,
    /// By cell.
    symbols: Vec<Symbols>,
    values: Vec<Values>,
}

impl<'a> Promise<'a> {
    pub fn new(rules: &'a Rules, board: &Board) -> Promise<'a> {
        let mut rng = fastrand::Rng::with_seed(0);
        let fill = |(cell, content): (usize, &Option<Symbol>)| {
            // Nothing reads a number that has no cell.
            let filler = (!board.has(cell)).then_some(Symbol::Digit(Digit::ZERO));
            if let Some(symbol) = content.or(filler) {
                return [symbol; FILLINGS];
            }
            let allowed: Vec<Symbol> = rules.symbols(board, cell).collect();
            let mut symbols = std::array::from_fn(|index| allowed[index % allowed.len()]);
            rng.shuffle(&mut symbols);
            symbols
        };
        let symbols: Vec<Symbols> = board.cells().iter().enumerate().map(fill).collect();
        let values = vec![[0.0; FILLINGS]; symbols.len()];
        let mut promise = Promise { rules, board: board.clone(), symbols, values };
        for cell in (0..promise.values.len()).rev() {
            promise.values[cell] = promise.under(cell, &promise.symbols[cell]);
        }
        promise
    }

    /// Follows a move of the game.
    pub fn play(&mut self, played: Move) {
        let Move::Write { mut cell, symbol } = played else { return };
        self.symbols[cell] = [symbol; FILLINGS];
        loop {
            self.values[cell] = self.under(cell, &self.symbols[cell]);
            let Some(above) = parent(cell) else { return };
            cell = above;
        }
    }

    /// The legal moves of `position`, which the game has reached, the most promising first.
    pub fn order(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.moves(self.rules);
        match position.turn() {
            Turn::Signed(mover) => moves.sort_by_cached_key(|&legal| self.setbacks(legal, mover)),
            Turn::Unclaimed(_) => moves.sort_by_key(|legal| matches!(legal, Move::Write { .. })),
        }
        moves
    }

    /// The fillings that `mover` does not win after `legal`, with a loss counted twice.
    fn setbacks(&self, legal: Move, mover: Side) -> usize {
        let Move::Write { mut cell, symbol } = legal else { return 0 };
        let mut values = self.under(cell, &[symbol; FILLINGS]);
        while let Some(above) = parent(cell) {
            values = match cell % 2 {
                1 => self.join(&self.symbols[above], &values, &self.values[cell + 1]),
                _ => self.join(&self.symbols[above], &self.values[cell - 1], &values),
            };
            cell = above;
        }
        let setback = |value: f64| {
            Outcome::Win as usize
                - self.rules.outcome(sign(value - self.rules.target().roughly()), mover) as usize
        };
        values.into_iter().map(setback).sum()
    }

    /// The values of `cell`, if it holds `symbols`.
    fn under(&self, cell: usize, symbols: &Symbols) -> Values {
        let (left, right) = self.board.children(cell).unwrap_or((cell, cell));
        self.join(symbols, &self.values[left], &self.values[right])
    }

    fn join(&self, symbols: &Symbols, left: &Values, right: &Values) -> Values {
        std::array::from_fn(|index| match symbols[index] {
            Symbol::Digit(digit) => digit.value().into(),
            Symbol::Op(op) => self.apply(op, left[index], right[index]),
        })
    }

    fn apply(&self, op: Op, a: f64, b: f64) -> f64 {
        let is_one = self.rules.powers().zero_pow_zero == ZeroPowZero::One;
        match op {
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Mul => a * b,
            Op::Div if b == 0.0 => f64::NAN,
            Op::Div => a / b,
            Op::Pow if a.is_nan() || b.is_nan() => f64::NAN,
            Op::Pow if a == 0.0 && (b < 0.0 || b == 0.0 && !is_one) => f64::NAN,
            Op::Pow => a.powf(b),
        }
    }
}

fn parent(cell: usize) -> Option<usize> {
    Some(cell.checked_sub(1)? / 2)
}

fn sign(value: f64) -> Sign {
    match value {
        _ if value > 0.0 => Sign::Positive,
        _ if value < 0.0 => Sign::Negative,
        _ if value == 0.0 => Sign::Zero,
        _ => Sign::Undefined,
    }
}
