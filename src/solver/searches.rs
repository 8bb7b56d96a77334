//! The searches of heights 1 to 3, each with tables that are built when it is first needed.

use std::sync::OnceLock;

use crate::Control;
use crate::game::Plain;
use crate::short::search::{MAX_SEARCH_HEIGHT, Search};
use crate::support::background::Background;
use crate::support::memory::{self, Shortage};

#[derive(Default)]
pub struct Searches {
    /// For heights from 1 up.
    slots: [OnceLock<Background<Search>>; MAX_SEARCH_HEIGHT as usize],
}

impl Searches {
    fn slot(&self, height: u32) -> Option<&OnceLock<Background<Search>>> {
        self.slots.get((height as usize).checked_sub(1)?)
    }

    /// Whether boards of `height` have such a search.
    pub fn covers(&self, height: u32) -> bool {
        self.slot(height).is_some()
    }

    /// The search of `height`, if its tables are built.
    pub fn ready(&self, height: u32) -> Option<&Search> {
        self.slot(height)?.get()?.get()
    }

    /// Builds the tables of `height`, if it has any, and waits until they are ready or `control` stops.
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
                let memory = table_memory(&rules, height, memory)?;
                slot.get_or_init(|| Background::start(move || Search::new(&rules, height, memory)))
            }
        };
        // Lower heights take a millisecond, so they are answered even after a stop.
        let _ = match height {
            MAX_SEARCH_HEIGHT => search.wait(control),
            _ => search.wait(&Control::default()),
        };
        Ok(())
    }

    /// For the benchmarks: takes a search of height 3 that is already built.
    pub fn set_tallest(&mut self, search: Search) {
        self.slots[MAX_SEARCH_HEIGHT as usize - 1] = Background::start(|| search).into();
    }
}

/// The share of `memory` that `height` gets, or less where the system has less to give.
fn table_memory(rules: &Plain, height: u32, memory: u64) -> Result<u64, Shortage> {
    // Each height below the top has 1/1024 of the memory of the one above, and needs no more.
    let up_to = |height| memory >> (10 * (MAX_SEARCH_HEIGHT - height));
    let share = up_to(height) - up_to(height - 1);
    if height < MAX_SEARCH_HEIGHT {
        return Ok(share);
    }
    // The other half is for what else grows: lists of moves, stacks, answers.
    Ok(share.min(memory::spare_after(Search::fixed_bytes(rules), None)? / 2))
}
