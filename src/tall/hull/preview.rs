//! The signs of a result, by comparisons alone. Most pairs of hulls are ruled out by these.

use super::{Hull, Kinds};
use crate::number::{Op, Powers, Sign, Signs, ZeroPowZero};

/// Which signs occur.
#[derive(Default)]
struct Found {
    positive: bool,
    negative: bool,
    zero: bool,
    undefined: bool,
}

impl Hull {
    /// Signs that [`Hull::apply`] has too, unless it can narrow a span by its kinds. Pairs are only
    /// ruled out by these, so one too many can cost a proof, and never makes one.
    #[inline]
    pub fn preview(&self, op: Op, right: &Hull, powers: Powers) -> Signs {
        let found = match op {
            _ if !self.has_real() || !right.has_real() => Found::default(),
            Op::Add => of_sum(self, right),
            Op::Sub => of_sum(self, &right.negated()),
            Op::Mul => Found { zero: self.zero || right.zero, ..of_factors(self, right) },
            Op::Div => {
                let divides = !right.positive.is_empty() || !right.negative.is_empty();
                Found {
                    zero: self.zero && divides,
                    undefined: right.zero,
                    ..of_factors(self, right)
                }
            }
            Op::Pow => of_power(self, right, powers),
        };
        Signs::NONE
            .with_if(Sign::Positive, found.positive)
            .with_if(Sign::Negative, found.negative)
            .with_if(Sign::Zero, found.zero)
            .with_if(Sign::Undefined, found.undefined)
    }
}

#[inline]
fn of_sum(left: &Hull, right: &Hull) -> Found {
    let outweighs = |one: &Hull, other: &Hull| {
        let may_add = other.zero || !other.positive.is_empty();
        (!one.positive.is_empty() && may_add) || one.positive.high > other.negative.low
    };
    let is_positive = |left: &Hull, right: &Hull| outweighs(left, right) || outweighs(right, left);
    let cancels = left.positive.may_meet(right.negative) || left.negative.may_meet(right.positive);
    Found {
        positive: is_positive(left, right),
        negative: is_positive(&left.negated(), &right.negated()),
        zero: cancels || (left.zero && right.zero),
        undefined: false,
    }
}

#[inline]
fn of_factors(left: &Hull, right: &Hull) -> Found {
    let are_alike = |right: &Hull| {
        (!left.positive.is_empty() && !right.positive.is_empty())
            || (!left.negative.is_empty() && !right.negative.is_empty())
    };
    Found { positive: are_alike(right), negative: are_alike(&right.negated()), ..Found::default() }
}

#[inline]
fn of_power(base: &Hull, exponent: &Hull, powers: Powers) -> Found {
    let kinds = exponent.positive.kinds | exponent.negative.kinds;
    let (may_be_negative, refuses_zero) =
        (!base.negative.is_empty(), powers.zero_pow_zero == ZeroPowZero::Undefined);
    let breaks_zero = !exponent.negative.is_empty() || (exponent.zero && refuses_zero);
    Found {
        positive: !base.positive.is_empty()
            || (may_be_negative && (exponent.zero || kinds.meets(Kinds::EVEN))),
        negative: may_be_negative && kinds.meets(Kinds::ODD),
        zero: base.zero && !exponent.positive.is_empty(),
        undefined: (base.zero && breaks_zero) || (may_be_negative && kinds.meets(Kinds::BROKEN)),
    }
}
