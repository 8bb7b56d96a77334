//! The database benchmark.

fn main() {}
