//! The strategies for every height: played out, and compared with the exhaustive solver.

#[path = "../common/mod.rs"]
mod common;
mod played;
mod verdicts;
