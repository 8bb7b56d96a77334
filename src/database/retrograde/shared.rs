//! What all workers of a pass share.

use super::kernel::Kernel;
use super::pass::Pass;
use super::question::Duel;
use super::results::Kept;
use super::store::Store;
use super::tables::Tables;
use crate::short::classes::Class;

pub struct Shared<'a> {
    pub kernel: Kernel,
    pub tables: &'a Tables,
    pub pass: &'a Pass<'a>,
    /// The stripes and the accumulators that the schedule keeps.
    pub stripes: &'a Store,
    /// For each duel, sign class and phase, the union of the planes of `*`, `/` and `^`. The
    /// columns are the exact classes.
    pub products: &'a Store,
    pub kept: &'a Kept,
    /// For each row that is pushed, the rows with a move to it.
    pub parents: Vec<Vec<Class>>,
}

impl Shared<'_> {
    pub fn product_slot(&self, duel: Duel, sign: Class, phase: usize) -> usize {
        (duel as usize * self.tables.coarse.signs.graph.len() + sign as usize) * 2 + phase
    }
}
