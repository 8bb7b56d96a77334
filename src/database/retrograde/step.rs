//! What a schedule tells the workers.

use super::cache::Cache;
use super::pass::{Job, Pass, Stripe};
use crate::short::classes::Class;
use crate::support::container::{Decode, Encode};

/// How far a row has come. It is a byte, because checkpoints hold one for each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Mark(u8);

impl Mark {
    pub const UNSOLVED: Mark = Mark(0);
    pub const SOLVED: Mark = Mark(1);
    /// In layer 2: solved, and added to the accumulators of the current round.
    pub const PUSHED: Mark = Mark(2);
    /// In layer 3: unsolved, and part of the current round.
    pub const ACCUMULATING: Mark = Mark(3);

    pub fn is_solved(self) -> bool {
        self == Mark::SOLVED || self == Mark::PUSHED
    }
}

/// What the schedule asks for.
pub enum Step<'a> {
    /// Empty these slots, which are now accumulators. If they were `saved`, put that back.
    Clear { slots: &'a [usize], saved: bool },
    /// Compute these rows.
    Compute(Tile<'a>),
    /// These marks and the accumulators in these slots are all that the schedule needs to go on.
    Rest { marks: &'a [Mark], slots: &'a [usize] },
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
    pub cache: Cache,
    planes: usize,
}

impl Map {
    pub fn new(pass: &Pass, slots: usize) -> Map {
        let planes = pass.planes.len();
        Map { cache: Cache::new(pass.rows.graph.len() * planes * 2, slots), planes }
    }

    pub fn item(&self, row: Class, stripe: Stripe) -> u32 {
        ((row as usize * self.planes + stripe.plane) * 2 + stripe.phase) as u32
    }

    pub fn row_and_plane(&self, item: u32) -> (Class, usize) {
        (item / 2 / self.planes as u32, item as usize / 2 % self.planes)
    }

    /// The slot of a stripe or, where the row's input is pushed, of its accumulator.
    pub fn slot(&self, row: Class, stripe: Stripe) -> Option<usize> {
        self.cache.slot(self.item(row, stripe))
    }
}
