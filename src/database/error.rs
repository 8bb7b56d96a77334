//! What can keep a database from being built or verified.

use std::io;
use std::path::PathBuf;

use super::MAX_DATABASE_HEIGHT;
use super::retrograde;
use crate::Stopped;
use crate::game::Switch;
use crate::support::container::FileError;
use crate::support::memory::Bytes;

/// Why a build, or a verification, did not finish. A file that was there before is unharmed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The board is too tall.
    #[error("height {0} has too many boards for a database; the limit is {MAX_DATABASE_HEIGHT}")]
    Height(u32),
    /// The rules set a switch that the retrograde solve does not serve.
    #[error("a database cannot be built under a {0}; `solve` and `query` search such games")]
    Unserved(Switch),
    /// It cannot be done in the memory allowed.
    #[error("this needs at least {needed} of memory, and the limit is {limit}")]
    Memory {
        /// The least that would do.
        needed: Bytes,
        /// What was allowed, or what the machine has free if that is less.
        limit: Bytes,
    },
    /// The system refused memory that was within the limit.
    #[error("the system refused the memory ({0}); set a lower limit")]
    Allocation(io::Error),
    /// It would not fit on the disk.
    #[error("this needs about {needed} of disk, and {} has {free} free", folder.display())]
    Disk {
        /// An estimate, with checkpoints and scratch files.
        needed: Bytes,
        /// The space that is left.
        free: Bytes,
        /// Where it was to go.
        folder: PathBuf,
    },
    /// Another process is building the same file.
    #[error("another build of {} is running; wait for it, or choose another path", .0.display())]
    Busy(PathBuf),
    /// A file could not be read or written, or is wrong.
    #[error(transparent)]
    File(#[from] FileError),
    /// The control stopped it. The same build carries on from its last checkpoint.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl From<retrograde::Error> for BuildError {
    fn from(error: retrograde::Error) -> BuildError {
        match error {
            retrograde::Error::Stopped(stopped) => BuildError::Stopped(stopped),
            retrograde::Error::File(error) => BuildError::File(error),
            retrograde::Error::Allocation(error) => BuildError::Allocation(error),
        }
    }
}
