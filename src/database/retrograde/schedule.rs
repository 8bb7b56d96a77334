//! The order in which a pass computes its rows, so that it keeps within its memory.
//!
//! A row is made from rows of the layer below, and those layers are far too large to keep. So:
//!
//! - A tile of rows *pulls* the stripes that it needs. Those that are not in memory are computed
//!   first, in tiles of their own. That is cheap for the lowest layers, and for `+` and `-`, where
//!   few moves are undominated.
//! - From layer 3 up, the rows of the other planes are accumulators, into which each row of the
//!   layer below is *pushed* as it is computed. Layer 3 is done in rounds if it does not fit.
//!
//! The schedule depends on the graph alone, so it can be run dry to learn its cost.

use super::pass::{FIRST_PUSHED, Job, Pass, Stripe};
use super::question::Duel;
use super::simd::LANES;
use super::step::{Map, Mark, Step, Tile, Write};
use crate::short::classes::Class;

/// The share, in percent, of the free slots that a tile takes. The tiles below it get the rest.
const TILE_SHARE: usize = 70;
/// The share, in percent, of all slots that accumulators may take.
const ACCUMULATOR_SHARE: usize = 80;
/// Each round computes most of the lower layers again, so more of them would take too long.
const MOST_ROUNDS: usize = 8;

/// The slots for the accumulators of a whole layer.
fn accumulators(pass: &Pass, layer: usize) -> usize {
    let inputs = pass.inputs(layer, Job::Solve).into_iter();
    pass.layer(layer).len() * inputs.filter(|&stripe| pass.is_pushed(layer, stripe)).count()
}

/// No row pulls more stripes than this.
fn stripes_per_row(pass: &Pass) -> usize {
    let graph = pass.rows.graph;
    let moves = (0..graph.len() as Class).map(|row| graph.moves(row).len()).max().unwrap_or(0);
    moves * pass.stripes(Job::Solve).len()
}

fn slots_for_rounds(pass: &Pass, rounds: usize) -> usize {
    let of = |layer| accumulators(pass, layer);
    let first = of(FIRST_PUSHED).div_ceil(rounds) + of(FIRST_PUSHED + 1);
    let later = (FIRST_PUSHED + 1..pass.rows.graph.cells()).map(|layer| of(layer) + of(layer + 1));
    // One row for each layer of tiles, and one for rounding.
    later.fold(first, usize::max) * 100 / ACCUMULATOR_SHARE
        + stripes_per_row(pass) * pass.rows.layers().len()
}

/// The rounds that layer 3 is done in.
fn rounds(pass: &Pass, slots: usize) -> usize {
    (1..MOST_ROUNDS).find(|&rounds| slots_for_rounds(pass, rounds) <= slots).unwrap_or(MOST_ROUNDS)
}

/// The most accumulators that a [`Step::Rest`] offers.
pub fn resting_slots(pass: &Pass, slots: usize) -> usize {
    accumulators(pass, FIRST_PUSHED).div_ceil(rounds(pass, slots))
        + accumulators(pass, FIRST_PUSHED + 1)
}

/// The fewest slots that a pass is run with.
pub fn least_slots(pass: &Pass) -> usize {
    slots_for_rounds(pass, MOST_ROUNDS)
}

/// More slots than these would not help.
pub fn most_slots(pass: &Pass) -> usize {
    least_slots(pass) + pass.rows.graph.len() * pass.stripes(Job::Solve).len()
}

pub struct Schedule<'a, F> {
    pass: &'a Pass<'a>,
    map: Map,
    marks: Vec<Mark>,
    stripes_per_row: usize,
    /// Tiles are cut to a multiple of this many rows, so that every worker has a full strip.
    unit: usize,
    run: F,
}

impl<'a, E, F: FnMut(Step) -> Result<(), E>> Schedule<'a, F> {
    /// Calls `run` with steps that solve every row, from the start or from a [`Step::Rest`].
    pub fn run(
        pass: &'a Pass<'a>,
        slots: usize,
        workers: usize,
        marks: Vec<Mark>,
        run: F,
    ) -> Result<(), E> {
        let map = Map::new(pass, slots);
        let stripes_per_row = stripes_per_row(pass);
        let mut schedule =
            Schedule { pass, map, marks, stripes_per_row, unit: LANES * workers, run };
        schedule.first_pushed(slots)?;
        for layer in FIRST_PUSHED + 1..=pass.rows.graph.cells() {
            schedule.accumulate(layer + 1, &schedule.unsolved(layer + 1), false)?;
            schedule.tiles(layer, Job::Solve, &schedule.unsolved(layer), true)?;
        }
        // These are the rows that no row above needed.
        (0..FIRST_PUSHED).try_for_each(|layer| {
            schedule.tiles(layer, Job::Solve, &schedule.unsolved(layer), false)
        })
    }

