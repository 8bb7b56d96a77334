//! Supplies, targets, other shapes and margins.

mod agreement;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod copying;
#[path = "../common/desk.rs"]
mod desk;
mod find;
mod games;
mod known;
mod margin;
mod naive;
mod notation;
mod supply;
