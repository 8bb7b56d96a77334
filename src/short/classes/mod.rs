//! Subtrees that play alike.
//!
//! Two partly filled subtrees are interchangeable if they are full with the same value, or if
//! their moves lead to the same set of classes. So each half of a board is one small integer.
//!
//! Class numbers index the databases, and must never change. Classes are ordered by their number
//! of empty cells. Full ones follow their value, the undefined one first. The others follow their
//! least member, as (top cell in the order `+ - * / ^` empty, left class, right class).

mod dominance;
mod graph;
mod level;
mod lists;
mod reach;
mod scoring;

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use crate::game::{Board, Complete, Plain};
use crate::number::Sign;
use crate::short::scale::{Kind, Ranked};
pub use dominance::{Dominance, Player};
pub use graph::{Class, Graph, Quotient};
use level::Level;
pub use level::{EXCLUDED, member_count, member_number};
use reach::{Member, Reach};
pub use scoring::{Hold, Scoring, Undefined};

/// The tallest half whose values have a canonical form.
pub const MAX_HALF_HEIGHT: u32 = 2;

/// The classes of the subtrees of one height, for a root that needs their exact values.
///
/// Clones share their tables.
#[derive(Clone)]
pub struct Classes {
    /// By height, from the leaves up.
    levels: Vec<Arc<Level>>,
}

impl Classes {
    /// Of the rules, only the digits, the operators and the reading of powers matter.
    ///
    /// # Panics
    /// If `height` is above [`MAX_HALF_HEIGHT`].
    pub fn build(rules: &Plain, height: u32) -> Classes {
        assert!(height <= MAX_HALF_HEIGHT, "no classes at height {height}");
        Classes::of_subtrees(rules, &Board::empty(height + 1).expect("a low height"), height)
    }

    /// The classes of only those halves that can follow the two of `board`.
    ///
    /// They have numbers of their own, which index no database.
    ///
    /// # Panics
    /// If `board` has no halves, too tall ones, or a symbol that the rules exclude.
    pub fn following(rules: &Plain, board: Complete) -> Classes {
        assert!((1..=MAX_HALF_HEIGHT + 1).contains(&board.height()), "no classes at that height");
        Classes::of_subtrees(rules, &board, board.height() - 1)
    }

    /// About how many halves [`Classes::following`] would sort, for a board of height 2 or 3.
    pub fn count_following(rules: &Plain, board: Complete) -> u64 {
        Classes::of_subtrees(rules, &board, board.height() - 2).reach_above(rules, &board).size()
    }

    /// The classes that can follow the subtrees of `board` that have this height.
    fn of_subtrees(rules: &Plain, board: &Board, height: u32) -> Classes {
        let mut classes = Classes { levels: vec![Arc::new(Level::leaves(rules))] };
        for _ in 0..height {
            let level = Level::above(classes.top(), &classes.reach_above(rules, board), rules);
            classes.levels.push(Arc::new(level));
        }
        classes
    }

    /// What can follow the subtrees of `board` that are one level taller than these classes.
    fn reach_above(&self, rules: &Plain, board: &Board) -> Reach<'_> {
        let count = 1 << (board.height() as usize - self.levels.len());
        let origin = |cell| {
            let children = self.children(board, cell, self.levels.len() - 1);
            let (left, right) = children.expect("the rules allow the symbols");
            Member { top: level::operator(board.cells()[cell]), left, right }
        };
        let origins: Vec<Member> = (count - 1..2 * count - 1).map(origin).collect();
        Reach::new(&origins, self.graph(), rules.ops())
    }

    fn top(&self) -> &Arc<Level> {
        &self.levels[self.levels.len() - 1]
    }

    pub fn graph(&self) -> &Graph {
        &self.top().graph
    }

    /// The value of each full class.
    pub fn ranks(&self) -> &[Ranked] {
        &self.top().ranks
    }

    /// The classes of the two halves of `board`, which must be one level taller than they are.
    ///
    /// There are none if a half holds a symbol that the rules exclude, or is out of their reach.
    pub fn halves(&self, board: Complete) -> Option<(Class, Class)> {
        assert_eq!(board.height() as usize, self.levels.len(), "classes of another height");
        self.children(&board, 0, self.levels.len() - 1)
    }

    fn children(&self, board: &Board, cell: usize, height: usize) -> Option<(Class, Class)> {
        let class = |child: usize| {
            let below = match height {
                0 => None,
                _ => Some(self.children(board, child, height - 1)?),
            };
            self.levels[height].class(board.cells()[child], below)
        };
        let (left, right) = board.children(cell)?;
        class(left).zip(class(right))
    }

    /// How many subtrees each class holds.
    pub fn sizes(&self) -> Vec<u64> {
        self.levels.iter().fold(Vec::new(), |below, level| level.sizes(&below))
    }

    /// For each height from the leaves up, the number of classes one level down; 0 for the leaves.
    pub fn widths(&self) -> Vec<u32> {
        self.levels.iter().map(|level| level.width as u32).collect()
    }

    /// Every member's class, or [`EXCLUDED`], from the leaves up.
    pub fn members(&self) -> impl Iterator<Item = Class> + '_ {
        self.levels.iter().flat_map(|level| level.members.iter().copied())
    }

    /// Identifies the numbering: XXH3-128 of every member's class, from the leaves up, each as four
    /// little-endian bytes, all ones for an excluded member.
    pub fn digest(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        for members in self.levels.iter().flat_map(|level| level.members.chunks(4096)) {
            let bytes: Vec<[u8; 4]> = members.iter().map(|class| class.to_le_bytes()).collect();
            hasher.update(bytes.as_flattened());
        }
        hasher.digest128()
    }

    /// What a root of `*`, `/` or `^` needs to know of these classes.
    pub fn coarse(&self) -> Coarse {
        let kinds = self.ranks().iter().map(|ranked| ranked.kind as Class).collect();
        let kinds = self.graph().quotient(kinds, Kind::ALL.len());
        let signs = Kind::ALL.iter().map(|kind| kind.sign() as Class).collect();
        let mut signs = kinds.graph.quotient(signs, Sign::ALL.len());
        signs.classes = kinds.classes.iter().map(|&kind| signs.classes[kind as usize]).collect();
        Coarse { kinds, signs }
    }
}

/// Two quotients of the exact classes.
pub struct Coarse {
    /// For an exponent. Full class `i` is `Kind::ALL[i]`.
    pub kinds: Quotient,
    /// For a factor, a dividend, a divisor or a base. Full class `i` is `Sign::ALL[i]`.
    pub signs: Quotient,
}

#[cfg(test)]
mod tests;
