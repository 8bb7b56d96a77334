//! Two bits for each of many keys: a set that may also seem to hold keys that were never put in.
//!
//! It fits the processor's cache, so it saves most looks into the table of answers, which does not.

use std::sync::atomic::Ordering::Relaxed;

use super::atomics::Atomics;
use super::state::Key;

/// It shares the cache with the stands.
const MOST_BYTES: u64 = 1 << 20;

pub struct Sieve(Atomics);

impl Sieve {
    /// It takes at most `memory` bytes, or one word.
    pub fn new(memory: u64) -> Sieve {
        Sieve(Atomics::up_to(memory.min(MOST_BYTES), 1))
    }

    /// The number of the key's word, and its two bits there.
    #[inline]
    fn place(&self, key: Key) -> (usize, u64) {
        let place = key.place_among(self.0.len() << 12);
        let bit = |shift: usize| 1 << (place >> shift & 63);
        (place >> 12, bit(0) | bit(6))
    }

    #[inline]
    pub fn put(&self, key: Key) {
        let (word, bits) = self.place(key);
        self.0[word].fetch_or(bits, Relaxed);
    }

    #[inline]
    pub fn may_hold(&self, key: Key) -> bool {
        let (word, bits) = self.place(key);
        self.0[word].load(Relaxed) & bits == bits
    }
}
