//! Answers already found, shared between threads.
//!
//! The few answers near the top of the tree cost the most, so they go to a map that never evicts.
//! The many below go to a fixed array of atomic words, each holding a whole key with its answer:
//! a race can lose an entry, but cannot mix two. The first touch of a page costs more than most
//! searches, so only the front of the array is used, and that part grows as it fills.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use super::atomics::Atomics;
use super::sieve::Sieve;
use super::state::Key;

/// States with this many empty cells are the top of the tree.
const TOP_EMPTIES: u8 = 12;
/// The map gets one part in this many of the memory.
const TOP_SHARE: u64 = 4;
/// The sieve gets no more than one in this many.
const SIEVE_SHARE: u64 = 32;
/// What an entry of the map can cost, counting the old copy while a shard grows.
const TOP_ENTRY_BYTES: u64 = 64;

/// The slots that one key may use.
const BUCKET: usize = 4;
/// The buckets in use at first, and the factor by which they grow.
const FIRST_BUCKETS: usize = 1 << 12;
const GROWTH: usize = 4;
/// One key in this many is counted, so that threads seldom write to the count.
const SAMPLE: usize = 64;

pub struct Transpositions {
    top: DashMap<u64, bool, FxBuildHasher>,
    pub top_empties: u8,
    /// How many more entries `top` may take.
    top_room: AtomicU64,
    /// An entry is `key << 8 | empties << 1 | answer`, and never 0: full boards are not stored.
    slots: Atomics,
    /// The buckets in use.
    buckets: AtomicUsize,
    /// About how many entries were put there.
    entries: AtomicUsize,
    /// The unclaimed states in which the mover was found not to win.
    pub refuted: Sieve,
}

impl Transpositions {
    /// A table of at most `memory` bytes, and no more than pairs of so many classes can fill.
    pub fn new(memory: u64, classes: usize) -> Transpositions {
        let memory = memory.min(16 * (classes as u64).pow(2));
        let (map_bytes, sieve_bytes) = (memory / TOP_SHARE, memory / SIEVE_SHARE);
        let slots = Atomics::up_to(memory - map_bytes - sieve_bytes, BUCKET);
        Transpositions {
            top: DashMap::default(),
            top_empties: TOP_EMPTIES,
            top_room: AtomicU64::new(map_bytes / TOP_ENTRY_BYTES),
            buckets: AtomicUsize::new(FIRST_BUCKETS.min(slots.len() / BUCKET)),
            entries: AtomicUsize::new(0),
            slots,
            refuted: Sieve::new(sieve_bytes),
        }
    }

    #[inline]
    fn bucket(&self, key: Key) -> &[AtomicU64] {
        &self.slots[key.place_among(self.buckets.load(Relaxed)) * BUCKET..][..BUCKET]
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<bool> {
        if key.empties >= self.top_empties
            && let Some(answer) = self.get_from_top(key)
        {
            return Some(answer);
        }
        let mut entries = self.bucket(key).iter().map(|slot| slot.load(Relaxed));
        entries.find(|&entry| entry != 0 && entry >> 8 == key.bits).map(|entry| entry & 1 == 1)
    }

    #[inline(never)]
    fn get_from_top(&self, key: Key) -> Option<bool> {
        self.top.get(&key.bits).map(|answer| *answer)
    }

    #[inline]
    pub fn put(&self, key: Key, answer: bool) {
        let take_one = |room: u64| room.checked_sub(1);
        if key.empties >= self.top_empties
            && self.top_room.fetch_update(Relaxed, Relaxed, take_one).is_ok()
        {
            self.top.insert(key.bits, answer);
            return;
        }
        self.store(key.bits << 8 | u64::from(key.empties) << 1 | u64::from(answer));
        if key.place_among(1 << 32).is_multiple_of(SAMPLE) {
            self.count_sample();
        }
    }

    #[inline]
    fn store(&self, entry: u64) {
        // The entry with the fewest empty cells is the cheapest to find again.
        let bucket = self.bucket(Key { bits: entry >> 8, empties: entry as u8 >> 1 });
        let slot = bucket.iter().min_by_key(|slot| slot.load(Relaxed) as u8).unwrap_or(&bucket[0]);
        slot.store(entry, Relaxed);
    }

    /// Takes more of the array once the part in use is half full.
    fn count_sample(&self) {
        let (entries, old) = (self.entries.fetch_add(SAMPLE, Relaxed), self.buckets.load(Relaxed));
        let new = (old * GROWTH).min(self.slots.len() / BUCKET);
        if entries >= old * BUCKET / 2
            && new > old
            && self.buckets.compare_exchange(old, new, Relaxed, Relaxed).is_ok()
        {
            // Entries only move up, so none lands among those that have yet to move.
            let moved = self.slots[..old * BUCKET].iter().rev().map(|slot| slot.swap(0, Relaxed));
            moved.filter(|&entry| entry != 0).for_each(|entry| self.store(entry));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_survive_the_growth_of_the_array() {
        let (table, mut rng) =
            (Transpositions::new(64 << 20, 1 << 19), fastrand::Rng::with_seed(1));
        let keys: Vec<_> =
            (0..200_000).map(|_| Key { bits: rng.u64(..1 << 45), empties: 5 }).collect();
        let answer = |key: Key| key.bits.is_multiple_of(3);
        keys.iter().for_each(|&key| table.put(key, answer(key)));
        assert!(table.buckets.load(Relaxed) > FIRST_BUCKETS);
        assert!(keys.iter().all(|&key| table.get(key) != Some(!answer(key))));
        let kept = keys.iter().filter(|&&key| table.get(key).is_some()).count();
        assert!(kept > keys.len() * 9 / 10, "{kept}");
    }
}
