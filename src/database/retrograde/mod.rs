//! Solving every position of heights 1 to 3, from the full boards up.
//!
//! A position is a root, a left class, a right class and a mover. A *plane* has one bit for each
//! pair of classes, "is the mover thwarted?", in a *duel* where the *maker* plays to win and the
//! *breaker* to prevent it. Three duels, each with either player to move, give every outcome.
//! Moves alternate, so positions fall into two *parities* that never meet.
//!
//! A plane of the full game is 24 GB, and is never held whole. Each row is *solved* exactly once,
//! which counts its boards and keeps its emptier positions; it may be computed again whenever a
//! row above needs it. So no result depends on the memory, the threads or an interruption.
//! `docs/retrograde.md` describes the method.
//!
//! The work is cut up like this, from the largest piece to the smallest:
//!
//! | piece | is | in |
//! |---|---|---|
//! | pass | the planes of one parity and a few roots, solved together | [`pass`] |
//! | layer | the rows (left classes), or the columns, with one number of empty cells | [`axis`] |
//! | tile | rows of one layer whose inputs fit in memory together | [`schedule`] |
//! | strip | 256 rows of a tile, which one worker computes | [`strip`] |
//! | sheet | one plane of a strip | [`sheet`] |
//! | block | 256 columns of a sheet, which an [`order`] makes alike | [`kernel`] |
//!
//! Between strips a row is kept as two [*stripes*](pass::Stripe), each [`packed`] in a *slot* of
//! the [`store`].

mod axis;
mod budget;
mod cache;
mod checkpoint;
mod ending;
mod kernel;
mod options;
mod order;
mod packed;
mod pairs;
mod pass;
mod program;
mod question;
mod results;
mod run;
mod schedule;
mod scratch;
mod shared;
mod sheet;
mod simd;
mod step;
mod store;
mod strip;
mod tables;
#[cfg(test)]
mod tests;
mod words;

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::game::Plain;
use crate::short::classes::Classes;
use crate::support::container::FileError;
use crate::{Control, Stopped};
use budget::Budget;
use checkpoint::Checkpoint;
pub use checkpoint::is_checkpoint;
pub use kernel::Kernel;
pub use pairs::{Pairs, layer_sizes};
use pass::{Pass, is_product};
pub use question::Duel;
pub use results::Solution;
use results::{Kept, Tally};
use run::{Files, Runner};
use scratch::Scratch;
use shared::Shared;
use store::Store;
use tables::Tables;

/// What to solve, and with what.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub rules: Plain,
    /// Whether to solve the open duel too.
    pub open: bool,
    /// Answers are kept for the pairs with at least this many empty cells.
    pub floor: usize,
    /// In bytes.
    pub memory: u64,
    pub kernel: Kernel,
    /// A pass is saved when it ends, and midway once this has passed.
    pub save_every: Duration,
}

/// Something that happened on the way.
pub enum Event<'a> {
    /// A checkpoint was found and will be used.
    Resumed(&'a dyn std::fmt::Display),
    /// A checkpoint cannot be used, so its pass is done again.
    Discarded(FileError),
    /// A pass was saved midway.
    Rested,
    Finished(&'a dyn std::fmt::Display, Duration),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Allocation(#[from] io::Error),
}

/// A task that is ready to be solved.
pub struct Retrograde {
    task: Task,
    tables: Tables,
    budget: Budget,
    digest: u128,
}

impl Retrograde {
    /// Prepares `task`, or gives the least memory that it needs.
    pub fn new(classes: &Classes, task: Task) -> Result<Retrograde, u64> {
        let tables = Tables::new(&task.rules, classes, task.open);
        let budget = Budget::new(&tables, task.floor, task.memory)?;
        Ok(Retrograde { task, tables, budget, digest: classes.digest() })
    }

    /// The bytes of memory that solving will use, at most.
    pub fn memory(&self) -> u64 {
        self.budget.memory
    }

    /// An estimate of the bytes that solving will put on disk, with or without `checkpoints`.
    pub fn disk(&self, checkpoints: bool) -> u64 {
        u64::from(checkpoints) * self.budget.checkpoint_disk
    }

    pub fn workers(&self) -> usize {
        self.budget.workers
    }

    /// Solves the task. With a `folder`, it keeps checkpoints there and carries on from any it finds.
    pub fn solve(
        &self,
        folder: Option<&Path>,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Result<Solution<'_>, Error> {
        let Retrograde { task, tables, budget, .. } = self;
        let passes: Vec<Pass> = (0..2).flat_map(|parity| tables.passes(parity)).collect();
        let mut files = Vec::new();
        for pass in &passes {
            control.check()?;
            files.push(match folder {
                // Products are quick, and the empty root needs all their rows.
                Some(folder) if !is_product(pass.root()) => self.open(folder, pass, report),
                _ => Files::default(),
            });
        }
        control.announce(self.strips_left(&passes, &files, control)?);

        let scratch = |_| Scratch::new(budget.scratch_size);
        let scratches = &mut (0..budget.workers).map(scratch).collect::<io::Result<Vec<_>>>()?;
        let (slots, save_every) = (budget.stripes.slots, task.save_every);
        let mut runner = Runner { slots, scratches, save_every, control };
        let (kept, mut tally) = (Kept::new(tables, task.floor), Tally::default());
        let (mut files, temporary) = (files.into_iter(), std::env::temp_dir());
        let store = |capacity| Store::new(capacity, folder.unwrap_or(&temporary));
        for passes in passes.chunk_by(|a, b| a.parity == b.parity) {
            let products = &store(budget.products);
            for (pass, files) in passes.iter().zip(&mut files) {
                let (started, stripes) = (Instant::now(), &store(budget.stripes));
                let shared = Shared {
                    kernel: task.kernel,
                    tables,
                    pass,
                    stripes,
                    products,
                    kept: &kept,
                    parents: pass.parents(),
                };
                tally.add(&runner.finish(&shared, files, || report(Event::Rested))?);
                report(Event::Finished(pass, started.elapsed()));
            }
        }
        Ok(Solution { tables, tally, kept })
    }

    /// The checkpoint of `pass`, with what it holds if that can be used.
    fn open(&self, folder: &Path, pass: &Pass, report: &mut dyn FnMut(Event)) -> Files {
        let Task { rules, open, floor, .. } = self.task;
        let build = format!("{rules}, {:x}, open {open}, floor {floor}", self.digest);
        let checkpoint = Checkpoint::new(folder, &build, pass);
        let saved = checkpoint.load(pass).unwrap_or_else(|error| {
            report(Event::Discarded(error));
            None
        });
        if saved.is_some() {
            report(Event::Resumed(pass));
        }
        Files { checkpoint: Some(checkpoint), saved }
    }

    /// Runs every schedule dry, to learn how much work is left.
    fn strips_left(
        &self,
        passes: &[Pass],
        files: &[Files],
        control: &Control,
    ) -> Result<u64, Stopped> {
        let strips = |(pass, files): (&Pass, &Files)| {
            run::strips(pass, files.saved.as_ref(), &self.budget, control)
        };
        // A dry run keeps books as large as a real one's, so only as many run as there are workers.
        let share = passes.len().div_ceil(self.budget.workers);
        passes.par_iter().zip(files).with_min_len(share).map(strips).sum()
    }
}
