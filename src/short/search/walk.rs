//! One thread's way through the tree: its node count, its stop checks and its forks.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::Search;
use super::sieve::Sieve;
use super::state::{Key, State};
use super::tables::Tables;
use crate::{Control, Stopped};

/// Nodes between two looks at the clock and the stop flag.
const POLL_NODES: u64 = 1024;
/// With fewer empty cells a subtree is not worth sharing between threads.
const FORK_EMPTIES: u8 = 12;

/// Whether the player to move gets their way.
pub type Reply = Result<bool, Stopped>;

pub struct Walk<'a> {
    pub tables: &'a Tables,
    search: &'a Search,
    control: &'a Control,
    /// Not yet reported to `control`.
    nodes: u64,
}

impl<'a> Walk<'a> {
    pub fn new(search: &'a Search, control: &'a Control) -> Walk<'a> {
        Walk { tables: &search.tables, search, control, nodes: 0 }
    }

    /// The answer under `key`, from the table or else from `expand`.
    #[inline]
    pub fn recall(&mut self, key: Key, expand: impl FnOnce(&mut Self) -> Reply) -> Reply {
        if let Some(answer) = self.search.seen.get(key) {
            return Ok(answer);
        }
        let answer = expand(self)?;
        self.search.seen.put(key, answer);
        Ok(answer)
    }

    /// The answer under `key`, if it is in the table.
    #[inline]
    pub fn recalled(&self, key: Key) -> Option<bool> {
        self.search.seen.get(key)
    }

    /// The unclaimed states that the table may know not to be won.
    #[inline]
    pub fn refuted(&self) -> &Sieve {
        &self.search.seen.refuted
    }

    /// Counts a state without a look at the clock.
    #[inline]
    pub fn count_node(&mut self) {
        self.nodes += 1;
    }

    /// Counts the states about to be looked at, and fails if the work should stop.
    #[inline]
    pub fn visit(&mut self, states: usize) -> Result<(), Stopped> {
        self.nodes += states as u64;
        if self.nodes >= POLL_NODES {
            self.control.count_nodes(std::mem::take(&mut self.nodes));
            self.control.check()?;
        }
        Ok(())
    }

    /// Whether the opponent, who `wins` or not in each, fails in one of `options`.
    ///
    /// The first option is the likeliest, so it runs alone. If it fails, all of the others will
    /// probably be needed, and they run in parallel until one succeeds.
    pub fn any_beats(
        &mut self,
        options: &[State],
        wins: impl Fn(&mut Walk, State) -> Reply + Sync,
    ) -> Reply {
        let fork = options.len() > 2
            && options[0].empties + 1 >= FORK_EMPTIES
            && rayon::current_num_threads() > 1;
        let (alone, together) = options.split_at(if fork { 1 } else { options.len() });
        for &option in alone {
            if !wins(self, option)? {
                return Ok(true);
            }
        }
        if together.is_empty() {
            return Ok(false);
        }
        let (branch, beaten) = (self.control.child(None), AtomicBool::new(false));
        let all_tried = together.iter().par_bridge().try_for_each(|&option| {
            if !wins(&mut Walk::new(self.search, &branch), option)? {
                beaten.store(true, Relaxed);
                branch.stop();
            }
            branch.check()
        });
        if beaten.into_inner() { Ok(true) } else { all_tried.map(|()| false) }
    }
}

impl Drop for Walk<'_> {
    fn drop(&mut self) {
        self.control.count_nodes(self.nodes);
    }
}
