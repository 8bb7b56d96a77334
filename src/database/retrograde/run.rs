//! Carrying out the schedule of one pass.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Error;
use super::budget::Budget;
use super::checkpoint::{Checkpoint, Saved, State};
use super::pass::Pass;
use super::results::Tally;
use super::schedule::Schedule;
use super::scratch::Scratch;
use super::shared::Shared;
use super::simd::LANES;
use super::step::{Mark, Step, Tile};
use super::strip::Strip;
use crate::{Control, Stopped};

/// Where a pass is saved, if it is, and what an earlier process left there.
#[derive(Default)]
pub struct Files {
    pub checkpoint: Option<Checkpoint>,
    pub saved: Option<Saved>,
}

fn start(pass: &Pass, saved: Option<&Saved>) -> State {
    match saved {
        Some(saved) => saved.state().clone(),
        None => {
            State { marks: vec![Mark::UNSOLVED; pass.rows.graph.len()], tally: Tally::default() }
        }
    }
}

/// The work that is left of a pass, in strips of one plane.
pub fn strips(
    pass: &Pass,
    saved: Option<&Saved>,
    budget: &Budget,
    control: &Control,
) -> Result<u64, Stopped> {
    let mut strips = 0;
    let count = |step: Step| {
        if let Step::Compute(tile) = step {
            strips += tile.rows.len().div_ceil(LANES) * pass.planes_for(tile.job).len();
        }
        control.check()
    };
    Schedule::run(pass, budget.stripes.slots, budget.workers, start(pass, saved).marks, count)?;
    Ok(strips as u64)
}

/// What every pass of a solve is run with.
pub struct Runner<'a> {
    pub slots: usize,
    pub scratches: &'a mut [Scratch],
    pub save_every: Duration,
    pub control: &'a Control,
}

impl Runner<'_> {
    /// Does that work, and gives the count of the whole pass. It calls `rested` after a save midway.
    pub fn finish(
        &mut self,
        shared: &Shared,
        Files { checkpoint, mut saved }: Files,
        mut rested: impl FnMut(),
    ) -> Result<Tally, Error> {
        let State { marks, mut tally } = start(shared.pass, saved.as_ref());
        if let Some(saved) = &mut saved {
            saved.restore(shared)?;
        }
        if marks.iter().all(|mark| mark.is_solved()) {
            return Ok(tally);
        }
        let control = self.control;
        let mut saved_at = Instant::now();
        Schedule::run(shared.pass, self.slots, self.scratches.len(), marks, |step| {
            match step {
                Step::Clear { slots, saved: was_saved } => {
                    for &slot in slots {
                        shared.stripes.put(slot, Box::default())?;
                    }
                    if was_saved && let Some(saved) = &mut saved {
                        saved.restore_slots(shared, slots)?;
                    }
                }
                Step::Compute(tile) => tally.add(&compute(shared, &tile, self.scratches, control)?),
                Step::Rest { marks, slots } => {
                    if let Some(checkpoint) = &checkpoint
                        && saved_at.elapsed() >= self.save_every
                    {
                        let state = State { marks: marks.to_vec(), tally: tally.clone() };
                        checkpoint.save(shared, state, slots)?;
                        saved_at = Instant::now();
                        rested();
                    }
                }
            }
            Ok::<(), Error>(())
        })?;
        if let Some(checkpoint) = checkpoint {
            let marks = vec![Mark::SOLVED; shared.pass.rows.graph.len()];
            checkpoint.save(shared, State { marks, tally: tally.clone() }, &[])?;
        }
        Ok(tally)
    }
}

fn compute(
    shared: &Shared,
    tile: &Tile,
    scratches: &mut [Scratch],
    control: &Control,
) -> Result<Tally, Error> {
    let (strips, next) = (tile.rows.len().div_ceil(LANES), AtomicUsize::new(0));
    let work = |scratch: &mut Scratch| {
        let mut tally = Tally::default();
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= strips {
                return Ok(tally);
            }
            control.check()?;
            Strip::new(shared, tile, index).compute(scratch, &mut tally)?;
            control.advance(shared.pass.planes_for(tile.job).len() as u64);
        }
    };
    let busy = strips.min(scratches.len());
    let tallies = scratches[..busy].par_iter_mut().with_max_len(1).map(work);
    tallies.try_reduce(Tally::default, |mut total, tally| {
        total.add(&tally);
        Ok(total)
    })
}
