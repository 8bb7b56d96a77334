//! Boards of heights 1 to 3, whose halves are few enough to table.
//!
//! [`scale`] puts the halves' values in order, [`classes`] numbers the halves that play alike, and
//! [`search`] solves a position over those numbers.

pub mod classes;
pub mod scale;
pub mod search;
