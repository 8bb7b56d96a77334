//! What a player can hold when only signs and kinds matter.
//!
//! A *plan* is a set of signs for the left half, paired with every ending of the right half that
//! suits the player with all of them. A player who can hold both halves to one plan, each at its
//! tempo, succeeds by answering in the half just played in. Four signs make 16 plans.

use super::tempo::Tempo;
use crate::game::Side;
use crate::number::{Op, Sign};
use crate::short::classes::{Class, Coarse, Graph};
use crate::short::scale::Kind;

/// The plans that can be held in a half: Positive's in the low 16 bits, Negative's in the high.
#[derive(Clone, Copy)]
pub struct Plans {
    pub first: u32,
    pub second: u32,
}

/// Those of one class, by [`Tempo`].
pub type Held = [Plans; 2];

impl Plans {
    /// The bits of `side`.
    #[inline]
    pub fn of(side: Side) -> u32 {
        0xffff << (16 * side as u32)
    }

    /// The plans held in two loose halves by a player who moves first, in either.
    #[inline]
    pub fn moving_first(self, other: Plans) -> u32 {
        self.first & other.second | self.second & other.first
    }

    /// Two words with a bit in common if [`Plans::moving_first`] has one of Positive's: this one
    /// for the left half, and the other half's turned by 16 bits.
    pub fn packed(self) -> u32 {
        self.first << 16 | self.second & 0xffff
    }

    /// The plans held in both halves by a player who moves second.
    #[inline]
    pub fn moving_second(self, other: Plans) -> u32 {
        self.second & other.second
    }

    /// The plans of the left half, by sign class. They are the same under every operator.
    pub fn left(coarse: &Coarse) -> Vec<Held> {
        let endings = Sign::ALL.iter().map(|&sign| plans_where(|_, set| contains(set, sign)));
        held(&coarse.signs.graph, endings)
    }

    /// The plans of the right half, by kind class under `^` and otherwise by sign class.
    pub fn right(coarse: &Coarse, op: Op, suits: impl Fn(Side, Sign, Kind) -> bool) -> Vec<Held> {
        let fits = |kind| {
            plans_where(|side, set| {
                Sign::ALL.iter().all(|&sign| !contains(set, sign) || suits(side, sign, kind))
            })
        };
        match op {
            Op::Pow => held(&coarse.kinds.graph, Kind::ALL.into_iter().map(fits)),
            _ => held(&coarse.signs.graph, Sign::ALL.iter().map(|&s| fits(Kind::with_sign(s)))),
        }
    }
}

fn contains(set: u32, sign: Sign) -> bool {
    set >> sign as u32 & 1 == 1
}

/// The plans for which `fits` holds of their side and their set of signs.
fn plans_where(fits: impl Fn(Side, u32) -> bool) -> u32 {
    (0..32).map(|bit| u32::from(fits(Side::ALL[bit as usize / 16], bit % 16)) << bit).sum()
}

/// The plans of every class, from those that each full class fits.
fn held(graph: &Graph, endings: impl Iterator<Item = u32>) -> Vec<Held> {
    let mut plans = Vec::with_capacity(graph.len());
    plans.extend(endings.map(|fits| [Plans { first: fits, second: fits }; 2]));
    for class in plans.len()..graph.len() {
        let mut held = [Plans { first: 0, second: !0 }; 2];
        for &option in graph.moves(class as Class) {
            for (own, after) in held.iter_mut().zip(plans[option as usize]) {
                (own.first, own.second) = (own.first | after.second, own.second & after.first);
            }
        }
        // After a pass the player moves first.
        let loose = &mut held[Tempo::Loose as usize];
        loose.second &= loose.first;
        plans.push(held);
    }
    plans
}
