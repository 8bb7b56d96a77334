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
mod scoring;

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use crate::game::{Board, Complete, Plain};
use crate::number::Sign;
use crate::short::scale::{Kind, Ranked};
pub use dominance::{Dominance, Player};
pub use graph::{Class, Graph, Quotient};
use level::Level;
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
        let mut levels = vec![Arc::new(Level::leaves(rules))];
        for below in 0..height as usize {
            levels.push(Arc::new(Level::above(&levels[below], rules)));
        }
        Classes { levels }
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
    /// There are none if a half holds a symbol that the rules exclude.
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
