//! An exact solver for Álgebrol.

#[macro_use]
mod names;

mod classes;
pub mod container;
mod control;
pub mod database;
mod endgame;
pub mod evaluation;
pub mod game;
pub mod number;
pub mod parell;
mod pool;
pub mod proof;
mod retrograde;
mod scale;
mod search;
pub mod solver;
pub mod strategy;

pub use control::{Control, Progress, Stopped};
pub use names::UnknownName;
