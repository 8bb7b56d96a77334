//! Sets of absolute values: those of some kinds, between two bounds.

use std::ops::{BitAnd, BitOr};

use super::elementary::Round::{Down, Up};
use super::elementary::power_of_two;
use super::extent::Extent;

/// Below this, every integer and its neighbours are doubles.
const COUNTABLE: Extent = Extent::from_code(power_of_two(52));

/// A set of the three kinds of real, which a negative base tells apart in its exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kinds(u8);

impl Kinds {
    pub const NONE: Kinds = Kinds(0);
    pub const EVEN: Kinds = Kinds(1);
    pub const ODD: Kinds = Kinds(2);
    pub const WHOLE: Kinds = Kinds(3);
    /// Not an integer.
    pub const BROKEN: Kinds = Kinds(4);
    pub const ALL: Kinds = Kinds(7);

    pub fn of_whole(whole: u64) -> Kinds {
        if whole.is_multiple_of(2) { Kinds::EVEN } else { Kinds::ODD }
    }

    pub fn meets(self, other: Kinds) -> bool {
        self.0 & other.0 != 0
    }

    pub fn within(self, other: Kinds) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn complement(self) -> Kinds {
        Kinds(Kinds::ALL.0 & !self.0)
    }

    fn of_sum(self, other: Kinds) -> Kinds {
        match (self, other) {
            (Kinds::EVEN, same) | (same, Kinds::EVEN) => same,
            (Kinds::ODD, Kinds::ODD) => Kinds::EVEN,
            _ if (self | other).within(Kinds::WHOLE) => Kinds::WHOLE,
            (Kinds::BROKEN, whole) | (whole, Kinds::BROKEN) if whole.within(Kinds::WHOLE) => {
                Kinds::BROKEN
            }
            _ => Kinds::ALL,
        }
    }

    fn of_product(self, other: Kinds) -> Kinds {
        if !(self | other).within(Kinds::WHOLE) {
            return Kinds::ALL;
        }
        ((self | other) & Kinds::EVEN) | (self & other & Kinds::ODD)
    }

    /// A whole quotient times a whole divisor must be of the dividend's kinds.
    fn of_quotient(self, divisor: Kinds) -> Kinds {
        let mut kinds = Kinds::BROKEN;
        for whole in [Kinds::EVEN, Kinds::ODD] {
            if whole.of_product(divisor).meets(self) {
                kinds = kinds | whole;
            }
        }
        kinds
    }
}

impl BitOr for Kinds {
    type Output = Kinds;

    fn bitor(self, other: Kinds) -> Kinds {
        Kinds(self.0 | other.0)
    }
}

impl BitAnd for Kinds {
    type Output = Kinds;

    fn bitand(self, other: Kinds) -> Kinds {
        Kinds(self.0 & other.0)
    }
}

/// The reals above zero, from `low` to `high` inclusive, that are of one of `kinds`.
///
/// The operations take spans that are not empty, and cover every result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub low: Extent,
    pub high: Extent,
    pub kinds: Kinds,
}

impl Span {
    /// The only empty span. Its ends are crossed, so a union needs no special case.
    pub const NONE: Span = Span { low: Extent::INFINITE, high: Extent::ZERO, kinds: Kinds::NONE };
    pub const ALL: Span = Span { low: Extent::ZERO, high: Extent::INFINITE, kinds: Kinds::ALL };
    pub const ONE: Span = Span { low: Extent::ONE, high: Extent::ONE, kinds: Kinds::ODD };

    /// That set, without the kinds that do not occur in it, and ending on integers if it has no others.
    #[inline]
    pub fn new(mut low: Extent, mut high: Extent, mut kinds: Kinds) -> Span {
        if low > high || high == Extent::ZERO || low == Extent::INFINITE {
            return Span::NONE;
        }
        if low < COUNTABLE && kinds.meets(Kinds::WHOLE) | (low == high) {
            let below = low.code() as i64;
            let first = below + i64::from(below == 0 || (below as f64) < low.code());
            let last = high.min(COUNTABLE).code() as i64;
            if first > last {
                kinds = kinds & Kinds::BROKEN;
            } else if first == last && high < COUNTABLE {
                let around = if low == high { Kinds::NONE } else { Kinds::BROKEN };
                kinds = kinds & (Kinds::of_whole(first as u64) | around);
            }
            if !kinds.meets(Kinds::BROKEN) {
                low = Extent::from_code(first as f64);
                high = if high < COUNTABLE { Extent::from_code(last as f64) } else { high };
            }
        }
        if kinds == Kinds::NONE { Span::NONE } else { Span { low, high, kinds } }
    }

