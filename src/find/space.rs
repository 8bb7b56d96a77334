//! The boards that are looked at, as numbered sets whose members play alike.

use super::pattern::Pattern;
use crate::game::Board;

pub trait Space: Sync {
    /// The number of sets.
    fn len(&self) -> u64;

    /// The number of boards in one set.
    fn size(&self, _set: u64) -> u64 {
        1
    }

    fn member(&self, set: u64, member: u64) -> Board;
}

/// Each board by itself.
impl Space for Pattern {
    fn len(&self) -> u64 {
        // No run comes to the end of more.
        self.count().try_into().unwrap_or(u64::MAX)
    }

    fn member(&self, set: u64, _: u64) -> Board {
        self.board(set.into())
    }
}

/// Boards of a pattern, each equally likely at each draw.
pub struct Sample<'a> {
    pattern: &'a Pattern,
    size: u64,
    seed: u64,
}

impl<'a> Sample<'a> {
    /// `pattern` must have a board.
    pub fn new(pattern: &'a Pattern, size: u64, seed: u64) -> Sample<'a> {
        Sample { pattern, size, seed }
    }
}

impl Space for Sample<'_> {
    fn len(&self) -> u64 {
        self.size
    }

    fn member(&self, draw: u64, _: u64) -> Board {
        // A generator for each draw, so that threads need not take turns at one.
        let own = xxhash_rust::xxh3::xxh3_64_with_seed(&draw.to_le_bytes(), self.seed);
        self.pattern.board(fastrand::Rng::with_seed(own).u128(..self.pattern.count()))
    }
}
