//! The classes of one half, as the rows or the columns of a plane.

use std::ops::Range;

use super::order::Order;
use crate::short::classes::{Graph, Quotient};
use crate::short::scale::Ranked;

#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub graph: &'a Graph,
    /// How many subtrees each class holds.
    pub sizes: &'a [u64],
    /// The value of each full class, or one of its values.
    pub values: &'a [Ranked],
    pub order: &'a Order,
}

impl Axis<'_> {
    pub fn layers(self) -> Range<usize> {
        0..self.graph.cells() + 1
    }

    /// The subtrees with `layer` empty cells.
    pub fn subtrees(self, layer: usize) -> u64 {
        self.graph.layer(layer).map(|class| self.sizes[class as usize]).sum()
    }
}

/// What an [`Axis`] needs besides its graph.
pub struct Survey {
    sizes: Vec<u64>,
    values: Vec<Ranked>,
    order: Order,
}

impl Survey {
    pub fn new(graph: &Graph, sizes: Vec<u64>, values: Vec<Ranked>) -> Survey {
        Survey { order: Order::new(graph, &values, &sizes), sizes, values }
    }

    /// The same for a quotient of the exact classes that this one is of.
    pub fn merged(&self, quotient: &Quotient, values: Vec<Ranked>) -> Survey {
        let mut sizes = vec![0; quotient.graph.len()];
        for (&class, size) in quotient.classes.iter().zip(&self.sizes) {
            sizes[class as usize] += size;
        }
        Survey::new(&quotient.graph, sizes, values)
    }

    pub fn axis<'a>(&'a self, graph: &'a Graph) -> Axis<'a> {
        Axis { graph, sizes: &self.sizes, values: &self.values, order: &self.order }
    }
}
