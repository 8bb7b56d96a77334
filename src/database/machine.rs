//! What the machine has to spare.

use std::path::Path;

use crate::support::memory;

/// A build gains little from more, so it takes no more unless it is told to.
const AMPLE_MEMORY: u64 = 8_000_000_000;

/// The memory to use: what is `asked` for, or a default, and never more than the machine has.
pub fn memory_limit(asked: Option<u64>) -> u64 {
    match (asked, memory::available()) {
        (Some(asked), Some(free)) => asked.min(free),
        (Some(asked), None) => asked,
        (None, Some(free)) => AMPLE_MEMORY.min(free / 10 * 9),
        (None, None) => AMPLE_MEMORY,
    }
}

/// The bytes that may still be written in `folder`, if its file system tells.
pub fn free_disk(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}
