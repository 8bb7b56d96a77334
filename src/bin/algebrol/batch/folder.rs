//! The folder of a batch, which several shards may use at once.
//!
//! Each shard appends to a journal of its own, and everything else is replaced whole.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use algebrol::container::{self, Aside};
use xxhash_rust::xxh3::xxh3_64;

use super::error::{At, FolderError};
use super::files::{Flaw, Inspector};
use super::job::Job;
use super::journal::Writer;
use super::record::Record;
use super::shard::Shard;

pub(super) const JOURNALS: &str = "journal";
/// Where jobs put databases and certificates.
pub(super) const FILES: &str = "files";
/// Where jobs on tall boards keep what they have proven.
pub(super) const LEDGERS: &str = "ledgers";
/// The files that the reports go to.
pub(super) const REPORTS: [&str; 3] = ["results.csv", "results.jsonl", "results.md"];

pub struct Folder {
    root: PathBuf,
    inspector: Inspector,
}

impl Folder {
    /// A folder to read, which need not exist.
    pub fn at(root: &Path) -> Folder {
        Folder { root: root.to_owned(), inspector: Inspector::default() }
    }

    /// A folder in which a batch has run.
    pub fn existing(root: &Path) -> Result<Folder, FolderError> {
        let is_batch = root.join(JOURNALS).is_dir();
        if is_batch { Ok(Folder::at(root)) } else { Err(FolderError::NoBatch(root.to_owned())) }
    }

    /// A folder to work in, made if need be. Reports with no journal beside them are somebody else's.
    pub fn create(root: &Path) -> Result<Folder, FolderError> {
        // Reports are looked for first: another shard makes the journal folder before any of them.
        let report = REPORTS.iter().map(|name| root.join(name)).find(|path| path.exists());
        let journals = root.join(JOURNALS);
        if let Some(report) = report.filter(|_| !journals.is_dir()) {
            return Err(FolderError::NotOurs(report));
        }
        fs::create_dir_all(journals)
            .map_err(|source| FolderError::Unusable { path: root.to_owned(), source })?;
        Ok(Folder::at(root))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// Where `job` keeps its ledger, if it is on a tall board.
    pub(super) fn ledger_of(&self, job: Job) -> Option<PathBuf> {
        let position = job.position().filter(|_| job.is_tall())?;
        let text = format!("{} {}", position.board().compact(), position.turn().name());
        let name = format!("{}-{:016x}.agdb", job.variant.label(), xxh3_64(text.as_bytes()));
        Some(self.path(LEDGERS).join(name))
    }

    /// Whether the file that `record` names, if it names one, is here and sound.
    pub(super) fn check(&self, job: Job, record: &Record) -> Result<(), Flaw> {
        let Some(name) = &record.finding.file else { return Ok(()) };
        if Path::new(name).parent() != Some(Path::new(FILES)) {
            return Err(format!("{name}: it is not in `{FILES}`"));
        }
        self.inspector.check(&self.path(name), job, record)
    }

    /// The digest of a file that a job has written.
    pub(super) fn digest(&self, name: &str) -> io::Result<String> {
        self.inspector.digest(&self.path(name))
    }

    /// Removes what killed processes were writing.
    pub(super) fn sweep(&self) {
        for folder in [self.root.clone(), self.path(JOURNALS), self.path(FILES), self.path(LEDGERS)]
        {
            container::remove_abandoned_drafts(folder);
        }
    }

    /// Every journal, by name.
    pub(super) fn journals(&self) -> Result<Vec<PathBuf>, FolderError> {
        let mut paths = self.list(JOURNALS)?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
        Ok(paths)
    }

    pub(super) fn list(&self, subfolder: &str) -> Result<Vec<PathBuf>, FolderError> {
        let folder = self.path(subfolder);
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.at(&folder)?,
        };
        let paths: io::Result<Vec<_>> = entries.map(|entry| Ok(entry?.path())).collect();
        let mut paths = paths.at(&folder)?;
        let is_hidden =
            |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
        paths.retain(|path| path.is_file() && !is_hidden(path));
        paths.sort();
        Ok(paths)
    }

    /// Opens the journal of `shard`, which stays locked while the writer lives.
    pub fn journal(&self, shard: Shard) -> Result<Writer, FolderError> {
        let path = self.path(JOURNALS).join(shard.journal_name());
        let file = OpenOptions::new().read(true).append(true).create(true).open(&path).at(&path)?;
        // Some cluster file systems have no locks. Shards do not need them to keep apart.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FolderError::Busy { path: self.root.clone(), shard });
        }
        // Makes the journal's name as durable as its records, where a folder can be synced.
        for folder in [&self.path(JOURNALS), &self.root] {
            let _ = File::open(folder).and_then(|folder| container::sync(&folder));
        }
        Writer::new(file, path)
    }

    /// Waits for the turn to write the reports, which lasts while the file stays open.
    pub(super) fn lock_reports(&self) -> Result<File, FolderError> {
        let path = self.path(JOURNALS).join("reports.lock");
        let file = OpenOptions::new().append(true).create(true).open(&path).at(&path)?;
        let _ = file.lock();
        Ok(file)
    }

    /// Starts a file that will replace `name`.
    pub(super) fn draft(&self, name: &str) -> Result<BufWriter<Aside>, FolderError> {
        let path = self.path(name);
        Aside::create(&path).map(BufWriter::new).at(&path)
    }
}
