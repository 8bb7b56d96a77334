//! The searches of heights 1 to 3, each with tables that are built when it is first needed.
//!
//! The *whole* tables of height 3 take some tenths of a second. One position needs only the halves
//! that can follow its own, which are mostly a hundredth of them. So the first questions each get
//! *narrow* tables, until those have cost half as much as the whole ones would.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Control;
use crate::game::{Board, Complete, Plain, Turn};
use crate::short::classes::Classes;
use crate::short::search::{MAX_SEARCH_HEIGHT, Search};
use crate::support::background::Background;
use crate::support::memory::{self, Shortage};

/// What narrow tables cost however few their halves are, counted in halves.
const NARROW_OVERHEAD: u64 = 1000;
/// The most memory for searched positions, for each half of narrow tables. More would not be
/// filled, and costs time to touch.
const SIGNED_BYTES_PER_HALF: u64 = 32;
const UNCLAIMED_BYTES_PER_HALF: u64 = 256;

#[derive(Default)]
pub struct Searches {
    /// For heights from 1 up.
    slots: [OnceLock<Background<Search>>; MAX_SEARCH_HEIGHT as usize],
    /// The number of halves in the whole tables of the tallest height.
    whole_halves: OnceLock<u64>,
    /// The same for all narrow ones so far.
    narrow_halves: AtomicU64,
}

impl Searches {
    fn slot(&self, height: u32) -> Option<&OnceLock<Background<Search>>> {
        self.slots.get((height as usize).checked_sub(1)?)
    }

    /// Whether boards of `height` have such a search.
    pub fn covers(&self, height: u32) -> bool {
        self.slot(height).is_some()
    }

    /// The search of `height`, if its whole tables are built.
    pub fn ready(&self, height: u32) -> Option<&Search> {
        self.slot(height)?.get()?.get()
    }

    /// Builds the whole tables of `height`, if it has any, and waits until they are ready or
    /// `control` stops.
    ///
    /// `memory` caps the tables of searched positions, of all heights together.
    pub fn prepare(
        &self,
        rules: Plain,
        height: u32,
        memory: u64,
        control: &Control,
    ) -> Result<(), Shortage> {
        let Some(slot) = self.slot(height) else { return Ok(()) };
        let search = match slot.get() {
            Some(search) => search,
            None => {
                // Each height below the top has 1/1024 of the memory of the one above.
                let up_to = |height| memory >> (10 * (MAX_SEARCH_HEIGHT - height));
                let mut share = up_to(height) - up_to(height - 1);
                if height == MAX_SEARCH_HEIGHT {
                    share = share.min(room_beside(self.whole_halves(&rules))?);
                }
                slot.get_or_init(|| Background::start(move || Search::new(&rules, height, share)))
            }
        };
        // Lower heights take a millisecond, so they are answered even after a stop.
        let _ = match height {
            MAX_SEARCH_HEIGHT => search.wait(control),
            _ => search.wait(&Control::default()),
        };
        Ok(())
    }

    /// A search of what can follow `board`, unless the whole tables are the better bargain.
    ///
    /// All of these together take less than `memory` for their searched positions.
    pub fn narrow(
        &self,
        rules: &Plain,
        board: Complete,
        turn: Turn,
        memory: u64,
    ) -> Result<Option<Search>, Shortage> {
        if board.height() != MAX_SEARCH_HEIGHT {
            return Ok(None);
        }
        let (halves, whole) = (Classes::count_following(rules, board), self.whole_halves(rules));
        let afford = |spent| Some(spent + halves + NARROW_OVERHEAD).filter(|&sum| sum <= whole / 2);
        if self.narrow_halves.fetch_update(Relaxed, Relaxed, afford).is_err() {
            return Ok(None);
        }
        let most_per_half = match turn {
            Turn::Signed(_) => SIGNED_BYTES_PER_HALF,
            Turn::Unclaimed(_) => UNCLAIMED_BYTES_PER_HALF,
        };
        let share = (halves * most_per_half.min(memory / whole)).min(room_beside(halves)?);
        Ok(Some(Search::following(rules, board, share)))
    }

    fn whole_halves(&self, rules: &Plain) -> u64 {
        // Not counted under the cell's lock, as a thread that waits for rayon may come back here.
        self.whole_halves.get().copied().unwrap_or_else(|| {
            let empty = Board::empty(MAX_SEARCH_HEIGHT).expect("a low height");
            let count =
                Classes::count_following(rules, empty.complete().expect("a complete board"));
            *self.whole_halves.get_or_init(|| count)
        })
    }

    /// For the benchmarks: takes a search of height 3 that is already built.
    pub fn set_tallest(&mut self, search: Search) {
        self.slots[MAX_SEARCH_HEIGHT as usize - 1] = Background::start(|| search).into();
    }
}

/// What the system leaves for searched positions, beside the fixed tables of so many halves.
fn room_beside(halves: u64) -> Result<u64, Shortage> {
    let spare = memory::spare_after(Search::fixed_bytes(halves), None)?;
    // As much again is for what else grows: lists of moves, stacks, answers.
    Ok(spare.saturating_sub(Search::unclaimed_bytes(halves)) / 2)
}
