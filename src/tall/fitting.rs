//! What one operand must do, given what the other is sure to do.
//!
//! A fit is a proposal. A [`Sketch`] checks each before it is relied on.

use super::aim::LADDER;
use super::forest::Operator;
use super::goal::{Goal, Offer, Sketch, Split};
use super::hull::{Extent, Hull, Kinds, Span};
use super::moves::Wish;
use crate::number::{Op, Powers};

/// The ends of goals beside an unfinished operand. They are few, so that the same goals recur.
const ROUND_ENDS: [f64; 14] =
    [0.0, 0.125, 0.5, 1.0, 2.0, 4.0, 9.0, 18.0, 81.0, 729.0, 1e5, 1e9, 1e30, f64::INFINITY];

/// Thresholds for the operands of a sum, between the values that digits often make.
const THRESHOLDS: [f64; 31] = [
    0.05, 0.15, 0.3, 0.45, 0.7, 0.95, 1.05, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 12.5,
    18.5, 30.5, 50.5, 81.5, 200.5, 1e3, 1e4, 1e6, 1e9, 1e15, 1e30, 1e70, 1e79, 1e82,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub const BOTH: [Hand; 2] = [Hand::Left, Hand::Right];

    fn other(self) -> Hand {
        if self == Hand::Left { Hand::Right } else { Hand::Left }
    }

    /// The one on this hand, and then the other.
    pub fn first<T>(self, left: T, right: T) -> (T, T) {
        if self == Hand::Left { (left, right) } else { (right, left) }
    }
}

/// An operand beside one that is held in a known hull.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Setting {
    pub operator: Operator,
    /// The side of the operand that a goal is fitted for.
    pub hand: Hand,
    pub sibling: Hull,
}

/// The splits of a one-sided `goal` that hold the operand `held` to a threshold, from the easiest
/// for the left operand on.
pub fn thresholds(
    goal: &Goal,
    operator: Operator,
    held: Hand,
    leads: bool,
    powers: Powers,
) -> Vec<Split> {
    let Goal::Set(set) = goal else { return Vec::new() };
    let Some(wish) = Wish::for_goal(set) else { return Vec::new() };
    let split = |hull: Hull| {
        let sibling = Hull { undefined: set.undefined, ..hull };
        let setting = Setting { operator, hand: held.other(), sibling };
        let other = setting.checked(setting.fit_to(&LADDER, goal, powers)?, goal, leads, powers)?;
        let (left, right) = held.first(Goal::Set(sibling), other);
        Some(Split { left, right })
    };
    rungs(operator, held, wish).into_iter().filter_map(split).collect()
}

/// The pairing, for goals that survive it: the left operand keeps it, and the right is made to change nothing.
///
/// That takes the choice of 0, for `+` and `-`, or 1. An opponent who ends the choice with more
/// than 1 leaves the operator to the player.
pub fn neutral(goal: &Goal, operator: Operator, leads: bool, powers: Powers) -> Option<Split> {
    let none = Hull { undefined: goal.takes_undefined(), ..Hull::NONE };
    let from_one = |high| Hull { positive: Span::new(Extent::ONE, high, Kinds::ALL), ..none };
    let zero = Hull { zero: true, ..none };
    let (choices, fallbacks) = ([zero, from_one(Extent::ONE)], [zero, from_one(Extent::INFINITE)]);
    let offer = Goal::Offer(Offer::new(choices.into(), fallbacks.into()));
    let right =
        first_kept(offer, leads, |right| Sketch::check(operator, goal, right, goal, powers))?;
    Some(Split { left: goal.clone(), right })
}

/// `proposal` if it is `enough`, and else its strict form if that is enough and the player `leads`.
fn first_kept(proposal: Goal, leads: bool, enough: impl Fn(&Goal) -> bool) -> Option<Goal> {
    if enough(&proposal) {
        return Some(proposal);
    }
    proposal.strict().filter(|strict| leads && enough(strict))
}

/// The sets for the operand `held`. Beside an empty operator it must keep its sign as well.
fn rungs(operator: Operator, held: Hand, wish: Wish) -> Vec<Hull> {
    let sizes = THRESHOLDS.map(Extent::from_code);
    let up_to = |size| Span::new(Extent::ZERO, size, Kinds::ALL);
    let from =
        |size| Hull { positive: Span::new(size, Extent::INFINITE, Kinds::ALL), ..Hull::NONE };
    let upwards: Vec<Hull> = match (operator, held) {
        (Operator::Written(_), Hand::Left) => {
            let falling = sizes.into_iter().rev().chain([Extent::ZERO]);
            let below_zero = falling.map(|size| Hull { negative: up_to(size), ..Hull::DEFINED });
            below_zero.chain([Extent::ZERO].into_iter().chain(sizes).map(from)).collect()
        }
        (Operator::Written(_), Hand::Right) => Vec::new(),
        (Operator::OneOf(_), Hand::Left) => sizes.map(from).into(),
        (Operator::OneOf(_), Hand::Right) => {
            // Whichever way the wish goes, a smaller right operand asks less of the left.
            return sizes.map(|size| Hull { positive: up_to(size), ..Hull::NONE }).into();
        }
    };
    match wish {
        Wish::High => upwards,
        Wish::Low => upwards.iter().map(Hull::negated).collect(),
    }
}

