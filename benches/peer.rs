//! The peer benchmark.

fn main() {}
