//! Solving a game and writing its database.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use rayon::prelude::*;

use super::census::{self, Count, Key};
use super::entry::{self, Entry};
use super::header::{Header, VERSION};
use super::layout::Layout;
use super::numbering::Numbering;
use super::retrograde::{Duel, Event, Kernel, Retrograde, Solution, Task};
use super::workspace::Workspace;
use super::{BuildError, Bytes, MAX_DATABASE_HEIGHT, machine};
use crate::Control;
use crate::game::{Outcome, Plain, Rules, Symbol, Turn};
use crate::number::{Op, Sign};
use crate::short::classes::Classes;
use crate::support::background::Background;
use crate::support::container::{Block, FileError, Kind, Writer};

/// The bytes of a database depend on this, and on the release of zstd.
const COMPRESSION: i32 = 16;

/// A save midway may write a gigabyte. With the tile that is under way, this makes about five minutes.
const SAVE_EVERY: Duration = Duration::from_secs(270);

/// A database to be built.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    rules: Rules,
    height: u32,
    open: bool,
    floor: Option<usize>,
    memory: Option<u64>,
    kernel: Kernel,
}

/// A database that was built.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The size of its file.
    pub file_bytes: u64,
}

/// News from a running build. It prints as a line for a log.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// What the build will need. This comes first.
    #[non_exhaustive]
    Planned {
        /// At most.
        memory: Bytes,
        /// An estimate, with checkpoints.
        disk: Bytes,
        /// The threads that get work.
        threads: usize,
        /// The instruction set in use.
        kernel: &'static str,
    },
    /// This pass has a checkpoint, which will be used.
    Resumed(String),
    /// A checkpoint cannot be used, so its pass is done again.
    Discarded(FileError),
    /// Part of a pass is finished and saved.
    Saved,
    /// This pass is finished, in this time.
    Finished(String, Duration),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Notice::Planned { memory, disk, threads, kernel } => write!(
                f,
                "needs {memory} of memory and about {disk} of disk; threads: {threads}, {kernel}"
            ),
            Notice::Resumed(pass) => write!(f, "resuming from a checkpoint: {pass}"),
            Notice::Discarded(error) => {
                write!(f, "redoing the checkpoint {}: {}", error.path().display(), error.cause())
            }
            Notice::Saved => f.write_str("saved a checkpoint"),
            Notice::Finished(pass, time) => write!(f, "{pass}: {:.1} s", time.as_secs_f64()),
        }
    }
}

impl Build {
    /// All three role variants of the boards of `height`, in the memory that the machine can spare.
    pub fn new(rules: Rules, height: u32) -> Build {
        Build { rules, height, open: true, floor: None, memory: None, kernel: Kernel::detect() }
    }

    /// Leaves out the positions where nobody has a sign.
    pub fn fixed_roles_only(self, fixed: bool) -> Build {
        Build { open: !fixed, ..self }
    }

    /// Keeps within `bytes` of memory. Less is slower, and gives the same file.
    pub fn with_memory(self, bytes: u64) -> Build {
        Build { memory: Some(bytes), ..self }
    }

    /// Stores the positions with at least this many empty cells below the root.
    ///
    /// By default a small game is stored whole, and of a large one about one position in 4,000.
    pub fn store_from(self, empties: usize) -> Build {
        Build { floor: Some(empties), ..self }
    }

    /// For the benchmarks: uses no vector instructions.
    #[doc(hidden)]
    pub fn portable(self) -> Build {
        Build { kernel: Kernel::Portable, ..self }
    }

    /// Builds the database in the current rayon pool, and writes it to `path`.
    ///
    /// Checkpoints are kept in a folder beside it, named with `.building` added. After a stop or a
    /// crash, the same call carries on from them. Progress is counted in strips of 256 rows.
    ///
    /// # Errors
    /// If the board is too tall, the memory or the disk is too small, another process is building
    /// `path`, `path` holds something else or cannot be written, or `control` stops it.
    pub fn run(&self, path: impl AsRef<Path>, control: &Control) -> Result<Built, BuildError> {
        self.run_reporting(path, control, drop)
    }

    /// The same, telling `report` how it goes.
    ///
    /// # Errors
    /// As for [`Build::run`].
    pub fn run_reporting(
        &self,
        path: impl AsRef<Path>,
        control: &Control,
        mut report: impl FnMut(Notice),
    ) -> Result<Built, BuildError> {
        let path = path.as_ref();
        self.served()?;
        Writer::check_replaceable(path, Kind::Algebrol)?;
        let workspace = Workspace::claim(path)?;
        let file_bytes = self.solve(Some(&workspace), control, &mut report, |solved| {
            let layout = solved.layout;
            let mut writer = Writer::create_in(workspace.folder(), path, Kind::Algebrol, VERSION)?;
            for &root in &layout.roots {
                let compress =
                    |entries| control.check().map(|()| Block::compress(entries, COMPRESSION));
                let table = solved.table(root);
                let blocks: Result<Vec<_>, _> =
                    table.par_chunks(layout.block_entries).map(compress).collect();
                blocks?.iter().try_for_each(|block| writer.push(block))?;
            }
            for block in solved.classes.map(Numbering::encode).unwrap_or_default() {
                control.check()?;
                writer.push(&Block::compress(&block, COMPRESSION))?;
            }
            // Minutes have passed, in which something else may have been put there.
            Writer::check_replaceable(path, Kind::Algebrol)?;
            Ok(writer.finish(&Header::new(layout, &solved.census()))?)
        })?;
        workspace.remove_checkpoints();
        Ok(Built { file_bytes })
    }