    pub fn is_empty(self) -> bool {
        self.kinds == Kinds::NONE
    }

    /// The integer that is its only member.
    pub fn only_whole(self) -> Option<i64> {
        let is_one = self.low == self.high && self.high < COUNTABLE;
        (is_one && self.kinds.within(Kinds::WHOLE)).then_some(self.low.code() as i64)
    }

    /// Whether it has both integers and others, all small enough to tell apart.
    pub fn may_be_whole_or_not(self) -> bool {
        self.high < COUNTABLE && self.kinds.meets(Kinds::WHOLE) && self.kinds.meets(Kinds::BROKEN)
    }

    #[inline]
    pub fn within(self, other: Span) -> bool {
        self.kinds.within(other.kinds) && self.low >= other.low && self.high <= other.high
    }

    /// False only if they share no member.
    #[inline]
    pub fn may_meet(self, other: Span) -> bool {
        self.kinds.meets(other.kinds) && self.low <= other.high && other.low <= self.high
    }

    /// A span that covers both.
    #[inline]
    pub fn join(self, other: Span) -> Span {
        let kinds = self.kinds | other.kinds;
        Span { low: self.low.min(other.low), high: self.high.max(other.high), kinds }
    }

    pub fn meet(self, other: Span) -> Span {
        Span::new(self.low.max(other.low), self.high.min(other.high), self.kinds & other.kinds)
    }

    pub fn of_kinds(self, kinds: Kinds) -> Span {
        Span::new(self.low, self.high, self.kinds & kinds)
    }

    /// A span that shares no member with this one: all the rest, or nearly, where that is a span.
    pub fn outside(self) -> Span {
        if self.is_empty() {
            Span::ALL
        } else if self == Span::ALL.of_kinds(self.kinds) {
            Span::ALL.of_kinds(self.kinds.complement())
        } else if self.high == Extent::INFINITE {
            Span::new(Extent::ZERO, self.low.step(Down), Kinds::ALL)
        } else {
            Span::new(self.high.step(Up), Extent::INFINITE, Kinds::ALL)
        }
    }

    #[inline]
    pub fn plus(self, other: Span) -> Span {
        let (low, high) = (self.low.plus(other.low, Down), self.high.plus(other.high, Up));
        Span::new(low, high, self.kinds.of_sum(other.kinds))
    }

    /// The differences that are above zero.
    #[inline]
    pub fn minus(self, other: Span) -> Span {
        if self.high <= other.low {
            return Span::NONE;
        }
        let low =
            if self.low > other.high { self.low.minus(other.high, Down) } else { Extent::ZERO };
        Span::new(low, self.high.minus(other.low, Up), self.kinds.of_sum(other.kinds))
    }

    #[inline]
    pub fn times(self, other: Span) -> Span {
        let (low, high) = (self.low.times(other.low, Down), self.high.times(other.high, Up));
        Span::new(low, high, self.kinds.of_product(other.kinds))
    }

    #[inline]
    pub fn over(self, other: Span) -> Span {
        let (low, high) = (self.low.over(other.high, Down), self.high.over(other.low, Up));
        Span::new(low, high, self.kinds.of_quotient(other.kinds))
    }

    pub fn power(self, exponent: Span) -> Span {
        let lowering = if self.low >= Extent::ONE { exponent.low } else { exponent.high };
        let raising = if self.high >= Extent::ONE { exponent.high } else { exponent.low };
        let is_whole = (self.kinds | exponent.kinds).within(Kinds::WHOLE);
        let kinds = if is_whole { self.kinds } else { Kinds::ALL };
        Span::new(self.low.power(lowering, Down), self.high.power(raising, Up), kinds)
    }
}
