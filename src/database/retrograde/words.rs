//! Large blocks of words.

use std::io;
use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use super::simd::Word;
use crate::support::pages;

/// Zeroed, aligned words that cost nothing until they are touched.
pub struct Words(MmapMut);

impl Words {
    pub fn new(count: usize) -> io::Result<Words> {
        pages::zeroed(count.max(1) * size_of::<Word>()).map(Words)
    }
}

impl Deref for Words {
    type Target = [Word];

    #[inline(always)]
    fn deref(&self) -> &[Word] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Word] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
