//! What all workers of a pass share.

use super::kernel::Kernel;
use super::memory::{Slots, Writing};
use super::pass::{Pass, ROOTS, root_index};
use super::question::Duel;
use super::results::Kept;
use super::tables::Tables;
use super::zugzwangs::Zugzwangs;
use crate::short::classes::Class;

pub struct Shared<'a, 'm> {
    pub kernel: Kernel,
    pub tables: &'a Tables,
    pub pass: &'a Pass<'a>,
    /// The stripes and the accumulators that the schedule keeps in memory.
    pub stripes: &'a Slots<'m>,
    /// For each duel, sign class and phase, the union of the planes of `*`, `/` and `^`.
    pub products: &'a Slots<'m>,
    pub zugzwangs: &'a [Option<Zugzwangs>; ROOTS],
    pub kept: &'a Kept,
    /// For each row that is pushed, the rows with a move to it.
    pub parents: Vec<Vec<Class>>,
}

/// A stripe that rows are added to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Parent(usize),
    Product(usize),
}

impl<'a, 'm> Shared<'a, 'm> {
    pub fn accumulator(&self, target: Target) -> Writing<'a, 'm> {
        match target {
            Target::Parent(slot) => self.stripes.write(slot),
            Target::Product(slot) => self.products.write(slot),
        }
    }

    pub fn zugzwangs(&self, plane: usize) -> &Zugzwangs {
        let root = root_index(self.pass.planes[plane].root);
        self.zugzwangs[root].as_ref().expect("passes come in order")
    }

    pub fn product_slot(&self, duel: Duel, sign: Class, phase: usize) -> usize {
        (duel as usize * self.tables.coarse.signs.graph.len() + sign as usize) * 2 + phase
    }
}
