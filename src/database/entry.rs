//! The byte that is stored for a board.

use super::retrograde::Duel;
use crate::game::{Outcome, Seat, Side, Turn};

/// Three digits in base 3, each an [`Outcome`] for the mover. The lowest is for Positive, the next
/// for Negative, and the highest, which is 0 without the open roles, for a mover with no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(pub u8);

const PLACES: [u8; 3] = [1, 3, 9];

impl Entry {
    pub fn new(duels: &[Duel], outcome: impl Fn(Duel) -> Outcome) -> Entry {
        Entry(duels.iter().map(|&duel| PLACES[duel as usize] * outcome(duel) as u8).sum())
    }

    /// The outcome for the maker of `duel`, on the move.
    pub fn outcome(self, duel: Duel) -> Outcome {
        Outcome::ALL[usize::from(self.0 / PLACES[duel as usize] % 3)]
    }

    pub fn fits(self, open: bool) -> bool {
        self.0 < if open { 27 } else { 9 }
    }
}

/// The duel that the mover plays to win.
pub fn duel_of(turn: Turn) -> Duel {
    match turn {
        Turn::Signed(Side::Positive) => Duel::Positive,
        Turn::Signed(Side::Negative) => Duel::Negative,
        Turn::Unclaimed(_) => Duel::Open,
    }
}

/// The mover who plays `duel` to win. The seat does not affect the outcome for the mover.
pub fn turn_of(duel: Duel) -> Turn {
    match duel {
        Duel::Positive => Turn::Signed(Side::Positive),
        Duel::Negative => Turn::Signed(Side::Negative),
        Duel::Open => Turn::Unclaimed(Seat::First),
    }
}
