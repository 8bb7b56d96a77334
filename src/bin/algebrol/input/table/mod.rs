//! The one reader of files of positions: plain lists, CSV, TSV and Markdown tables.
//!
//! Bytes become lines, lines become records, and the layout sorts those into rows. Nothing looks
//! ahead, so a row that is written to a pipe can be answered before the next one comes.

mod cell;
mod columns;
mod heading;
#[cfg(test)]
mod invariants;
mod layout;
mod lines;
mod records;
mod row;
mod split;
mod target;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

pub use columns::{ColumnName, Columns};
pub use layout::Item;
use layout::Layout;
use lines::Lines;
pub use row::{Row, Seating};

/// Gives the items of a file in bunches: each holds what one wait for input has completed.
///
/// An error ends it. That is a failed read, or a file that cannot be read further without a guess.
pub struct Table<'a> {
    /// Until they end.
    lines: Option<Lines<'a>>,
    layout: Layout,
    /// Held back until the items before it are taken.
    error: Option<io::Error>,
}

impl<'a> Table<'a> {
    /// Reads the positions in `column`, or in the one that the header and the content point to.
    ///
    /// # Errors
    /// If the start of `source` cannot be read.
    pub fn new(source: impl Read + 'a, column: Option<ColumnName>) -> io::Result<Table<'a>> {
        Ok(Table { lines: Some(Lines::new(source)?), layout: Layout::new(column), error: None })
    }

    /// Whether every item has been given.
    pub fn is_finished(&self) -> bool {
        self.lines.is_none()
    }
}

impl Iterator for Table<'_> {
    type Item = io::Result<Vec<Item>>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(mut lines) = self.lines.take() else {
            return self.error.take().map(Err);
        };
        match lines.read(|number, line| self.layout.add(number, line)) {
            Ok(true) => self.lines = Some(lines),
            Ok(false) => self.error = self.layout.finish().err(),
            Err(error) => self.error = Some(error),
        }
        Some(Ok(std::mem::take(&mut self.layout.items)))
    }
}
