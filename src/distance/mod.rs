//! How long a won position lasts.
//!
//! A position is *settled* once every way to fill the rest has the same winner. Its distance is the
//! number of moves until then, if the winner hurries and the loser delays. A claim counts as a
//! move, and nothing is settled before it, since a board that fills up unclaimed is a draw.
//!
//! A [`Gauge`] answers one yes/no question, and both the distance and its line follow from that.
//! [`Race`] works on the classes of heights 1 to 3. [`Minimax`] knows only the legal moves.

mod minimax;
mod product;
mod race;
mod slack;
mod table;
mod term;

use crate::Stopped;
use crate::game::{Move, Position, Side, Turn};
pub use minimax::Minimax;
pub use race::{Race, Tracks};

/// Why a distance could not be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Stopped,
    /// There is no time limit, and the fixed effort is spent.
    Effort,
    /// The sign of an ending cannot be decided.
    Arithmetic,
}

impl From<Stopped> for Obstacle {
    fn from(_: Stopped) -> Obstacle {
        Obstacle::Stopped
    }
}

/// The two players of a won position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Runner {
    Winner,
    Loser,
}

impl Runner {
    pub fn other(self) -> Runner {
        match self {
            Runner::Winner => Runner::Loser,
            Runner::Loser => Runner::Winner,
        }
    }

    /// The winner's sign, if this player has the `turn` and the signs are claimed.
    fn winning_side(self, turn: Turn) -> Option<Side> {
        let Turn::Signed(own) = turn else { return None };
        Some(if self == Runner::Winner { own } else { own.opponent() })
    }
}

pub trait Gauge {
    /// Whether the winner can have `position` settled within `moves`, if `mover` moves first.
    fn within(&mut self, position: &Position, mover: Runner, moves: u32) -> Result<bool, Obstacle>;

    /// The distance of a position that is known to be won.
    fn distance(&mut self, position: &Position, mover: Runner) -> Result<u32, Obstacle> {
        let unclaimed = matches!(position.turn(), Turn::Unclaimed(_));
        let whole_game = position.board().empty_cells().count() as u32 + u32::from(unclaimed);
        // Too few moves are quick to refute, so this ends with the only costly proof.
        for moves in 0..whole_game {
            if self.within(position, mover, moves)? {
                return Ok(moves);
            }
        }
        Ok(whole_game)
    }

    /// The first of `moves` that shortens the `distance` of `position` by exactly one.
    fn step(
        &mut self,
        position: &Position,
        mover: Runner,
        distance: u32,
        moves: &[Move],
    ) -> Result<Option<Move>, Obstacle> {
        for &candidate in moves {
            let next = position.after(candidate);
            let is_best = match (mover, distance) {
                (_, 0) | (Runner::Loser, 1) => true,
                (Runner::Winner, _) => self.within(&next, Runner::Loser, distance - 1)?,
                (Runner::Loser, _) => !self.within(&next, Runner::Winner, distance - 2)?,
            };
            if is_best {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }
}
