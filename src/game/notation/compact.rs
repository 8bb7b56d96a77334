//! Compact notation: the cells in level order.

use super::error::{Cause, Fault};
use super::token::{Cell, Token};

/// The cells of a text without brackets, if they are as many as a tree has.
pub(super) fn read(tokens: &[Token]) -> Result<Vec<Cell>, Fault> {
    let cells: Vec<Cell> = tokens.iter().filter_map(|token| token.cell()).collect();
    if (cells.len() + 1).is_power_of_two() {
        return Ok(cells);
    }
    Err(Cause::CellCount(cells.len()).at(cells.last().map_or(0, |cell| cell.column)))
}
