//! What can be wrong with a file.

use std::io;
use std::path::{Path, PathBuf};

use super::Kind;

/// A file that cannot be used. The message names the file, the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}; {}", path.display(), cause.remedy())]
pub struct FileError {
    path: PathBuf,
    cause: Cause,
}

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system refused to read it.
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    /// The system refused to write it.
    #[error("cannot write it: {0}")]
    Unwritable(io::Error),
    /// It does not start as a container does.
    #[error("not an algebrol database, or its first bytes are damaged")]
    Foreign,
    /// It holds something else.
    #[error("it holds {found}, not {expected}")]
    OtherKind {
        /// What was asked for.
        expected: Kind,
        /// What the file holds.
        found: Kind,
    },
    /// A later release wrote it.
    #[error("a newer release wrote it: {0}")]
    Newer(String),
    /// Its end is missing.
    #[error("truncated: it has {found} bytes, where {expected} are needed")]
    Truncated {
        /// The length that it should have, or the least that a container has.
        expected: u64,
        /// Its length.
        found: u64,
    },
    /// A checksum fails, or the content contradicts itself.
    #[error("damaged: {0}")]
    Damaged(String),
    /// It is sound, and was made for other rules or settings.
    #[error("{0}")]
    Unfit(String),
    /// Writing would replace a file of another kind.
    #[error("it exists and does not hold {0}, so it is not replaced")]
    Occupied(Kind),
}

impl Cause {
    fn remedy(&self) -> &'static str {
        match self {
            Cause::Unreadable(_) => "check the path and its permissions",
            Cause::Unwritable(_) => "check the folder, its permissions and the free space",
            Cause::Foreign | Cause::OtherKind { .. } => "check the path, or build the file again",
            Cause::Newer(_) => "update algebrol, or build the file again with this release",
            Cause::Truncated { .. } | Cause::Damaged(_) => "copy it afresh, or build it again",
            Cause::Unfit(_) => "name another file, or build one that fits",
            Cause::Occupied(_) => "choose another path, or remove it first",
        }
    }
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: Cause) -> FileError {
        FileError { path: path.to_owned(), cause }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What is wrong with it.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Whether the fault is in the path that was given, rather than in a file or a disk.
    pub fn is_bad_path(&self) -> bool {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound, Other, PermissionDenied};
        match &self.cause {
            Cause::Unreadable(error) | Cause::Unwritable(error) => {
                [IsADirectory, NotADirectory, NotFound, Other, PermissionDenied]
                    .contains(&error.kind())
            }
            Cause::OtherKind { .. } | Cause::Unfit(_) | Cause::Occupied(_) => true,
            _ => false,
        }
    }
}
