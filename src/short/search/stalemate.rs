//! Draws that hold whichever sign is claimed.
//!
//! A player who can steer the value to zero or undefined, against an opponent who may pass, need
//! not care about claims: a claim is such a pass, and a board that fills up unclaimed is a draw.

use super::plans::{Held, Plans};
use super::state::State;
use super::tempo::Tempo;
use crate::game::{Award, Rules};
use crate::number::{Op, Sign};
use crate::short::classes::{Class, Coarse};
use crate::short::scale::{Kind, product_sign};

pub struct Stalemates {
    /// Whether the rules draw any value.
    pub exist: bool,
    left: Vec<Plans>,
    /// By operator.
    right: [Vec<Plans>; 5],
}

impl Stalemates {
    pub fn build(coarse: &Coarse, rules: &Rules) -> Stalemates {
        let loose = |held: Vec<Held>| held.iter().map(|it| it[Tempo::Loose as usize]).collect();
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
            loose(Plans::right(coarse, op, draws))
        });
        let exist = Sign::ALL.iter().any(|&sign| rules.award(sign) == Award::Draw);
        Stalemates { exist, left: loose(Plans::left(coarse)), right }
    }

    /// A word for a sign class on the left, and one for it on the right. The player to move holds
    /// a draw if the words of the two halves have a bit in common.
    pub fn moving_first(&self, op: Op, class: Class) -> [u32; 2] {
        let (left, right) = (self.left[class as usize], self.right[op as usize][class as usize]);
        [left.packed(), right.packed().rotate_left(16)]
    }

    /// Whether the player to move, and whether the other player, is shown to hold a draw.
    #[inline]
    pub fn under(&self, op: Op, state: State, coarse: &Coarse) -> (bool, bool) {
        let sign_class = |class| match op {
            Op::Add | Op::Sub => coarse.signs.classes[class as usize],
            _ => class,
        };
        let left = self.left[sign_class(state.left) as usize];
        let right = self.right[op as usize][sign_class(state.right) as usize];
        (left.moving_first(right) != 0, left.moving_second(right) != 0)
    }
}
