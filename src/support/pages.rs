//! Large blocks of memory, straight from the system.

use std::io;

use memmap2::MmapMut;

/// So many zeroed, page-aligned bytes, which cost nothing until they are touched.
pub fn zeroed(bytes: usize) -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    // With small pages, scattered access pays for first touches and for misses of the address
    // cache. Huge pages are only advice, so a refusal is no error.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
