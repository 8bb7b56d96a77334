//! Answers already found, shared between threads.
//!
//! The few answers near the top of the tree cost the most, so they go to a map that never evicts.
//! The many below go to a fixed array of atomic words, each holding a whole key with its answer:
//! a race can lose an entry, but cannot mix two.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use super::atomics::Atomics;
use super::state::Key;

/// States with this many empty cells are the top of the tree.
const TOP_EMPTIES: u8 = 12;
/// The map gets one part in this many of the memory.
const TOP_SHARE: u64 = 4;
/// What an entry of the map can cost, counting the old copy while a shard grows.
const TOP_ENTRY_BYTES: u64 = 64;

/// No search gains from more, and a sparser table touches a new page for every entry.
const MOST_BYTES: u64 = 512 << 20;
/// The slots that one key may use.
const BUCKET: usize = 4;

pub struct Transpositions {
    top: DashMap<u64, bool, FxBuildHasher>,
    pub top_empties: u8,
    /// How many more entries `top` may take.
    top_room: AtomicU64,
    /// An entry is `key << 8 | empties << 1 | answer`, and never 0: full boards are not stored.
    slots: Atomics,
}

impl Transpositions {
    /// A table of at most `memory` bytes, and no more than pairs of so many classes can fill.
    pub fn new(memory: u64, classes: usize) -> Transpositions {
        let memory = memory.min(16 * (classes as u64).pow(2)).min(MOST_BYTES);
        let (map_bytes, array_bytes) = (memory / TOP_SHARE, memory - memory / TOP_SHARE);
        // What the system refuses is halved.
        let mut halved = (0..usize::BITS).map(|shift| (array_bytes / 8) as usize >> shift);
        let slots = halved.find_map(|count| Atomics::zeroed(count.max(BUCKET)));
        Transpositions {
            top: DashMap::default(),
            top_empties: TOP_EMPTIES,
            top_room: AtomicU64::new(map_bytes / TOP_ENTRY_BYTES),
            slots: slots.expect("room for one bucket"),
        }
    }

    #[inline]
    fn bucket(&self, key: Key) -> &[AtomicU64] {
        let mixed = key.bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bucket = (u128::from(mixed) * (self.slots.len() / BUCKET) as u128) >> 64;
        &self.slots[bucket as usize * BUCKET..][..BUCKET]
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<bool> {
        if key.empties >= self.top_empties
            && let Some(answer) = self.top.get(&key.bits)
        {
            return Some(*answer);
        }
        let mut entries = self.bucket(key).iter().map(|slot| slot.load(Relaxed));
        entries.find(|&entry| entry != 0 && entry >> 8 == key.bits).map(|entry| entry & 1 == 1)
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
        // The entry with the fewest empty cells is the cheapest to find again.
        let bucket = self.bucket(key);
        let slot = bucket.iter().min_by_key(|slot| slot.load(Relaxed) as u8).unwrap_or(&bucket[0]);
        slot.store(key.bits << 8 | u64::from(key.empties) << 1 | u64::from(answer), Relaxed);
    }
}
