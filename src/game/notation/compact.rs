//! Compact notation: the cells in level order.

use super::error::{Cause, Fault};
use super::token::{Cell, Token};

/// Stands for a number that has no cell, in a tree that is not complete.
pub(super) const GAP: char = '~';

/// The cells and gaps of a text without brackets, if they are as many as a complete tree has.
pub(super) fn read(tokens: &[Token]) -> Result<Vec<Option<Cell>>, Fault> {
    if (tokens.len() + 1).is_power_of_two() {
        return Ok(tokens.iter().map(|token| token.cell()).collect());
    }
    Err(Cause::CellCount(tokens.len()).at(tokens.last().map_or(0, |token| token.column())))
}