    fn rows(&self, layer: usize, which: impl Fn(Mark) -> bool) -> Vec<Class> {
        self.pass.layer(layer).filter(|&row| which(self.marks[row as usize])).collect()
    }

    fn unsolved(&self, layer: usize) -> Vec<Class> {
        self.rows(layer, |mark| !mark.is_solved())
    }

    fn mark(&mut self, rows: &[Class], mark: Mark) {
        rows.iter().for_each(|&row| self.marks[row as usize] = mark);
    }

    fn first_pushed(&mut self, slots: usize) -> Result<(), E> {
        let (pass, layer) = (self.pass, FIRST_PUSHED);
        let size = pass.layer(layer).len().div_ceil(rounds(pass, slots));
        // Until layer 4 is first pushed to, its accumulators would only take room from the tiles.
        let mut has_above = !self.rows(layer, Mark::is_solved).is_empty();
        if has_above {
            self.accumulate(layer + 1, &self.unsolved(layer + 1), true)?;
        }
        // A round that was saved with more memory is cut short.
        let mut round = self.rows(layer, |mark| mark == Mark::ACCUMULATING);
        self.mark(&round.split_off(size.min(round.len())), Mark::UNSOLVED);
        while !self.unsolved(layer).is_empty() {
            let saved = !round.is_empty();
            if !saved {
                round.extend(self.unsolved(layer).into_iter().take(size));
                self.mark(&round, Mark::ACCUMULATING);
                self.mark(&self.rows(layer - 1, Mark::is_solved), Mark::SOLVED);
            }
            self.accumulate(layer, &round, saved)?;
            let moves = round.iter().flat_map(|&row| pass.rows.graph.moves(row));
            let mut sources: Vec<Class> = moves.copied().collect();
            sources.sort_unstable();
            sources.dedup();
            for (job, mark) in [(Job::Solve, Mark::UNSOLVED), (Job::Replay, Mark::SOLVED)] {
                let marked = sources.iter().filter(|&&row| self.marks[row as usize] == mark);
                self.tiles(layer - 1, job, &marked.copied().collect::<Vec<_>>(), true)?;
            }
            if !std::mem::replace(&mut has_above, true) {
                self.accumulate(layer + 1, &self.unsolved(layer + 1), false)?;
            }
            self.tiles(layer, Job::Solve, &std::mem::take(&mut round), true)?;
        }
        Ok(())
    }

    /// Gives `rows` their accumulators.
    fn accumulate(&mut self, layer: usize, rows: &[Class], saved: bool) -> Result<(), E> {
        let mut items = Vec::new();
        for item in self.accumulator_items(layer, rows) {
            self.map.cache.pin(item, &mut items);
        }
        self.map.cache.hold(&items);
        let slots: Vec<_> = items.iter().filter_map(|&item| self.map.cache.admit(item)).collect();
        (self.run)(Step::Clear { slots: &slots, saved })
    }

    /// Offers the accumulators in the order in which [`Schedule::first_pushed`] asks for them.
    fn rest(&mut self) -> Result<(), E> {
        let items = |layer| self.accumulator_items(layer, &self.unsolved(layer));
        let items = [items(FIRST_PUSHED + 1), items(FIRST_PUSHED)].concat();
        let slots: Vec<_> =
            items.into_iter().filter_map(|item| self.map.cache.slot(item)).collect();
        (self.run)(Step::Rest { marks: &self.marks, slots: &slots })
    }

    fn accumulator_items(&self, layer: usize, rows: &[Class]) -> Vec<u32> {
        let mut stripes = self.pass.inputs(layer, Job::Solve);
        stripes.retain(|&stripe| self.pass.is_pushed(layer, stripe));
        let items = |&row| stripes.iter().map(move |&stripe| self.map.item(row, stripe));
        rows.iter().flat_map(items).collect()
    }

    fn tiles(&mut self, layer: usize, job: Job, mut rows: &[Class], pushes: bool) -> Result<(), E> {
        let mut pulled = self.pass.inputs(layer, job);
        pulled.retain(|&stripe| !self.pass.is_pushed(layer, stripe));
        while !rows.is_empty() {
            let (count, sources) = self.pin_tile(layer, &pulled, rows);
            for (job, rows) in self.jobs_for(&sources).iter().filter(|(_, rows)| !rows.is_empty()) {
                self.tiles(layer - 1, *job, rows, false)?;
            }
            self.compute(layer, job, rows[..count].to_vec(), pushes)?;
            self.map.cache.release(&sources);
            rows = &rows[count..];
            if pushes && layer <= FIRST_PUSHED {
                self.rest()?;
            }
        }
        Ok(())
    }

