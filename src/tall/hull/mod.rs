//! Sets of values that are cheap to store, compare and combine.
//!
//! A [`Hull`] is one exact set: its bounds are exact reals, and it holds just what lies between
//! them. Only the operations round, always outwards, so [`Hull::apply`] covers every result that
//! its operands can give. That is all that the search assumes of floating point.

mod elementary;
mod extent;
mod preview;
mod span;
#[cfg(test)]
pub mod tests;

use crate::number::{Fraction, NegativeBase, Op, Powers, Sign, Signs, ZeroPowZero};
pub use elementary::Round;
pub use extent::Extent;
pub use span::{Kinds, Span};

/// A set of values, the undefined one among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hull {
    pub positive: Span,
    /// The absolute values of its members below zero.
    pub negative: Span,
    pub zero: bool,
    pub undefined: bool,
}

impl Hull {
    pub const NONE: Hull =
        Hull { positive: Span::NONE, negative: Span::NONE, zero: false, undefined: false };
    pub const DEFINED: Hull =
        Hull { positive: Span::ALL, negative: Span::ALL, zero: true, undefined: false };
    pub const UNDEFINED: Hull = Hull { undefined: true, ..Hull::NONE };

    /// Every value that has one of `signs`.
    pub fn of_signs(signs: Signs) -> Hull {
        let span = |sign| if signs.contains(sign) { Span::ALL } else { Span::NONE };
        Hull {
            positive: span(Sign::Positive),
            negative: span(Sign::Negative),
            zero: signs.contains(Sign::Zero),
            undefined: signs.contains(Sign::Undefined),
        }
    }

    /// A narrow hull around `fraction`.
    pub fn around(fraction: Fraction) -> Hull {
        let (above, below) = (fraction.numerator.unsigned_abs(), fraction.denominator);
        let bound = |round: Round| {
            Extent::of_whole(above, round).over(Extent::of_whole(below, round.opposite()), round)
        };
        let kinds = if below == 1 { Kinds::of_whole(above) } else { Kinds::BROKEN };
        let span = Span::new(bound(Round::Down), bound(Round::Up), kinds);
        let hull = Hull { positive: span, zero: above == 0, ..Hull::NONE };
        if fraction.numerator < 0 { hull.negated() } else { hull }
    }

    /// The signs of its members.
    pub fn signs(&self) -> Signs {
        Signs::NONE
            .with_if(Sign::Negative, !self.negative.is_empty())
            .with_if(Sign::Zero, self.zero)
            .with_if(Sign::Positive, !self.positive.is_empty())
            .with_if(Sign::Undefined, self.undefined)
    }

    /// The signs of which it holds every value.
    pub fn whole_signs(&self) -> Signs {
        let holds = |sign: &Sign| Hull::of_signs((*sign).into()).within(self);
        Sign::ALL.iter().copied().filter(holds).collect()
    }

    /// The signs of the values that it lacks.
    pub fn outside_signs(&self) -> Signs {
        let whole = self.whole_signs();
        Sign::ALL.iter().copied().filter(|&sign| !whole.contains(sign)).collect()
    }

    /// Whether it has a member that is defined.
    pub fn has_real(&self) -> bool {
        self.zero || !self.positive.is_empty() || !self.negative.is_empty()
    }

    /// No member is above this double.
    pub fn greatest(&self) -> f64 {
        match (self.positive.is_empty(), self.zero) {
            (false, _) => self.positive.high.real(Round::Up),
            (true, true) => 0.0,
            (true, false) => -self.negative.low.real(Round::Down),
        }
    }

    /// The integer that is its only member.
    pub fn only_whole(&self) -> Option<i64> {
        match self.signs().only()? {
            Sign::Zero => Some(0),
            Sign::Positive => self.positive.only_whole(),
            Sign::Negative => Some(-self.negative.only_whole()?),
            Sign::Undefined => None,
        }
    }

    /// True only if every member is in `other`.
    #[inline]
    pub fn within(&self, other: &Hull) -> bool {
        self.zero <= other.zero
            && self.undefined <= other.undefined
            && self.positive.within(other.positive)
            && self.negative.within(other.negative)
    }

    /// True only if no member is in `other`.
    #[inline]
    pub fn avoids(&self, other: &Hull) -> bool {
        !(self.zero && other.zero
            || self.undefined && other.undefined
            || self.positive.may_meet(other.positive)
            || self.negative.may_meet(other.negative))
    }

    /// A hull that covers both.
    #[inline]
    pub fn join(&self, other: &Hull) -> Hull {
        Hull {
            positive: self.positive.join(other.positive),
            negative: self.negative.join(other.negative),
            zero: self.zero || other.zero,
            undefined: self.undefined || other.undefined,
        }
    }

    /// The members of both.
    pub fn meet(&self, other: &Hull) -> Hull {
        Hull {
            positive: self.positive.meet(other.positive),
            negative: self.negative.meet(other.negative),
            zero: self.zero && other.zero,
            undefined: self.undefined && other.undefined,
        }
    }

    /// A hull that shares no member with this one, and holds much of the rest.
    pub fn outside(&self) -> Hull {
        Hull {
            positive: self.positive.outside(),
            negative: self.negative.outside(),
            zero: !self.zero,
            undefined: !self.undefined,
        }
    }

    /// Its members of these kinds, and the undefined value if it has that.
    pub fn of_kinds(&self, kinds: Kinds) -> Hull {
        Hull {
            positive: self.positive.of_kinds(kinds),
            negative: self.negative.of_kinds(kinds),
            zero: self.zero && kinds.meets(Kinds::EVEN),
            undefined: self.undefined,
        }
    }

