//! The checksummed file that holds the tables of either game, and safe writing of any file.
//!
//! A container is a preamble, compressed blocks, a table of those blocks and a header. Every byte
//! is under a checksum, and nothing is interpreted before its checksum has passed. Opening reads
//! all but the blocks, which are read on demand. `docs/database.md` specifies the layout.

mod aside;
mod error;
mod layout;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

pub use aside::{Aside, remove_abandoned_drafts, sync, write_atomically};
pub(crate) use aside::{is_draft, resolve};
/// What a header derives. Its fields are laid out in order, at fixed width and little-endian.
pub(crate) use bincode::{Decode, Encode};
pub use error::{Cause, FileError};
pub use layout::Kind;
pub(crate) use reader::Reader;
pub use reader::kind_of;
pub(crate) use writer::{Block, Writer};
