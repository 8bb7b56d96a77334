//! The classes of one height, built from those of the height below.

use rayon::prelude::*;

use super::graph::{Class, Graph};
use super::reach::{Member, Reach};
use crate::game::{Rules, Symbol};
use crate::number::{Op, Powers};
use crate::short::scale::{self, Ranked, Value};

/// The five operators in order, then the empty cell.
const TOPS: usize = 6;
const EMPTY_TOP: usize = 5;
/// The ten digits in order, then the empty leaf.
const LEAVES: usize = 11;
const EMPTY_LEAF: usize = 10;
/// Marks a member that holds a symbol which the rules exclude, or that is out of reach.
pub const EXCLUDED: Class = Class::MAX;

/// A *member* is a leaf's content, or a (top cell, left class, right class) in that sort order.
pub struct Level {
    pub graph: Graph,
    /// The value of each full class.
    pub ranks: Vec<Ranked>,
    values: Vec<Value>,
    /// The class of each member.
    pub members: Vec<Class>,
    /// The number of classes one level down; 0 for leaves.
    pub width: usize,
}

impl Level {
    pub fn leaves(rules: &Rules) -> Level {
        let digits = rules.digits().iter().map(|digit| digit.value());
        let full =
            digits.map(|digit| (usize::from(digit), Value::fraction(digit.into(), 1))).unzip();
        let mut level = Level::of_full_members(full, 0, rules.powers());
        let all = level.graph.layer(0);
        level.members[EMPTY_LEAF] =
            level.graph.add_layer(1, |_, moves| moves.extend(all.clone()))[0];
        level
    }

    /// The classes of the members in `reach`, whose children are those of `below`.
    pub fn above(below: &Level, reach: &Reach, rules: &Rules) -> Level {
        let (children, width) = (&below.graph, below.graph.len());
        let index = |member| member_index(width, member);

        let value = |&member: &Member| {
            let (a, b) = (below.values[member.left as usize], below.values[member.right as usize]);
            (index(member), a.apply(member.top.expect("a full member"), b, rules.powers()))
        };
        let full = reach.layer(0).par_iter().map(value).unzip();
        let mut level = Level::of_full_members(full, width, rules.powers());

        for empties in 1..=2 * children.cells() + 1 {
            let layer = reach.layer(empties);
            let classes = level.graph.add_layer(layer.len(), |place, moves| {
                let member = layer[place];
                let class = |next| level.members[index(next)];
                if member.top.is_none() {
                    let tops = rules.ops().iter().map(Some);
                    moves.extend(tops.map(|top| class(Member { top, ..member })));
                }
                let (lefts, rights) = (children.moves(member.left), children.moves(member.right));
                moves.extend(lefts.iter().map(|&left| class(Member { left, ..member })));
                moves.extend(rights.iter().map(|&right| class(Member { right, ..member })));
            });
            for (member, class) in layer.into_iter().zip(classes) {
                level.members[index(member)] = class;
            }
        }
        level
    }

    /// Numbers the full classes by rising value, the undefined one first.
    fn of_full_members(
        (indices, values): (Vec<usize>, Vec<Value>),
        width: usize,
        powers: Powers,
    ) -> Level {
        let ranks = scale::rank(&values, powers);
        let mut order: Vec<_> = ranks.iter().map(|ranked| ranked.rank).zip(0..).collect();
        order.par_sort_unstable();
        let mut members = vec![EXCLUDED; member_count(width)];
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
        Some(self.members[member_number(self.width, top, children)]).filter(|&c| c != EXCLUDED)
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

/// The members of a level that has `width` classes one level down, or 0 for the leaves.
pub fn member_count(width: usize) -> usize {
    if width == 0 { LEAVES } else { TOPS * width * width }
}

/// The place among those of a subtree with this top cell and, unless it is a leaf, these children.
#[inline]
pub fn member_number(width: usize, top: Option<Symbol>, children: Option<(Class, Class)>) -> usize {
    match (top, children) {
        (Some(Symbol::Digit(digit)), _) => digit.value().into(),
        (_, None) => EMPTY_LEAF,
        (_, Some((left, right))) => member_index(width, Member { top: operator(top), left, right }),
    }
}

/// The content of a cell above the leaves.
#[inline]
pub fn operator(content: Option<Symbol>) -> Option<Op> {
    if let Some(Symbol::Op(op)) = content { Some(op) } else { None }
}

#[inline]
fn member_index(width: usize, Member { top, left, right }: Member) -> usize {
    (top.map_or(EMPTY_TOP, |op| op as usize) * width + left as usize) * width + right as usize
}
