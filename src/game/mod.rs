//! The game of Álgebrol: rules, boards, positions, moves and their notation.

mod assumptions;
mod board;
mod bounds;
mod notation;
mod position;
mod roles;
mod rules;
mod stock;
mod supply;
mod switch;
mod symbol;
mod target;

pub(crate) use assumptions::{Complete, Independent, Plain};
pub use board::{Board, HeightError, MAX_HEIGHT};
pub use bounds::Bounds;
pub use notation::ParseError;
pub use position::{IllegalMove, Move, Position};
pub use roles::{Outcome, Roles, Seat, Side, Turn, Winner};
pub use rules::{Award, Rules};
pub(crate) use stock::Stock;
pub use stock::SupplyError;
pub use supply::Supply;
pub use switch::{RulesError, Switch};
pub use symbol::{Digit, DigitSet, OpSet, Symbol};
pub use target::Target;
