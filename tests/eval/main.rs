//! Exact arithmetic, and the `eval` command with its input.

mod arithmetic;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod first_notation;
mod identities;
mod notation;
mod properties;
