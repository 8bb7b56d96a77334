//! Parell guanya ("even wins"): two players take counters from a pile in turn and keep them, and
//! whoever ends with an even total wins.
//!
//! ```
//! use algebrol::Control;
//! use algebrol::parell::{Parity, Position, Rules, Solution, Winner};
//!
//! let solution = Solution::new(Rules::new("1-4".parse()?), &Control::default());
//! let answer = solution.answer(&Position::start(27)?)?;
//! assert_eq!((answer.winner, answer.takes), (Winner::First, vec![2]));
//!
//! // The table repeats, so no pile is too large.
//! assert_eq!(solution.period(Parity::Odd).map(|period| period.length), Some(6));
//! assert_eq!(solution.winner(&Position::start(999_999_999_999_999_997)?)?, Winner::Second);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod opponent;
mod position;
mod rules;
mod sheet;
mod solution;
mod strategy;
mod table;
mod takes;

pub use file::{Discrepancy, LoadError, Saved};
pub use position::{MAX_PILE, Parity, PileError, Player, Position, Value, Winner, parse_pile};
pub use rules::{IllegalTake, Leftover, Rules};
pub use sheet::Period;
pub use solution::{Answer, MAX_BOUND, OutOfReach, Solution};
pub use strategy::{Advice, Clause, Strategy, StrategyError};
pub use table::{Cell, Layout, Row, Table, TableError};
pub use takes::{MAX_TAKE, Takes, TakesError};
