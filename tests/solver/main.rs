//! The solver against a naive minimax and against known answers.

mod agreement;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod distance;
mod find;
mod known;
mod naive;
mod properties;
