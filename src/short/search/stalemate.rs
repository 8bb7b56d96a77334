//! Draws that hold whichever sign is claimed.
//!
//! A player who can steer the value to zero or undefined, against an opponent who may pass, need
//! not care about claims: a claim is such a pass, and a board that fills up unclaimed is a draw.

use super::plans::Plans;
use super::state::State;
use super::tables::Tables;
use crate::game::{Award, Rules};
use crate::number::{Op, Sign};
use crate::short::classes::Coarse;
use crate::short::scale::{Kind, product_sign};

pub struct Stalemates {
    left: Vec<Plans>,
    /// By operator.
    right: [Vec<Plans>; 5],
}

impl Stalemates {
    pub fn build(coarse: &Coarse, rules: &Rules) -> Stalemates {
        let right = Op::ALL.map(|op| {
            let draws = |_, left: Sign, right: Kind| {
                let sign = match (op, left, right.sign()) {
                    (Op::Mul | Op::Div | Op::Pow, ..) => {
                        product_sign(op, left, right, rules.powers())
                    }
                    (_, Sign::Undefined, _) | (_, _, Sign::Undefined) => Sign::Undefined,
                    (_, Sign::Zero, Sign::Zero) => Sign::Zero,
                    _ => return false,
                };
                rules.award(sign) == Award::Draw
            };
            Plans::right(coarse, op, draws)
        });
        Stalemates { left: Plans::left(coarse), right }
    }
}

impl Tables {
    /// Whether the player to move, and whether the other player, is shown to hold a draw.
    #[inline]
    pub fn stalemate(&self, state: State) -> (bool, bool) {
        let Some(op) = state.root else {
            return (self.root_moves(state).any(|rooted| self.stalemate(rooted).1), false);
        };
        let sign_class = |class| match op {
            Op::Add | Op::Sub => self.coarse.signs.classes[class as usize],
            _ => class,
        };
        let left = self.stalemates.left[sign_class(state.left) as usize];
        let right = self.stalemates.right[op as usize][sign_class(state.right) as usize];
        (left.moving_first(right) != 0, left.moving_second(right) != 0)
    }
}
