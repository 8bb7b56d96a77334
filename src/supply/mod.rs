//! The search for games under a supply, on boards of any size and shape.
//!
//! A supply couples the subtrees: a symbol that is written in one is missing in the others. So no
//! player can be promised anything in a subtree alone, and this search plays the whole board. It
//! rests on one fact that survives: whatever is left of the supply, a subtree ends inside the range
//! of values that it has without one. That gives its bounds, and says which cells cannot matter.
//!
//! | files | their job |
//! |---|---|
//! | `parts`, `state` | the halves of a board, each kept once; a position and its moves |
//! | `signs`, `referee` | the results that a position can still have |
//! | `hold`, `hunch` | which move to try first. No proof rests on them. |
//! | `table`, `walk` | the shared table, and one thread's search |
//! | `inquiry` | real positions, threads, and what is kept for a later run |

mod hold;
mod hunch;
mod inquiry;
mod outline;
mod parts;
mod referee;
mod signs;
mod state;
mod table;
mod walk;

pub(crate) use inquiry::{Inquiry, Library};
pub(crate) use outline::Outline;
pub(crate) use referee::Ruling;
