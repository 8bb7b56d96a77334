//! An exact solver for Álgebrol.

#[macro_use]
mod names;

mod control;
pub mod game;
pub mod number;

pub use control::{Control, Progress, Stopped};
pub use names::UnknownName;
