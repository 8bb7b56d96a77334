//! The pieces of the input, and where each was written.

/// Where an item was written, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Argument(usize),
    Line(u64),
}

/// One piece of the input.
#[derive(Debug, PartialEq, Eq)]
pub enum Item {
    /// A text that should be a board.
    Position(Place, String),
    /// Why a line could not be read.
    Unreadable(Place, String),
    /// Something that the user should know about how the file is read.
    Remark(String),
}
