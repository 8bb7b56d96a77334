//! What a strip is computed with.

use super::kernel::{Kernel, TILE_WORDS};
use super::memory::{Shelf, Words, Writing};
use super::pass::{Pass, ROOTS, root_index};
use super::question::Game;
use super::results::Kept;
use super::simd::{LANES, Word};
use super::tables::Tables;
use super::zugzwangs::Zugzwangs;
use crate::short::classes::Class;

/// What all workers of a pass share.
pub struct Workshop<'a, 'm> {
    pub kernel: Kernel,
    pub tables: &'a Tables<'a>,
    pub pass: &'a Pass<'a>,
    pub shelf: &'a Shelf<'m>,
    /// For each game, sign class and side, the union of the planes of `*`, `/` and `^`.
    pub products: &'a Shelf<'m>,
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

impl<'a, 'm> Workshop<'a, 'm> {
    pub fn accumulator(&self, target: Target) -> Writing<'a, 'm> {
        match target {
            Target::Parent(slot) => self.shelf.write(slot),
            Target::Product(slot) => self.products.write(slot),
        }
    }

    pub fn zugzwangs(&self, plane: usize) -> &Zugzwangs {
        let root = root_index(self.pass.planes[plane].root);
        self.zugzwangs[root].as_ref().expect("passes come in order")
    }

    pub fn product_slot(&self, game: Game, sign: Class, side: usize) -> usize {
        (game as usize * self.tables.coarse.signs.graph.len() + sign as usize) * 2 + side
    }
}

/// One worker's memory.
pub struct Scratch<'a> {
    pub tile: &'a mut [Word],
    /// The strip's rows of [`Workshop::products`], one word for each kind class.
    pub products: &'a mut [Word],
    /// The rows to push: a stripe for each side and lane.
    pub outbox: &'a mut [Word],
    /// For each plane, one word for each right class.
    pub planes: Vec<&'a mut [Word]>,
}

impl<'a> Scratch<'a> {
    /// The lengths of the parts. Blocks are read whole, so each plane has one block of slack.
    pub fn parts(tables: &Tables, planes: usize) -> Vec<usize> {
        let (exact, [_, kinds]) = (tables.exact(), tables.product_halves());
        let plane = exact.graph.len().max(kinds.graph.len()) + LANES;
        let mut parts =
            vec![TILE_WORDS, kinds.graph.len() + LANES, 2 * LANES * exact.stripe_words()];
        parts.extend(std::iter::repeat_n(plane, planes));
        parts
    }

    pub fn new(words: &'a mut Words, parts: &[usize]) -> Scratch<'a> {
        let mut rest = words.as_mut();
        let mut parts = parts.iter().filter_map(|&length| rest.split_off_mut(..length));
        let [tile, products, outbox] = [(); 3].map(|()| parts.next().expect("the fixed parts"));
        Scratch { tile, products, outbox, planes: parts.collect() }
    }
}
