//! Replacing a file so that a crash leaves either the old content or the new.

use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::io::Errno;
use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".algebrol-";
const DRAFT_SUFFIX: &str = ".draft";
/// Nobody is writing a draft that has not changed for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// A file that is being written beside its destination. Dropping it leaves the destination alone.
#[derive(Debug)]
pub struct Aside {
    draft: NamedTempFile,
    destination: PathBuf,
}

impl Aside {
    /// Starts a file that will replace `path`, or the file that `path` links to.
    ///
    /// # Errors
    /// If `path` exists and is not a regular file, or its folder is missing or cannot be written.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Aside> {
        let destination = resolve(path.as_ref());
        Aside::create_in(folder_of(&destination), &destination)
    }

    /// The same with the draft in `folder`, which must be on the file system of `path`.
    pub(crate) fn create_in(folder: &Path, path: &Path) -> io::Result<Aside> {
        let destination = resolve(path);
        let old = fs::metadata(&destination).ok();
        // A rename would replace a device or a pipe, not write to it.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it exists and is not a regular file"));
        }
        // Otherwise the error would name the draft, which the user has never heard of.
        fs::metadata(folder)?;
        let mode = old.as_ref().map_or(Permissions::from_mode(0o666), |old| old.permissions());
        let draft = locked_draft(folder, mode)?;
        if let Some(old) = old {
            // The umask has narrowed the mode. Not every file system or user can restore these.
            let _ = fchown(draft.as_file(), None, Some(old.gid()));
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        Ok(Aside { draft, destination })
    }

    /// Syncs the file and renames it into place.
    ///
    /// # Errors
    /// If the system refuses either. The destination is then as it was.
    pub fn commit(self) -> io::Result<()> {
        sync(self.draft.as_file())?;
        self.draft.persist(&self.destination)?;
        // Some file systems cannot sync a folder. The file is whole either way.
        let _ = File::open(folder_of(&self.destination)).and_then(|folder| sync(&folder));
        Ok(())
    }
}

/// A new draft. Its lock shows that it is in use, to the machine that its name gives.
fn locked_draft(folder: &Path, mode: Permissions) -> io::Result<NamedTempFile> {
    let suffix = own_suffix();
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX).suffix(&suffix).permissions(mode);
    loop {
        let draft = builder.tempfile_in(folder)?;
        // Until it is locked, another process may take it for abandoned.
        let is_taken = matches!(draft.as_file().try_lock(), Err(TryLockError::WouldBlock));
        if !is_taken && draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

fn own_suffix() -> String {
    let machine = xxhash_rust::xxh3::xxh3_64(rustix::system::uname().nodename().to_bytes());
    format!("@{:08x}{DRAFT_SUFFIX}", machine as u32)
}

/// Removes from `folder` the drafts of [`Aside`]s whose processes were killed.
///
/// A lock may not show on another machine, so the drafts of others, and all those on a file system
/// without locks, stay until they are a day old.
pub fn remove_abandoned_drafts(folder: impl AsRef<Path>) {
    let own_suffix = own_suffix();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if !is_draft(&path) || !path.is_file() {
            continue;
        }
        let Ok(file) = File::open(&path) else { continue };
        let is_foreign = name.contains('@') && !name.ends_with(&own_suffix);
        let age = file.metadata().and_then(|file| file.modified()).map(|time| time.elapsed());
        let is_abandoned = match file.try_lock_shared() {
            Err(TryLockError::WouldBlock) => false,
            Ok(()) if !is_foreign => true,
            _ => matches!(age, Ok(Ok(age)) if age > ABANDONED_AFTER),
        };
        if is_abandoned {
            let _ = fs::remove_file(&path);
        }
    }
}

/// Waits until the disk has what was written to `file`, as far as its file system can tell.
///
/// # Errors
/// If the data could not be written. Having no way to sync is no error.
pub fn sync(file: &File) -> io::Result<()> {
    let is_unsupported = |error: &io::Error| {
        let unsupported =
            [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::INVAL, Errno::NOTTY];
        Errno::from_io_error(error).is_some_and(|errno| unsupported.contains(&errno))
    };
    // On macOS the first is a full flush, which network shares refuse. The plain one may still work.
    let synced = match file.sync_all() {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        synced => synced,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

impl Write for Aside {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.as_file_mut().flush()
    }
}

impl Seek for Aside {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.draft.as_file_mut().seek(to)
    }
}

/// Writes `contents` aside, syncs it and renames it to `path`.
///
/// # Errors
/// As for [`Aside::create`] and [`Aside::commit`], or if the disk is full.
pub fn write_atomically(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = Aside::create(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

/// Whether `path` is named as the draft of an [`Aside`] is.
pub(crate) fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX)
}

/// The file that `path` names once links are followed.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
