//! The positions of the open game that the mover loses.
//!
//! The mover must have no good claim and no good move, which is rare: about one pair in a thousand.
//! So they are kept as one list of columns for each row. Their number cannot be known beforehand,
//! which is why the lists are in a scratch file and not in the memory that was promised.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::short::classes::Class;
use crate::support::container::{Cause, FileError};

/// A list takes at most a byte for each class.
const LENGTH_BITS: u32 = 20;

pub struct Zugzwangs {
    file: File,
    folder: PathBuf,
    end: AtomicU64,
    /// For each row, the offset of its list and, in the low bits, its length.
    places: Vec<AtomicU64>,
}

impl Zugzwangs {
    /// The scratch file has no name in `folder`, so nothing is left of it after a crash.
    pub fn new(folder: &Path, rows: usize) -> Result<Zugzwangs, FileError> {
        Ok(Zugzwangs {
            file: tempfile::tempfile_in(folder).map_err(|error| unwritable(folder, error))?,
            folder: folder.to_owned(),
            end: AtomicU64::new(0),
            places: (0..rows).map(|_| AtomicU64::new(0)).collect(),
        })
    }

    pub fn put(&self, row: Class, list: &[u8]) -> Result<(), FileError> {
        let offset = self.end.fetch_add(list.len() as u64, Relaxed);
        self.places[row as usize].store(offset << LENGTH_BITS | list.len() as u64, Relaxed);
        self.file.write_all_at(list, offset).map_err(|error| unwritable(&self.folder, error))
    }

    /// The bytes in the list of `row`.
    pub fn length(&self, row: Class) -> usize {
        self.places[row as usize].load(Relaxed) as usize % (1 << LENGTH_BITS)
    }

    pub fn get(&self, row: Class, list: &mut Vec<u8>) -> Result<(), FileError> {
        list.resize(self.length(row), 0);
        self.file
            .read_exact_at(list, self.places[row as usize].load(Relaxed) >> LENGTH_BITS)
            .map_err(|error| FileError::new(&self.folder, Cause::Unreadable(error)))
    }
}

fn unwritable(folder: &Path, error: io::Error) -> FileError {
    FileError::new(folder, Cause::Unwritable(error))
}

/// Rising columns, written as their differences, seven bits to the byte.
#[derive(Clone, Default)]
pub struct List {
    pub bytes: Vec<u8>,
    last: usize,
}

impl List {
    #[inline]
    pub fn push(&mut self, column: usize) {
        let mut step = column - std::mem::replace(&mut self.last, column);
        while step >= 0x80 {
            self.bytes.push(step as u8 | 0x80);
            step >>= 7;
        }
        self.bytes.push(step as u8);
    }
}

/// Calls `visit` with each column in the bytes of a [`List`].
#[inline]
pub fn for_each_column(bytes: &[u8], mut visit: impl FnMut(usize)) {
    let (mut column, mut shift) = (0, 0);
    for &byte in bytes {
        column += usize::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            visit(column);
            shift = 0;
        }
    }
}
