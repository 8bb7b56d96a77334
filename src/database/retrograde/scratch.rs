//! The memory that each worker has to itself.

use super::kernel::PANEL_WORDS;
use super::memory::Words;
use super::simd::{LANES, Word};
use super::tables::Tables;

pub struct Scratch<'a> {
    /// The blocks that are being worked on.
    pub panel: &'a mut [Word],
    /// What a product in the root leads to: one word for each kind class.
    pub products: &'a mut [Word],
    /// Rows that wait to be pushed: a stripe for each phase and lane.
    pub staged: &'a mut [Word],
    /// For each plane, one word for each right class.
    pub planes: Vec<&'a mut [Word]>,
}

/// The words in each part of a [`Scratch`].
#[derive(Clone, Copy, Debug)]
pub struct ScratchSize {
    products: usize,
    staged: usize,
    each_plane: usize,
    planes: usize,
}

impl ScratchSize {
    /// Enough for a pass with so many `planes`.
    pub fn new(tables: &Tables, planes: usize) -> ScratchSize {
        let (exact, [_, kinds]) = (tables.exact(), tables.product_axes());
        // Blocks are read whole, so whatever holds columns has one block of slack.
        ScratchSize {
            products: kinds.graph.len() + LANES,
            staged: 2 * LANES * exact.stripe_words(),
            each_plane: exact.graph.len().max(kinds.graph.len()) + LANES,
            planes,
        }
    }

    pub fn words(self) -> usize {
        PANEL_WORDS + self.products + self.staged + self.planes * self.each_plane
    }
}

impl<'a> Scratch<'a> {
    /// Divides `words`, of which there must be as many as `size` has.
    pub fn new(words: &'a mut Words, size: ScratchSize) -> Scratch<'a> {
        let (panel, rest) = words.as_mut().split_at_mut(PANEL_WORDS);
        let (products, rest) = rest.split_at_mut(size.products);
        let (staged, rest) = rest.split_at_mut(size.staged);
        Scratch { panel, products, staged, planes: rest.chunks_mut(size.each_plane).collect() }
    }
}
