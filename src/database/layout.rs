//! What a database holds, and where each entry lies.

use std::ops::Range;

use super::retrograde::{self, Duel, Pairs};
use crate::game::{Board, Plain, Symbol};
use crate::short::classes::{Classes, member_count};

/// Larger blocks compress better, and make a look-up slower.
const BLOCK_ENTRIES: usize = 1 << 15;
/// The members in a full block of the table of classes.
pub const BLOCK_MEMBERS: usize = 1 << 13;
/// By default a game is stored whole if it has no more pairs than this, as every height 2 has.
const FEW_PAIRS: usize = 1 << 18;
/// Otherwise as many layers are stored as stay within one pair in this many.
const STORED_SHARE: usize = 4096;

#[derive(Clone, Debug)]
pub struct Layout {
    pub rules: Plain,
    pub height: u32,
    pub open: bool,
    /// The fewest empty cells in the halves of a stored board.
    pub floor: usize,
    /// The number of classes with 0, 1, 2, ... empty cells.
    pub layers: Vec<u32>,
    /// Of the classes, whose numbering the entries depend on.
    pub digest: u128,
    /// For the table of classes: by height, the classes one level down. Empty if there is no table.
    pub widths: Vec<u32>,
    pub block_entries: usize,
    /// The content of the root in each table.
    pub roots: Vec<Option<Symbol>>,
    pub pairs: Pairs,
}

/// A board of height 0 has no halves, so it counts as one pair of one class with no cells.
fn layers_and_digest(classes: Option<&Classes>) -> (Vec<u32>, u128) {
    match classes {
        Some(classes) => (retrograde::layer_sizes(classes.graph()), classes.digest()),
        None => (vec![1], 0),
    }
}

impl Layout {
    pub fn new(
        rules: Plain,
        height: u32,
        open: bool,
        floor: Option<usize>,
        classes: Option<&Classes>,
    ) -> Layout {
        let (layers, digest) = layers_and_digest(classes);
        let stored = |floor| Pairs::of_layers(&layers, &layers, floor).len();
        let most = FEW_PAIRS.max(stored(0) / STORED_SHARE);
        let top = 2 * (layers.len() - 1);
        let floor = match floor {
            Some(floor) => floor.min(top),
            None => (0..top).find(|&floor| stored(floor) <= most).unwrap_or(top),
        };
        let widths = classes.map(Classes::widths).unwrap_or_default();
        Layout { widths, ..Layout::of(rules, height, open, floor, layers, digest) }
    }

    pub fn of(
        rules: Plain,
        height: u32,
        open: bool,
        floor: usize,
        layers: Vec<u32>,
        digest: u128,
    ) -> Layout {
        let board = Board::empty(height).expect("a low height");
        let roots = rules.symbols(&board, 0).map(Some).chain([None]).collect();
        let pairs = Pairs::of_layers(&layers, &layers, floor);
        let (widths, block_entries) = (Vec::new(), BLOCK_ENTRIES);
        Layout { rules, height, open, floor, layers, digest, widths, block_entries, roots, pairs }
    }

    pub fn has_classes(&self, classes: Option<&Classes>) -> bool {
        let (layers, digest) = layers_and_digest(classes);
        layers == self.layers && digest == self.digest
    }

    pub fn duels(&self) -> &'static [Duel] {
        if self.open { &Duel::ALL } else { &Duel::SIGNED }
    }

    /// The cells in both halves together.
    pub fn half_cells(&self) -> usize {
        2 * (self.layers.len() - 1)
    }

    pub fn table_of(&self, root: Option<Symbol>) -> Option<usize> {
        self.roots.iter().position(|&known| known == root)
    }

    pub fn blocks(&self, table: usize) -> Range<usize> {
        let count = self.pairs.len().div_ceil(self.block_entries);
        table * count..(table + 1) * count
    }

    /// The blocks of the table of classes, which follow those of the entries.
    pub fn class_blocks(&self) -> Range<usize> {
        let members: usize = self.widths.iter().map(|&width| member_count(width as usize)).sum();
        let first = self.blocks(self.roots.len()).start;
        first..first + members.div_ceil(BLOCK_MEMBERS)
    }

    pub fn block_len(&self, block: usize) -> usize {
        let before = block % self.blocks(0).len() * self.block_entries;
        self.block_entries.min(self.pairs.len() - before)
    }

    /// The block that holds an entry, and its place there.
    pub fn place(&self, table: usize, pair: usize) -> (usize, usize) {
        (self.blocks(table).start + pair / self.block_entries, pair % self.block_entries)
    }
}
