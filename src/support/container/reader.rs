//! Reading a container.

use std::cell::RefCell;
use std::fmt::Display;
use std::fs::File;
use std::io;
use std::ops::RangeInclusive;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use zstd::bulk::Decompressor;

use super::layout::{self, ENTRY_BYTES, Entry, MAGIC, MAX_BYTES, PREAMBLE_BYTES, Preamble};
use super::{Cause, Decode, FileError, Kind};

/// Far more than any table has, and few enough that a false count costs little memory.
const MAX_BLOCKS: u32 = 1 << 22;

thread_local! {
    /// Setting one up takes longer than decompressing a small block.
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// What the container at `path` holds.
///
/// # Errors
/// If the file cannot be read, or does not start as a sound container does.
pub fn kind_of(path: impl AsRef<Path>) -> Result<Kind, FileError> {
    let path = path.as_ref();
    open(path).map(|(_, kind, _)| kind).map_err(|cause| FileError::new(path, cause))
}

/// An open container. Any number of threads may read its blocks at once.
#[derive(Debug)]
pub(crate) struct Reader {
    file: File,
    path: PathBuf,
    version: u32,
    file_bytes: u64,
    /// Each block's offset, and its row of the table.
    blocks: Vec<(u64, Entry)>,
    header: Vec<u8>,
}

impl Reader {
    /// Opens a container of this kind and format version, and checks all but its blocks.
    pub fn open(path: &Path, kind: Kind, version: u32) -> Result<Reader, FileError> {
        Reader::open_any(path, kind, version..=version)
    }

    /// The same for a format that has had several versions.
    pub fn open_any(
        path: &Path,
        kind: Kind,
        versions: RangeInclusive<u32>,
    ) -> Result<Reader, FileError> {
        Reader::read(path, kind, versions).map_err(|cause| FileError::new(path, cause))
    }

    fn read(path: &Path, expected: Kind, versions: RangeInclusive<u32>) -> Result<Reader, Cause> {
        let (file, found, preamble) = open(path)?;
        let Preamble { version, file_bytes, .. } = preamble;
        if found != expected {
            return Err(Cause::OtherKind { expected, found });
        }
        if version > *versions.end() {
            let latest = versions.end();
            return Err(Cause::Newer(format!(
                "its format is {version}, and this one reads {latest}"
            )));
        }
        let table_bytes = u64::from(preamble.blocks) * ENTRY_BYTES as u64;
        let tail_bytes = table_bytes + u64::from(preamble.header_bytes);
        let possible = versions.contains(&version)
            && preamble.blocks <= MAX_BLOCKS
            && preamble.header_bytes as usize <= MAX_BYTES;
        let Some(tail_at) = file_bytes.checked_sub(tail_bytes).filter(|_| possible) else {
            return Err(damaged("the preamble is impossible"));
        };
        let mut tail = read_at(&file, tail_at, tail_bytes as usize)?;
        if layout::checksum(&tail) != preamble.tail_checksum {
            return Err(damaged("the header fails its checksum"));
        }
        let header = tail.split_off(table_bytes as usize);
        let mut offset = PREAMBLE_BYTES as u64;
        let mut blocks = Vec::with_capacity(preamble.blocks as usize);
        for entry in tail.chunks(ENTRY_BYTES).filter_map(layout::decode::<Entry>) {
            if entry.plain_bytes as usize > MAX_BYTES || entry.stored_bytes as usize > 2 * MAX_BYTES
            {
                return Err(damaged("a block is above the size limit"));
            }
            blocks.push((offset, entry));
            offset += u64::from(entry.stored_bytes);
        }
        if offset != tail_at {
            return Err(damaged("the blocks do not add up to the file"));
        }
        Ok(Reader { file, path: path.to_owned(), version, file_bytes, blocks, header })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn file_bytes(&self) -> u64 {
        self.file_bytes
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The header. Its checksum has passed, but its sense is for the caller to check.
    pub fn header<T: Decode<()>>(&self) -> Result<T, FileError> {
        layout::decode(&self.header).ok_or_else(|| self.damaged("the header cannot be decoded"))
    }

    /// Reads, checks and decompresses one block.
    pub fn block(&self, index: usize) -> Result<Vec<u8>, FileError> {
        let bad = |fault| self.damaged(format_args!("block {index} {fault}"));
        let &(offset, entry) = self.blocks.get(index).ok_or_else(|| bad("is missing"))?;
        let stored = read_at(&self.file, offset, entry.stored_bytes as usize)
            .map_err(|cause| FileError::new(&self.path, cause))?;
        if layout::checksum(&stored) != entry.checksum {
            return Err(bad("fails its checksum"));
        }
        let mut plain = Vec::with_capacity(entry.plain_bytes as usize);
        match DECOMPRESSOR.with_borrow_mut(|zstd| zstd.decompress_to_buffer(&stored, &mut plain)) {
            Ok(length) if length == entry.plain_bytes as usize => Ok(plain),
            _ => Err(bad("cannot be decompressed")),
        }
    }

    /// The error for a sound file that was made for something else.
    pub fn unfit(&self, why: impl Display) -> FileError {
        FileError::new(&self.path, Cause::Unfit(why.to_string()))
    }

    /// The error for content that passes its checksum and is still wrong.
    pub fn damaged(&self, fault: impl Display) -> FileError {
        FileError::new(&self.path, damaged(fault))
    }
}

fn damaged(fault: impl Display) -> Cause {
    Cause::Damaged(fault.to_string())
}

fn read_at(file: &File, offset: u64, length: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = vec![0; length];
    match file.read_exact_at(&mut bytes, offset) {
        Ok(()) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Err(damaged("it was cut short while open"))
        }
        Err(error) => Err(Cause::Unreadable(error)),
    }
}

/// Checks the preamble, and the file's length against it.
fn open(path: &Path) -> Result<(File, Kind, Preamble), Cause> {
    // Opening a pipe would wait for its writer.
    if !path.metadata().map_err(Cause::Unreadable)?.is_file() {
        return Err(Cause::Unreadable(io::Error::other("it is not a regular file")));
    }
    let file = File::open(path).map_err(Cause::Unreadable)?;
    let found = file.metadata().map_err(Cause::Unreadable)?.len();
    let start = read_at(&file, 0, found.min(PREAMBLE_BYTES as u64) as usize)?;
    if start.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
        return Err(Cause::Foreign);
    }
    if start.len() < PREAMBLE_BYTES {
        return Err(Cause::Truncated { expected: PREAMBLE_BYTES as u64, found });
    }
    let (fields, checksum) = start.split_at(PREAMBLE_BYTES - size_of::<u64>());
    let preamble = layout::decode::<Preamble>(fields)
        .filter(|_| layout::decode(checksum) == Some(layout::checksum(fields)))
        .ok_or_else(|| damaged("the preamble fails its checksum"))?;
    let expected = preamble.file_bytes;
    if found < expected {
        return Err(Cause::Truncated { expected, found });
    }
    if found > expected {
        return Err(damaged(format_args!("it has {found} bytes, and should end at {expected}")));
    }
    let kind = Kind::from_tag(preamble.kind).ok_or_else(|| {
        Cause::Newer(format!("its kind `{}` is not known", preamble.kind.escape_ascii()))
    })?;
    Ok((file, kind, preamble))
}
