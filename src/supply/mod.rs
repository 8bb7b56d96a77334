//! The search for games under a supply, on boards of any size and shape.
//!
//! A supply couples the subtrees: a symbol that is written in one is missing in the others. So this
//! search plays the whole board, and has two kinds of bounds. Whatever is left of the supply, a
//! subtree ends inside the range of values that it has without one, which also says which cells
//! cannot matter. And a player is sure of what they can hold in a half even if the other cells use
//! up the very symbols that they want.
//!
//! | files | their job |
//! |---|---|
//! | `parts`, `pool`, `state` | the halves of a board, each kept once; a position and its moves |
//! | `hold`, `guarantee` | what a player is sure of in one half |
//! | `signs`, `referee` | what the bounds say of a position |
//! | `hunch` | which move to try first. No proof rests on it. |
//! | `table`, `walk` | the shared table, and one thread's search |
//! | `inquiry` | real positions, threads, and what is kept for a later run |

mod guarantee;
mod hold;
mod hunch;
mod inquiry;
mod outline;
mod parts;
mod pool;
mod referee;
mod signs;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use inquiry::{Inquiry, Library};
pub(crate) use outline::Outline;
pub(crate) use referee::Ruling;
