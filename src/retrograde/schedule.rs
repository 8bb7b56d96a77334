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

use super::cache::Cache;
use super::pass::{FIRST_PUSHED, Job, Pass, Stripe};
use super::question::Game;
use super::simd::LANES;
use crate::classes::Class;

/// The share, in percent, of the free slots that a tile takes. The tiles below it get the rest.
const TILE_SHARE: usize = 70;
/// The share, in percent, of all slots that accumulators may take.
const ACCUMULATOR_SHARE: usize = 80;
/// Each round computes most of the lower layers again, so more of them would take too long.
const MOST_ROUNDS: usize = 8;

/// What the schedule asks for.
pub enum Step<'a> {
    /// Empty these slots, which are now the accumulators of `layer`.
    Clear { layer: usize, slots: &'a [usize] },
    /// Compute these rows.
    Compute(Tile<'a>),
    /// Another round follows. What is done, and the accumulators in these slots, lead on from here.
    Rest { slots: &'a [usize] },
}

/// Rows of one layer whose inputs are all in memory.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub layer: usize,
    pub job: Job,
    pub rows: &'a [Class],
    /// The stripes to leave in memory, in the order of their rows.
    pub writes: &'a [Write],
    /// Whether the rows go into the accumulators of the layer above.
    pub pushes: bool,
    pub map: &'a Map,
}

pub struct Write {
    /// The row's place in the tile.
    pub place: usize,
    pub stripe: Stripe,
    pub slot: usize,
}

/// Where the stripes and the accumulators are.
pub struct Map {
    cache: Cache,
    planes: usize,
}

impl Map {
    fn item(&self, row: Class, stripe: Stripe) -> u32 {
        ((row as usize * self.planes + stripe.plane) * 2 + stripe.side) as u32
    }

    fn row_and_plane(&self, item: u32) -> (Class, usize) {
        (item / 2 / self.planes as u32, item as usize / 2 % self.planes)
    }

    /// The slot of a stripe or, where the row's input is pushed, of its accumulator.
    pub fn slot(&self, row: Class, stripe: Stripe) -> Option<usize> {
        self.cache.slot(self.item(row, stripe))
    }
}

/// The slots for the accumulators of a whole layer.
pub fn accumulators(pass: &Pass, layer: usize) -> usize {
    let inputs = pass.inputs(layer, Job::Solve).into_iter();
    pass.layer(layer).len() * inputs.filter(|&stripe| pass.is_pushed(layer, stripe)).count()
}

/// No row pulls more stripes than this.
fn stripes_per_row(pass: &Pass) -> usize {
    let graph = pass.rows.graph;
    let moves = (0..graph.len() as Class).map(|row| graph.moves(row).len()).max().unwrap_or(0);
    moves * pass.stripes(0, Job::Solve).len()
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
pub fn rounds(pass: &Pass, slots: usize) -> usize {
    (1..MOST_ROUNDS).find(|&rounds| slots_for_rounds(pass, rounds) <= slots).unwrap_or(MOST_ROUNDS)
}

/// The fewest slots that a pass is run with.
pub fn least_slots(pass: &Pass) -> usize {
    slots_for_rounds(pass, MOST_ROUNDS)
}

/// More slots than these would not help.
pub fn most_slots(pass: &Pass) -> usize {
    least_slots(pass) + pass.rows.graph.len() * pass.stripes(0, Job::Solve).len()
}

pub struct Schedule<'a, F> {
    pass: &'a Pass<'a>,
    map: Map,
    done: Vec<bool>,
    stripes_per_row: usize,
    /// Tiles are cut to a multiple of this many rows, so that every worker has a full strip.
    unit: usize,
    run: F,
}

impl<'a, E, F: FnMut(Step) -> Result<(), E>> Schedule<'a, F> {
    /// Calls `run` with steps that solve every row that is not `done`.
    ///
    /// If any row is done, the rows must be those of a [`Step::Rest`], and the caller must fill
    /// the first accumulators of layer 4 as they were then.
    pub fn run(
        pass: &'a Pass<'a>,
        slots: usize,
        workers: usize,
        done: Vec<bool>,
        run: F,
    ) -> Result<(), E> {
        let planes = pass.planes.len();
        let map = Map { cache: Cache::new(done.len() * planes * 2, slots), planes };
        let stripes_per_row = stripes_per_row(pass);
        let mut schedule =
            Schedule { pass, map, done, stripes_per_row, unit: LANES * workers, run };
        schedule.first_pushed(slots)?;
        for layer in FIRST_PUSHED + 1..=pass.rows.graph.cells() {
            schedule.accumulate(layer + 1, &schedule.unsolved(layer + 1))?;
            schedule.tiles(layer, Job::Solve, &schedule.unsolved(layer), true)?;
        }
        // These are the rows that no row above needed.
        (0..FIRST_PUSHED).try_for_each(|layer| {
            schedule.tiles(layer, Job::Solve, &schedule.unsolved(layer), false)
        })
    }

    fn unsolved(&self, layer: usize) -> Vec<Class> {
        self.pass.layer(layer).filter(|&row| !self.done[row as usize]).collect()
    }

    fn first_pushed(&mut self, slots: usize) -> Result<(), E> {
        let (pass, layer) = (self.pass, FIRST_PUSHED);
        let size = pass.layer(layer).len().div_ceil(rounds(pass, slots));
        let mut above = None;
        for round in self.unsolved(layer).chunks(size.max(1)) {
            if let Some(slots) = above.as_deref() {
                (self.run)(Step::Rest { slots })?;
            }
            self.accumulate(layer, round)?;
            let moves = round.iter().flat_map(|&row| pass.rows.graph.moves(row));
            let mut sources: Vec<Class> = moves.copied().collect();
            sources.sort_unstable();
            sources.dedup();
            let (old, new): (Vec<_>, _) = sources.iter().partition(|&&row| self.done[row as usize]);
            self.tiles(layer - 1, Job::Solve, &new, true)?;
            self.tiles(layer - 1, Job::Replay, &old, true)?;
            if above.is_none() {
                above = Some(self.accumulate(layer + 1, &self.unsolved(layer + 1))?);
            }
            self.tiles(layer, Job::Solve, round, true)?;
        }
        Ok(())
    }

    /// Gives `rows` empty accumulators.
    fn accumulate(&mut self, layer: usize, rows: &[Class]) -> Result<Vec<usize>, E> {
        let mut items = Vec::new();
        for item in self.accumulator_items(layer, rows) {
            self.map.cache.pin(item, &mut items);
        }
        self.map.cache.hold(&items);
        let slots: Vec<_> = items.iter().filter_map(|&item| self.map.cache.admit(item)).collect();
        (self.run)(Step::Clear { layer, slots: &slots })?;
        Ok(slots)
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
        let signed = Game::SIGNED.into_iter().flat_map(|game| [Job::Signed(game), Job::Sums(game)]);
        let all = [Job::Solve, Job::Replay].into_iter().chain(signed);
        let mut jobs: Vec<_> = all.map(|job| (job, Vec::new())).collect();
        for needs in needs.chunk_by(|a, b| a.0 == b.0) {
            let row = needs[0].0;
            let mut add =
                |job| jobs.iter_mut().find(|(j, _)| *j == job).expect("a job").1.push(row);
            let planes = needs.iter().map(|&(_, plane)| plane);
            let last_of =
                |game| planes.clone().rfind(|&plane| self.pass.planes[plane].game == game);
            if !self.done[row as usize] && planes.clone().any(|plane| self.pass.is_wide(plane)) {
                add(Job::Solve);
            } else if last_of(Game::Open).is_some() {
                add(Job::Replay);
            } else {
                for game in Game::SIGNED {
                    match last_of(game) {
                        Some(plane) if self.pass.is_wide(plane) => add(Job::Signed(game)),
                        Some(_) => add(Job::Sums(game)),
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
        if job == Job::Solve && pass.reports() {
            // The census counts lanes of equal weight together.
            rows.sort_by_key(|&row| pass.rows.sizes[row as usize]);
        }
        let (stripes, mut writes) = (pass.stripes(layer, job), Vec::new());
        for (place, &row) in rows.iter().enumerate() {
            for &stripe in &stripes {
                let slot = self.map.cache.admit(self.map.item(row, stripe));
                writes.extend(slot.map(|slot| Write { place, stripe, slot }));
            }
        }
        let tile = Tile { layer, job, rows: &rows, writes: &writes, pushes, map: &self.map };
        (self.run)(Step::Compute(tile))?;
        if job == Job::Solve {
            rows.iter().for_each(|&row| self.done[row as usize] = true);
            for item in self.accumulator_items(layer, &rows) {
                self.map.cache.discard(item);
            }
        }
        Ok(())
    }
}
