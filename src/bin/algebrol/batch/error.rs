//! What can go wrong in the folder of a batch.

use std::io;
use std::path::{Path, PathBuf};

use algebrol::container::FileError;
use algebrol::database::Contradiction;

use super::shard::Shard;

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("{}: {source}", .path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("cannot use {} as the folder of a batch: {source}", .path.display())]
    Unusable { path: PathBuf, source: io::Error },
    #[error("{} was not written by a batch in that folder; move it, or choose another --out", .0.display())]
    NotOurs(PathBuf),
    #[error("{} has no `journal` folder, so no batch has run there", .0.display())]
    NoBatch(PathBuf),
    #[error("another process is running shard {shard} in {}", .path.display())]
    Busy { path: PathBuf, shard: Shard },
    #[error("{} has records in format {format}, which needs a newer algebrol", .path.display())]
    Newer { path: PathBuf, format: u32 },
    #[error("{record}: {cause}; it needs a newer algebrol")]
    UnknownRules { record: String, cause: String },
    #[error(transparent)]
    Ledger(#[from] FileError),
    #[error(transparent)]
    Contradiction(#[from] Contradiction),
}

impl FolderError {
    /// Whether the command named the wrong folder, as opposed to something failing in it.
    pub fn is_bad_input(&self) -> bool {
        use FolderError::{Busy, NoBatch, NotOurs, Unusable};
        matches!(self, Unusable { .. } | NotOurs(_) | NoBatch(_) | Busy { .. })
    }
}

/// Names the file that an I/O error is about.
pub(super) trait At<T> {
    fn at(self, path: &Path) -> Result<T, FolderError>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, FolderError> {
        self.map_err(|source| FolderError::Io { path: path.to_owned(), source })
    }
}
