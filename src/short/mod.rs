//! Boards of heights 1 to 3, whose halves are few enough to table.
//!
//! [`scale`] puts the halves' values in order, [`classes`] numbers the halves that play alike, and
//! [`search`] solves a position over those numbers.

pub mod classes;
pub mod scale;
pub mod search;

use crate::game::{Board, Rules};

/// Whether tables solve every position on a board of this shape: it is complete, of height 3 or
/// less, with a target of 0 and no supply that can run out.
///
/// Any other game is searched position by position, which may take long, and has a ledger.
pub fn is_tabled(board: &Board, rules: &Rules) -> bool {
    board.height() <= search::MAX_SEARCH_HEIGHT
        && board.is_complete()
        && rules.plain_on(board).is_some()
}
