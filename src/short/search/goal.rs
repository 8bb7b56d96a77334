//! The yes/no question behind a signed position.

use crate::game::{Outcome, Rules, Side};
use crate::number::Sign;

/// The results that Positive plays for, and Negative against: all above zero, and perhaps more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub zero: bool,
    pub undefined: bool,
}

impl Goal {
    /// The goal that decides whether `side` gets `outcome`, a draw or a win, or better.
    pub fn of(rules: &Rules, side: Side, outcome: Outcome) -> Goal {
        let suits = |sign| (rules.outcome(sign, side) >= outcome) == (side == Side::Positive);
        Goal { zero: suits(Sign::Zero), undefined: suits(Sign::Undefined) }
    }

    /// The side that a result of this sign suits.
    pub fn winner(self, sign: Sign) -> Side {
        let reached = match sign {
            Sign::Positive => true,
            Sign::Negative => false,
            Sign::Zero => self.zero,
            Sign::Undefined => self.undefined,
        };
        if reached { Side::Positive } else { Side::Negative }
    }

    /// A number below 4 that tells goals apart.
    pub fn index(self) -> usize {
        usize::from(self.zero) * 2 + usize::from(self.undefined)
    }
}
