//! Exact arithmetic, and the `eval` command with its input.

mod arithmetic;
