//! Arithmetic on sets of signs: what can be said of a result without knowing magnitudes.

use crate::game::{Outcome, Rules, Side};
use crate::number::{Op, Powers, Sign, ZeroPowZero};

/// A set of signs, written with the letters `N`, `Z`, `P` and `U`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Signs(u8);

impl Signs {
    pub(crate) fn of(sign: Sign) -> Signs {
        Signs(1 << sign as u8)
    }

    /// The set that these letters spell.
    pub(super) fn spelled(letters: &str) -> Signs {
        let signs = Sign::ALL.iter().zip("NZPU".chars());
        signs.filter(|(_, letter)| letters.contains(*letter)).map(|(s, _)| Signs::of(*s)).collect()
    }

    /// The signs that give `side` the outcome `target` or better.
    pub(super) fn goal(rules: &Rules, side: Side, target: Outcome) -> Signs {
        let good = Sign::ALL.iter().filter(|&&sign| rules.outcome(sign, side) >= target);
        good.copied().map(Signs::of).collect()
    }

    /// The sign of a digit.
    pub(super) fn of_digit(value: u8) -> Signs {
        Signs::of(if value == 0 { Sign::Zero } else { Sign::Positive })
    }

    /// Includes the sign of every full subtree of this height.
    pub(super) fn of_subtrees(rules: &Rules, height: u32) -> Signs {
        let leaves = rules.digits().iter().map(|digit| Signs::of_digit(digit.value())).collect();
        (0..height).fold(leaves, |below: Signs, _| {
            rules.ops().iter().map(|op| below.under(op, below, rules.powers())).collect()
        })
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Sign> {
        Sign::ALL.iter().copied().filter(move |&sign| Signs::of(sign).within(self))
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn within(self, other: Signs) -> bool {
        self.0 & !other.0 == 0
    }

    /// Includes the sign of `x op y` whenever `x` has a sign in `self` and `y` one in `right`.
    pub(crate) fn under(self, op: Op, right: Signs, powers: Powers) -> Signs {
        let pairs = self.iter().flat_map(|x| right.iter().map(move |y| (x, y)));
        pairs.map(|(x, y)| results(op, x, y, powers)).collect()
    }

    /// Includes the sign of `x op x` whenever `x` has a sign in `self`.
    pub(super) fn doubled(self, op: Op, powers: Powers) -> Signs {
        let double = |sign| match (op, sign) {
            (Op::Sub, Sign::Negative | Sign::Positive) => Signs::of(Sign::Zero),
            _ => results(op, sign, sign, powers),
        };
        self.iter().map(double).collect()
    }
}

/// The union.
impl FromIterator<Signs> for Signs {
    fn from_iter<I: IntoIterator<Item = Signs>>(sets: I) -> Signs {
        Signs(sets.into_iter().fold(0, |union, set| union | set.0))
    }
}

fn results(op: Op, left: Sign, right: Sign, powers: Powers) -> Signs {
    if left == Sign::Undefined || right == Sign::Undefined {
        return Signs::of(Sign::Undefined);
    }
    let zero_pow_zero = if powers.zero_pow_zero == ZeroPowZero::One { "P" } else { "U" };
    // Rows are the left sign and columns the right one, each in the order N, Z, P.
    let table = match op {
        Op::Add => [["N", "N", "NZP"], ["N", "Z", "P"], ["NZP", "P", "P"]],
        Op::Sub => [["NZP", "N", "N"], ["P", "Z", "N"], ["P", "P", "NZP"]],
        Op::Mul => [["P", "Z", "N"], ["Z", "Z", "Z"], ["N", "Z", "P"]],
        Op::Div => [["P", "U", "N"], ["Z", "U", "Z"], ["N", "U", "P"]],
        Op::Pow => [["NPU", "P", "NPU"], ["U", zero_pow_zero, "Z"], ["P", "P", "P"]],
    };
    Signs::spelled(table[left as usize][right as usize])
}
