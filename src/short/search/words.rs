//! A large array of atomic words that costs nothing until it is used.

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

pub struct Words(MmapRaw);

impl Words {
    /// `count` words, all 0, unless the system refuses the memory.
    pub fn zeroed(count: usize) -> Option<Words> {
        let map = MmapMut::map_anon(count * size_of::<AtomicU64>()).ok()?;
        // Scattered first touches of small pages cost more than a short search. It is only advice.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Words(map.into()))
    }
}

impl Deref for Words {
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
