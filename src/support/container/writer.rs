//! Writing a container.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::layout::{self, Entry, MAGIC, MAX_BYTES, PREAMBLE_BYTES, Preamble};
use super::{Aside, Cause, Encode, FileError, Kind};

/// A compressed block. Making these is the slow part of writing, and may run in parallel.
pub(crate) struct Block {
    stored: Vec<u8>,
    entry: Entry,
}

impl Block {
    /// Compresses `plain` at a zstd `level` from 1 to 19.
    ///
    /// # Panics
    /// If it is longer than 16 MiB.
    pub fn compress(plain: &[u8], level: i32) -> Block {
        assert!(plain.len() <= MAX_BYTES, "a block of {} bytes", plain.len());
        let mut stored = zstd::bulk::compress(plain, level).expect("zstd sizes its own buffer");
        stored.shrink_to_fit();
        let entry = Entry {
            stored_bytes: stored.len() as u32,
            plain_bytes: plain.len() as u32,
            checksum: layout::checksum(&stored),
        };
        Block { stored, entry }
    }
}

/// A container under construction. Its path is untouched until [`Writer::finish`].
pub(crate) struct Writer {
    file: BufWriter<Aside>,
    path: PathBuf,
    kind: Kind,
    version: u32,
    table: Vec<u8>,
    blocks: u32,
}

impl Writer {
    /// Starts a container. It may replace an empty file or a container of its own kind.
    pub fn create(path: &Path, kind: Kind, version: u32) -> Result<Writer, FileError> {
        Writer::check_replaceable(path, kind)?;
        Writer::on(Aside::create(path), path, kind, version)
    }

    /// Starts a container in `folder`, which will replace whatever is at `path`.
    pub fn create_in(
        folder: &Path,
        path: &Path,
        kind: Kind,
        version: u32,
    ) -> Result<Writer, FileError> {
        Writer::on(Aside::create_in(folder, path), path, kind, version)
    }

    fn on(
        file: io::Result<Aside>,
        path: &Path,
        kind: Kind,
        version: u32,
    ) -> Result<Writer, FileError> {
        let mut file = BufWriter::new(file.map_err(unwritable(path))?);
        file.write_all(&[0; PREAMBLE_BYTES]).map_err(unwritable(path))?;
        Ok(Writer { file, path: path.to_owned(), kind, version, table: Vec::new(), blocks: 0 })
    }

    /// Fails if `path` holds something that a container of this kind must not replace.
    pub fn check_replaceable(path: &Path, kind: Kind) -> Result<(), FileError> {
        let Ok(old) = path.metadata() else {
            return Ok(());
        };
        let ours = [&MAGIC[..], &kind.tag()].concat();
        let mut start = Vec::new();
        if old.is_file() {
            File::open(path)
                .and_then(|file| file.take(ours.len() as u64).read_to_end(&mut start))
                .map_err(|error| FileError::new(path, Cause::Unreadable(error)))?;
        }
        if old.is_file() && ours.starts_with(&start) {
            Ok(())
        } else {
            Err(FileError::new(path, Cause::Occupied(kind)))
        }
    }

    /// Appends a block. Blocks are numbered from 0.
    pub fn push(&mut self, block: &Block) -> Result<(), FileError> {
        self.table.extend(layout::encode(&block.entry));
        self.blocks += 1;
        self.file.write_all(&block.stored).map_err(unwritable(&self.path))
    }

    /// Adds the header, syncs the file and renames it into place. Gives its size in bytes.
    pub fn finish(self, header: &impl Encode) -> Result<u64, FileError> {
        let path = self.path.clone();
        self.seal(&layout::encode(header)).map_err(unwritable(&path))
    }

    fn seal(mut self, header: &[u8]) -> io::Result<u64> {
        if header.len() > MAX_BYTES {
            return Err(io::Error::other("its header would pass the limit of 16 MiB"));
        }
        let tail = [&self.table, header].concat();
        self.file.write_all(&tail)?;
        let file_bytes = self.file.stream_position()?;
        let preamble = layout::encode(&Preamble {
            magic: MAGIC,
            kind: self.kind.tag(),
            version: self.version,
            file_bytes,
            blocks: self.blocks,
            header_bytes: header.len() as u32,
            tail_checksum: layout::checksum(&tail),
        });
        self.file.rewind()?;
        self.file.write_all(&preamble)?;
        self.file.write_all(&layout::encode(&layout::checksum(&preamble)))?;
        self.file.into_inner()?.commit()?;
        Ok(file_bytes)
    }
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| FileError::new(path, Cause::Unwritable(error))
}
