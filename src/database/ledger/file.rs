//! The entries of a ledger in a container. `docs/ledgers.md` specifies the file.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::key::Key;
use super::layers::Entries;
use super::row;
use crate::database::header;
use crate::game::{Board, Bounds, Rules};
use crate::short::is_tabled;
use crate::support::container::{Block, Cause, Decode, Encode, FileError, Kind, Reader, Writer};

const VERSION: u32 = 1;
const BLOCK_BYTES: usize = 1 << 20;
/// Higher levels are slow, and find little more.
const LEVEL: i32 = 1;

#[derive(Encode, Decode)]
struct Header {
    rules: Vec<(String, String)>,
    /// Of the boards in each block.
    heights: Vec<u8>,
}

/// A file whose header is sound.
pub struct Stored {
    reader: Reader,
    pub rules: Rules,
    heights: Vec<u8>,
}

impl Stored {
    pub fn open(path: &Path) -> Result<Stored, FileError> {
        let reader = Reader::open(path, Kind::Ledger, VERSION)?;
        let Header { rules, heights } = reader.header()?;
        let rules = header::read_rules(&rules, &reader)?;
        if heights.len() != reader.block_count() {
            return Err(reader.damaged("its blocks do not match its header"));
        }
        Ok(Stored { reader, rules, heights })
    }

    pub fn entries(&self) -> Result<Entries, FileError> {
        let mut entries: Vec<(Key, Bounds)> = Vec::new();
        for (block, &height) in self.heights.iter().enumerate() {
            let impossible = || self.reader.damaged(format_args!("block {block} is impossible"));
            let height = u32::from(height);
            let empty = Board::empty(height).map_err(|_| impossible())?;
            let columns = self.reader.block(block)?;
            if !columns.len().is_multiple_of(row::length(height)) {
                return Err(impossible());
            }
            let count = columns.len() / row::length(height);
            for index in 0..count {
                let bytes = columns[index..].iter().copied().step_by(count);
                let (key, bounds) = row::read(bytes, &empty).ok_or_else(impossible)?;
                // The order also shows that no position stands twice.
                let rises = entries.last().is_none_or(|(last, _)| place(last) < place(&key));
                let board = key.board();
                if !rises || is_tabled(board, &self.rules) || !self.rules.allows_board(board) {
                    return Err(impossible());
                }
                entries.push((key, bounds));
            }
        }
        Ok(entries.into_iter().collect())
    }
}

/// What the entries of a file are sorted by.
fn place(key: &Key) -> (u32, &Key) {
    (key.board().height(), key)
}

/// The rows of `entries` in order, by height.
pub fn rows(entries: &Entries) -> BTreeMap<u32, Vec<u8>> {
    let mut rows = BTreeMap::new();
    for (key, &bounds) in entries {
        row::write(key, bounds, rows.entry(key.board().height()).or_default());
    }
    rows
}

pub fn write(path: &Path, rules: &Rules, rows: &BTreeMap<u32, Vec<u8>>) -> Result<(), FileError> {
    let mut writer = Writer::create(path, Kind::Ledger, VERSION)?;
    let mut heights = Vec::new();
    for (&height, rows) in rows {
        let length = row::length(height);
        for block in rows.chunks(BLOCK_BYTES) {
            // Sorted rows share their first cells, which column by column become runs.
            let column = |column| block[column..].iter().copied().step_by(length);
            let columns: Vec<u8> = (0..length).flat_map(column).collect();
            writer.push(&Block::compress(&columns, LEVEL))?;
            heights.push(height as u8);
        }
    }
    writer.finish(&Header { rules: header::written_rules(rules), heights }).map(drop)
}

/// The right to replace a file, which other processes wait for while this lives.
pub struct Turn {
    lock: File,
    /// Whether the file has no bytes, as when it had to be made.
    pub is_blank: bool,
}

impl Turn {
    pub fn wait_for(path: &Path) -> Result<Turn, FileError> {
        Writer::check_replaceable(path, Kind::Ledger)?;
        Turn::lock(path).map_err(unwritable(path))
    }

    /// Also for a file that does not start as a ledger does.
    pub fn wait_for_any(path: &Path) -> Result<Turn, FileError> {
        if path.is_file() {
            Turn::lock(path).map_err(unwritable(path))
        } else {
            Turn::wait_for(path)
        }
    }

    /// Empties the file. It is not removed, since others wait for its lock.
    pub fn blank_out(&mut self, path: &Path) -> Result<(), FileError> {
        self.is_blank = true;
        self.lock.set_len(0).map_err(unwritable(path))
    }

    fn lock(path: &Path) -> io::Result<Turn> {
        loop {
            let file = File::options().append(true).create(true).open(path)?;
            match file.lock() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                // Some cluster file systems have no locks.
                _ => {}
            }
            // Whoever held the lock has probably replaced the file.
            let locked = file.metadata()?;
            if path.metadata().is_ok_and(|now| now.ino() == locked.ino()) {
                return Ok(Turn { lock: file, is_blank: locked.len() == 0 });
            }
        }
    }
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> FileError {
    |error| FileError::new(path, Cause::Unwritable(error))
}
