//! A large array of atomic words that costs nothing until it is used.

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::MmapRaw;

use crate::support::pages;

pub struct Atomics(MmapRaw);

impl Atomics {
    /// Zeroed words: as many as fit in `bytes`, but at least `least`. What the system refuses is
    /// halved.
    pub fn up_to(bytes: u64, least: usize) -> Atomics {
        let counts = (0..usize::BITS).map(|shift| ((bytes / 8) as usize >> shift).max(least));
        let mut maps = counts.map(|count| pages::zeroed(count * size_of::<AtomicU64>()));
        Atomics(maps.find_map(Result::ok).expect("room for a few words").into())
    }
}

impl Deref for Atomics {
    type Target = [AtomicU64];

    #[inline]
    #[allow(unsafe_code)]
    fn deref(&self) -> &[AtomicU64] {
        let count = self.0.len() / size_of::<AtomicU64>();
        // SAFETY: the mapping is private, writable, zeroed and page-aligned. It lives as long as
        // `self`, and is reached only through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}
