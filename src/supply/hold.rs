//! What a player could force in a part alone, against an opponent who may pass, if no symbol but
//! the zero ran out. Under a supply that proves nothing, but it is a good guess.

use crate::number::{Sign, Signs};

/// Above every value that is told apart.
const HUGE: f32 = 1e30;
const TINY: f32 = 1e-30;
/// Outweighs any sum of values.
const DECISIVE: f32 = 1e36;

/// A way to want a value.
#[derive(Clone, Copy)]
pub struct Wish {
    pub is_low: bool,
    pub takes_undefined: bool,
}

#[derive(Clone, Copy)]
pub struct Hold {
    /// For each [`Wish`], with a low value negated, so that more is always better.
    scores: [f32; 4],
    /// A bit for each set of signs that the part can be held in.
    pub sign_sets: u16,
}

#[derive(Clone, Copy)]
pub struct Holds {
    pub moving: Hold,
    pub waiting: Hold,
}

impl Hold {
    pub const WORST: Hold = Hold { scores: [-DECISIVE; 4], sign_sets: 0 };
    pub const BEST: Hold = Hold { scores: [DECISIVE; 4], sign_sets: u16::MAX };

    /// For a part that is only known to end between these values, with one of these signs.
    pub fn of_range(low: f64, high: f64, signs: Signs) -> Hold {
        let [high, low] = [low, -high].map(|end| match end {
            _ if !signs.meets(Signs::DEFINED) => DECISIVE,
            0.0 => 0.0,
            _ => (end as f32).abs().clamp(TINY, HUGE).copysign(end as f32),
        });
        let defined = |score| if signs.contains(Sign::Undefined) { -DECISIVE } else { score };
        let sets = Signs::EVERY_SET.into_iter().filter(|&set| signs.within(set));
        Hold {
            scores: [defined(high), high, defined(low), low],
            sign_sets: sets.map(|set| 1 << set.index()).sum(),
        }
    }

    #[inline]
    pub fn score(&self, wish: Wish) -> f32 {
        self.scores[2 * usize::from(wish.is_low) + usize::from(wish.takes_undefined)]
    }

    /// Where the player chooses between two.
    pub fn or(self, other: Hold) -> Hold {
        let scores = std::array::from_fn(|wish| self.scores[wish].max(other.scores[wish]));
        Hold { scores, sign_sets: self.sign_sets | other.sign_sets }
    }

    /// Where the opponent does.
    pub fn and(self, other: Hold) -> Hold {
        let scores = std::array::from_fn(|wish| self.scores[wish].min(other.scores[wish]));
        Hold { scores, sign_sets: self.sign_sets & other.sign_sets }
    }
}
