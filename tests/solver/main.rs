//! The solver against a naive minimax and against known answers.

#[path = "../common/mod.rs"]
mod common;
mod known;
