//! The search for boards of any size and shape.
//!
//! Above height 3 the halves of a board are too many to table, so this search reasons about sets of
//! values. It asks whether a player can force the value of a tree into a set, and has three ways to
//! find out: by combining summaries of the two operands, by a plan that asks a smaller question of
//! each operand, and by trying the moves. Proof-number search chooses among them.
//!
//! | files | their job |
//! |---|---|
//! | `hull`, `stakes`, `target` | sets of values, with arithmetic that rounds outwards |
//! | `forest`, `moves`, `spot` | subtrees, each kept once, and the moves between them |
//! | `aim`, `summary` | the hulls that a player can force a subtree into |
//! | `goal`, `fitting`, `vocabulary`, `stand_in`, `plans` | splitting a question between two operands |
//! | `contest`, `graph`, `sight`, `edges`, `walk` | the shared table, and the search through it |
//! | `search`, `library`, `inquiry`, `limits` | real positions, threads, time and memory |
//!
//! The goals that `fitting` and `vocabulary` propose are checked before use, and costs other than
//! zero only choose what is tried next. A proof rests on all the rest.

mod aim;
mod contest;
mod edges;
mod fitting;
mod forest;
mod goal;
mod graph;
mod hull;
mod inquiry;
mod library;
mod limits;
mod moves;
mod plans;
mod search;
mod sight;
mod spot;
mod stakes;
mod stand_in;
mod summary;
mod target;
#[cfg(test)]
mod tests;
mod vocabulary;
mod walk;

pub(crate) use forest::{Branch, Forest, Operator, Shape, Tree};
pub(crate) use hull::Hull;
pub(crate) use inquiry::{Effort, FIXED_STEPS, Inquiry, Obstacle, Reached};
pub(crate) use library::Library;
pub(crate) use limits::{Account, Allowance, Halt};
pub(crate) use stakes::{Stakes, Threshold};
