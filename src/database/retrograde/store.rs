//! The packed stripes that all workers share, each in a numbered slot.
//!
//! The slots are counted out for stripes of the usual size, but how well a game packs is not known
//! beforehand. What does not fit goes to a scratch file, so the limit on memory holds regardless.

use std::fs::File;
use std::io;
use std::ops::Deref;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{OnceLock, RwLock, RwLockReadGuard};

use crate::support::container::{Cause, FileError};

/// How large a [`Store`] is.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub slots: usize,
    /// For the stripes in memory.
    pub bytes: u64,
    /// No stripe has more bytes than this.
    pub longest: u64,
}

#[derive(Default)]
pub struct Slot {
    /// Empty while the stripe is on disk.
    in_memory: Box<[u64]>,
    /// The length of the stripe there, or 0.
    on_disk: u32,
    /// Its part of the file, once it has needed one.
    part: Option<u32>,
}

pub struct Store {
    /// Only accumulators are ever contended.
    slots: Vec<RwLock<Slot>>,
    /// The bytes of memory that are left.
    room: AtomicU64,
    /// Made on first use. It has no name in `folder`, so nothing is left of it after a crash.
    overflow: OnceLock<File>,
    folder: PathBuf,
    part_bytes: u64,
    parts: AtomicU32,
}

/// The content of a slot, as [`Packed::from_flat`](super::packed::Packed::from_flat) takes it.
pub enum Reading<'a> {
    Locked(RwLockReadGuard<'a, Slot>),
    Fetched(Vec<u64>),
}

impl Deref for Reading<'_> {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match self {
            Reading::Locked(slot) => &slot.in_memory,
            Reading::Fetched(flat) => flat,
        }
    }
}

impl Store {
    /// Every slot starts with no bit set.
    pub fn new(capacity: Capacity, folder: &Path) -> Store {
        Store {
            slots: (0..capacity.slots).map(|_| RwLock::default()).collect(),
            room: capacity.bytes.into(),
            overflow: OnceLock::new(),
            folder: folder.to_owned(),
            part_bytes: capacity.longest,
            parts: 0.into(),
        }
    }

    #[inline]
    pub fn read(&self, slot: usize) -> Result<Reading<'_>, FileError> {
        let slot = self.slots[slot].read().expect("no worker panics");
        match slot.on_disk {
            0 => Ok(Reading::Locked(slot)),
            _ => self.fetch(&slot).map(Reading::Fetched),
        }
    }

    pub fn put(&self, slot: usize, flat: Box<[u64]>) -> Result<(), FileError> {
        self.replace(&mut self.slots[slot].write().expect("no worker panics"), flat)
    }

    /// Puts in `slot` what `change` makes of its content, while no other worker can.
    pub fn update(
        &self,
        slot: usize,
        change: impl FnOnce(&[u64]) -> Box<[u64]>,
    ) -> Result<(), FileError> {
        let mut slot = self.slots[slot].write().expect("no worker panics");
        let changed = match slot.on_disk {
            0 => change(&slot.in_memory),
            _ => change(&self.fetch(&slot)?),
        };
        self.replace(&mut slot, changed)
    }

    fn replace(&self, slot: &mut Slot, flat: Box<[u64]>) -> Result<(), FileError> {
        let (old, new) = (std::mem::take(&mut slot.in_memory), size_of_val(&*flat) as u64);
        self.room.fetch_add(size_of_val(&*old) as u64, Relaxed);
        if self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(new)).is_ok() {
            (slot.in_memory, slot.on_disk) = (flat, 0);
            return Ok(());
        }
        assert!(new <= self.part_bytes, "a stripe would run into the next");
        slot.on_disk = flat.len() as u32;
        slot.part.get_or_insert_with(|| self.parts.fetch_add(1, Relaxed));
        let bytes = bytemuck::cast_slice(&flat);
        (self.file().and_then(|file| file.write_all_at(bytes, self.offset(slot))))
            .map_err(|error| FileError::new(&self.folder, Cause::Unwritable(error)))
    }

    #[cold]
    fn fetch(&self, slot: &Slot) -> Result<Vec<u64>, FileError> {
        let mut flat = vec![0; slot.on_disk as usize];
        let bytes = bytemuck::cast_slice_mut(&mut flat);
        (self.file().and_then(|file| file.read_exact_at(bytes, self.offset(slot))))
            .map_err(|error| FileError::new(&self.folder, Cause::Unreadable(error)))?;
        Ok(flat)
    }

    fn file(&self) -> io::Result<&File> {
        if let Some(file) = self.overflow.get() {
            return Ok(file);
        }
        let file = tempfile::tempfile_in(&self.folder)?;
        Ok(self.overflow.get_or_init(|| file))
    }

    fn offset(&self, slot: &Slot) -> u64 {
        u64::from(slot.part.expect("a slot on disk has a part")) * self.part_bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_does_not_fit_goes_to_disk_and_comes_back() {
        let capacity = Capacity { slots: 3, bytes: 40, longest: 32 };
        let store = Store::new(capacity, &std::env::temp_dir());
        for slot in 0..3 {
            store.put(slot, vec![slot as u64; 4].into()).unwrap();
        }
        let is_on_disk = |slot| matches!(store.read(slot).unwrap(), Reading::Fetched(_));
        assert_eq!([0, 1, 2].map(is_on_disk), [false, true, true]);
        store.put(0, Box::default()).unwrap();
        store.update(1, |old| old.iter().map(|it| it + 6).collect()).unwrap();
        assert_eq!([0, 1, 2].map(is_on_disk), [false, false, true]);
        let contents = [0, 1, 2].map(|slot| store.read(slot).unwrap().to_vec());
        assert_eq!(contents, [vec![], vec![7; 4], vec![2; 4]]);
    }
}
