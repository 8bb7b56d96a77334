//! Exact arithmetic, and the `eval` command with its input.

mod arithmetic;
mod certificates;
mod columns;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod first_notation;
mod flags;
mod identities;
mod joined;
mod notation;
mod properties;
