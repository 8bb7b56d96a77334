//! The classes of one height, built from those of the height below.

use rayon::prelude::*;

use super::graph::{Class, Graph};
use crate::game::{Rules, Symbol};
use crate::number::{Op, Powers};
use crate::short::scale::{self, Ranked, Value};

/// The five operators in order, then the empty cell.
const TOPS: usize = 6;
const EMPTY_TOP: usize = 5;
/// The ten digits in order, then the empty leaf.
const LEAVES: usize = 11;
const EMPTY_LEAF: usize = 10;
/// Marks a member that holds a symbol which the rules exclude.
const EXCLUDED: Class = Class::MAX;

/// A *member* is a leaf's content, or a (top cell, left class, right class) in that sort order.
pub struct Level {
    pub graph: Graph,
    /// The value of each full class.
    pub ranks: Vec<Ranked>,
    values: Vec<Value>,
    /// The class of each member.
    pub members: Vec<Class>,
    /// The number of classes one level down; 0 for leaves.
    width: usize,
}

impl Level {
    pub fn leaves(rules: &Rules) -> Level {
        let digits = rules.digits().iter().map(|digit| digit.value());
        let full =
            digits.map(|digit| (usize::from(digit), Value::fraction(digit.into(), 1))).unzip();
        let mut level = Level::of_full_members(full, LEAVES, 0, rules.powers());
        let all = level.graph.layer(0);
        level.members[EMPTY_LEAF] =
            level.graph.add_layer(1, |_, moves| moves.extend(all.clone()))[0];
        level
    }

    pub fn above(below: &Level, rules: &Rules) -> Level {
        let (children, width) = (&below.graph, below.graph.len());
        let index = |top, left, right| member_index(width, top, left, right);
        let ops: Vec<usize> = rules.ops().iter().map(|op| op as usize).collect();

        let value = |&(top, left, right): &(usize, Class, Class)| {
            let (a, b) = (below.values[left as usize], below.values[right as usize]);
            (index(top, left, right), a.apply(Op::ALL[top], b, rules.powers()))
        };
        let full = members_with(0, children, &ops).par_iter().map(value).unzip();
        let mut level = Level::of_full_members(full, TOPS * width * width, width, rules.powers());

        for empties in 1..=2 * children.cells() + 1 {
            let layer = members_with(empties, children, &ops);
            let classes = level.graph.add_layer(layer.len(), |member, moves| {
                let (top, left, right) = layer[member];
                let class = |top, left, right| level.members[index(top, left, right)];
                if top == EMPTY_TOP {
                    moves.extend(ops.iter().map(|&op| class(op, left, right)));
                }
                moves.extend(children.moves(left).iter().map(|&left| class(top, left, right)));
                moves.extend(children.moves(right).iter().map(|&right| class(top, left, right)));
            });
            for ((top, left, right), class) in layer.into_iter().zip(classes) {
                level.members[index(top, left, right)] = class;
            }
        }
        level
    }

    /// Numbers the full classes by rising value, the undefined one first.
    fn of_full_members(
        (indices, values): (Vec<usize>, Vec<Value>),
        member_count: usize,
        width: usize,
        powers: Powers,
    ) -> Level {
        let ranks = scale::rank(&values, powers);
        let mut order: Vec<_> = ranks.iter().map(|ranked| ranked.rank).zip(0..).collect();
        order.par_sort_unstable();
        let mut members = vec![EXCLUDED; member_count];
        let mut firsts: Vec<usize> = Vec::new();
        for equals in order.chunk_by(|a, b| a.0 == b.0) {
            equals.iter().for_each(|&(_, i)| members[indices[i]] = firsts.len() as Class);
            firsts.push(equals[0].1);
        }
        Level {
            graph: Graph::of_full_classes(firsts.len()),
            ranks: firsts.iter().map(|&i| ranks[i]).collect(),
            values: firsts.iter().map(|&i| values[i]).collect(),
            members,
            width,
        }
    }

    /// The class of a subtree from its top cell and, unless it is a leaf, its children's classes.
    #[inline]
    pub fn class(&self, top: Option<Symbol>, children: Option<(Class, Class)>) -> Option<Class> {
        let index = match (top, children) {
            (Some(Symbol::Digit(digit)), _) => digit.value().into(),
            (_, None) => EMPTY_LEAF,
            (Some(Symbol::Op(op)), Some((l, r))) => member_index(self.width, op as usize, l, r),
            (None, Some((left, right))) => member_index(self.width, EMPTY_TOP, left, right),
        };
        Some(self.members[index]).filter(|&class| class != EXCLUDED)
    }

    /// How many subtrees each class holds, from the same for the level below.
    pub fn sizes(&self, below: &[u64]) -> Vec<u64> {
        let mut sizes = vec![0; self.graph.len()];
        for (index, &class) in self.members.iter().enumerate().filter(|(_, c)| **c != EXCLUDED) {
            sizes[class as usize] += match self.width {
                0 => 1,
                width => below[index / width % width] * below[index % width],
            };
        }
        sizes
    }
}

fn member_index(width: usize, top: usize, left: Class, right: Class) -> usize {
    (top * width + left as usize) * width + right as usize
}

/// The members with `empties` empty cells, in order.
fn members_with(empties: usize, children: &Graph, ops: &[usize]) -> Vec<(usize, Class, Class)> {
    let mut members = Vec::new();
    for &top in ops.iter().chain(&[EMPTY_TOP]) {
        for left in 0..children.len() as Class {
            let used = usize::from(top == EMPTY_TOP) + children.empties(left);
            if let Some(rest) = empties.checked_sub(used).filter(|rest| *rest <= children.cells()) {
                members.extend(children.layer(rest).map(|right| (top, left, right)));
            }
        }
    }
    members
}
