//! Large blocks of words, and stripes that threads share.

use std::io;
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use memmap2::MmapMut;

use super::simd::Word;
use crate::support::pages;

/// Zeroed words that cost nothing until they are touched.
pub struct Words(MmapMut);

impl Words {
    pub fn new(count: usize) -> io::Result<Words> {
        pages::zeroed(count.max(1) * size_of::<Word>()).map(Words)
    }

    pub fn as_mut(&mut self) -> &mut [Word] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// Memory cut into numbered slots, each for one stripe. Only accumulators are ever contended.
pub struct Slots<'a>(Vec<RwLock<&'a mut [Word]>>);

pub type Reading<'s, 'a> = RwLockReadGuard<'s, &'a mut [Word]>;
pub type Writing<'s, 'a> = RwLockWriteGuard<'s, &'a mut [Word]>;

impl<'a> Slots<'a> {
    pub fn new(words: &'a mut Words, stripe_words: usize) -> Slots<'a> {
        Slots(words.as_mut().chunks_exact_mut(stripe_words).map(RwLock::new).collect())
    }

    pub fn read(&self, slot: usize) -> Reading<'_, 'a> {
        self.0[slot].read().expect("no worker panics")
    }

    pub fn write(&self, slot: usize) -> Writing<'_, 'a> {
        self.0[slot].write().expect("no worker panics")
    }
}
