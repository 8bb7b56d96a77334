//! The retrograde benchmark.

fn main() {}
