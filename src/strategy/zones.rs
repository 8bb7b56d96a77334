//! Sets of values that tell the digits apart: all that a label can say of a full subtree.
//!
//! The real line is cut into *zones*, numbered so that sums are easy. The digit `d` is zone `2d`,
//! and what lies between it and the next is zone `2d + 1`. Zone -1 is all that is negative, and
//! zone 19 all above 9. The undefined value has a zone apart.

use std::ops::BitOr;

use crate::number::{Op, Powers, Sign, Signs};

const LOWEST: i32 = -1;
const HIGHEST: i32 = 19;
/// Stands for the far end of the lowest or the highest zone. It is odd, since no value lies at it.
const FAR: i32 = 99;

/// A set of zones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Zones(u32);

/// Neighbouring zones, from `low` to `high`.
#[derive(Clone, Copy)]
struct Run {
    low: i32,
    high: i32,
}

impl Zones {
    pub(crate) const NONE: Zones = Zones(0);
    pub(crate) const NEGATIVE: Zones = Zones::only(LOWEST);
    pub(crate) const UNDEFINED: Zones = Zones::only(HIGHEST + 1);

    const fn only(zone: i32) -> Zones {
        Zones(1 << (zone - LOWEST))
    }

    pub(crate) fn exactly(digit: u8) -> Zones {
        Zones::only(2 * i32::from(digit))
    }

    /// What is above `digit`, and below the next digit if there is one.
    pub(crate) fn just_above(digit: u8) -> Zones {
        Zones::only(2 * i32::from(digit) + 1)
    }

    /// The set that these letters spell: `N`, `Z`, `P` and `U` for the signs, a digit for itself,
    /// `<` for what is above 0 and below 9, and `>` for what is above 9.
    pub(super) fn spelled(letters: &str) -> Zones {
        let zones = |letter| match letter {
            b'N' => Zones::NEGATIVE,
            b'Z' => Zones::exactly(0),
            b'P' => Zones::between(1, HIGHEST),
            b'U' => Zones::UNDEFINED,
            b'<' => Zones::between(1, HIGHEST - 2),
            b'>' => Zones::just_above(9),
            b'0'..=b'9' => Zones::exactly(letter - b'0'),
            _ => unreachable!("the vocabularies use no other letter"),
        };
        letters.bytes().map(zones).fold(Zones::NONE, Zones::bitor)
    }

    fn between(low: i32, high: i32) -> Zones {
        let [low, high] = [low, high].map(|zone| Zones::only(zone.clamp(LOWEST, HIGHEST)).0);
        Zones(2 * high - low)
    }

    fn with_sign(sign: Sign) -> Zones {
        match sign {
            Sign::Negative => Zones::NEGATIVE,
            Sign::Zero => Zones::exactly(0),
            Sign::Positive => Zones::between(1, HIGHEST),
            Sign::Undefined => Zones::UNDEFINED,
        }
    }

    pub(super) fn signs(self) -> Signs {
        Sign::ALL.iter().copied().filter(|&sign| self.meets(Zones::with_sign(sign))).collect()
    }

    pub(super) fn is_empty(self) -> bool {
        self == Zones::NONE
    }

    pub(crate) fn within(self, other: Zones) -> bool {
        self.0 & !other.0 == 0
    }

    fn meets(self, other: Zones) -> bool {
        self.0 & other.0 != 0
    }

    fn without(self, other: Zones) -> Zones {
        Zones(self.0 & !other.0)
    }

    /// Includes `x op y` whenever `x` is in `self` and `y` in `right`.
    pub(crate) fn apply(self, op: Op, right: Zones, powers: Powers) -> Zones {
        let by_signs = |right: Zones| Zones::from(self.signs().apply(op, right.signs(), powers));
        let zero = Zones::exactly(0);
        match op {
            _ if self.is_empty() || right.is_empty() => Zones::NONE,
            Op::Add | Op::Sub => self.sum(op, right),
            Op::Pow if right.meets(zero) => {
                let one_or_undefined = Zones::exactly(1) | Zones::UNDEFINED;
                Zones(by_signs(zero).0 & one_or_undefined.0) | by_signs(right.without(zero))
            }
            Op::Mul | Op::Div | Op::Pow => by_signs(right),
        }
    }

    fn sum(self, op: Op, right: Zones) -> Zones {
        let mut sum = Zones((self | right).0 & Zones::UNDEFINED.0);
        for x in self.runs() {
            for y in right.runs() {
                let y = if op == Op::Sub { Run { low: -y.high, high: -y.low } } else { y };
                // Two values between digits can add up to either side of a digit.
                let slack = |a: i32, b: i32| a & b & 1;
                let low = x.low + y.low - slack(x.low, y.low);
                sum = sum | Zones::between(low, x.high + y.high + slack(x.high, y.high));
            }
        }
        sum
    }

    /// The longest runs of defined zones in the set.
    fn runs(self) -> impl Iterator<Item = Run> {
        let mut left = self.without(Zones::UNDEFINED);
        std::iter::from_fn(move || {
            let skipped = (!left.is_empty()).then(|| left.0.trailing_zeros())?;
            let low = LOWEST + skipped as i32;
            let high = low + (left.0 >> skipped).trailing_ones() as i32 - 1;
            left = left.without(Zones::between(low, high));
            let low = if low == LOWEST { -FAR } else { low };
            Some(Run { low, high: if high == HIGHEST { FAR } else { high } })
        })
    }
}

impl From<Signs> for Zones {
    fn from(signs: Signs) -> Zones {
        signs.iter().map(Zones::with_sign).fold(Zones::NONE, Zones::bitor)
    }
}

impl BitOr for Zones {
    type Output = Zones;

    fn bitor(self, other: Zones) -> Zones {
        Zones(self.0 | other.0)
    }
}
