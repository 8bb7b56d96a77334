//! Endgame databases: every position of one height under one rule set, solved in advance.
//!
//! A database counts all boards, and stores the emptier ones. The [`Solver`](crate::solver::Solver)
//! finishes the fuller ones by search. `docs/database.md` specifies the file.
//!
//! ```
//! use algebrol::Control;
//! use algebrol::database::{Build, Database};
//! use algebrol::game::{Outcome, Position, Roles, Rules};
//!
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("height2.agdb");
//! Build::new(Rules::default(), 2).run(&path, &Control::default())?;
//! let position = Position::new("(_?_)?(_?_)".parse()?, Roles::PositiveFirst);
//! assert_eq!(Database::open(&path)?.probe(&position)?, Some(Outcome::Win));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod census;
mod deep;
mod entry;
mod error;
mod header;
mod layout;
mod ledger;
mod machine;
mod members;
mod numbering;
mod retrograde;
mod verify;
mod workspace;

use std::path::Path;
use std::sync::{Mutex, OnceLock};

use crate::game::{Outcome, Position, Rules};
use crate::short::classes::{Class, Classes};
use crate::support::container::{FileError, Kind, Reader};
pub use crate::support::memory::Bytes;
pub use build::{Build, Built, Notice};
pub use census::Count;
use entry::Entry;
pub use error::BuildError;
use layout::Layout;
pub use ledger::{Agreement, Contradiction, Ledger, LedgerError};
use numbering::Numbering;
pub use verify::Coverage;

/// The tallest board that has a database.
pub const MAX_DATABASE_HEIGHT: u32 = crate::short::classes::MAX_HALF_HEIGHT + 1;

/// Decompressed blocks are kept in this many places, each block always in the same one.
const CACHED_BLOCKS: usize = 509;

/// A block's number and its entries.
type Cached = Option<(usize, Vec<u8>)>;

/// An open database. It is read on demand, and any number of threads may share it.
pub struct Database {
    reader: Reader,
    layout: Layout,
    census: Vec<Count>,
    cache: Vec<Mutex<Cached>>,
    numbering: Option<Numbering>,
    /// Whether this release numbers the classes as the file does.
    same_classes: OnceLock<bool>,
    /// For the checks, and for a file that has no table of them.
    classes: OnceLock<Classes>,
}

