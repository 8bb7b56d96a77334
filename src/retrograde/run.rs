//! Carrying out the schedule of one pass.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::Error;
use super::budget::Budget;
use super::checkpoint::{Checkpoint, Saved, State};
use super::pass::{FIRST_PUSHED, Job, Pass};
use super::results::Tally;
use super::schedule::{Schedule, Step, Tile};
use super::simd::{LANES, NONE};
use super::strip::Strip;
use super::workshop::{Scratch, Workshop};
use crate::Control;

fn start(pass: &Pass, saved: Option<&Saved>) -> State {
    let fresh = || State { done: vec![false; pass.rows.graph.len()], tally: Tally::default() };
    saved.map_or_else(fresh, |saved| saved.state().clone())
}

/// The work that is left of a pass, in strips of one plane.
pub fn strips(pass: &Pass, saved: Option<&Saved>, budget: &Budget) -> u64 {
    let mut strips = 0;
    let count = |step: Step| {
        if let Step::Compute(tile) = step {
            strips += tile.rows.len().div_ceil(LANES) * pass.planes_for(tile.job).len();
        }
        Ok::<(), Infallible>(())
    };
    let Ok(()) = Schedule::run(pass, budget.slots, budget.workers, start(pass, saved).done, count);
    strips as u64
}

/// Does that work, and gives the count of the whole pass.
pub fn finish(
    shop: &Workshop,
    (checkpoint, mut saved): (Option<Checkpoint>, Option<Saved>),
    slots: usize,
    scratches: &mut [Scratch],
    control: &Control,
    rested: &mut dyn FnMut(),
) -> Result<Tally, Error> {
    let mut state = start(shop.pass, saved.as_ref());
    saved.iter_mut().try_for_each(|saved| saved.restore(shop))?;
    if !state.done.contains(&false) {
        return Ok(state.tally);
    }
    let save = |state: &State, slots: &[usize]| {
        checkpoint.iter().try_for_each(|checkpoint| checkpoint.save(shop, state, slots))
    };
    let words = shop.pass.columns.stripe_words();
    Schedule::run(shop.pass, slots, scratches.len(), state.done.clone(), |step| {
        match step {
            Step::Clear { layer, slots } => {
                slots.par_iter().try_for_each(|&slot| {
                    control.check().map(|()| shop.shelf.write(slot)[..words].fill(NONE))
                })?;
                if let Some(mut saved) = saved.take_if(|_| layer == FIRST_PUSHED + 1) {
                    saved.restore_slots(shop, slots)?;
                }
            }
            Step::Compute(tile) => {
                state.tally.add(&compute(shop, &tile, scratches, control)?);
                if tile.job == Job::Solve {
                    tile.rows.iter().for_each(|&row| state.done[row as usize] = true);
                }
            }
            Step::Rest { slots } if checkpoint.is_some() => {
                save(&state, slots).map(|()| rested())?
            }
            Step::Rest { .. } => {}
        }
        Ok::<(), Error>(())
    })?;
    save(&state, &[])?;
    Ok(state.tally)
}

fn compute(
    shop: &Workshop,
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
            Strip::new(shop, tile, index).compute(scratch, &mut tally)?;
            control.advance(shop.pass.planes_for(tile.job).len() as u64);
        }
    };
    let busy = strips.min(scratches.len());
    let tallies = scratches[..busy].par_iter_mut().with_max_len(1).map(work);
    tallies.try_reduce(Tally::default, |mut total, tally| {
        total.add(&tally);
        Ok(total)
    })
}
