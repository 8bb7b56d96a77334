//! The byte that is stored for a board.

use crate::database::retrograde::Game;
use crate::game::{Outcome, Seat, Side, Turn};

/// Three digits in base 3, each an [`Outcome`] for the mover. The lowest is for Positive, the next
/// for Negative, and the highest, which is 0 without the open roles, for a mover with no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(pub u8);

const PLACES: [u8; 3] = [1, 3, 9];

impl Entry {
    pub fn new(games: &[Game], outcome: impl Fn(Game) -> Outcome) -> Entry {
        Entry(games.iter().map(|&game| PLACES[game as usize] * outcome(game) as u8).sum())
    }

    /// The outcome for the maker of `game`, on the move.
    pub fn outcome(self, game: Game) -> Outcome {
        Outcome::ALL[usize::from(self.0 / PLACES[game as usize] % 3)]
    }

    pub fn fits(self, open: bool) -> bool {
        self.0 < if open { 27 } else { 9 }
    }
}

/// The game that the mover plays to win.
pub fn game_of(turn: Turn) -> Game {
    match turn {
        Turn::Signed(Side::Positive) => Game::Positive,
        Turn::Signed(Side::Negative) => Game::Negative,
        Turn::Unclaimed(_) => Game::Open,
    }
}

/// The mover who plays `game` to win. The seat does not affect the outcome for the mover.
pub fn turn_of(game: Game) -> Turn {
    match game {
        Game::Positive => Turn::Signed(Side::Positive),
        Game::Negative => Turn::Signed(Side::Negative),
        Game::Open => Turn::Unclaimed(Seat::First),
    }
}
