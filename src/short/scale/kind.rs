//! What a value does as an exponent.

use crate::number::{Powers, Sign, ZeroPowZero};

/// A value's sign, and the sign that it gives a negative base.
///
/// Under `odd-roots` a fraction with an odd denominator is even or odd as its numerator is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Undefined,
    Zero,
    PositiveEven,
    PositiveOdd,
    /// Above zero, and illegal over a negative base.
    PositiveOther,
    NegativeEven,
    NegativeOdd,
    /// Below zero, and illegal over a negative base.
    NegativeOther,
}

impl Kind {
    pub const ALL: [Kind; 8] = [
        Kind::Undefined,
        Kind::Zero,
        Kind::PositiveEven,
        Kind::PositiveOdd,
        Kind::PositiveOther,
        Kind::NegativeEven,
        Kind::NegativeOdd,
        Kind::NegativeOther,
    ];

    /// One of the kinds that have `sign`.
    pub fn with_sign(sign: Sign) -> Kind {
        match sign {
            Sign::Undefined => Kind::Undefined,
            Sign::Zero => Kind::Zero,
            Sign::Positive => Kind::PositiveEven,
            Sign::Negative => Kind::NegativeEven,
        }
    }

    pub fn sign(self) -> Sign {
        match self {
            Kind::Undefined => Sign::Undefined,
            Kind::Zero => Sign::Zero,
            Kind::PositiveEven | Kind::PositiveOdd | Kind::PositiveOther => Sign::Positive,
            Kind::NegativeEven | Kind::NegativeOdd | Kind::NegativeOther => Sign::Negative,
        }
    }

    /// The sign of a `base` under an exponent of this kind.
    pub fn raises(self, base: Sign, powers: Powers) -> Sign {
        match (base, self) {
            (Sign::Undefined, _) | (_, Kind::Undefined) => Sign::Undefined,
            (Sign::Positive, _) => Sign::Positive,
            (Sign::Zero, Kind::Zero) if powers.zero_pow_zero == ZeroPowZero::One => Sign::Positive,
            (Sign::Zero, _) if self.sign() == Sign::Positive => Sign::Zero,
            (Sign::Zero, _) | (_, Kind::PositiveOther | Kind::NegativeOther) => Sign::Undefined,
            (_, Kind::PositiveOdd | Kind::NegativeOdd) => Sign::Negative,
            (_, Kind::Zero | Kind::PositiveEven | Kind::NegativeEven) => Sign::Positive,
        }
    }
}
