//! The byte that is stored for a board.

use super::retrograde::Contest;
use crate::game::{Outcome, Seat, Side, Turn};

/// Three digits in base 3, each an [`Outcome`] for the mover. The lowest is for Positive, the next
/// for Negative, and the highest, which is 0 without the open roles, for a mover with no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(pub u8);

const PLACES: [u8; 3] = [1, 3, 9];

impl Entry {
    pub fn new(contests: &[Contest], outcome: impl Fn(Contest) -> Outcome) -> Entry {
        Entry(
            contests.iter().map(|&contest| PLACES[contest as usize] * outcome(contest) as u8).sum(),
        )
    }

    /// The outcome for the maker of `contest`, on the move.
    pub fn outcome(self, contest: Contest) -> Outcome {
        Outcome::ALL[usize::from(self.0 / PLACES[contest as usize] % 3)]
    }

    pub fn fits(self, open: bool) -> bool {
        self.0 < if open { 27 } else { 9 }
    }
}

/// The contest that the mover plays to win.
pub fn contest_of(turn: Turn) -> Contest {
    match turn {
        Turn::Signed(Side::Positive) => Contest::Positive,
        Turn::Signed(Side::Negative) => Contest::Negative,
        Turn::Unclaimed(_) => Contest::Open,
    }
}

/// The mover who plays `contest` to win. The seat does not affect the outcome for the mover.
pub fn turn_of(contest: Contest) -> Turn {
    match contest {
        Contest::Positive => Turn::Signed(Side::Positive),
        Contest::Negative => Turn::Signed(Side::Negative),
        Contest::Open => Turn::Unclaimed(Seat::First),
    }
}
