//! The folder beside a database in which its build keeps a lock, checkpoints and drafts.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::BuildError;
use super::retrograde;
use crate::support::container::{self, Cause, FileError};

const LOCK: &str = "lock";

/// Dropping it removes the folder, unless checkpoints are left in it.
pub struct Workspace {
    folder: PathBuf,
    /// The system releases it when the process ends, however that happens.
    _lock: File,
}

impl Workspace {
    pub fn claim(database: &Path) -> Result<Workspace, BuildError> {
        let mut folder = container::resolve(database).into_os_string();
        folder.push(".building");
        let folder = PathBuf::from(folder);
        let lock = match lock(&folder) {
            Ok(lock) => lock,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                return Err(BuildError::Busy(database.to_owned()));
            }
            Err(error) => return Err(FileError::new(database, Cause::Unwritable(error)).into()),
        };
        let workspace = Workspace { folder, _lock: lock };
        // Only a build that was killed leaves these.
        workspace.remove(container::is_draft);
        Ok(workspace)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The bytes in checkpoints.
    pub fn used(&self) -> u64 {
        let sizes = self.files(retrograde::is_checkpoint).filter_map(|path| path.metadata().ok());
        sizes.map(|file| file.len()).sum()
    }

    pub fn remove_checkpoints(&self) {
        self.remove(retrograde::is_checkpoint);
    }

    fn files(&self, which: fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(move |path| which(path))
    }

    /// A file that cannot be removed does no harm beyond its space.
    fn remove(&self, which: fn(&Path) -> bool) {
        self.files(which).for_each(|path| drop(fs::remove_file(path)));
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.folder.join(LOCK));
        let _ = fs::remove_dir(&self.folder);
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    let path = folder.join(LOCK);
    // A build that is just ending removes the lock, so the file that we lock may be a dead one.
    for _ in 0..10 {
        match fs::create_dir(folder) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            _ => {}
        }
        let file = match File::options().append(true).create(true).open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            file => file?,
        };
        // Some cluster file systems have no locks, and there a second build goes unnoticed.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(ErrorKind::WouldBlock.into());
        }
        let locked = file.metadata()?.ino();
        if path.metadata().is_ok_and(|now| now.ino() == locked) {
            return Ok(file);
        }
    }
    Err(ErrorKind::WouldBlock.into())
}
