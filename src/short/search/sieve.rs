//! One bit for each of many keys: a set that may also seem to hold keys that were never put in.
//!
//! It fits the processor's cache, so it saves most looks into the table of answers, which does not.

use std::sync::atomic::Ordering::Relaxed;

use super::atomics::Atomics;
use super::state::Key;

/// About sixteen bits for each key of the longest searches.
const MOST_BYTES: u64 = 2 << 20;

pub struct Sieve(Atomics);

impl Sieve {
    /// It takes at most `memory` bytes, or one word.
    pub fn new(memory: u64) -> Sieve {
        Sieve(Atomics::up_to(memory.min(MOST_BYTES), 1))
    }

    /// The number of the key's word, and its bit there.
    #[inline]
    fn place(&self, key: Key) -> (usize, u64) {
        let bit = key.place_among(self.0.len() * 64);
        (bit / 64, 1 << (bit % 64))
    }

    #[inline]
    pub fn put(&self, key: Key) {
        let (word, bit) = self.place(key);
        self.0[word].fetch_or(bit, Relaxed);
    }

    #[inline]
    pub fn may_hold(&self, key: Key) -> bool {
        let (word, bit) = self.place(key);
        self.0[word].load(Relaxed) & bit != 0
    }
}
