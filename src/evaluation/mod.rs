//! The value of a full board.
