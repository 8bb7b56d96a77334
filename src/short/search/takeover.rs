//! Whether a player wins at once by taking the empty root.
//!
//! After taking the root a player moves second, so only what they hold moving second counts. The
//! left half is held alike under every operator. So the choice of operator folds into the right
//! half, and the whole test is one sum and one `and`.

use super::goal::Goal;
use super::product::Products;
use super::state::State;
use super::sum::Sums;
use crate::game::{OpSet, Side};
use crate::number::Op;
use crate::short::classes::{Class, Coarse};

/// What a player holds in a half, moving second.
#[derive(Clone, Copy)]
struct Stand {
    score: i32,
    plans: u32,
}

impl Stand {
    const NOTHING: Stand = Stand { score: i32::MIN / 2, plans: 0 };

    #[inline]
    fn wins_with(self, other: Stand) -> bool {
        (self.score + other.score >= 0) | (self.plans & other.plans != 0)
    }
}

/// The stands of one side, for one goal, by exact class.
#[derive(Default)]
pub struct Takeover {
    left: Vec<Stand>,
    right: Vec<Stand>,
}

impl Takeover {
    pub fn build(
        (sums, products, coarse): (&Sums, &Products, &Coarse),
        root_ops: OpSet,
        goal: Goal,
        side: Side,
    ) -> Takeover {
        let classes = || 0..coarse.signs.classes.len();
        let (sum, product) = (sums.game(Op::Add, goal), products.game(Op::Mul, goal));
        let left = classes().map(|class| Stand {
            score: sum.left_stand(class as Class, side),
            plans: product.left_stand(coarse.signs.classes[class], side),
        });
        let mut right = vec![Stand::NOTHING; classes().len()];
        for op in root_ops.iter() {
            if let Op::Add | Op::Sub = op {
                let sum = sums.game(op, goal);
                for (class, stand) in (0..).zip(&mut right) {
                    stand.score = stand.score.max(sum.right_stand(class, side));
                }
            } else {
                let product = products.game(op, goal);
                let quotient = if op == Op::Pow { &coarse.kinds } else { &coarse.signs };
                for (&class, stand) in quotient.classes.iter().zip(&mut right) {
                    stand.plans |= product.right_stand(class, side);
                }
            }
        }
        Takeover { left: left.collect(), right }
    }

    /// Whether the bounds alone show that taking the root of `state` wins.
    #[inline]
    pub fn wins(&self, state: State) -> bool {
        self.left[state.left as usize].wins_with(self.right[state.right as usize])
    }

    /// How many of these moves in `state` keep that from being so.
    #[inline]
    pub fn escapes(&self, state: State, lefts: &[Class], rights: &[Class]) -> usize {
        let count = |moves: &[Class], stands: &[Stand], other: Stand| {
            moves.iter().filter(|&&class| !stands[class as usize].wins_with(other)).count()
        };
        count(lefts, &self.left, self.right[state.right as usize])
            + count(rights, &self.right, self.left[state.left as usize])
    }
}
