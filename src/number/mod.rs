//! Exact values of Álgebrol expressions.

mod op;

pub use op::{NegativeBase, Op, Powers, Sign, ZeroPowZero};