    /// Pins what the first of `rows` pull. Gives the number of those rows, and the pinned items.
    fn pin_tile(&mut self, layer: usize, pulled: &[Stripe], rows: &[Class]) -> (usize, Vec<u32>) {
        // Each layer of tiles below must still have room for one row.
        let spare = self.map.cache.room().saturating_sub(self.stripes_per_row * layer);
        let limit = self.stripes_per_row + if layer > 1 { spare * TILE_SHARE / 100 } else { spare };
        let (mut items, mut ends) = (Vec::new(), Vec::new());
        for &row in rows {
            for &stripe in pulled {
                for &source in self.pass.sources(layer, stripe, row) {
                    let item = self.map.item(source, stripe);
                    self.map.cache.pin(item, &mut items);
                }
            }
            if items.len() > limit {
                break;
            }
            ends.push(items.len());
        }
        let unit = [self.unit, LANES].into_iter().find(|&u| (u..rows.len()).contains(&ends.len()));
        let count = unit.map_or(ends.len(), |unit| ends.len() / unit * unit);
        self.map.cache.withdraw(&items.split_off(ends[count - 1]));
        self.map.cache.hold(&items);
        (count, items)
    }

    /// The cheapest jobs that make those of `items` that are not in memory.
    fn jobs_for(&self, items: &[u32]) -> Vec<(Job, Vec<Class>)> {
        let absent = items.iter().filter(|&&item| self.map.cache.slot(item).is_none());
        let mut needs: Vec<_> = absent.map(|&item| self.map.row_and_plane(item)).collect();
        needs.sort_unstable();
        let signed = Duel::SIGNED.into_iter().flat_map(|duel| [Job::Signed(duel), Job::Sums(duel)]);
        let all = [Job::Solve, Job::Replay].into_iter().chain(signed);
        let mut jobs: Vec<_> = all.map(|job| (job, Vec::new())).collect();
        for needs in needs.chunk_by(|a, b| a.0 == b.0) {
            let row = needs[0].0;
            let mut add =
                |job| jobs.iter_mut().find(|(j, _)| *j == job).expect("a job").1.push(row);
            let planes = needs.iter().map(|&(_, plane)| plane);
            let last_of =
                |duel| planes.clone().rfind(|&plane| self.pass.planes[plane].duel == duel);
            if !self.marks[row as usize].is_solved()
                && planes.clone().any(|plane| self.pass.is_wide(plane))
            {
                add(Job::Solve);
            } else if last_of(Duel::Open).is_some() {
                add(Job::Replay);
            } else {
                for duel in Duel::SIGNED {
                    match last_of(duel) {
                        Some(plane) if self.pass.is_wide(plane) => add(Job::Signed(duel)),
                        Some(_) => add(Job::Sums(duel)),
                        None => {}
                    }
                }
            }
        }
        jobs
    }

    fn compute(
        &mut self,
        layer: usize,
        job: Job,
        mut rows: Vec<Class>,
        pushes: bool,
    ) -> Result<(), E> {
        let pass = self.pass;
        // The more alike the rows of a strip, the more of its blocks are settled whole.
        rows.sort_unstable_by_key(|&row| pass.rows.order.places[row as usize]);
        if job == Job::Solve {
            // The census counts lanes of equal weight together.
            let weight = |&row: &Class| pass.rows.sizes[row as usize];
            rows.chunks_mut(LANES).for_each(|strip| strip.sort_by_key(weight));
        }
        let (stripes, mut writes) = (pass.stripes(job), Vec::new());
        for (place, &row) in rows.iter().enumerate() {
            for &stripe in &stripes {
                let slot = self.map.cache.admit(self.map.item(row, stripe));
                writes.extend(slot.map(|slot| Write { place, stripe, slot }));
            }
        }
        let tile = Tile { layer, job, rows: &rows, writes: &writes, pushes, map: &self.map };
        (self.run)(Step::Compute(tile))?;
        if pushes && layer < FIRST_PUSHED {
            self.mark(&rows, Mark::PUSHED);
        } else if job == Job::Solve {
            self.mark(&rows, Mark::SOLVED);
            for item in self.accumulator_items(layer, &rows) {
                self.map.cache.discard(item);
            }
        }
        Ok(())
    }
}