    /// Those of `hulls` that hold no other.
    pub fn narrowest(hulls: Vec<Hull>) -> Vec<Hull> {
        extremes(hulls, |one, other| one.within(other))
    }

    /// Those of `hulls` that no other holds.
    pub fn widest(hulls: Vec<Hull>) -> Vec<Hull> {
        extremes(hulls, |one, other| other.within(one))
    }

    pub fn negated(&self) -> Hull {
        Hull { positive: self.negative, negative: self.positive, ..*self }
    }

    /// A hull that covers `x op y` for every `x` in `self` and `y` in `right`.
    pub fn apply(&self, op: Op, right: &Hull, powers: Powers) -> Hull {
        let mut result = match op {
            _ if !self.has_real() || !right.has_real() => Hull::NONE,
            Op::Add => self.plus(right),
            Op::Sub => self.plus(&right.negated()),
            Op::Mul => Hull { zero: self.zero || right.zero, ..self.scaled(right, Span::times) },
            Op::Div => {
                let divides = !right.positive.is_empty() || !right.negative.is_empty();
                let quotients = self.scaled(right, Span::over);
                Hull { zero: self.zero && divides, undefined: right.zero, ..quotients }
            }
            Op::Pow => self.power(right, powers),
        };
        result.undefined |= self.undefined || right.undefined;
        result
    }

    /// A hull that covers `x op x` for every member `x`, where that says more than [`Hull::apply`].
    pub fn doubled(&self, op: Op) -> Option<Hull> {
        let size = self.positive.join(self.negative);
        let base = Hull { undefined: self.undefined, ..Hull::NONE };
        match op {
            Op::Sub => Some(Hull { zero: true, ..base }),
            Op::Mul => {
                Some(Hull { positive: each(size, size, Span::times), zero: self.zero, ..base })
            }
            Op::Div => {
                Some(Hull { positive: Span::ONE, undefined: self.undefined || self.zero, ..base })
            }
            Op::Add | Op::Pow => None,
        }
    }

    fn plus(&self, other: &Hull) -> Hull {
        let cancels =
            self.positive.may_meet(other.negative) || self.negative.may_meet(other.positive);
        Hull {
            positive: self.positive_sums(other),
            negative: self.negated().positive_sums(&other.negated()),
            zero: cancels || self.zero && other.zero,
            undefined: false,
        }
    }

    #[inline]
    fn positive_sums(&self, other: &Hull) -> Span {
        let mut sums = each(self.positive, other.positive, Span::plus)
            .join(each(self.positive, other.negative, Span::minus))
            .join(each(other.positive, self.negative, Span::minus));
        if self.zero {
            sums = sums.join(other.positive);
        }
        if other.zero {
            sums = sums.join(self.positive);
        }
        sums
    }

    /// The products or quotients of the members other than zero.
    #[inline]
    fn scaled(&self, other: &Hull, scale: impl Fn(Span, Span) -> Span + Copy) -> Hull {
        Hull {
            positive: each(self.positive, other.positive, scale).join(each(
                self.negative,
                other.negative,
                scale,
            )),
            negative: each(self.positive, other.negative, scale).join(each(
                self.negative,
                other.positive,
                scale,
            )),
            ..Hull::NONE
        }
    }

    fn power(&self, exponent: &Hull, powers: Powers) -> Hull {
        let sizes = |base: Span, exponent: &Hull| {
            let reciprocal = |base: Span, exponent| Span::ONE.over(base.power(exponent));
            let one = if exponent.zero && !base.is_empty() { Span::ONE } else { Span::NONE };
            each(base, exponent.positive, Span::power)
                .join(each(base, exponent.negative, reciprocal))
                .join(one)
        };
        let mut result = Hull { positive: sizes(self.positive, exponent), ..Hull::NONE };
        if self.zero {
            result.zero = !exponent.positive.is_empty();
            result.undefined = !exponent.negative.is_empty();
            match powers.zero_pow_zero {
                _ if !exponent.zero => {}
                ZeroPowZero::One => result.positive = result.positive.join(Span::ONE),
                ZeroPowZero::Undefined => result.undefined = true,
            }
        }
        if !self.negative.is_empty() {
            let under = |kinds| sizes(self.negative, &exponent.of_kinds(kinds));
            result.positive = result.positive.join(under(Kinds::EVEN));
            result.negative = under(Kinds::ODD);
            result.undefined |= exponent.of_kinds(Kinds::BROKEN).has_real();
            if powers.negative_base == NegativeBase::OddRoots {
                // Such an exponent may also be a fraction with an odd denominator.
                result.positive = result.positive.join(under(Kinds::BROKEN));
                result.negative = result.negative.join(under(Kinds::BROKEN));
            }
        }
        result
    }
}

fn extremes(hulls: Vec<Hull>, replaces: impl Fn(&Hull, &Hull) -> bool) -> Vec<Hull> {
    let mut kept: Vec<Hull> = Vec::new();
    for hull in hulls {
        if !kept.iter().any(|other| replaces(other, &hull)) {
            kept.retain(|other| !replaces(&hull, other));
            kept.push(hull);
        }
    }
    kept
}

/// `combine`, for spans that may be empty.
#[inline]
fn each(left: Span, right: Span, combine: impl Fn(Span, Span) -> Span) -> Span {
    if left.is_empty() || right.is_empty() { Span::NONE } else { combine(left, right) }
}
