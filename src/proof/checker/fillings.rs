//! Every way to fill a half of the board, in part or whole, and the exact values of the full ones.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::game::{Board, Rules, Symbol};
use crate::number::{Number, Op, Powers, Sign};

/// One of the two subtrees under the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Half {
    Left,
    Right,
}

impl Half {
    /// The cell of the board that is `cell` of this half, both counted in level order.
    fn on_board(self, cell: usize) -> usize {
        let level_width = 1 << (cell + 1).ilog2();
        match self {
            Half::Left => cell + level_width,
            Half::Right => cell + 2 * level_width,
        }
    }
}

/// Numbers the fillings of a half from 0, with one place value for each cell. An empty cell counts
/// as one more than its last symbol, so every move lowers the number.
#[derive(Debug)]
pub(super) struct Numbering {
    cells: Vec<Cell>,
    count: usize,
}

#[derive(Debug)]
struct Cell {
    symbols: Vec<Symbol>,
    weight: usize,
}

/// One half of a board.
#[derive(Clone, Copy)]
pub(super) struct Filling {
    pub number: usize,
    pub empty_cells: usize,
}

impl Numbering {
    pub fn new(board: &Board, rules: &Rules) -> Numbering {
        let mut numbering = Numbering { cells: Vec::new(), count: 1 };
        for cell in 0..board.cells().len() / 2 {
            let symbols: Vec<Symbol> = rules.symbols(board, Half::Left.on_board(cell)).collect();
            let weight = numbering.count;
            numbering.count *= symbols.len() + 1;
            numbering.cells.push(Cell { symbols, weight });
        }
        numbering
    }

    pub fn read(&self, board: &Board, half: Half) -> Filling {
        let mut filling = Filling { number: 0, empty_cells: 0 };
        for (cell, Cell { symbols, weight }) in self.cells.iter().enumerate() {
            let content = board.cells()[half.on_board(cell)];
            let place = symbols.iter().take_while(|&&symbol| Some(symbol) != content).count();
            filling.number += place * weight;
            filling.empty_cells += usize::from(content.is_none());
        }
        filling
    }

    /// Calls `visit` with the number after each move.
    pub fn each_move(&self, number: usize, mut visit: impl FnMut(usize)) {
        for (cell, Cell { symbols, weight }) in self.cells.iter().enumerate() {
            if self.content(number, cell).is_none() {
                for step in 1..=symbols.len() {
                    visit(number - step * weight);
                }
            }
        }
    }

    fn content(&self, number: usize, cell: usize) -> Option<Symbol> {
        let Cell { symbols, weight } = &self.cells[cell];
        symbols.get(number / weight % (symbols.len() + 1)).copied()
    }
}

/// The values of full halves.
#[derive(Debug)]
pub(super) struct Values {
    /// Each value once. The undefined one is first, and the others rise.
    pub sorted: Vec<Number>,
    /// For each number of a half, the place of its value in `sorted` if it is full.
    pub places: Vec<Option<u16>>,
}

impl Values {
    pub fn of(numbering: &Numbering, powers: Powers) -> Values {
        let mut found = Found::default();
        let all: Vec<Option<usize>> =
            (0..numbering.count).map(|half| found.evaluate(numbering, half, 0, powers)).collect();
        // Exact comparisons are slow. Sorting by rough values first leaves few to be made.
        let mut rising: Vec<usize> = (0..found.values.len()).collect();
        rising.sort_by(|&a, &b| found.values[a].rough.total_cmp(&found.values[b].rough));
        rising.sort_by(|&a, &b| order(&found.values[a].exact, &found.values[b].exact));

        let mut sorted = vec![undefined()];
        let mut places = vec![0; rising.len()];
        for index in rising {
            let value = &found.values[index].exact;
            if order(&sorted[sorted.len() - 1], value).is_lt() {
                sorted.push(value.clone());
            }
            places[index] = u16::try_from(sorted.len()).expect("under 40,000 values") - 1;
        }
        Values { sorted, places: all.into_iter().map(|index| Some(places[index?])).collect() }
    }
}

/// The values of the full subtrees met so far, each known by its index in `values`.
#[derive(Default)]
struct Found {
    values: Vec<Value>,
    by_parts: FxHashMap<Parts, usize>,
    by_value: FxHashMap<Number, usize>,
}

struct Value {
    exact: Number,
    /// No result depends on this.
    rough: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Parts {
    Digit(u8),
    Operation { op: Op, left: usize, right: usize },
}

impl Found {
    /// The value under `cell` of a half, if that subtree is full.
    fn evaluate(
        &mut self,
        numbering: &Numbering,
        half: usize,
        cell: usize,
        powers: Powers,
    ) -> Option<usize> {
        let parts = match numbering.content(half, cell)? {
            Symbol::Digit(digit) => Parts::Digit(digit.value()),
            Symbol::Op(op) => Parts::Operation {
                op,
                left: self.evaluate(numbering, half, 2 * cell + 1, powers)?,
                right: self.evaluate(numbering, half, 2 * cell + 2, powers)?,
            },
        };
        if let Some(&index) = self.by_parts.get(&parts) {
            return Some(index);
        }
        let value = self.compute(parts, powers);
        let index = *self.by_value.entry(value.exact.clone()).or_insert(self.values.len());
        if index == self.values.len() {
            self.values.push(value);
        }
        self.by_parts.insert(parts, index);
        Some(index)
    }

    fn compute(&self, parts: Parts, powers: Powers) -> Value {
        match parts {
            Parts::Digit(digit) => Value { exact: Number::digit(digit), rough: digit.into() },
            Parts::Operation { op, left, right } => {
                let (left, right) = (&self.values[left], &self.values[right]);
                let rough = match op {
                    Op::Add => left.rough + right.rough,
                    Op::Sub => left.rough - right.rough,
                    Op::Mul => left.rough * right.rough,
                    Op::Div => left.rough / right.rough,
                    Op::Pow => left.rough.powf(right.rough),
                };
                Value { exact: Number::apply(op, &left.exact, &right.exact, powers), rough }
            }
        }
    }
}

pub(super) fn undefined() -> Number {
    Number::apply(Op::Div, &Number::digit(1), &Number::digit(0), Powers::default())
}

pub(super) fn negated(value: &Number) -> Number {
    Number::apply(Op::Sub, &Number::digit(0), value, Powers::default())
}

/// The order of exact values, with the undefined one first.
pub(super) fn order(a: &Number, b: &Number) -> Ordering {
    match [a, b].map(|value| value.sign() != Some(Sign::Undefined)) {
        [true, true] => a.compare(b).expect("values up to height 2 are exact"),
        [a, b] => a.cmp(&b),
    }
}
