//! Checking the databases, tables and certificates that records name.
//!
//! A record holds the digest of the file that its job wrote, so the usual check is one quick pass
//! over the bytes. A file that differs may still be good, as when another release of zstd wrote it
//! on another machine. So then, and for a record without a digest, its content is checked.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use algebrol::Control;
use algebrol::database::{BuildError, Database};
use algebrol::game::{Roles, Rules};
use algebrol::parell::{self, Saved};
use algebrol::proof::Proof;
use xxhash_rust::xxh3::Xxh3;

use super::job::{Job, Kind, Start};
use super::record::Record;
use super::variant::Variant;

/// How many entries of a database's lowest layer are searched, as by `verify --deep`.
const SAMPLE: u64 = 10_000;

/// Why a file is not to be trusted. It names the file.
pub type Flaw = String;

/// Remembers what it has found out about each file, for as long as that file stays the same.
#[derive(Default)]
pub struct Inspector {
    seen: RefCell<HashMap<PathBuf, Seen>>,
}

#[derive(Clone)]
struct Seen {
    stamp: Stamp,
    digest: String,
    content: Option<Result<(), Flaw>>,
}

/// What changes when a file is written to or replaced.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    inode: u64,
    bytes: u64,
    changed: (i64, i64),
}

impl Stamp {
    fn of(file: &Metadata) -> Stamp {
        Stamp { inode: file.ino(), bytes: file.len(), changed: (file.ctime(), file.ctime_nsec()) }
    }
}

impl Inspector {
    /// The digest of the file at `path`.
    pub fn digest(&self, path: &Path) -> io::Result<String> {
        Ok(self.look_at(path)?.digest)
    }

    /// Whether the file at `path` bears out `record`, which is about `job`.
    pub fn check(&self, path: &Path, job: Job, record: &Record) -> Result<(), Flaw> {
        let mut seen = self.look_at(path).map_err(|error| flaw(path, error))?;
        let written = record.attempt.as_ref().and_then(|attempt| attempt.file_xxh3.as_ref());
        if written == Some(&seen.digest) {
            return Ok(());
        }
        let has_changed = written.is_some();
        let check = || check_content(path, job, &record.finding.winner, has_changed);
        let content = seen.content.get_or_insert_with(check).clone();
        self.seen.borrow_mut().insert(path.to_owned(), seen);
        content
    }

    fn look_at(&self, path: &Path) -> io::Result<Seen> {
        let file = path.metadata()?;
        // Opening a pipe would wait for its writer.
        if !file.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let (stamp, mut all) = (Stamp::of(&file), self.seen.borrow_mut());
        if all.get(path).is_none_or(|seen| seen.stamp != stamp) {
            all.insert(path.to_owned(), Seen { stamp, digest: digest(path)?, content: None });
        }
        Ok(all[path].clone())
    }
}

/// The 64-bit XXH3 of a file, in hexadecimal.
pub fn digest(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher, mut block) = (File::open(path)?, Xxh3::new(), [0; 1 << 16]);
    loop {
        match file.read(&mut block)? {
            0 => return Ok(format!("{:016x}", hasher.digest())),
            length => hasher.update(&block[..length]),
        }
    }
}

fn flaw(path: &Path, cause: impl std::fmt::Display) -> Flaw {
    format!("{}: {cause}", path.display())
}

/// With `deep`, a table's values are checked too, and not only its checksums.
fn check_content(path: &Path, job: Job, winner: &str, deep: bool) -> Result<(), Flaw> {
    let control = &Control::default();
    let fits = match (job.variant, job.start) {
        (Variant::Algebrol(rules), Start::Tree { height, roles }) if job.kind == Kind::Prove => {
            let proof = Proof::load(path, control).map_err(|error| flaw(path, error))?;
            (proof.rules(), proof.height(), proof.roles()) == (rules, height, roles)
                && proof.winner().name() == winner
        }
        (Variant::Algebrol(rules), Start::Tree { height, roles }) => {
            database_fits(path, rules, height, roles, deep, control).map_err(|e| e.to_string())?
        }
        (Variant::Parell(rules), _) => table_fits(path, rules, deep)?,
        _ => false,
    };
    if fits { Ok(()) } else { Err(flaw(path, "it is about another game")) }
}

/// Whether the database at `path` answers for these boards. It fails if the file is not sound.
pub fn database_fits(
    path: &Path,
    rules: &Rules,
    height: u32,
    roles: Roles,
    deep: bool,
    control: &Control,
) -> Result<bool, BuildError> {
    let database = Database::open(path)?;
    if (database.rules(), database.height()) != (rules, height)
        || (roles == Roles::Open && !database.has_open_roles())
    {
        return Ok(false);
    }
    if deep {
        database.verify_deep(SAMPLE, 1, None, control)?;
    } else {
        database.check_blocks()?;
    }
    Ok(true)
}

fn table_fits(path: &Path, rules: &parell::Rules, deep: bool) -> Result<bool, Flaw> {
    let saved = Saved::open(path).map_err(|error| error.to_string())?;
    let solution = saved.load(None).map_err(|error| error.to_string())?;
    if deep {
        let found = solution.recheck(&Control::default()).map_err(|error| flaw(path, error))?;
        if let Some(discrepancy) = found {
            return Err(flaw(path, discrepancy));
        }
    }
    Ok(solution.rules() == rules)
}
