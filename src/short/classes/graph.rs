//! Classes and the moves between them.

use std::ops::Range;

use super::lists::{Batch, Lists};

/// The number of a class within its graph.
pub type Class = u32;

/// Classes in layers by their number of empty cells, the full ones first.
///
/// Every move leads one layer down, and no two unfinished classes have the same set of moves.
#[derive(Clone, Debug)]
pub struct Graph {
    moves: Lists,
    /// Layer `k` is `layer_starts[k]..layer_starts[k + 1]`.
    layer_starts: Vec<Class>,
}

impl Graph {
    /// A graph of `count` full classes.
    pub(super) fn of_full_classes(count: usize) -> Graph {
        Graph { moves: Lists::blank(count), layer_starts: vec![0, count as Class] }
    }

    /// Sorts `count` subtrees into the classes of a new top layer, and gives the class of each.
    ///
    /// `moves_of` lists where a subtree's moves lead. Classes are numbered by their first member.
    pub(super) fn add_layer(
        &mut self,
        count: usize,
        moves_of: impl Fn(usize, &mut Vec<Class>) + Sync,
    ) -> Vec<Class> {
        let batch = Batch::make(count, |member, moves| {
            moves_of(member, moves);
            moves.sort_unstable();
            moves.dedup();
        });
        let classes = batch.intern(self.len() as Class, |moves| self.moves.push(moves));
        self.layer_starts.push(self.len() as Class);
        classes
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Where the moves of `class` lead, rising.
    #[inline]
    pub fn moves(&self, class: Class) -> &[Class] {
        self.moves.get(class as usize)
    }

    /// The number of cells in a subtree, which is also the top layer.
    pub fn cells(&self) -> usize {
        self.layer_starts.len() - 2
    }

    /// The classes with `empties` empty cells.
    pub fn layer(&self, empties: usize) -> Range<Class> {
        self.layer_starts[empties]..self.layer_starts[empties + 1]
    }

    /// The number of empty cells in `class`.
    #[inline]
    pub fn empties(&self, class: Class) -> usize {
        self.layer_starts[1..].iter().filter(|&&start| start <= class).count()
    }

    /// For each class, whether it is `origin` or some moves lead there from it.
    pub(super) fn following(&self, origin: Class) -> Vec<bool> {
        let mut follows = vec![false; self.len()];
        follows[origin as usize] = true;
        for class in (0..=origin).rev() {
            if follows[class as usize] {
                self.moves(class).iter().for_each(|&next| follows[next as usize] = true);
            }
        }
        follows
    }

    /// Merges the classes that play alike once a full class `c` is seen only as `views[c]`.
    ///
    /// The quotient's full classes are all of `0..view_count`, whether or not they occur.
    pub(super) fn quotient(&self, views: Vec<Class>, view_count: usize) -> Quotient {
        let (mut graph, mut classes) = (Graph::of_full_classes(view_count), views);
        for layer in (1..=self.cells()).map(|empties| self.layer(empties)) {
            let merged = graph.add_layer(layer.len(), |index, moves| {
                let finer = self.moves(layer.start + index as Class);
                moves.extend(finer.iter().map(|&class| classes[class as usize]));
            });
            classes.extend(merged);
        }
        Quotient { graph, classes }
    }
}

/// A coarser graph, for a root that needs less than exact values.
#[derive(Clone, Debug)]
pub struct Quotient {
    pub graph: Graph,
    /// For each class of the finer graph, its class in `graph`.
    pub classes: Vec<Class>,
}
