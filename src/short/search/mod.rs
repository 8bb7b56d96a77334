//! The exact search, for heights 1 to 3.
//!
//! It answers yes/no questions about a [`State`]: a root and two classes. Each kind of root has
//! its own search, with bounds from what a player can hold in each half alone. Only finished
//! answers enter the shared table, under exact keys, so neither the table's size nor the order in
//! which threads finish can change a result.

mod aim;
mod atomics;
mod effort;
mod empty_root;
mod goal;
mod holds;
mod mirror;
mod plans;
mod product;
mod sieve;
mod signed;
mod stalemate;
mod stands;
mod state;
mod sum;
mod tables;
mod takeover;
mod tempo;
mod threats;
mod transpositions;
mod unclaimed;
mod walk;

use crate::game::{Bounds, Complete, Outcome, Plain, Turn};
use crate::short::classes::{Classes, Coarse, MAX_HALF_HEIGHT};
use crate::{Control, Stopped};
pub use state::State;
use tables::Tables;
use transpositions::Transpositions;
use walk::Walk;

/// The tallest board that can be searched.
pub const MAX_SEARCH_HEIGHT: u32 = MAX_HALF_HEIGHT + 1;

/// The search of one rule set at one height. Any number of threads may use it at once.
pub struct Search {
    tables: Tables,
    seen: Transpositions,
}

impl Search {
    /// Builds the tables, using rayon. `memory` caps the transposition table, in bytes.
    ///
    /// # Panics
    /// Unless `height` is from 1 to [`MAX_SEARCH_HEIGHT`].
    pub fn new(rules: &Plain, height: u32, memory: u64) -> Search {
        let search = Search::of(rules, Classes::build(rules, height - 1), memory);
        search.tables.build_takeovers();
        search
    }

    /// The same for only those boards whose halves can follow the two of `board`.
    ///
    /// # Panics
    /// Also if the rules exclude a symbol in those.
    pub fn following(rules: &Plain, board: Complete, memory: u64) -> Search {
        Search::of(rules, Classes::following(rules, board), memory)
    }

    fn of(rules: &Plain, classes: Classes, memory: u64) -> Search {
        let tables = Tables::build(rules, classes);
        let seen = Transpositions::new(memory, tables.classes.graph().len());
        Search { tables, seen }
    }

    /// About the most memory that the fixed tables take, in bytes, for the number of halves that
    /// [`Classes::count_following`] gives.
    pub fn fixed_bytes(halves: u64) -> u64 {
        // Fitted to the peaks of several alphabets.
        const BYTES_PER_HALF: u64 = 180;
        const BYTES_PER_THREAD: u64 = 2 << 20;
        halves * BYTES_PER_HALF + rayon::current_num_threads() as u64 * BYTES_PER_THREAD
    }

    /// About what a long search with the signs unclaimed adds to that.
    pub fn unclaimed_bytes(halves: u64) -> u64 {
        const BYTES_PER_HALF: u64 = 60;
        halves * BYTES_PER_HALF
    }

    /// Moves the line between the two parts of the transposition table, to measure them.
    pub fn with_map_from(mut self, empties: u8) -> Search {
        self.seen.top_empties = empties;
        self
    }

    pub fn classes(&self) -> &Classes {
        &self.tables.classes
    }

    pub fn coarse(&self) -> &Coarse {
        &self.tables.coarse
    }

    /// The states after any move that fills a cell.
    pub fn moves(&self, state: State) -> impl Iterator<Item = State> + '_ {
        self.tables.moves(state)
    }

    /// The states after a move in the root: none if it is filled.
    pub fn root_moves(&self, state: State) -> impl Iterator<Item = State> + '_ {
        self.tables.root_moves(state)
    }

    /// What [`Search::remember`] was told, if the table still has it.
    pub fn recall(&self, state: State, question: u8) -> Option<bool> {
        self.seen.get(state.guest_key(question))
    }

    /// Keeps the answer to a question about distances, so that one table holds all that is searched.
    pub fn remember(&self, state: State, question: u8, answer: bool) {
        self.seen.put(state.guest_key(question), answer);
    }

    /// The state of a board of this height, unless the rules exclude it or it is out of reach.
    pub fn state(&self, board: Complete) -> Option<State> {
        self.tables.state(board)
    }

    /// Whether the player to move can force `outcome` or better.
    pub fn reaches(
        &self,
        state: State,
        turn: Turn,
        outcome: Outcome,
        control: &Control,
    ) -> Result<bool, Stopped> {
        let mut walk = Walk::new(self, control);
        match (outcome, turn) {
            (Outcome::Loss, _) => Ok(true),
            (_, Turn::Signed(mover)) => walk.signed(state, mover, outcome),
            (_, Turn::Unclaimed(_)) => walk.unclaimed(state, outcome),
        }
    }

    /// The outcome for the player to move, or as much as was proven before a stop.
    pub fn bounds(&self, state: State, turn: Turn, control: &Control) -> Bounds {
        let mut bounds = Bounds::ANY;
        for (outcome, worse) in [(Outcome::Win, Outcome::Draw), (Outcome::Draw, Outcome::Loss)] {
            match self.reaches(state, turn, outcome, control) {
                Ok(true) => return bounds.and(Bounds::at_least(outcome)),
                Ok(false) => bounds = Bounds::at_most(worse),
                Err(Stopped) => break,
            }
        }
        bounds
    }
}

#[cfg(test)]
mod tests;
