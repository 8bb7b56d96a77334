//! The classes of one half, as the rows or the columns of a plane.

use std::ops::Range;

use super::kernel::BURST;
use super::simd::LANES;
use crate::short::classes::{Graph, Quotient};
use crate::short::scale::Ranked;

#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub graph: &'a Graph,
    /// How many subtrees each class holds.
    pub sizes: &'a [u64],
    /// The value of each full class, or one of its values.
    pub values: &'a [Ranked],
}

impl Axis<'_> {
    pub fn layers(self) -> Range<usize> {
        0..self.graph.cells() + 1
    }

    /// The blocks of 256 columns in a layer.
    pub fn blocks(self, layer: usize) -> usize {
        self.graph.layer(layer).len().div_ceil(LANES)
    }

    /// The classes of one of those blocks.
    pub fn columns(self, layer: usize, block: usize) -> Range<usize> {
        let layer = self.graph.layer(layer);
        let start = layer.start as usize + block * LANES;
        start..(start + LANES).min(layer.end as usize)
    }

    /// The word at which a layer starts in its [`Stripe`](super::pass::Stripe).
    pub fn offset(self, layer: usize) -> usize {
        (layer % 2..layer).step_by(2).map(|below| self.blocks(below)).sum()
    }

    /// The words of the longer stripe, with slack, in whole bursts.
    pub fn stripe_words(self) -> usize {
        let ends = self.layers().map(|layer| self.offset(layer) + self.blocks(layer));
        (ends.max().unwrap_or(0) + BURST).next_multiple_of(BURST)
    }

    /// The subtrees with `layer` empty cells.
    pub fn subtrees(self, layer: usize) -> u64 {
        self.graph.layer(layer).map(|class| self.sizes[class as usize]).sum()
    }
}

/// The sizes of a quotient's classes, from those of the exact ones.
pub fn merged_sizes(quotient: &Quotient, exact: &[u64]) -> Vec<u64> {
    let mut sizes = vec![0; quotient.graph.len()];
    quotient.classes.iter().zip(exact).for_each(|(&class, size)| sizes[class as usize] += size);
    sizes
}