    /// Solves the game only to count its boards, with no database and no checkpoints.
    ///
    /// # Errors
    /// If the board is too tall, the memory or the disk is too small, or `control` stops it.
    pub fn census(&self, control: &Control) -> Result<Vec<Count>, BuildError> {
        self.served()?;
        self.store_from(usize::MAX).solve(None, control, &mut drop, |solved| Ok(solved.census()))
    }

    /// The rules, if they and the height are ones that the retrograde solve serves.
    fn served(&self) -> Result<Plain, BuildError> {
        if self.height > MAX_DATABASE_HEIGHT {
            return Err(BuildError::Height(self.height));
        }
        self.rules.plain().map_err(BuildError::Unserved)
    }

    pub(super) fn solve<T>(
        &self,
        workspace: Option<&Workspace>,
        control: &Control,
        report: &mut dyn FnMut(Notice),
        finish: impl FnOnce(&Solved) -> Result<T, BuildError>,
    ) -> Result<T, BuildError> {
        let (rules, Build { height, open, floor, kernel, .. }) = (self.served()?, *self);
        let build_classes = |half| Background::start(move || Classes::build(&rules, half));
        let classes = height.checked_sub(1).map(build_classes);
        let classes = classes.as_ref().map(|classes| classes.wait(control)).transpose()?;
        let layout = &Layout::new(rules, height, open, floor, classes);
        let Some(own_classes) = classes.cloned() else {
            return finish(&Solved { layout, classes, solution: None });
        };
        control.check()?;
        let memory = machine::memory_limit(self.memory);
        let task =
            Task { rules, open, floor: layout.floor, memory, kernel, save_every: SAVE_EVERY };
        let prepared = Background::start(move || Retrograde::new(&own_classes, task));
        let retrograde = prepared.wait(control)?.as_ref().map_err(|&needed| {
            BuildError::Memory { needed: Bytes(needed), limit: Bytes(memory) }
        })?;

        // The database itself takes under two bits an entry.
        let disk = retrograde.disk(workspace.is_some())
            + (layout.roots.len() * layout.pairs.len() / 4) as u64;
        let folder = match workspace {
            Some(workspace) => workspace.folder().to_owned(),
            None => std::env::temp_dir(),
        };
        let needed = Bytes(disk.saturating_sub(workspace.map_or(0, Workspace::used)));
        if let Some(free) = machine::free_disk(&folder).map(Bytes).filter(|&free| free < needed) {
            return Err(BuildError::Disk { needed, free, folder });
        }
        let (memory, threads) = (Bytes(retrograde.memory()), retrograde.workers());
        report(Notice::Planned { memory, disk: Bytes(disk), threads, kernel: kernel.name() });

        let solution =
            retrograde.solve(workspace.map(Workspace::folder), control, &mut |event| {
                report(match event {
                    Event::Resumed(pass) => Notice::Resumed(pass.to_string()),
                    Event::Discarded(error) => Notice::Discarded(error),
                    Event::Rested => Notice::Saved,
                    Event::Finished(pass, time) => Notice::Finished(pass.to_string(), time),
                })
            })?;
        finish(&Solved { layout, classes, solution: Some(solution) })
    }
}

/// The content of a database, before it is a file.
pub struct Solved<'a> {
    pub layout: &'a Layout,
    /// Height 0 needs neither of these.
    classes: Option<&'a Classes>,
    solution: Option<Solution<'a>>,
}

impl Solved<'_> {
    pub fn census(&self) -> Vec<Count> {
        let boards = |Key { root, empties, duel }| match &self.solution {
            Some(solution) => solution.census(operator(root), empties, duel),
            None => Outcome::ALL.map(|outcome| u64::from(outcome == self.leaf(root, duel))),
        };
        census::keys(self.layout).map(|key| Count { key, boards: boards(key) }).collect()
    }

    /// The entries under `root`.
    pub fn table(&self, root: Option<Symbol>) -> Vec<u8> {
        let duels = self.layout.duels();
        let Some(solution) = &self.solution else {
            return vec![Entry::new(duels, |duel| self.leaf(root, duel)).0];
        };
        let mut table = solution.answers(operator(root));
        let entry = |bits: &mut u8| *bits = Entry::new(duels, |duel| duel.outcome(*bits)).0;
        table.par_chunks_mut(1 << 16).for_each(|part| part.iter_mut().for_each(entry));
        table
    }

    /// The outcome of a board that is one leaf.
    fn leaf(&self, content: Option<Symbol>, duel: Duel) -> Outcome {
        let rules = &self.layout.rules;
        match (content, entry::turn_of(duel)) {
            (Some(Symbol::Digit(digit)), Turn::Signed(side)) => {
                rules.outcome(if digit.value() == 0 { Sign::Zero } else { Sign::Positive }, side)
            }
            (Some(_), _) => Outcome::Draw,
            (None, Turn::Signed(_)) => {
                let filled = rules.digits().iter().map(|digit| Some(Symbol::Digit(digit)));
                filled.map(|content| self.leaf(content, duel)).fold(Outcome::Loss, Outcome::max)
            }
            // Filling the leaf draws, and a claim leaves it to the opponent.
            (None, Turn::Unclaimed(_)) => {
                let claims = Duel::SIGNED.map(|opponents| self.leaf(None, opponents).reversed());
                claims.into_iter().fold(Outcome::Draw, Outcome::max)
            }
        }
    }
}

fn operator(root: Option<Symbol>) -> Option<Op> {
    root.map(|symbol| match symbol {
        Symbol::Op(op) => op,
        Symbol::Digit(_) => unreachable!("only the root of height 0 holds a digit"),
    })
}
