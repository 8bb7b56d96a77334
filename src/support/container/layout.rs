//! The bytes of a container. Byte order, the checksum and bincode's settings live here.

use std::fmt;

use bincode::config::{self, Config};
use sha2::{Digest, Sha256};

use super::{Decode, Encode};

/// As in PNG, the odd bytes catch a transfer that took the file for text.
pub(super) const MAGIC: [u8; 8] = *b"\x89AGDB\r\n\x1a";
pub(super) const PREAMBLE_BYTES: usize = 48;
pub(super) const ENTRY_BYTES: usize = 16;
/// The most that a header, or a block once decompressed, may hold.
pub(super) const MAX_BYTES: usize = 16 << 20;

/// What a container holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A database of Álgebrol positions.
    Algebrol,
    /// A table of Parell guanya positions.
    Parell,
    /// Part of an unfinished build.
    Checkpoint,
    /// What is proven about tall Álgebrol boards.
    Ledger,
}

impl Kind {
    pub(super) fn tag(self) -> [u8; 4] {
        match self {
            Kind::Algebrol => *b"ALGE",
            Kind::Parell => *b"PARE",
            Kind::Checkpoint => *b"PART",
            Kind::Ledger => *b"TALL",
        }
    }

    pub(super) fn from_tag(tag: [u8; 4]) -> Option<Kind> {
        [Kind::Algebrol, Kind::Parell, Kind::Checkpoint, Kind::Ledger]
            .into_iter()
            .find(|kind| kind.tag() == tag)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Kind::Algebrol => "an Álgebrol database",
            Kind::Parell => "a Parell guanya table",
            Kind::Checkpoint => "a checkpoint of a build",
            Kind::Ledger => "a ledger of tall boards",
        })
    }
}

/// The start of the file, which its own checksum follows. No version may change this layout.
#[derive(Debug, Encode, Decode)]
pub(super) struct Preamble {
    pub magic: [u8; 8],
    pub kind: [u8; 4],
    pub version: u32,
    pub file_bytes: u64,
    pub blocks: u32,
    pub header_bytes: u32,
    /// Of the block table and the header, which end the file.
    pub tail_checksum: u64,
}

/// A row of the block table.
#[derive(Clone, Copy, Debug, Encode, Decode)]
pub(super) struct Entry {
    pub stored_bytes: u32,
    pub plain_bytes: u32,
    /// Of the stored bytes.
    pub checksum: u64,
}

/// The first eight bytes of SHA-256, which every language has at hand.
pub(super) fn checksum(bytes: &[u8]) -> u64 {
    let digest = Sha256::digest(bytes);
    u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
}

/// Without the limit, a bad length would abort the process on allocation.
fn settings() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding().with_limit::<MAX_BYTES>()
}

pub(super) fn encode(value: &impl Encode) -> Vec<u8> {
    bincode::encode_to_vec(value, settings()).expect("plain data always encodes")
}

/// The value that is exactly `bytes`, if there is one.
pub(super) fn decode<T: Decode<()>>(bytes: &[u8]) -> Option<T> {
    let (value, used) = bincode::decode_from_slice(bytes, settings()).ok()?;
    (used == bytes.len()).then_some(value)
}
