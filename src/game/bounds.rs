//! What is proven of an outcome that may not be known.

use super::Outcome;

/// The outcomes, for the player to move, that are not yet excluded. There is always at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    worst: Outcome,
    best: Outcome,
}

impl Bounds {
    /// Nothing is proven.
    pub const ANY: Bounds = Bounds { worst: Outcome::Loss, best: Outcome::Win };

    /// The outcome is proven.
    pub fn exactly(outcome: Outcome) -> Bounds {
        Bounds { worst: outcome, best: outcome }
    }

    /// The player can force `worst` or better.
    pub fn at_least(worst: Outcome) -> Bounds {
        Bounds { worst, ..Bounds::ANY }
    }

    /// The opponent can hold the player to `best` or worse.
    pub fn at_most(best: Outcome) -> Bounds {
        Bounds { best, ..Bounds::ANY }
    }

    /// The worst outcome that is not excluded.
    pub fn worst(self) -> Outcome {
        self.worst
    }

    /// The best outcome that is not excluded.
    pub fn best(self) -> Outcome {
        self.best
    }

    /// The outcome, if only one is left.
    pub fn value(self) -> Option<Outcome> {
        (self.worst == self.best).then_some(self.worst)
    }

    /// Whether `outcome` is not excluded.
    pub fn contains(self, outcome: Outcome) -> bool {
        (self.worst..=self.best).contains(&outcome)
    }

    /// The same knowledge as the opponent sees it.
    pub fn reversed(self) -> Bounds {
        Bounds { worst: self.best.reversed(), best: self.worst.reversed() }
    }

    /// What two proofs about one position show together.
    ///
    /// # Panics
    /// If they contradict each other: one of them is then wrong, and no answer may rest on it.
    pub fn and(self, other: Bounds) -> Bounds {
        self.checked_and(other).unwrap_or_else(|| panic!("{self:?} contradicts {other:?}"))
    }

    /// The same, or nothing if they contradict each other, as what a file says may.
    pub(crate) fn checked_and(self, other: Bounds) -> Option<Bounds> {
        let (worst, best) = (self.worst.max(other.worst), self.best.min(other.best));
        (worst <= best).then_some(Bounds { worst, best })
    }

    /// What a player gets who may choose between two options.
    pub fn or(self, other: Bounds) -> Bounds {
        Bounds { worst: self.worst.max(other.worst), best: self.best.max(other.best) }
    }
}
