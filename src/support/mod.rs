//! What every part needs, and what knows nothing of either game.

#[macro_use]
pub mod names;

pub mod background;
pub mod container;
pub mod control;
pub mod memory;
pub mod pages;
pub mod pool;
