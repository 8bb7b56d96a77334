//! Computing a *strip*: up to 256 rows of one layer, one plane after another.
//!
//! The mover is thwarted unless some move leaves the opponent thwarted. So a bit is the negated
//! union of the bits that its moves lead to. Each kind of move has its own source:
//!
//! | a move | leads to | which comes from |
//! |---|---|---|
//! | in the left half | rows of the layer below | [`transfer::Inputs`] |
//! | in the right half | columns of the layer below, in this strip | the [`Sweep`] so far |
//! | `+` or `-` in the root, or a claim | the same bit of a *sequel* plane | an earlier sweep |
//! | `*`, `/` or `^` in the root | the same bit of the products | an earlier pass |
//!
//! Each row has one *lane*: the same bit of every word. A plane of a strip is one word for each
//! right class, so that one operation serves all its rows.

mod lanes;
mod sweep;
mod transfer;

use super::kernel;
use super::pass::Job;
use super::question::Duel;
use super::results::Tally;
use super::scratch::Scratch;
use super::simd::{self, Word};
use crate::support::container::FileError;
pub use lanes::Strip;
use sweep::Sweep;
use transfer::Inputs;

impl Strip<'_, '_> {
    /// Computes the planes that the tile's job asks for, and adds their boards to `tally`.
    pub fn compute(&self, scratch: &mut Scratch, tally: &mut Tally) -> Result<(), FileError> {
        let Scratch { panel, products, staged, planes } = scratch;
        let pass = self.shared.pass;
        let indices = pass.planes_for(self.tile.job);
        // A plane that is no other's sequel takes the first buffer, which stays in the cache.
        let are_sequels = !matches!(self.tile.job, Job::Sums(_));
        let buffer = |plane| if are_sequels { plane - indices.start } else { 0 };
        for index in indices.clone() {
            let plane = &pass.planes[index];
            let has_products = plane.root.is_none() && self.shared.tables.has_products();
            if has_products {
                self.load_products(plane.duel, panel, products);
            }
            let (earlier, later) = planes.split_at_mut(buffer(index));
            let sequels = pass.sequels(index).into_iter().map(|sequel| &*earlier[buffer(sequel)]);
            let products = has_products.then_some(&**products);

            let sweep = Sweep::new(self, index, sequels.collect(), products, later[0])?;
            sweep.run(panel, staged, tally)?;
            if self.is_reported() {
                self.keep(index, later[0]);
            }
        }
        Ok(())
    }

    /// Fills `words` with what a product in the root leads to: one word for each kind class.
    fn load_products(&self, duel: Duel, panel: &mut [Word], words: &mut [Word]) {
        let (kernel, [_, kinds]) = (self.shared.kernel, self.shared.tables.product_axes());
        for layer in kinds.layers() {
            let inputs = Inputs::of_products(self, duel, layer % 2);
            let sources = inputs.words();
            for blocks in kernel::panels(kinds.blocks(layer)) {
                kernel.gather(panel, &sources, kinds.offset(layer) + blocks.start, blocks.len());
                for (place, number) in blocks.enumerate() {
                    let block = kernel::block_of(panel, place);
                    kernel.transpose(block);
                    let columns = kinds.columns(layer, number);
                    words[columns.clone()].copy_from_slice(&block[..columns.len()]);
                }
            }
        }
    }

    /// Copies the answers that the database stores out of the finished `bits` of plane `index`.
    fn keep(&self, index: usize, bits: &[Word]) {
        let pass = self.shared.pass;
        let plane = &pass.planes[index];
        let (pairs, mut table) = self.shared.kept.table(plane.root);
        for (lane, &row) in self.rows.iter().enumerate() {
            let (start, stored) = pairs.row(row);
            for layer in pass.columns.layers() {
                let columns = pass.columns.graph.layer(layer);
                if columns.start < stored.start {
                    continue;
                }
                let maker_moves = pass.maker_moves(plane, self.tile.layer + layer);
                let question = plane.duel.question(maker_moves);
                let answers = &mut table[start + (columns.start - stored.start) as usize..];
                let words = &bits[columns.start as usize..columns.end as usize];
                for (answer, word) in answers.iter_mut().zip(words) {
                    *answer |= u8::from(simd::has(word, lane)) << question;
                }
            }
        }
    }
}
