//! What a pass has found so far, as a file from which a later process carries on.
//!
//! The blocks are one stream of bytes: the kept answers of the pass's roots and, if the pass is not
//! finished, its accumulators, each after its length. A process with other memory or threads can
//! use it too.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::pass::{Pass, root_index};
use super::results::Tally;
use super::shared::Shared;
use super::step::Mark;
use crate::support::container::{Block, Decode, Encode, FileError, Kind, Reader, Writer};

/// Raise this whenever the content of a checkpoint, or its meaning, changes.
const VERSION: u32 = 2;
const BLOCK_BYTES: usize = 1 << 20;
/// This many bytes are compressed at once, in parallel.
const BATCH_BYTES: usize = 8 * BLOCK_BYTES;
const EXTENSION: &str = "checkpoint";

/// How far a pass has come.
#[derive(Clone, Encode, Decode)]
pub struct State {
    pub marks: Vec<Mark>,
    pub tally: Tally,
}

#[derive(Encode, Decode)]
struct Header {
    subject: String,
    state: State,
}

/// The file of one pass.
pub struct Checkpoint {
    folder: PathBuf,
    path: PathBuf,
    /// Everything that the content depends on.
    subject: String,
}

/// A checkpoint whose every block has passed its checksum.
pub struct Saved {
    header: Header,
    reader: Reader,
    next_block: usize,
    block: std::vec::IntoIter<u8>,
}

/// Whether a build may have left this file.
pub fn is_checkpoint(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION)
}

impl Checkpoint {
    /// `build` names the rules and all else that the passes of one build share.
    pub fn new(folder: &Path, build: &str, pass: &Pass) -> Checkpoint {
        let name = format!("pass-{}-{}.{EXTENSION}", pass.parity, root_index(pass.root()));
        // Accumulators are saved as they lie in memory.
        let columns = xxh3_64(bytemuck::cast_slice(&pass.columns.order.classes));
        let bytes = 1u16.to_ne_bytes();
        let subject = format!("{build}, {name}, columns {columns:x}, byte order {bytes:?}");
        Checkpoint { folder: folder.to_owned(), path: folder.join(name), subject }
    }

    /// What is saved, if anything. An error means that the file must not be used.
    pub fn load(&self, pass: &Pass) -> Result<Option<Saved>, FileError> {
        if !self.path.exists() {
            return Ok(None);
        }
        let reader = Reader::open_any(&self.path, Kind::Checkpoint, 1..=VERSION)?;
        if reader.version() < VERSION {
            return Err(reader.unfit("it is from an older release"));
        }
        let header: Header = reader.header()?;
        if header.subject != self.subject || header.state.marks.len() != pass.rows.graph.len() {
            return Err(reader
                .unfit("it is from a build with other rules or settings, or by another release"));
        }
        (0..reader.block_count())
            .into_par_iter()
            .try_for_each(|index| reader.block(index).map(drop))?;
        Ok(Some(Saved { header, reader, next_block: 0, block: Vec::new().into_iter() }))
    }

    pub fn save(&self, shared: &Shared, state: State, slots: &[usize]) -> Result<(), FileError> {
        let mut writer = Writer::create_in(&self.folder, &self.path, Kind::Checkpoint, VERSION)?;
        let mut pending = Vec::new();
        let mut write = |bytes: &[u8]| {
            bytes.chunks(BLOCK_BYTES).try_for_each(|bytes| {
                pending.extend_from_slice(bytes);
                if pending.len() >= BATCH_BYTES { flush(&mut pending, &mut writer) } else { Ok(()) }
            })
        };
        for &root in &shared.pass.roots {
            write(&shared.kept.table(root).1)?;
        }
        for &slot in slots {
            let flat = shared.stripes.read(slot)?;
            write(&(flat.len() as u32).to_le_bytes())?;
            write(bytemuck::cast_slice(&flat))?;
        }
        flush(&mut pending, &mut writer)?;
        let header = Header { subject: self.subject.clone(), state };
        writer.finish(&header).map(drop)
    }
}

fn flush(pending: &mut Vec<u8>, writer: &mut Writer) -> Result<(), FileError> {
    let compress = |bytes| Block::compress(bytes, 1);
    let blocks: Vec<_> = pending.par_chunks(BLOCK_BYTES).map(compress).collect();
    pending.clear();
    blocks.iter().try_for_each(|block| writer.push(block))
}

impl Saved {
    pub fn state(&self) -> &State {
        &self.header.state
    }

    /// Puts back the kept answers.
    pub fn restore(&mut self, shared: &Shared) -> Result<(), FileError> {
        for &root in &shared.pass.roots {
            // The table also holds the other parity, which may be further on than it was then.
            self.merge_into(&mut shared.kept.table(root).1)?;
        }
        Ok(())
    }

    /// Then puts back the accumulators.
    pub fn restore_slots(&mut self, shared: &Shared, slots: &[usize]) -> Result<(), FileError> {
        for &slot in slots {
            let mut len = [0; 4];
            self.merge_into(&mut len)?;
            let mut flat = vec![0; u32::from_le_bytes(len) as usize];
            self.merge_into(bytemuck::cast_slice_mut(&mut flat))?;
            shared.stripes.put(slot, flat.into())?;
        }
        Ok(())
    }

    fn merge_into(&mut self, mut bytes: &mut [u8]) -> Result<(), FileError> {
        while !bytes.is_empty() {
            if self.block.len() == 0 {
                self.block = self.reader.block(self.next_block)?.into_iter();
                self.next_block += 1;
            }
            let part;
            (part, bytes) = bytes.split_at_mut(bytes.len().min(self.block.len()));
            part.iter_mut().zip(&mut self.block).for_each(|(byte, saved)| *byte |= saved);
        }
        Ok(())
    }
}
