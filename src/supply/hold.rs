//! Where a player can hold the value of a part: above a score, below one, or within a set of signs.

use crate::number::{Sign, Signs};
use crate::tall::Hull;

/// What a hull says at a glance.
#[derive(Clone, Copy)]
pub struct Range {
    /// No defined value is below this, or above `high`.
    pub low: f64,
    pub high: f64,
    pub signs: Signs,
}

impl Range {
    pub fn of(hull: &Hull) -> Range {
        Range { low: -hull.negated().greatest(), high: hull.greatest(), signs: hull.signs() }
    }
}

/// A way to want a value.
#[derive(Clone, Copy)]
pub struct Wish {
    pub is_low: bool,
    pub takes_undefined: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Hold {
    /// For each [`Wish`], with a low value negated, so that more is always better. No defined
    /// value is worse. It is infinite just if the part is sure to be undefined, and that is taken.
    scores: [f32; 4],
    /// A bit for each set of signs that the part can be held in.
    pub sign_sets: u16,
}

#[derive(Clone, Copy)]
pub struct Holds {
    pub moving: Hold,
    pub waiting: Hold,
}

impl Holds {
    /// For a part that is only known to end in `range`.
    #[inline]
    pub fn of_range(&Range { low, high, signs }: &Range) -> Holds {
        let [high, low] = [low, -high].map(|end| match signs.meets(Signs::DEFINED) {
            true => rounded_down(end),
            false => f32::INFINITY,
        });
        let is_defined = !signs.contains(Sign::Undefined);
        let defined = |score| if is_defined { score } else { f32::NEG_INFINITY };
        let sets = Signs::EVERY_SET.into_iter().filter(|&set| signs.within(set));
        let hold = Hold {
            scores: [defined(high), high, defined(low), low],
            sign_sets: sets.map(|set| 1 << set.index()).sum(),
        };
        Holds { moving: hold, waiting: hold }
    }
}

// No score is NaN, for which `max` and `min` would pay.
#[inline]
fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[inline]
fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

#[inline]
fn rounded_down(number: f64) -> f32 {
    let near = (number as f32).min(f32::MAX);
    if f64::from(near) > number { near.next_down() } else { near }
}

impl Hold {
    pub const WORST: Hold = Hold { scores: [f32::NEG_INFINITY; 4], sign_sets: 0 };
    pub const BEST: Hold = Hold { scores: [f32::INFINITY; 4], sign_sets: u16::MAX };

    #[inline]
    pub fn score(&self, wish: Wish) -> f32 {
        self.scores[2 * usize::from(wish.is_low) + usize::from(wish.takes_undefined)]
    }

    /// Where the player chooses between two.
    #[inline]
    pub fn or(self, other: Hold) -> Hold {
        let scores = std::array::from_fn(|wish| greater(self.scores[wish], other.scores[wish]));
        Hold { scores, sign_sets: self.sign_sets | other.sign_sets }
    }

    /// Where the opponent does.
    #[inline]
    pub fn and(self, other: Hold) -> Hold {
        let scores = std::array::from_fn(|wish| lesser(self.scores[wish], other.scores[wish]));
        Hold { scores, sign_sets: self.sign_sets & other.sign_sets }
    }
}
