//! The moves of a tree, without the digits that are plainly worse than another.
//!
//! A player who wants a tree's value high or low has the same wish, or its opposite, for an operand,
//! if the operator is monotone in it and its value cannot decide whether the result is defined.
//! Where a wish reaches an empty leaf, one digit is the best there however the rest is filled.

use super::forest::{Branch, Forest, Operator, PlantedStep, Shape, Tree};
use super::hull::{Extent, Hull, Kinds, Span};
use crate::number::Op;

/// The tallest operands whose moves are kept.
const KEPT_HEIGHT: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    High,
    Low,
}

/// From the wish for `left op right` to the wish for one operand.
type Descent = fn(Wish, Op, &Hull, &Hull) -> Option<Wish>;

/// Where a move leads.
#[derive(Clone, Copy)]
pub struct Step {
    next: Next,
    /// Much the same for the same move in positions that differ elsewhere.
    pub likeness: u32,
}

/// Most moves are never tried, so the top of the tree is planted only on request.
#[derive(Clone, Copy)]
enum Next {
    Planted(Tree),
    Branch(Branch),
}

impl Forest {
    /// The tree that `step` leads to.
    pub fn after(&self, step: Step) -> Tree {
        match step.next {
            Next::Planted(tree) => tree,
            Next::Branch(branch) => self.branch(branch),
        }
    }

    /// The most that [`Forest::moves`] adds to the forest: a new tree at each level, for each move.
    pub fn bytes_for_moves(&self, tree: Tree) -> usize {
        let node = self.node(tree);
        usize::from(node.live)
            * self.digits().len().max(Op::ALL.len())
            * usize::from(node.height)
            * size_of_val(node)
    }

    /// Appends the moves in live cells. Some may lead to the same tree.
    pub fn moves(&self, tree: Tree, wish: Option<Wish>, steps: &mut Vec<Step>) {
        let node = self.node(tree);
        let branch = match node.shape {
            Shape::Branch(branch) if node.live > 0 => branch,
            Shape::EmptyLeaf => {
                let digits = self.digits();
                let worthwhile = match wish {
                    Some(Wish::High) => &digits[digits.len() - 1..],
                    Some(Wish::Low) => &digits[..1],
                    None => digits,
                };
                let step =
                    |&tree| Step { next: Next::Planted(tree), likeness: self.node(tree).mark };
                return steps.extend(worthwhile.iter().map(step));
            }
            Shape::StandIn => {
                let menu = node.steps.get().expect("it was planted with them");
                let step = |step: &PlantedStep| Step {
                    next: Next::Planted(step.tree),
                    likeness: step.likeness,
                };
                return steps.extend(menu.iter().map(step));
            }
            _ => return,
        };
        if let Operator::OneOf(ops) = branch.operator {
            for op in ops.iter() {
                let next = Next::Branch(Branch { operator: Operator::Written(op), ..branch });
                steps.push(Step { next, likeness: op as u32 + 1 });
            }
        }
        let (left, right) = (&self.node(branch.left).range, &self.node(branch.right).range);
        let descend = |descent: Descent| {
            let mut wishes = branch.operator.choices().map(|op| descent(wish?, op, left, right));
            let first = wishes.next()?;
            if wishes.all(|other| other == first) { first } else { None }
        };
        self.operand_moves(branch.left, descend(Wish::of_left), |step| {
            let next = Next::Branch(Branch { left: step.tree, ..branch });
            steps.push(Step { next, likeness: under(step.likeness, 1) });
        });
        self.operand_moves(branch.right, descend(Wish::of_right), |step| {
            let next = Next::Branch(Branch { right: step.tree, ..branch });
            steps.push(Step { next, likeness: under(step.likeness, 2) });
        });
    }

    /// A small operand recurs in very many trees, so its moves are kept.
    fn operand_moves(&self, tree: Tree, wish: Option<Wish>, visit: impl FnMut(PlantedStep)) {
        let node = self.node(tree);
        let list = || {
            let mut steps = Vec::new();
            self.moves(tree, wish, &mut steps);
            let plant =
                |step: Step| PlantedStep { tree: self.after(step), likeness: step.likeness };
            steps.into_iter().map(plant)
        };
        if node.live == 0 {
            return;
        }
        if wish.is_some() || node.height > KEPT_HEIGHT {
            return list().for_each(visit);
        }
        let kept = node.steps.get_or_init(|| {
            let steps: Box<[_]> = list().collect();
            self.account.charge_block(&*steps);
            steps
        });
        kept.iter().copied().for_each(visit);
    }
}

impl Wish {
    /// The wish of a player who needs a value in `goal`, if every higher or lower one is in it too.
    pub fn for_goal(goal: &Hull) -> Option<Wish> {
        let rises = |goal: &Hull| {
            let is_whole = |span: Span, low, high| span == Span::new(low, high, Kinds::ALL);
            if goal.zero {
                goal.positive == Span::ALL
                    && is_whole(goal.negative, Extent::ZERO, goal.negative.high)
            } else {
                goal.negative.is_empty()
                    && is_whole(goal.positive, goal.positive.low, Extent::INFINITE)
            }
        };
        if rises(goal) { Some(Wish::High) } else { rises(&goal.negated()).then_some(Wish::Low) }
    }

    pub fn opposite(self) -> Wish {
        match self {
            Wish::High => Wish::Low,
            Wish::Low => Wish::High,
        }
    }

    fn of_left(self, op: Op, left: &Hull, right: &Hull) -> Option<Wish> {
        match op {
            Op::Add | Op::Sub => Some(self),
            Op::Mul | Op::Div => self.scaled_by(right),
            Op::Pow if is_positive(left) => self.scaled_by(right),
            Op::Pow => None,
        }
    }

    fn of_right(self, op: Op, left: &Hull, right: &Hull) -> Option<Wish> {
        match op {
            Op::Add => Some(self),
            Op::Sub => Some(self.opposite()),
            Op::Mul => self.scaled_by(left),
            Op::Div if is_positive(right) || is_positive(&right.negated()) => {
                self.opposite().scaled_by(left)
            }
            Op::Pow if is_positive(left) && left.positive.low >= Extent::ONE => Some(self),
            Op::Pow if is_positive(left) && left.positive.high <= Extent::ONE => {
                Some(self.opposite())
            }
            Op::Div | Op::Pow => None,
        }
    }

    /// The wish for what `factor` multiplies.
    fn scaled_by(self, factor: &Hull) -> Option<Wish> {
        if factor.negative.is_empty() {
            Some(self)
        } else {
            factor.positive.is_empty().then(|| self.opposite())
        }
    }
}

/// The likeness of a move, as the parent of the operand on this `side` sees it.
fn under(likeness: u32, side: u32) -> u32 {
    likeness.wrapping_mul(0x9e37_79b1).rotate_left(7) ^ side
}

/// Whether every defined member is above zero.
fn is_positive(hull: &Hull) -> bool {
    !hull.zero && hull.negative.is_empty()
}
