//! The stripes that a strip reads from the shared memory, and those that it leaves there.
//!
//! Each stays locked for as long as its [`Inputs`] or [`Outputs`] lives.

use std::ops::Range;

use smallvec::smallvec;

use super::lanes::Strip;
use crate::database::retrograde::kernel::Few;
use crate::database::retrograde::memory::{Reading, Writing};
use crate::database::retrograde::pass::{Job, Purpose, Stripe};
use crate::database::retrograde::question::Duel;
use crate::database::retrograde::shared::Target;
use crate::database::retrograde::simd::{LANES, Word};
use crate::database::retrograde::step::Tile;
use crate::short::classes::Class;

/// For each lane, the stripes whose union it needs.
pub struct Inputs<'a, 'm>(Vec<Few<Reading<'a, 'm>>>);

impl<'a, 'm> Inputs<'a, 'm> {
    /// What the moves in the left half lead to. It has no lanes if no such move matters.
    pub fn of_left_moves(strip: &Strip<'a, 'm>, stripe: Stripe) -> Inputs<'a, 'm> {
        let (shared, Tile { layer, job, map, .. }) = (strip.shared, *strip.tile);
        if !shared.pass.inputs(layer, job).contains(&stripe) {
            return Inputs(Vec::new());
        }
        let read = |&row| shared.stripes.read(map.slot(row, stripe).expect("inputs are in memory"));
        let of_row = |row| {
            if shared.pass.is_pushed(layer, stripe) {
                // The row's own accumulator holds the union already.
                smallvec![read(row)]
            } else {
                shared.pass.sources(layer, stripe, *row).iter().map(read).collect()
            }
        };
        Inputs(strip.rows.iter().map(of_row).collect())
    }

    /// What `*`, `/` or `^` in the root leads to, which depends only on a row's sign class.
    pub fn of_products(strip: &Strip<'a, 'm>, duel: Duel, phase: usize) -> Inputs<'a, 'm> {
        let shared = strip.shared;
        let of_row = |&row: &Class| {
            let sign = shared.tables.coarse.signs.classes[row as usize];
            smallvec![shared.products.read(shared.product_slot(duel, sign, phase))]
        };
        Inputs(strip.rows.iter().map(of_row).collect())
    }

    /// The same without the locks, as the kernel takes it.
    pub fn words(&self) -> Vec<Few<&[Word]>> {
        self.0.iter().map(|lane| lane.iter().map(|guard| &guard[..]).collect()).collect()
    }
}

/// A lane that a row above will pull, and the slot where it waits.
struct Pulled<'a, 'm> {
    lane: usize,
    slot: Writing<'a, 'm>,
}

/// A lane to be added to an accumulator.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pushed {
    target: Target,
    lane: usize,
}

/// Where one stripe of each lane goes.
pub struct Outputs<'a, 'm> {
    strip: &'a Strip<'a, 'm>,
    pulled: Vec<Pulled<'a, 'm>>,
    /// Sorted by target.
    pushed: Vec<Pushed>,
    /// A stripe for each lane. Other workers push to the same accumulators, so the stripes are
    /// finished here first, and each accumulator is then locked once.
    staged: &'a mut [Word],
    stripe_words: usize,
}

impl<'a, 'm> Outputs<'a, 'm> {
    pub fn new(strip: &'a Strip<'a, 'm>, stripe: Stripe, staged: &'a mut [Word]) -> Self {
        let (shared, Tile { layer, job, map, pushes, .. }) = (strip.shared, *strip.tile);
        let pass = shared.pass;
        let mut pulled = Vec::new();
        for write in strip.writes.iter().filter(|write| write.stripe == stripe) {
            pulled
                .push(Pulled { lane: write.place % LANES, slot: shared.stripes.write(write.slot) });
        }
        let to_parents = pushes
            && pass.is_pushed(layer + 1, stripe)
            && pass.stripes(layer, job).contains(&stripe);
        let to_products = pass.purpose == Purpose::Product && job == Job::Solve;
        let mut pushed = Vec::new();
        for (lane, &row) in strip.rows.iter().enumerate() {
            if to_parents {
                // A parent that belongs to another round has no slot.
                let parents = shared.parents[row as usize].iter();
                let slots = parents.filter_map(|&parent| map.slot(parent, stripe));
                pushed.extend(slots.map(|slot| Pushed { target: Target::Parent(slot), lane }));
            }
            if to_products {
                let slot = shared.product_slot(pass.planes[stripe.plane].duel, row, stripe.phase);
                pushed.push(Pushed { target: Target::Product(slot), lane });
            }
        }
        pushed.sort_unstable();
        Outputs { strip, pulled, pushed, staged, stripe_words: pass.columns.stripe_words() }
    }

    /// Whether no other row needs these stripes.
    pub fn is_empty(&self) -> bool {
        self.pulled.is_empty() && self.pushed.is_empty()
    }

    /// Takes these `words` of each stripe from a panel whose blocks hold pieces of rows.
    pub fn take(&mut self, panel: &[Word], words: Range<usize>) {
        let kernel = self.strip.shared.kernel;
        for Pulled { lane, slot } in &mut self.pulled {
            kernel.scatter(panel, *lane, &mut slot[words.clone()]);
        }
        if !self.pushed.is_empty() {
            for lane in 0..self.strip.rows.len() {
                let stripe = &mut self.staged[lane * self.stripe_words..];
                kernel.scatter(panel, lane, &mut stripe[words.clone()]);
            }
        }
    }

    /// Adds the finished stripes to their accumulators.
    pub fn push(&self) {
        let (shared, words) = (self.strip.shared, self.stripe_words);
        for group in self.pushed.chunk_by(|a, b| a.target == b.target) {
            let stripe = |pushed: &Pushed| &self.staged[pushed.lane * words..][..words];
            let stripes: Vec<&[Word]> = group.iter().map(stripe).collect();
            shared.kernel.push(&mut shared.accumulator(group[0].target)[..words], &stripes);
        }
    }
}
