//! Positions from arguments and files.