impl Database {
    /// Opens a database and checks its header. Each block is checked when it is read.
    ///
    /// # Errors
    /// If the file cannot be read, is of another kind, is damaged, or is from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Database, FileError> {
        let reader = Reader::open_any(path.as_ref(), Kind::Algebrol, 1..=header::VERSION)?;
        let (layout, census) = header::read(&reader)?;
        Ok(Database {
            numbering: Numbering::of(&layout),
            reader,
            layout,
            census,
            cache: (0..CACHED_BLOCKS).map(|_| Mutex::default()).collect(),
            same_classes: OnceLock::new(),
            classes: OnceLock::new(),
        })
    }

    /// The file.
    pub fn path(&self) -> &Path {
        self.reader.path()
    }

    /// The size of the file.
    pub fn file_bytes(&self) -> u64 {
        self.reader.file_bytes()
    }

    /// The rules that it was solved under.
    pub fn rules(&self) -> &Rules {
        &self.layout.rules
    }

    /// The height of its boards.
    pub fn height(&self) -> u32 {
        self.layout.height
    }

    /// Whether it also holds the positions where nobody has claimed a sign.
    pub fn has_open_roles(&self) -> bool {
        self.layout.open
    }

    /// A position is stored if it has at least this many empty cells below the root.
    pub fn stored_from(&self) -> usize {
        self.layout.floor
    }

    /// Who wins how many boards, stored or not: by root, then empty cells, then mover.
    pub fn census(&self) -> &[Count] {
        &self.census
    }

    /// The outcome of `position` for the player to move, under [`Database::rules`].
    ///
    /// There is none for another height or shape, for a symbol that the rules exclude, and for a
    /// position that is not stored. With a file of version 1, the first call at height 3 takes some
    /// tenths of a second.
    ///
    /// # Errors
    /// If a block that the position needs is damaged or cannot be read, or the classes of a file of
    /// version 1 are not those of its rules.
    pub fn probe(&self, position: &Position) -> Result<Option<Outcome>, FileError> {
        match &self.numbering {
            _ if !self.stores(position) => Ok(None),
            Some(table) => self.outcome(position, table.halves(&self.reader, position.board())?),
            None => self.probe_with(self.classes(), position),
        }
    }

    /// Whether `position` is stored, provided that the rules allow it.
    pub(crate) fn stores(&self, position: &Position) -> bool {
        let board = position.board();
        board.height() == self.height()
            && board.is_complete()
            && board.empty_cells().filter(|&cell| cell > 0).count() >= self.layout.floor
            && self.layout.duels().contains(&entry::duel_of(position.turn()))
    }

    /// Whether [`Database::probe`] does without building the classes.
    pub(crate) fn has_class_table(&self) -> bool {
        self.numbering.is_some()
    }

    /// Probes a position that is stored, with the classes of all halves. Height 0 has none.
    pub(crate) fn probe_with(
        &self,
        classes: Option<&Classes>,
        position: &Position,
    ) -> Result<Option<Outcome>, FileError> {
        let Some(board) = position.board().complete() else { return Ok(None) };
        self.check_classes(classes)?;
        self.outcome(position, classes.map_or(Some((0, 0)), |it| it.halves(board)))
    }

    fn outcome(
        &self,
        position: &Position,
        halves: Option<(Class, Class)>,
    ) -> Result<Option<Outcome>, FileError> {
        let (board, duel) = (position.board(), entry::duel_of(position.turn()));
        let pair = halves.and_then(|(left, right)| self.layout.pairs.index(left, right));
        let Some((table, pair)) = self.layout.table_of(board.cells()[0]).zip(pair) else {
            return Ok(None);
        };
        Ok(Some(self.entry(table, pair)?.outcome(duel)))
    }

    fn classes(&self) -> Option<&Classes> {
        let half_height = self.height().checked_sub(1)?;
        let build = || Classes::build(&self.layout.rules, half_height);
        Some(self.classes.get_or_init(|| crate::support::pool::apart(build)))
    }

    fn check_classes(&self, classes: Option<&Classes>) -> Result<(), FileError> {
        match self.same_classes.get_or_init(|| self.layout.has_classes(classes)) {
            true => Ok(()),
            false => Err(self.reader.damaged("its classes are not those of its rules")),
        }
    }

    fn entry(&self, table: usize, pair: usize) -> Result<Entry, FileError> {
        let (block, place) = self.layout.place(table, pair);
        let mut cached = self.cache[block % CACHED_BLOCKS].lock().expect("no reader panics");
        let entries = match &mut *cached {
            Some((number, entries)) if *number == block => entries,
            other => &other.insert((block, self.block(block)?)).1,
        };
        Ok(Entry(entries[place]))
    }

    /// The entries of one block, all of them possible.
    fn block(&self, block: usize) -> Result<Vec<u8>, FileError> {
        let entries = self.reader.block(block)?;
        let highest = entries.iter().copied().max().unwrap_or(0);
        if entries.len() != self.layout.block_len(block) || !Entry(highest).fits(self.layout.open) {
            return Err(self.reader.damaged(format_args!("block {block} cannot be an answer")));
        }
        Ok(entries)
    }

    /// All entries under one root.
    fn table(&self, table: usize) -> Result<Vec<u8>, FileError> {
        let mut entries = Vec::with_capacity(self.layout.pairs.len());
        for block in self.layout.blocks(table) {
            entries.extend(self.block(block)?);
        }
        Ok(entries)
    }

    fn wrong(&self, what: impl std::fmt::Display, witness: &str) -> BuildError {
        self.reader.damaged(format_args!("{what} disagrees with {witness}")).into()
    }
}

impl std::fmt::Debug for Database {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Database").field("path", &self.path()).finish_non_exhaustive()
    }
}
