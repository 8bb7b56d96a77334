//! Whether a player wins at once by taking the empty root.
//!
//! After taking the root a player moves second, so only what they hold moving second counts. The
//! left half is held alike under every operator. So the choice of operator folds into the right
//! half, and the whole test is one sum and one `and`.

use super::goal::Goal;
use super::product::Products;
use super::stands::{Stand, Stands, clear, short};
use super::sum::Sums;
use super::tempo::Tempo;
use crate::game::{OpSet, Side};
use crate::number::Op;
use crate::short::classes::{Coarse, Graph, Quotient};

#[derive(Clone, Copy)]
pub struct Takeover {
    score: i16,
    plans: u16,
}

impl Stand for Takeover {
    #[inline]
    fn suffices_with(self, other: Takeover) -> bool {
        clear(self.score, other.score) | (self.plans & other.plans != 0)
    }
}

impl Takeover {
    /// The stands of `side`, where the halves have an `odd` number of empty cells or an even one.
    pub fn stands(
        (sums, products, coarse, graph): (&Sums, &Products, &Coarse, &Graph),
        root_ops: OpSet,
        goal: Goal,
        side: Side,
        odd: bool,
    ) -> Stands<Takeover> {
        let product = products.game(Op::Mul, goal);
        let mut left_plans = Vec::new();
        Tempo::each_class(&coarse.signs.graph, odd, |class, tempo| {
            left_plans.push(product.left_stand(class, side, tempo));
        });
        let right_plans = |quotient: &Quotient, ops: &[Op]| {
            let mut plans = vec![0; quotient.graph.len()];
            for &op in ops.iter().filter(|&&op| root_ops.contains(op)) {
                let product = products.game(op, goal);
                Tempo::each_class(&quotient.graph, odd, |class, tempo| {
                    plans[class as usize] |= product.right_stand(class, side, tempo);
                });
            }
            plans
        };
        let by_sign = right_plans(&coarse.signs, &[Op::Mul, Op::Div]);
        let by_kind = right_plans(&coarse.kinds, &[Op::Pow]);
        let (signs, kinds) = (&coarse.signs.classes, &coarse.kinds.classes);
        let left = signs.iter().map(|&sign| left_plans[sign as usize]);
        let right =
            signs.iter().zip(kinds).map(|(&s, &k)| by_sign[s as usize] | by_kind[k as usize]);
        let unscored = |plans| Takeover { score: i16::MIN, plans };
        let mut stands =
            Stands { left: left.map(unscored).collect(), right: right.map(unscored).collect() };
        for op in [Op::Add, Op::Sub].into_iter().filter(|&op| root_ops.contains(op)) {
            let sum = sums.game(op, goal);
            Tempo::each_class(graph, odd, |class, tempo| {
                stands.left[class as usize].score = short(sum.left_stand(class, side, tempo));
                let best = &mut stands.right[class as usize].score;
                *best = short(sum.right_stand(class, side, tempo)).max(*best);
            });
        }
        stands
    }
}