impl Setting {
    /// A goal for the operand with which the whole tree may keep `goal`.
    pub fn fit(&self, goal: &Goal, powers: Powers) -> Option<Goal> {
        let size = self.size();
        if size.low == size.high {
            self.fit_to(&LADDER, goal, powers)
        } else {
            self.fit_to(&ROUND_ENDS.map(Extent::from_code), goal, powers)
        }
    }

    /// `proposal` for the operand, or its strict form, if the whole tree keeps `goal` with that.
    pub fn checked(
        &self,
        proposal: Goal,
        goal: &Goal,
        leads: bool,
        powers: Powers,
    ) -> Option<Goal> {
        let held = Goal::Set(self.sibling);
        first_kept(proposal, leads, |own| {
            let (left, right) = self.hand.first(own, &held);
            Sketch::check(self.operator, left, right, goal, powers)
        })
    }

    fn size(&self) -> Span {
        self.sibling.positive.join(self.sibling.negative)
    }

    /// `ends` rise from zero to infinity.
    fn fit_to(&self, ends: &[Extent], goal: &Goal, powers: Powers) -> Option<Goal> {
        let fitted = match (self.operator, goal) {
            (Operator::Written(op), _) => goal.map(|set| self.widest(ends, op, set, powers)),
            // The empty operator is one cell outside the operand, and either player may fill it.
            (Operator::OneOf(ops), Goal::Set(set)) => {
                let under: Vec<_> =
                    ops.iter().map(|op| self.widest(ends, op, set, powers)).collect();
                Goal::Offer(Offer::new(under.clone(), under))
            }
            (Operator::OneOf(_), Goal::Offer(_)) => return None,
        };
        let is_possible = match &fitted {
            Goal::Set(set) => *set != Hull::NONE,
            Goal::Offer(offer) => !offer.choices.contains(&Hull::NONE),
        };
        is_possible.then_some(fitted)
    }

    /// A wide hull of operands for which the result is in `set`.
    fn widest(&self, ends: &[Extent], op: Op, set: &Hull, powers: Powers) -> Hull {
        let suits = |operand: Hull| {
            let (left, right) = self.hand.first(&operand, &self.sibling);
            left.apply(op, right, powers).within(set)
        };
        let kinds_matter = op == Op::Pow && self.hand == Hand::Right
            || [set.positive, set.negative]
                .iter()
                .any(|s| *s != Span::new(s.low, s.high, Kinds::ALL));
        let kinds: &[Kinds] = if kinds_matter {
            &[Kinds::ALL, Kinds::WHOLE, Kinds::EVEN, Kinds::ODD, Kinds::BROKEN]
        } else {
            &[Kinds::ALL]
        };
        let span = |as_hull: fn(Span) -> Hull| {
            let widest = |&kinds| self.widest_span(ends, kinds, |span| suits(as_hull(span)));
            kinds.iter().find_map(widest).unwrap_or(Span::NONE)
        };
        Hull {
            positive: span(|positive| Hull { positive, ..Hull::NONE }),
            negative: span(|negative| Hull { negative, ..Hull::NONE }),
            zero: suits(Hull { zero: true, ..Hull::NONE }),
            undefined: set.undefined,
        }
    }

    /// A span that `suits`, grown from the top, the bottom, 1, or the size of a finished sibling.
    fn widest_span(
        &self,
        ends: &[Extent],
        kinds: Kinds,
        suits: impl Fn(Span) -> bool,
    ) -> Option<Span> {
        let between = |low, high| Span::new(low, high, kinds);
        let seeds = [
            between(Extent::ZERO, Extent::INFINITE),
            between(ends[ends.len() - 2], Extent::INFINITE),
            between(Extent::ZERO, ends[1]),
            between(Extent::ONE, Extent::ONE),
            // The ends are crossed, so this is empty unless the sibling has one size.
            between(self.size().high, self.size().low),
        ];
        let seed = seeds.into_iter().find(|&seed| !seed.is_empty() && suits(seed))?;
        let below = &ends[..ends.partition_point(|&end| end <= seed.low)];
        let first = below.partition_point(|&low| !suits(between(low, seed.high)));
        let low = below.get(first).copied().unwrap_or(seed.low);
        let above = &ends[ends.partition_point(|&end| end < seed.high)..];
        let count = above.partition_point(|&high| suits(between(low, high)));
        Some(between(low, above[..count].last().copied().unwrap_or(seed.high)))
    }
}
