//! Sixteen things that a player may want of a subtree, and how well a hull serves each.
//!
//! An aim admits some values and ranks them. A *score* is the rank of a hull's worst member, rounded
//! down to a rung of a fixed ladder. It promises a set: the admitted values that rank no lower.

use std::sync::LazyLock;

use super::hull::{Extent, Hull, Kinds, Span};

pub const AIMS: usize = 16;

/// The hull has a member that the aim does not admit.
const LOST: i16 = i16::MIN;
/// The hull has no defined member, and that suits the player.
const VOID: i16 = i16::MAX;

#[derive(Clone, Copy)]
enum Order {
    High,
    Low,
    /// By absolute value.
    Small,
    Large,
}

struct Aim {
    admits: Hull,
    order: Order,
}

static ALL: LazyLock<[Aim; AIMS]> = LazyLock::new(|| {
    use Order::{High, Large, Low, Small};
    let any = Hull::DEFINED;
    let not_negative = Hull { negative: Span::NONE, ..any };
    let positive = Hull { zero: false, ..not_negative };
    [
        (any, High),
        (any, Low),
        (any, Small),
        (any, Large),
        (positive, Small),
        (positive.negated(), Small),
        (not_negative, Small),
        (not_negative.negated(), Small),
        (Hull { zero: false, ..any }, Small),
        (positive.of_kinds(Kinds::WHOLE), Small),
        (any.of_kinds(Kinds::EVEN), High),
        (any.of_kinds(Kinds::EVEN), Low),
        (any.of_kinds(Kinds::ODD), High),
        (any.of_kinds(Kinds::BROKEN), High),
        (any.of_kinds(Kinds::WHOLE), High),
        (any.of_kinds(Kinds::WHOLE), Low),
    ]
    .map(|(admits, order)| Aim { admits, order })
});

/// Rising from zero to infinity: finely around the values that digits make, and coarsely beyond.
pub static LADDER: LazyLock<Vec<Extent>> = LazyLock::new(|| {
    let mut rungs = vec![Extent::ZERO];
    let mut octave = Extent::LEAST.code();
    while octave < Extent::GREATEST.code() {
        let steps = if (1e-3..1e12).contains(&octave) { 256 } else { 8 };
        let rung = |step| Extent::from_code(octave * (1.0 + f64::from(step) / f64::from(steps)));
        rungs.extend((0..steps).map(rung));
        octave *= 2.0;
    }
    rungs.extend([Extent::GREATEST, Extent::INFINITE]);
    assert!(rungs.len() < VOID as usize - 1);
    rungs
});

fn rung_below(extent: Extent) -> i16 {
    LADDER.partition_point(|&rung| rung <= extent) as i16 - 1
}

fn rung_above(extent: Extent) -> i16 {
    LADDER.partition_point(|&rung| rung < extent) as i16
}

/// One score for each aim. Higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scores([i16; AIMS]);

/// The scores that a player can force in one tree, for each stance.
pub type Scoreboard = [Scores; 8];

impl Scores {
    pub const LOST: Scores = Scores([LOST; AIMS]);
    pub const VOID: Scores = Scores([VOID; AIMS]);

    /// The scores of the defined members of `hull`.
    pub fn of(hull: &Hull) -> Scores {
        if !hull.has_real() {
            return Scores::VOID;
        }
        let defined = Hull { undefined: false, ..*hull };
        let (high, low) = (floor_of(&defined), floor_of(&defined.negated()));
        let size = defined.positive.join(defined.negative);
        let small = -rung_above(size.high);
        let large = if defined.zero { 0 } else { 1 + rung_below(size.low) };
        Scores(ALL.each_ref().map(|aim| match aim.order {
            _ if !defined.within(&aim.admits) => LOST,
            Order::High => high,
            Order::Low => low,
            Order::Small => small,
            Order::Large => large,
        }))
    }

    /// For each aim that is not lost, the defined values that its score promises.
    pub fn promises(self) -> impl Iterator<Item = Hull> {
        ALL.iter().zip(self.0).filter(|(_, score)| *score != LOST).map(|(aim, score)| {
            let both = |span, zero| Hull { positive: span, negative: span, zero, undefined: false };
            let ranked = match aim.order {
                _ if score == VOID => Hull::NONE,
                Order::High => from_floor(score),
                Order::Low => from_floor(score).negated(),
                Order::Small => both(up_to(-score), true),
                Order::Large if score == 0 => Hull::DEFINED,
                Order::Large => both(from(score - 1), false),
            };
            ranked.meet(&aim.admits)
        })
    }

    /// The aims at which `self` beats `other`.
    pub fn beats(self, other: Scores) -> impl Iterator<Item = usize> {
        (0..AIMS).filter(move |&aim| self.0[aim] > other.0[aim])
    }

    #[inline]
    pub fn max(self, other: Scores) -> Scores {
        Scores(std::array::from_fn(|aim| self.0[aim].max(other.0[aim])))
    }

    #[inline]
    pub fn min(self, other: Scores) -> Scores {
        Scores(std::array::from_fn(|aim| self.0[aim].min(other.0[aim])))
    }
}

/// A score for the least member: 0 for zero, and one more than the rung for a positive one.
fn floor_of(hull: &Hull) -> i16 {
    if !hull.negative.is_empty() {
        -rung_above(hull.negative.high)
    } else if hull.zero {
        0
    } else {
        1 + rung_below(hull.positive.low)
    }
}

fn from_floor(score: i16) -> Hull {
    if score > 0 {
        Hull { positive: from(score - 1), ..Hull::NONE }
    } else {
        Hull { negative: up_to(-score), ..Hull::DEFINED }
    }
}

fn from(rung: i16) -> Span {
    Span::new(LADDER[rung as usize], Extent::INFINITE, Kinds::ALL)
}

fn up_to(rung: i16) -> Span {
    Span::new(Extent::ZERO, LADDER[rung as usize], Kinds::ALL)
}
