//! One plane of one strip: a word for each column, in blocks that are mostly all set or all clear.

use std::io;
use std::ops::Range;

use super::simd::{ALL, Block, LANES, NONE, Word};
use super::words::Words;

/// Blocks lie this many words apart. At a power of two they would compete for one cache set.
pub const STRIDE: usize = LANES + 2;

/// What a block holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Empty,
    Full,
    /// Perhaps bits of both kinds.
    Mixed,
}

/// Word `i` of a block is at `start + (i & mask)`, so a block with one kind of bit needs one word.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Address {
    start: u32,
    mask: u32,
}

const EMPTY: Address = Address { start: 0, mask: 0 };
const FULL: Address = Address { start: 1, mask: 0 };
const FIRST_MIXED: usize = 2;

pub struct Sheet {
    /// By block.
    addresses: Vec<Address>,
    words: Words,
    used: usize,
}

/// Reads the words of a [`Sheet`].
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    addresses: &'a [Address],
    words: &'a [Word],
}

impl Sheet {
    /// The most words that a sheet of so many `blocks` takes.
    pub fn words(blocks: usize) -> usize {
        FIRST_MIXED + blocks * STRIDE
    }

    pub fn new(blocks: usize) -> io::Result<Sheet> {
        let mut words = Words::new(Sheet::words(blocks))?;
        words[..FIRST_MIXED].copy_from_slice(&[NONE, ALL]);
        Ok(Sheet { addresses: vec![EMPTY; blocks], words, used: FIRST_MIXED })
    }

    /// Starts a new plane. Each block must then be set once, before it is read.
    pub fn restart(&mut self) {
        self.used = FIRST_MIXED;
    }

    /// `bits` are looked at only if the block is mixed.
    #[inline]
    pub fn set(&mut self, block: usize, fill: Fill, bits: &Block) {
        self.addresses[block] = match fill {
            Fill::Empty => EMPTY,
            Fill::Full => FULL,
            Fill::Mixed => {
                let start = self.used;
                self.words[start..][..LANES].copy_from_slice(bits);
                self.used += STRIDE;
                Address { start: start as u32, mask: LANES as u32 - 1 }
            }
        };
    }

    #[inline]
    pub fn fill(&self, block: usize) -> Fill {
        match self.addresses[block] {
            EMPTY => Fill::Empty,
            FULL => Fill::Full,
            _ => Fill::Mixed,
        }
    }

    /// The words of a mixed block.
    #[inline]
    pub fn bits(&self, block: usize) -> &Block {
        debug_assert_eq!(self.fill(block), Fill::Mixed);
        let start = self.addresses[block].start as usize;
        self.words[start..].first_chunk().expect("room for every block")
    }

    /// A bit for each of up to 64 `blocks` that has this `fill`.
    pub fn mask(&self, blocks: Range<usize>, fill: Fill) -> u64 {
        blocks.rfold(0, |mask, block| mask << 1 | u64::from(self.fill(block) == fill))
    }

    #[inline(always)]
    pub fn columns(&self) -> Columns<'_> {
        Columns { addresses: &self.addresses, words: &self.words }
    }
}

impl<'a> Columns<'a> {
    #[inline(always)]
    pub fn at(self, place: u32) -> &'a Word {
        let Address { start, mask } = self.addresses[place as usize / LANES];
        &self.words[(start + (place & mask)) as usize]
    }
}
