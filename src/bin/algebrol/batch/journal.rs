//! An append-only file of records: one JSON object a line, which ends with its own checksum.
//!
//! A line counts only if its checksum holds. Whatever follows the last newline was torn by a crash,
//! or is still being written: readers pass over it, and the next writer cuts it off.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::error::{At, FolderError};
use super::record::Record;

/// The latest. A line has the first format that can hold its record.
const FORMAT: u32 = 2;
const CHECK_FIELD: &str = ",\"check\":\"";
/// Longer than any record, so that a foreign file cannot fill the memory.
const MAX_LINE_BYTES: u64 = 4 << 20;
/// Every record goes to the system at once, which is all that `kill -9` needs. Waiting for the
/// disk takes longer than the quickest jobs do, so those share a wait, up to this much work.
const MAX_UNSYNCED_WORK: Duration = Duration::from_millis(10);

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    record: T,
}

/// What one line of a journal holds.
pub enum Line {
    Record(Box<Record>),
    Blank,
    Damaged,
    /// A sound record in this later format.
    Newer(u32),
}

impl Line {
    fn decode(bytes: &[u8]) -> Line {
        let text = str::from_utf8(bytes).unwrap_or("not text").trim();
        let sound = text.rsplit_once(CHECK_FIELD).is_some_and(|(body, end)| end == ending(body));
        if !sound {
            return if text.is_empty() { Line::Blank } else { Line::Damaged };
        }
        if let Ok(Versioned { format: 1..=FORMAT, record }) = serde_json::from_str(text) {
            return Line::Record(record);
        }
        match serde_json::from_str::<Versioned<()>>(text) {
            Ok(Versioned { format, .. }) if format > FORMAT => Line::Newer(format),
            _ => Line::Damaged,
        }
    }
}

/// What closes a line whose text before the checksum field is `body`.
fn ending(body: &str) -> String {
    format!("{:016x}\"}}", xxh3_64(body.as_bytes()))
}

fn encode(record: &Record) -> io::Result<String> {
    let mut body = serde_json::to_string(&Versioned { format: record.question.format(), record })?;
    body.pop();
    Ok(format!("{body}{CHECK_FIELD}{}\n", ending(&body)))
}

pub struct Reader {
    file: BufReader<File>,
    offset: u64,
    buffer: Vec<u8>,
}

impl Reader {
    pub fn open(path: &Path) -> io::Result<Reader> {
        Ok(Reader { file: BufReader::new(File::open(path)?), offset: 0, buffer: Vec::new() })
    }

    /// Where the next line starts.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn seek(&mut self, offset: u64) -> io::Result<()> {
        self.file.seek_relative(offset as i64 - self.offset as i64)?;
        self.offset = offset;
        Ok(())
    }

    /// The next whole line. A reader that has given `None` is spent.
    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        let start = self.offset;
        loop {
            self.buffer.clear();
            let read = (&mut self.file).take(MAX_LINE_BYTES).read_until(b'\n', &mut self.buffer)?;
            self.offset += read as u64;
            match self.buffer.last() {
                None => return Ok(None),
                Some(b'\n') if self.offset - start > MAX_LINE_BYTES => {
                    return Ok(Some(Line::Damaged));
                }
                Some(b'\n') => return Ok(Some(Line::decode(&self.buffer))),
                Some(_) => {}
            }
        }
    }
}

/// The one writer of a journal.
pub struct Writer {
    file: File,
    path: PathBuf,
    unsynced: Duration,
}

impl Writer {
    /// Takes over `file`, which the caller has locked, and cuts off a torn last record.
    pub(super) fn new(mut file: File, path: PathBuf) -> Result<Writer, FolderError> {
        let length = whole_lines_length(&mut file).at(&path)?;
        file.set_len(length).at(&path)?;
        Ok(Writer { file, path, unsynced: Duration::ZERO })
    }

    pub fn append(&mut self, record: &Record) -> Result<(), FolderError> {
        encode(record).and_then(|line| self.file.write_all(line.as_bytes())).at(&self.path)?;
        self.unsynced +=
            Duration::from_secs_f64(record.attempt.as_ref().map_or(0.0, |a| a.seconds));
        if self.unsynced >= MAX_UNSYNCED_WORK { self.sync() } else { Ok(()) }
    }

    /// Waits until the disk has every record.
    pub fn sync(&mut self) -> Result<(), FolderError> {
        self.unsynced = Duration::ZERO;
        algebrol::container::sync(&self.file).at(&self.path)
    }
}

fn whole_lines_length(file: &mut File) -> io::Result<u64> {
    let mut end = file.metadata()?.len();
    let mut block = [0; 4096];
    while end > 0 {
        let start = end.saturating_sub(block.len() as u64);
        let block = &mut block[..(end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(block)?;
        if let Some(newline) = block.iter().rposition(|byte| *byte == b'\n') {
            return Ok(start + newline as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}
