//! Numbering the pairs of classes that a table keeps.

use std::ops::Range;

use crate::short::classes::{Class, Graph};

/// The pairs with at least `floor` empty cells between them, by left class and then by right.
///
/// Classes rise by their empty cells, so each left class is paired with a tail of the right ones.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    layers: Vec<Layer>,
    len: usize,
}

#[derive(Clone, Debug)]
struct Layer {
    lefts: Range<Class>,
    rights: Range<Class>,
    start: usize,
}

impl Pairs {
    pub fn new(lefts: &Graph, rights: &Graph, floor: usize) -> Pairs {
        Pairs::of_layers(&layer_sizes(lefts), &layer_sizes(rights), floor)
    }

    /// The same from the number of classes in each layer.
    pub fn of_layers(lefts: &[u32], rights: &[u32], floor: usize) -> Pairs {
        let before = |sizes: &[u32], layer| sizes.iter().take(layer).sum::<Class>();
        let mut len = 0;
        let layer = |empties: usize| {
            let layer = Layer {
                lefts: before(lefts, empties)..before(lefts, empties + 1),
                rights: before(rights, floor.saturating_sub(empties))..rights.iter().sum(),
                start: len,
            };
            len += layer.lefts.len() * layer.rights.len();
            layer
        };
        let layers = (0..lefts.len()).map(layer).collect();
        Pairs { layers, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of the first pair of `left`, and the classes that it is paired with.
    #[inline]
    pub fn row(&self, left: Class) -> (usize, Range<Class>) {
        let layer = self.layers.iter().find(|layer| left < layer.lefts.end).expect("a class");
        let start = layer.start + (left - layer.lefts.start) as usize * layer.rights.len();
        (start, layer.rights.clone())
    }

    /// The pair that has this number.
    pub fn pair(&self, index: usize) -> (Class, Class) {
        let holds = |layer: &&Layer| layer.start <= index && !layer.rights.is_empty();
        let layer = self.layers.iter().rfind(holds).expect("the number of a pair");
        let (place, width) = (index - layer.start, layer.rights.len());
        (
            layer.lefts.start + (place / width) as Class,
            layer.rights.start + (place % width) as Class,
        )
    }

    /// The number of a pair, if it is kept.
    #[inline]
    pub fn index(&self, left: Class, right: Class) -> Option<usize> {
        let (start, rights) = self.row(left);
        Some(start + right.checked_sub(rights.start)? as usize)
    }
}

/// The number of classes with 0, 1, 2, ... empty cells.
pub fn layer_sizes(graph: &Graph) -> Vec<u32> {
    (0..=graph.cells()).map(|empties| graph.layer(empties).len() as u32).collect()
}
