//! The tables of the blog post: a column for each pile, a row for each parity.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{OutOfReach, Parity, PileError, Position, Solution, Value};

/// A table is for reading: no more columns than this ...
const MAX_COLUMNS: u64 = 100_000;
/// ... and no more than this many takes to weigh in a row.
const MAX_TAKES_WEIGHED: u64 = 20_000_000;

named_enum! {
    /// The rows of a table.
    #[non_exhaustive]
    pub enum Layout {
        /// `O` and `E`: the opponent's total is odd, or even.
        TwoRows = "two",
        /// `Pp`, `Ps`, `Sp`, `Ss`: the pile is even (`P`, *parell*) or odd (`S`, *senar*), and
        /// the mover's total is even (`p`) or odd (`s`).
        FourRows = "four",
    }
}

/// The value and the best takes of every position over a stretch of piles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The pile of each column.
    pub piles: Vec<u64>,
    /// The rows, from the top.
    pub rows: Vec<Row>,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The short name, such as `O` or `Ps`.
    pub name: &'static str,
    /// What the name stands for.
    pub meaning: &'static str,
    /// One cell for each pile; `None` where the pile has the wrong parity for the row.
    pub cells: Vec<Option<Cell>>,
}

/// One position of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// What it is worth to the mover.
    pub value: Value,
    /// The takes that keep a win or a draw, in rising order; none if it is lost.
    pub takes: Vec<u32>,
}

/// Why a table cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The range of piles is empty.
    #[error("the first pile, {0}, is above the last, {1}")]
    Reversed(u64, u64),
    /// There are too many columns.
    #[error("a table of {columns} columns is too wide; with these takes the limit is {limit}")]
    TooWide {
        /// The columns asked for.
        columns: u64,
        /// The most that a table may have.
        limit: u64,
    },
    /// A pile is too large.
    #[error(transparent)]
    Pile(#[from] PileError),
    /// A pile was not solved.
    #[error(transparent)]
    OutOfReach(#[from] OutOfReach),
}

/// Which positions a row holds.
#[derive(Clone, Copy)]
enum Key {
    Opponent(Parity),
    PileAndMover(Parity, Parity),
}

impl Layout {
    fn rows(self) -> &'static [(&'static str, &'static str, Key)] {
        use Parity::{Even, Odd};
        match self {
            Layout::TwoRows => &[
                ("O", "opponent's total odd", Key::Opponent(Odd)),
                ("E", "opponent's total even", Key::Opponent(Even)),
            ],
            Layout::FourRows => &[
                ("Pp", "pile even, mover's total even", Key::PileAndMover(Even, Even)),
                ("Ps", "pile even, mover's total odd", Key::PileAndMover(Even, Odd)),
                ("Sp", "pile odd, mover's total even", Key::PileAndMover(Odd, Even)),
                ("Ss", "pile odd, mover's total odd", Key::PileAndMover(Odd, Odd)),
            ],
        }
    }
}

impl Solution {
    /// The table of `piles`, for games whose starting pile has parity `counters`.
    ///
    /// # Errors
    /// If the range of piles is empty or too wide, or reaches above [`MAX_PILE`](super::MAX_PILE).
    pub fn table(
        &self,
        layout: Layout,
        counters: Parity,
        piles: RangeInclusive<u64>,
    ) -> Result<Table, TableError> {
        let (first, last) = (*piles.start(), *piles.end());
        Position::start(last)?;
        let columns = last.checked_sub(first).ok_or(TableError::Reversed(first, last))? + 1;
        let limit = MAX_COLUMNS.min(MAX_TAKES_WEIGHED / self.rules.takes().iter().count() as u64);
        if columns > limit {
            return Err(TableError::TooWide { columns, limit });
        }
        let mut rows = Vec::new();
        for &(name, meaning, key) in layout.rows() {
            let cells = piles.clone().map(|pile| self.cell(pile, key, counters));
            rows.push(Row { name, meaning, cells: cells.collect::<Result<_, _>>()? });
        }
        Ok(Table { piles: piles.collect(), rows })
    }

    fn cell(&self, pile: u64, key: Key, counters: Parity) -> Result<Option<Cell>, TableError> {
        let opponent = match key {
            Key::Opponent(opponent) => opponent,
            Key::PileAndMover(parity, _) if parity != Parity::of(pile) => return Ok(None),
            Key::PileAndMover(_, mover) => Parity::of(pile + mover as u64 + counters as u64),
        };
        let position = Position::of_cell(pile, opponent, counters)?;
        let value = self.value(&position)?;
        let takes = if value == Value::Lost { Vec::new() } else { self.answer(&position)?.takes };
        Ok(Some(Cell { value, takes }))
    }
}
