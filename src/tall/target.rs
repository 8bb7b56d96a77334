//! The values with which a player wins: an interval, and perhaps the undefined value.

use std::cmp::Ordering;
use std::ops::Bound;

use super::hull::{Extent, Hull, Kinds, Round, Span};
use super::moves::Wish;
use super::stakes::{Stakes, Threshold};
use crate::game::{Rules, Side};
use crate::number::{Number, Op, Powers, Sign};

#[derive(Clone, Debug)]
pub struct Target {
    pub low: Bound<Threshold>,
    pub high: Bound<Threshold>,
    pub undefined: bool,
}

/// What each side wins with. They do not overlap.
#[derive(Clone, Debug)]
pub struct Targets {
    pub positive: Target,
    pub negative: Target,
}

impl Targets {
    /// The values that `rules` award to each side.
    pub fn of_rules(rules: &Rules) -> Targets {
        Targets::of_stakes(&Stakes::of_rules(rules))
    }

    pub fn of_stakes(stakes: &Stakes) -> Targets {
        let [positive, negative] =
            [Side::Positive, Side::Negative].map(|s| Target::of_side(s, stakes));
        Targets { positive, negative }
    }

    pub fn of(&self, side: Side) -> &Target {
        match side {
            Side::Positive => &self.positive,
            Side::Negative => &self.negative,
        }
    }

    /// Whether the sign of a value says who wins.
    pub fn are_by_sign(&self) -> bool {
        let is_by_sign =
            |target: &Target| target.outer() == Hull::of_signs(target.inner().whole_signs());
        is_by_sign(&self.positive) && is_by_sign(&self.negative)
    }
}

impl Target {
    fn of_side(side: Side, stakes: &Stakes) -> Target {
        let wins = |sign| stakes.wins(side).contains(sign);
        let end = |beyond| match (wins(beyond), wins(Sign::Zero)) {
            (true, _) => Bound::Unbounded,
            (false, true) => Bound::Included(stakes.threshold.clone()),
            (false, false) => Bound::Excluded(stakes.threshold.clone()),
        };
        Target {
            low: end(Sign::Negative),
            high: end(Sign::Positive),
            undefined: wins(Sign::Undefined),
        }
    }

    pub fn wish(&self) -> Option<Wish> {
        match (&self.low, &self.high) {
            (_, Bound::Unbounded) => Some(Wish::High),
            (Bound::Unbounded, _) => Some(Wish::Low),
            _ => None,
        }
    }

    /// A hull inside the target.
    pub fn inner(&self) -> Hull {
        self.hull(Round::Up)
    }

    /// A hull around the target.
    pub fn outer(&self) -> Hull {
        self.hull(Round::Down)
    }

    /// With the low end rounded as `round` says, and the high end the other way.
    fn hull(&self, round: Round) -> Hull {
        let around = |end: &Threshold| end.around;
        let above = upwards_from(self.low.as_ref().map(around), round);
        let below = upwards_from(self.high.as_ref().map(|end| around(end).negated()), round);
        Hull { undefined: self.undefined, ..above.meet(&below.negated()) }
    }

    /// Whether `value` is in the target, unless the arithmetic cannot tell.
    pub fn holds(&self, value: &Number) -> Option<bool> {
        let mut may_miss = value.signs().contains(Sign::Undefined) && !self.undefined;
        let mut may_hit = value.signs().contains(Sign::Undefined) && self.undefined;
        let mut may_be_between = value.sign() != Some(Sign::Undefined);
        for (end, inside) in [(&self.low, Ordering::Greater), (&self.high, Ordering::Less)] {
            let (Bound::Included(edge) | Bound::Excluded(edge)) = end else { continue };
            let is_inside = |sign| match sign {
                Sign::Zero => Some(matches!(end, Bound::Included(_))),
                Sign::Positive => Some(inside == Ordering::Greater),
                Sign::Negative => Some(inside == Ordering::Less),
                Sign::Undefined => None,
            };
            let excess = Number::apply(Op::Sub, value, &edge.value, Powers::default());
            let sides: Vec<bool> = excess.possible_signs().filter_map(is_inside).collect();
            may_miss |= sides.contains(&false);
            may_be_between &= sides.contains(&true);
        }
        may_hit |= may_be_between;
        (may_hit != may_miss).then_some(may_hit)
    }
}

/// The values from an end upwards, given a narrow hull around that end.
fn upwards_from(end: Bound<Hull>, round: Round) -> Hull {
    let (Bound::Included(edge) | Bound::Excluded(edge)) = end else { return Hull::DEFINED };
    let is_open = matches!(end, Bound::Excluded(_));
    let outermost = |span: Span, round| match round {
        Round::Up => span.high,
        Round::Down => span.low,
    };
    // A hull is closed, so one inside an open interval stops a step short.
    let inwards = |span, direction: Round| {
        let extent: Extent = outermost(span, direction);
        if is_open && round == Round::Up { extent.step(direction) } else { extent }
    };
    if edge.zero {
        Hull { negative: Span::NONE, zero: !is_open, ..Hull::DEFINED }
    } else if edge.negative.is_empty() {
        let low = inwards(edge.positive, round);
        Hull { positive: Span::new(low, Extent::INFINITE, Kinds::ALL), ..Hull::NONE }
    } else {
        let high = inwards(edge.negative, round.opposite());
        Hull { negative: Span::new(Extent::ZERO, high, Kinds::ALL), ..Hull::DEFINED }
    }
}
