//! Whether a player wants a subtree's value high or low, where that is the same for every filling.
//!
//! Whoever gets a zero, a higher value at the root is never worse for Positive. The wish passes
//! down to an operand if the operator is monotone in it, and if the operand's value cannot decide
//! whether the result is defined.

use std::cmp::Ordering;

use super::forest::Node;
use crate::game::Side;
use crate::number::{Op, Sign};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wish {
    High,
    Low,
}

/// From the wish for `left op right` to the wish for one operand.
pub(super) type Descent = fn(Wish, Op, &Node, &Node) -> Option<Wish>;

impl Wish {
    pub fn of(side: Side) -> Wish {
        match side {
            Side::Positive => Wish::High,
            Side::Negative => Wish::Low,
        }
    }

    pub fn of_left(self, op: Op, left: &Node, right: &Node) -> Option<Wish> {
        match op {
            Op::Add | Op::Sub => Some(self),
            Op::Mul | Op::Div => self.scaled_by(right),
            Op::Pow if left.is_never(Sign::Negative) && left.is_never(Sign::Zero) => {
                self.scaled_by(right)
            }
            Op::Pow => None,
        }
    }

    pub fn of_right(self, op: Op, left: &Node, right: &Node) -> Option<Wish> {
        let one_sided = right.is_never(Sign::Negative) || right.is_never(Sign::Positive);
        match op {
            Op::Add => Some(self),
            Op::Sub => Some(self.opposite()),
            Op::Mul => self.scaled_by(left),
            Op::Div if one_sided && right.is_never(Sign::Zero) => self.opposite().scaled_by(left),
            Op::Pow if left.is_never(Sign::Negative) && left.is_never(Sign::Zero) => {
                Some(match left.against_one()? {
                    Ordering::Less => self.opposite(),
                    _ => self,
                })
            }
            Op::Div | Op::Pow => None,
        }
    }

    fn opposite(self) -> Wish {
        match self {
            Wish::High => Wish::Low,
            Wish::Low => Wish::High,
        }
    }

    /// The wish for what `factor` multiplies.
    fn scaled_by(self, factor: &Node) -> Option<Wish> {
        if factor.is_never(Sign::Negative) {
            Some(self)
        } else {
            factor.is_never(Sign::Positive).then(|| self.opposite())
        }
    }
}
