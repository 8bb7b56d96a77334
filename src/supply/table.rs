//! The answers that all threads share. It grows as it fills, and then drops the cheapest.
//!
//! An entry is one word: its whole key, the logarithm of the work that it took, and the answer.

use std::sync::{Arc, Mutex, MutexGuard};

use super::referee::Goal;
use super::state::State;
use crate::tall::{Account, Allowance};

const SHARDS: usize = 256;
const WORK_BITS: u32 = 6;
const KEY_SHIFT: u32 = WORK_BITS + 1;
const GOAL_BITS: u32 = 3;
const _: () = assert!(State::KEY_BITS + GOAL_BITS + KEY_SHIFT <= u128::BITS);

/// A state and a goal. It is never zero, which marks a free entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u128);

impl Key {
    pub fn new(state: u128, goal: Goal) -> Key {
        Key(state << GOAL_BITS | (goal.index() as u128 + 1))
    }

    fn hash(self) -> u64 {
        let fold = |word: u64, factor: u64| {
            let product = u128::from(word) * u128::from(factor);
            product as u64 ^ (product >> 64) as u64
        };
        fold(
            fold(self.0 as u64, 0x9e37_79b9_7f4a_7c15) ^ (self.0 >> 64) as u64,
            0xd6e8_feb8_6659_fd93,
        )
    }
}

/// One line of the processor's cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([u128; 4]);

#[derive(Default)]
#[repr(align(64))]
struct Shard {
    buckets: Vec<Bucket>,
    entries: usize,
}

pub struct Table {
    shards: Box<[Mutex<Shard>]>,
    account: Account,
    /// What it leaves of the memory for the parts.
    reserve: usize,
}

impl Table {
    pub fn new(allowance: &Arc<Allowance>) -> Table {
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        Table {
            shards,
            account: Account::new(allowance),
            reserve: (allowance.limit() / 4) as usize,
        }
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard> {
        self.shards[hash as usize % SHARDS].lock().expect("nothing panics under this lock")
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<bool> {
        let hash = key.hash();
        let shard = self.shard(hash);
        let bucket = shard.buckets.get(shard.place(hash))?;
        bucket.0.iter().find(|&&entry| entry >> KEY_SHIFT == key.0).map(|entry| entry & 1 == 1)
    }

    /// `work` is the number of positions that the answer took.
    pub fn put(&self, key: Key, answer: bool, work: u64) {
        let mut shard = self.shard(key.hash());
        if shard.entries >= 2 * shard.buckets.len() {
            let added = shard.buckets.len().max(1);
            if self.account.afford(added * size_of::<Bucket>() + self.reserve).is_ok() {
                self.account.charge(added * size_of::<Bucket>());
                shard.grow_by(added);
            }
        }
        shard
            .insert(key.0 << KEY_SHIFT | u128::from(work.max(1).ilog2()) << 1 | u128::from(answer));
    }
}

impl Shard {
    #[inline]
    fn place(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    fn insert(&mut self, new: u128) {
        let place = self.place(Key(new >> KEY_SHIFT).hash());
        let Some(Bucket(entries)) = self.buckets.get_mut(place) else { return };
        let is_same = |entry: u128| entry >> KEY_SHIFT == new >> KEY_SHIFT;
        let claim = |entry: u128| (!is_same(entry), entry != 0, entry as u8 % (1 << KEY_SHIFT) / 2);
        let old = entries.iter_mut().min_by_key(|entry| claim(**entry)).expect("four entries");
        self.entries += usize::from(*old == 0);
        *old = new;
    }

    fn grow_by(&mut self, added: usize) {
        let buckets = vec![Bucket::default(); self.buckets.len() + added];
        let old = std::mem::replace(self, Shard { buckets, entries: 0 });
        for entry in old.buckets.iter().flat_map(|bucket| bucket.0).filter(|&entry| entry != 0) {
            self.insert(entry);
        }
    }
}
