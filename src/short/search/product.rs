//! The bounds under `*`, `/` and `^`, on the small graphs of signs and kinds.

use super::goal::Goal;
use super::plans::{Held, Plans};
use super::state::State;
use super::tempo::Tempo;
use crate::game::Side;
use crate::number::{Op, Powers};
use crate::short::classes::{Class, Coarse};
use crate::short::scale::product_sign;

const OPS: [Op; 3] = [Op::Mul, Op::Div, Op::Pow];

pub struct Products {
    left: Vec<Held>,
    /// By goal, then operator. Empty for a goal that the rules never set.
    right: [[Vec<Held>; 3]; 4],
}

impl Products {
    pub fn build(coarse: &Coarse, goals: &[Goal], powers: Powers) -> Products {
        let mut right: [[Vec<Held>; 3]; 4] = Default::default();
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
    left: &'a [Held],
    right: &'a [Held],
    pub goal: Goal,
}

impl ProductGame<'_> {
    /// The plans that `side` holds on the left, moving second.
    #[inline]
    pub fn left_stand(&self, class: Class, side: Side, tempo: Tempo) -> u16 {
        (self.left[class as usize][tempo as usize].second >> (16 * side as u32)) as u16
    }

    /// The same on the right.
    #[inline]
    pub fn right_stand(&self, class: Class, side: Side, tempo: Tempo) -> u16 {
        (self.right[class as usize][tempo as usize].second >> (16 * side as u32)) as u16
    }

    /// Whether the mover wins, if a plan settles it.
    #[inline]
    pub fn settled(&self, state: State, mover: Side) -> Option<bool> {
        let left = |tempo: Tempo| self.left[state.left as usize][tempo as usize];
        let right = |tempo: Tempo| self.right[state.right as usize][tempo as usize];
        let (own, (a, b)) = (Plans::of(mover), state.tempos());
        let from_left = left(a).first & right(b.turned()).second;
        let from_right = left(a.turned()).second & right(b).first;
        let wins = (from_left | from_right) & own != 0;
        (wins || left(a).moving_second(right(b)) & !own != 0).then_some(wins)
    }
}
