//! Sets of signs, and what an operator can make of them.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, Not};

use super::op::{Op, Powers, Sign, ZeroPowZero};

const EVERY: [Sign; 4] = [Sign::Negative, Sign::Zero, Sign::Positive, Sign::Undefined];

/// The signs that a value may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signs(u8);

impl Signs {
    pub const NONE: Signs = Signs(0);

    #[inline]
    pub fn with_if(self, sign: Sign, is_added: bool) -> Signs {
        Signs(self.0 | u8::from(is_added) << sign as u8)
    }

    pub fn within(self, other: Signs) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn meets(self, other: Signs) -> bool {
        self.0 & other.0 != 0
    }

    pub fn contains(self, sign: Sign) -> bool {
        self.0 >> sign as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Sign> {
        EVERY.into_iter().filter(move |sign| self.contains(*sign))
    }

    /// The sign, if just one is possible.
    #[inline]
    pub fn only(self) -> Option<Sign> {
        self.0.is_power_of_two().then(|| EVERY[self.0.trailing_zeros() as usize & 3])
    }

    /// How the value compares with zero, if it is defined and that is known.
    pub fn ordering(self) -> Option<Ordering> {
        match self.only()? {
            Sign::Negative => Some(Ordering::Less),
            Sign::Zero => Some(Ordering::Equal),
            Sign::Positive => Some(Ordering::Greater),
            Sign::Undefined => None,
        }
    }

    /// Every sign that `left op right` can have when only the signs of the operands are known.
    pub fn apply(self, op: Op, right: Signs, powers: Powers) -> Signs {
        let mut signs = 0;
        for left in self.iter() {
            for right in right.iter() {
                signs |= possible(op, left, right, powers).0;
            }
        }
        Signs(signs)
    }
}

fn possible(op: Op, left: Sign, right: Sign, powers: Powers) -> Signs {
    use Sign::{Negative, Positive, Undefined, Zero};
    let sign = match (op, left, right) {
        (_, Undefined, _) | (_, _, Undefined) => Undefined,
        (Op::Add | Op::Sub, _, Zero) => left,
        (Op::Sub, _, Negative) => return possible(Op::Add, left, Positive, powers),
        (Op::Sub, _, Positive) => return possible(Op::Add, left, Negative, powers),
        (Op::Add, ..) if left == Zero || left == right => right,
        (Op::Add, ..) => return Signs::from_iter([Negative, Zero, Positive]),
        (Op::Div, _, Zero) => Undefined,
        (Op::Mul | Op::Div, Zero, _) | (Op::Mul, _, Zero) => Zero,
        (Op::Mul | Op::Div, ..) if left == right => Positive,
        (Op::Mul | Op::Div, ..) => Negative,
        (Op::Pow, Zero, Zero) if powers.zero_pow_zero == ZeroPowZero::One => Positive,
        (Op::Pow, Zero, Positive) => Zero,
        (Op::Pow, Zero, _) => Undefined,
        (Op::Pow, Positive, _) | (Op::Pow, Negative, Zero) => Positive,
        (Op::Pow, Negative, _) => return Signs::from_iter([Negative, Positive, Undefined]),
    };
    sign.into()
}

impl From<Sign> for Signs {
    #[inline]
    fn from(sign: Sign) -> Signs {
        Signs(1 << sign as u8)
    }
}

impl From<Ordering> for Signs {
    #[inline]
    fn from(to_zero: Ordering) -> Signs {
        match to_zero {
            Ordering::Less => Sign::Negative.into(),
            Ordering::Equal => Sign::Zero.into(),
            Ordering::Greater => Sign::Positive.into(),
        }
    }
}

impl FromIterator<Sign> for Signs {
    fn from_iter<I: IntoIterator<Item = Sign>>(signs: I) -> Signs {
        Signs(signs.into_iter().fold(0, |bits, sign| bits | Signs::from(sign).0))
    }
}

impl Signs {
    pub const DEFINED: Signs = Signs(0xf ^ 1 << Sign::Undefined as u8);
    pub const COUNT: usize = 1 << EVERY.len();

    /// Each at its [`Signs::index`].
    pub const EVERY_SET: [Signs; Signs::COUNT] = {
        let (mut sets, mut index) = ([Signs(0); Signs::COUNT], 0);
        while index < Signs::COUNT {
            sets[index] = Signs(index as u8);
            index += 1;
        }
        sets
    };

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Signs::COUNT
    }
}

impl BitOr for Signs {
    type Output = Signs;

    fn bitor(self, other: Signs) -> Signs {
        Signs(self.0 | other.0)
    }
}

impl BitAnd for Signs {
    type Output = Signs;

    fn bitand(self, other: Signs) -> Signs {
        Signs(self.0 & other.0)
    }
}

impl Not for Signs {
    type Output = Signs;

    fn not(self) -> Signs {
        Signs(self.0 ^ 0xf)
    }
}
