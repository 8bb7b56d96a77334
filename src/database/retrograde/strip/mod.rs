//! Computing a *strip*: up to 256 rows of one layer, one plane after another.
//!
//! The mover is thwarted unless some move leaves the opponent thwarted. So a bit is the negated
//! union of the bits that its moves lead to. Each kind of move has its own source:
//!
//! | a move | leads to | which comes from |
//! |---|---|---|
//! | in the left half | rows of the layer below | [`transfer`] |
//! | `*`, `/` or `^` in the root | a row of the products | [`transfer`] too |
//! | in the right half | columns of the layer below, in this strip | the [`Sweep`] so far |
//! | `+` or `-` in the root, or a claim | the same bit of a *sequel* plane | an earlier sweep |
//!
//! Each row has one *lane*: the same bit of every word. A plane of a strip is one word for each
//! right class, so that one operation serves all its rows.

mod lanes;
mod sweep;
mod transfer;

use super::pass::{Job, Stripe, is_product};
use super::results::Tally;
use super::scratch::Scratch;
use super::sheet::Sheet;
use super::simd::{self, LANES, NONE};
use crate::support::container::FileError;
pub use lanes::Strip;
use sweep::Sweep;

impl Strip<'_> {
    /// Computes the planes that the tile's job asks for, and adds their boards to `tally`.
    pub fn compute(&self, scratch: &mut Scratch, tally: &mut Tally) -> Result<(), FileError> {
        let Scratch { sheets, widened, inputs, packing } = scratch;
        let pass = self.shared.pass;
        let indices = pass.planes_for(self.tile.job);
        // A plane that is no other's sequel takes the first sheet, which stays in the cache.
        let are_sequels = !matches!(self.tile.job, Job::Sums(_));
        let own = |plane| if are_sequels { plane - indices.start } else { 0 };
        for index in indices.clone() {
            let plane = &pass.planes[index];
            let stripes = [0, 1].map(|phase| Stripe { plane: index, phase });
            let (earlier, later) = sheets.split_at_mut(own(index));
            let sequels: Vec<&Sheet> =
                pass.sequels(index).into_iter().map(|sequel| &earlier[own(sequel)]).collect();
            let sheet = &mut later[0];

            for stripe in stripes {
                transfer::gather(self, stripe, &sequels, &mut inputs[stripe.phase])?;
            }
            Sweep { strip: self, plane, inputs, sequels: &sequels, sheet }.run(tally);
            for stripe in stripes {
                transfer::hand_up(self, stripe, sheet, packing)?;
            }
            if self.is_reported() {
                self.keep(index, sheet);
                if is_product(plane.root) {
                    self.widen(sheet, widened);
                    transfer::add_to_products(self, plane.duel, widened, packing)?;
                }
            }
        }
        Ok(())
    }

    /// Gives each exact class the column that its kind class has in `sheet`.
    fn widen(&self, sheet: &Sheet, widened: &mut Sheet) {
        let tables = self.shared.tables;
        let (exact, kinds) = (tables.exact().order, self.shared.pass.columns.order);
        let (columns, mut bits) = (sheet.columns(), [NONE; LANES]);
        widened.restart();
        for block in 0..exact.blocks() {
            for (word, &class) in bits.iter_mut().zip(exact.classes_in(block)) {
                let kind = tables.coarse.kinds.classes[class as usize];
                *word = *columns.at(kinds.places[kind as usize]);
            }
            widened.set(block, self.shared.kernel.fill(&bits), &bits);
        }
    }

    /// Copies the answers that the database stores out of the finished `sheet` of plane `index`.
    fn keep(&self, index: usize, sheet: &Sheet) {
        let pass = self.shared.pass;
        let (plane, words) = (&pass.planes[index], sheet.columns());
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
                let places =
                    &pass.columns.order.places[columns.start as usize..columns.end as usize];
                for (answer, &place) in answers.iter_mut().zip(places) {
                    *answer |= u8::from(simd::has(words.at(place), lane)) << question;
                }
            }
        }
    }
}
