//! An exact solver for Álgebrol, where two players fill a binary tree with digits and `+ - * / ^`
//! and the sign of the result decides.
//!
//! A [`Solver`](solver::Solver) answers questions under one set of [`Rules`](game::Rules). It
//! builds its tables on first use, so keep it for many positions.
//!
//! ```
//! use algebrol::Control;
//! use algebrol::game::{Board, Position, Roles, Rules, Side, Winner};
//! use algebrol::solver::{Detail, Solver};
//!
//! let solver = Solver::new(Rules::default());
//! let control = Control::default();
//!
//! // On the empty board of height 2, Positive wins by opening with `+` at the root.
//! let start = Position::new(Board::empty(2)?, Roles::PositiveFirst);
//! let answer = solver.solve(&start, Detail::Line, &control)?;
//! assert_eq!(answer.verdict.winner(), Some(Winner::Positive));
//! assert_eq!(answer.best_move.unwrap().to_string(), "+ in cell 0");
//!
//! // Any position can be asked about, with the winner after each of its moves.
//! let position = Position::with_mover("(5-_)*(1+1)".parse()?, Side::Negative);
//! let moves = solver.solve(&position, Detail::Moves, &control)?.moves.unwrap();
//! let winning = moves.iter().filter(|(_, verdict)| verdict.winner() == Some(Winner::Negative));
//! assert_eq!(winning.count(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An answer is never a guess. Where a [`Control`] stops the work, or a tall board is out of reach,
//! the [`Verdict`](solver::Verdict) has no winner and lists those that are still possible.
//!
//! | to | use |
//! |---|---|
//! | read boards, change rules, make moves | [`game`] |
//! | find the value of a full board | [`evaluation`] |
//! | list and count zugzwangs, puzzles and records | [`find`] |
//! | build and read endgame databases | [`database`] |
//! | play a proven strategy at any height | [`strategy`] |
//! | write and check certificates | [`proof`] |
//! | solve the second game, Parell guanya | [`parell`] |

#![warn(clippy::missing_errors_doc)]

#[macro_use]
mod support;

pub mod database;
mod distance;
pub mod evaluation;
pub mod find;
pub mod game;
pub mod number;
pub mod parell;
pub mod proof;
mod short;
pub mod solver;
pub mod strategy;
mod supply;
mod tall;

pub use support::container;
pub use support::control::{Control, Progress, Stopped};
pub use support::memory;
pub use support::names::UnknownName;
