//! Replacing a file so that a crash leaves either the old content or the new.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek, SeekFrom, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".algebrol-";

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
        let permissions = match fs::metadata(&destination) {
            Ok(old) if old.is_file() => old.permissions(),
            // A rename would replace a device or a pipe, not write to it.
            Ok(_) => return Err(io::Error::other("it exists and is not a regular file")),
            Err(_) => Permissions::from_mode(0o666),
        };
        // Otherwise the error would name the draft, which the user has never heard of.
        fs::metadata(folder)?;
        let mut builder = tempfile::Builder::new();
        builder.prefix(DRAFT_PREFIX).suffix(".draft").permissions(permissions);
        Ok(Aside { draft: builder.tempfile_in(folder)?, destination })
    }

    /// Syncs the file and renames it into place.
    ///
    /// # Errors
    /// If the system refuses either. The destination is then as it was.
    pub fn commit(self) -> io::Result<()> {
        self.draft.as_file().sync_all()?;
        self.draft.persist(&self.destination)?;
        // Some file systems cannot sync a folder. The file is whole either way.
        let _ = File::open(folder_of(&self.destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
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
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT_PREFIX))
}

/// The file that `path` names once links are followed.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
