//! Finding the databases that a command may use.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use algebrol::container::{self, Kind};
use algebrol::database::{BuildError, Database, Ledger, MAX_DATABASE_HEIGHT};
use algebrol::game::{Board, MAX_HEIGHT, Rules};
use algebrol::solver::Solver;
use clap::Args;

use super::output;
use super::shelf::Shelf;
use super::status::{Failure, Status};

const VARIABLE: &str = "ALGEBROL_DB";
/// Boards with this many empty cells are all in the database of height 3.
const NEARLY_EMPTY: usize = 10;

/// For a user whom the database of height 3 would help.
pub const DATABASE_HINT: &str = "\
There is no database for height 3, so nearly empty boards need a search. For answers at once, copy
results/height3.agdb from the repository to ~/.local/share/algebrol/, or make it with
`algebrol build --height 3 --out height3.agdb` and give it with --db.";

/// Where the databases are.
#[derive(Args, Clone, Debug, Default)]
pub struct DatabaseArgs {
    /// A database or a ledger, or a folder of files named heightH.agdb
    /// [default: $ALGEBROL_DB, or else ~/.local/share/algebrol]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Use no database, and search instead
    #[arg(long, conflicts_with = "db")]
    no_db: bool,
}

impl DatabaseArgs {
    /// The databases in the place that applies, whatever their rules.
    pub fn open(&self) -> Result<Vec<Arc<Database>>, Failure> {
        let paths = self.paths()?.into_iter().filter(|path| !is_ledger(path));
        paths.map(|path| Ok(Arc::new(Database::open(path)?))).collect()
    }

    /// The ledgers in that place, each with its rules.
    pub fn ledgers(&self) -> Result<Vec<(PathBuf, Rules)>, Failure> {
        let paths = self.paths()?.into_iter().filter(|path| is_ledger(path));
        paths.map(|path| Ok((path.clone(), Ledger::rules_in(path)?))).collect()
    }

    fn paths(&self) -> Result<Vec<PathBuf>, Failure> {
        Ok(match (self.no_db, self.db.clone().or_else(|| variable(VARIABLE))) {
            (true, _) => Vec::new(),
            (_, None) => default_folder().map_or(Vec::new(), |folder| files_in(&folder)),
            (_, Some(path)) if !path.is_dir() => vec![path],
            (_, Some(folder)) => match files_in(&folder) {
                files if files.is_empty() => {
                    let folder = folder.display();
                    let message = format!("{folder} has no database named like height3.agdb");
                    return Err(Failure::bad_input(message));
                }
                files => files,
            },
        })
    }

    /// Whether the usual database has `board`, but this command has none to look in.
    pub fn is_missed_for(&self, board: &Board, rules: &Rules) -> bool {
        let is_tallest = |database: &Arc<Database>| database.height() == MAX_DATABASE_HEIGHT;
        !self.no_db
            && board.height() == MAX_DATABASE_HEIGHT
            && board.is_complete()
            && board.empty_cells().count() >= NEARLY_EMPTY
            && *rules == Rules::default()
            && self.open().is_ok_and(|databases| !databases.iter().any(is_tallest))
    }

    /// Gives `solver` those databases, and the ledger of a shelf with those ledgers on it.
    ///
    /// Only with `keeps` does the solver add to it. A file for other rules is an error if `--db`
    /// named it.
    pub fn attach(&self, mut solver: Solver, keeps: bool) -> Result<(Solver, Shelf), Failure> {
        let (asked, mut skipped) = (*solver.rules(), None);
        let misfit = |path: &Path, stored: Rules| {
            Some(format!("{} is for the rules `{stored}`, not `{asked}`", path.display()))
        };
        let mut files = Vec::new();
        for (path, stored) in self.ledgers()? {
            if stored == asked {
                files.push(path);
            } else {
                skipped = misfit(&path, stored);
            }
        }
        let has_ledger = keeps || !files.is_empty();
        let ledger = if keeps { Ledger::new(asked) } else { Ledger::new(asked).read_only() };
        let shelf = Shelf::new(ledger, files);
        if has_ledger {
            solver = solver.with_ledger(Arc::clone(shelf.ledger())).map_err(Failure::bad_input)?;
        }
        for database in self.open()? {
            if *database.rules() == asked {
                solver = solver.with_database(database).map_err(Failure::bad_input)?;
            } else {
                skipped = misfit(database.path(), *database.rules());
            }
        }
        match skipped {
            Some(why) if self.db.is_some() => {
                return Err(Failure::bad_input(format!("{why}; give its rule flags, or --no-db")));
            }
            Some(why) => output::note(format_args!("note: {why}, so it is not used")),
            None => {}
        }
        Ok((solver, shelf))
    }
}

/// A file that is not sound is left to be refused as a database.
fn is_ledger(path: &Path) -> bool {
    matches!(container::kind_of(path), Ok(Kind::Ledger))
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn default_folder() -> Option<PathBuf> {
    // The XDG specification calls a relative path invalid.
    let data = variable("XDG_DATA_HOME").filter(|folder| folder.is_absolute());
    let data = data.or_else(|| Some(variable("HOME")?.join(".local/share")));
    Some(data?.join("algebrol"))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = (0..=MAX_HEIGHT).map(|height| folder.join(format!("height{height}.agdb")));
    paths.filter(|path| path.exists()).collect()
}

impl From<algebrol::container::FileError> for Failure {
    fn from(error: algebrol::container::FileError) -> Failure {
        if error.is_bad_path() { Failure::bad_input(error) } else { Failure::failed(error) }
    }
}

impl From<BuildError> for Failure {
    fn from(error: BuildError) -> Failure {
        match error {
            BuildError::File(error) => error.into(),
            BuildError::Height(_) | BuildError::Memory { .. } => Failure::bad_input(error),
            BuildError::Stopped(_) => Failure::new(Status::Unknown, error),
            _ => Failure::failed(error),
        }
    }
}
