//! The 22 zones into which the digits cut the values, and what an operator can make of two zones.

use super::signs;
use crate::game::Digit;
use crate::number::{Op, Powers, Sign};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::proof) enum Zone {
    BelowZero,
    /// This digit.
    Exactly(u8),
    /// Above this digit and below the next.
    JustAbove(u8),
    AboveNine,
    Undefined,
}

/// One number if its ends are equal, and otherwise all that lies strictly between them. The ends
/// are small integers or infinite, so their sums are exact.
#[derive(Clone, Copy)]
struct Span {
    low: f64,
    high: f64,
}

impl Zone {
    pub fn all() -> impl Iterator<Item = Zone> {
        let inner = (0..=9).map(Zone::Exactly).chain((0..9).map(Zone::JustAbove));
        [Zone::BelowZero].into_iter().chain(inner).chain([Zone::AboveNine, Zone::Undefined])
    }

    pub fn of(digit: Digit) -> Zone {
        Zone::Exactly(digit.value())
    }

    pub fn sign(self) -> Sign {
        match self {
            Zone::BelowZero => Sign::Negative,
            Zone::Exactly(0) => Sign::Zero,
            Zone::Exactly(_) | Zone::JustAbove(_) | Zone::AboveNine => Sign::Positive,
            Zone::Undefined => Sign::Undefined,
        }
    }

    fn span(self) -> Option<Span> {
        let (low, high) = match self {
            Zone::BelowZero => (f64::NEG_INFINITY, 0.0),
            Zone::Exactly(digit) => (digit.into(), digit.into()),
            Zone::JustAbove(digit) => (digit.into(), (digit + 1).into()),
            Zone::AboveNine => (9.0, f64::INFINITY),
            Zone::Undefined => return None,
        };
        Some(Span { low, high })
    }
}

impl Span {
    fn meets(self, other: Span) -> bool {
        let both_points = self.low == self.high && other.low == other.high;
        if both_points {
            self.low == other.low
        } else {
            self.low < other.high && other.low < self.high
        }
    }
}

/// Whether `x op y` may lie in `result`. For `* / ^` only signs count, and that `x ^ 0` is 1.
pub(in crate::proof) fn may_give(op: Op, x: Zone, y: Zone, result: Zone, powers: Powers) -> bool {
    let (Some(a), Some(b)) = (x.span(), y.span()) else { return result == Zone::Undefined };
    let meets = |low, high| result.span().is_some_and(|span| span.meets(Span { low, high }));
    let by_sign = || signs::results(op, x.sign(), y.sign(), powers).contains(&result.sign());
    match op {
        Op::Add => meets(a.low + b.low, a.high + b.high),
        Op::Sub => meets(a.low - b.high, a.high - b.low),
        Op::Pow if y == Zone::Exactly(0) => {
            by_sign() && matches!(result, Zone::Exactly(1) | Zone::Undefined)
        }
        Op::Mul | Op::Div | Op::Pow => by_sign(),
    }
}
