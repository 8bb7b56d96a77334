//! A large array of atomic words that costs nothing until it is used.

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::MmapRaw;

use crate::support::pages;

pub struct Atomics(MmapRaw);

impl Atomics {
    /// `count` words, all 0, unless the system refuses the memory.
    pub fn zeroed(count: usize) -> Option<Atomics> {
        let map = pages::zeroed(count * size_of::<AtomicU64>()).ok()?;
        Some(Atomics(map.into()))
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
