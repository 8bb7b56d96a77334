//! The bounds under `*`, `/` and `^`, on the small graphs of signs and kinds.

use super::goal::Goal;
use super::plans::Plans;
use super::state::State;
use crate::game::Side;
use crate::number::{Op, Powers};
use crate::short::classes::{Class, Coarse};
use crate::short::scale::product_sign;

const OPS: [Op; 3] = [Op::Mul, Op::Div, Op::Pow];

pub struct Products {
    left: Vec<Plans>,
    /// By goal, then operator. Empty for a goal that the rules never set.
    right: [[Vec<Plans>; 3]; 4],
}

impl Products {
    pub fn build(coarse: &Coarse, goals: &[Goal], powers: Powers) -> Products {
        let mut right: [[Vec<Plans>; 3]; 4] = Default::default();
        for &goal in goals {
            right[goal.index()] = OPS.map(|op| {
                let wins =
                    |side, sign, kind| goal.winner(product_sign(op, sign, kind, powers)) == side;
                Plans::right(coarse, op, wins)
            });
        }
        Products { left: Plans::left(coarse), right }
    }

    #[inline]
    pub fn game(&self, op: Op, goal: Goal) -> ProductGame<'_> {
        let right = &self.right[goal.index()][op as usize - OPS[0] as usize];
        ProductGame { left: &self.left, right, goal }
    }
}

pub struct ProductGame<'a> {
    left: &'a [Plans],
    right: &'a [Plans],
    pub goal: Goal,
}

impl ProductGame<'_> {
    /// The plans that `side` holds on the left, moving second.
    #[inline]
    pub fn left_stand(&self, class: Class, side: Side) -> u32 {
        self.left[class as usize].second & Plans::of(side)
    }

    /// The same on the right.
    #[inline]
    pub fn right_stand(&self, class: Class, side: Side) -> u32 {
        self.right[class as usize].second & Plans::of(side)
    }

    /// Whether the mover wins, if a plan settles it.
    #[inline]
    pub fn settled(&self, state: State, mover: Side) -> Option<bool> {
        let (left, right) = (self.left[state.left as usize], self.right[state.right as usize]);
        let own = Plans::of(mover);
        let wins = left.moving_first(right) & own != 0;
        (wins || left.moving_second(right) & !own != 0).then_some(wins)
    }
}
