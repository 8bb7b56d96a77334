//! One plane of a strip, from the full right halves up.
//!
//! The columns are taken a layer at a time, so those that a move in the right half leads to are
//! always finished. A layer is taken a panel at a time, and each block of a panel is:
//!
//! 1. gathered, as pieces of rows, from what the moves in the left half lead to;
//! 2. transposed, which makes each right class one word;
//! 3. joined with what the other moves lead to, and negated;
//! 4. counted, and transposed back if a row above needs it.
//!
//! In the open duel the breaker is thwarted only in a zugzwang. Those are so rare that such a
//! layer is *sparse*: it is computed once, and from then on read from a list.

use std::ops::Range;

use super::lanes::Strip;
use super::transfer::{Inputs, Outputs};
use crate::database::retrograde::kernel::{self, Block, Few};
use crate::database::retrograde::pass::{Job, Plane, Stripe};
use crate::database::retrograde::question::Duel;
use crate::database::retrograde::results::Tally;
use crate::database::retrograde::shared::Shared;
use crate::database::retrograde::simd::{self, LANES, NONE, Word};
use crate::database::retrograde::zugzwangs::{self, List};
use crate::support::container::FileError;

pub struct Sweep<'a, 'm> {
    strip: &'a Strip<'a, 'm>,
    /// The plane's place in the pass.
    index: usize,
    plane: &'a Plane<'a>,
    /// The planes that `+` or `-` in the root, or a claim, leads to.
    sequels: Vec<&'a [Word]>,
    /// What the other operators in the root lead to, by kind class.
    products: Option<&'a [Word]>,
    /// The result: one word for each right class.
    bits: &'a mut [Word],
    /// Whether `bits` starts with zugzwangs in it, and not with rubbish.
    seeded: bool,
    /// The zugzwangs of each lane, if this sweep is the one that finds them.
    found: Option<Vec<List>>,
}

/// The columns with one number of empty cells.
#[derive(Clone, Copy)]
struct Layer {
    empties: usize,
    maker_moves: bool,
    is_sparse: bool,
    /// Whether the layer below may have a bit set, so that a move in the right half can help.
    right_moves_matter: bool,
}

/// What a layer turned out to hold.
struct Thwarted {
    /// The boards whose mover is thwarted, if the strip is reported.
    boards: u64,
    /// Whether a bit may be set.
    any: bool,
}

impl<'a, 'm> Sweep<'a, 'm> {
    pub fn new(
        strip: &'a Strip<'a, 'm>,
        index: usize,
        sequels: Vec<&'a [Word]>,
        products: Option<&'a [Word]>,
        bits: &'a mut [Word],
    ) -> Result<Self, FileError> {
        let pass = strip.shared.pass;
        let finds = strip.tile.job == Job::Solve && pass.finds_zugzwangs(index);
        let found = finds.then(|| vec![List::default(); strip.rows.len()]);
        let plane = &pass.planes[index];
        let mut sweep =
            Sweep { strip, index, plane, sequels, products, bits, seeded: false, found };
        if plane.duel == Duel::Open {
            sweep.seed()?;
        }
        Ok(sweep)
    }

    /// Marks the zugzwangs that a left move leads to and, unless they are being found, our own.
    ///
    /// The two kinds lie in different layers of columns, because their movers differ.
    fn seed(&mut self) -> Result<(), FileError> {
        let (pass, store) = (self.strip.shared.pass, self.strip.shared.zugzwangs(self.index));
        let mut list = Vec::new();
        for (lane, row) in self.strip.rows.iter().enumerate() {
            let own = self.found.is_none().then_some(row);
            for &source in pass.rows.graph.moves(*row).iter().chain(own) {
                store.get(source, &mut list)?;
                if !list.is_empty() && !self.seeded {
                    self.bits[..pass.columns.graph.len()].fill(NONE);
                    self.seeded = true;
                }
                let bits = &mut *self.bits;
                zugzwangs::for_each_column(&list, |column| simd::set(&mut bits[column], lane));
            }
        }
        Ok(())
    }

    /// Fills the plane, counts it, and hands on its rows and its zugzwangs.
    pub fn run(
        mut self,
        panel: &mut [Word],
        staged: &mut [Word],
        tally: &mut Tally,
    ) -> Result<(), FileError> {
        let (strip, plane) = (self.strip, self.plane);
        let pass = strip.shared.pass;
        let [even, odd] = [0, 1].map(|phase| Stripe { plane: self.index, phase });
        let inputs = [even, odd].map(|stripe| Inputs::of_left_moves(strip, stripe));
        let sources = inputs.each_ref().map(Inputs::words);
        let (staged_even, staged_odd) = staged.split_at_mut(LANES * pass.columns.stripe_words());
        let mut outputs =
            [Outputs::new(strip, even, staged_even), Outputs::new(strip, odd, staged_odd)];

        let mut right_moves_matter = false;
        for empties in pass.columns.layers() {
            let in_both_halves = strip.tile.layer + empties;
            let maker_moves = pass.maker_moves(plane, in_both_halves);
            let is_sparse = plane.duel == Duel::Open && !maker_moves;
            let layer = Layer { empties, maker_moves, is_sparse, right_moves_matter };
            let phase = empties % 2;
            let thwarted = self.solve_layer(layer, &sources[phase], &mut outputs[phase], panel);
            let question = plane.duel.question(maker_moves);
            tally.count(plane.root, in_both_halves, question, thwarted.boards);
            right_moves_matter = thwarted.any;
        }

        outputs.iter().for_each(Outputs::push);
        if let Some(found) = &self.found {
            for (&row, list) in strip.rows.iter().zip(found) {
                strip.shared.zugzwangs(self.index).put(row, &list.bytes)?;
            }
        }
        Ok(())
    }

    fn solve_layer(
        &mut self,
        layer: Layer,
        sources: &[Few<&[Word]>],
        outputs: &mut Outputs,
        panel: &mut [Word],
    ) -> Thwarted {
        let Shared { kernel, pass, .. } = *self.strip.shared;
        let mut thwarted = Thwarted { boards: 0, any: !layer.is_sparse };
        for blocks in kernel::panels(pass.columns.blocks(layer.empties)) {
            // A block takes one word of each stripe.
            let start = pass.columns.offset(layer.empties) + blocks.start;
            kernel.gather(panel, sources, start, blocks.len());
            for (place, number) in blocks.clone().enumerate() {
                let block = kernel::block_of(panel, place);
                let columns = pass.columns.columns(layer.empties, number);
                if sources.is_empty() {
                    block.fill(NONE);
                } else {
                    kernel.transpose(block);
                }
                self.solve_block(block, layer, number);
                self.bits[columns.clone()].copy_from_slice(&block[..columns.len()]);
                if !layer.is_sparse || self.note_zugzwangs(block, columns.clone()) {
                    let sizes = &pass.columns.sizes[columns];
                    thwarted.boards += kernel.weigh(block, &self.strip.weights, sizes);
                    thwarted.any = true;
                }
                if !outputs.is_empty() {
                    kernel.transpose(block);
                }
            }
            outputs.take(panel, start..start + blocks.len());
        }
        thwarted
    }

    /// Turns block `number` of the layer from what the left moves lead to into the plane's bits.
    fn solve_block(&self, block: &mut Block, layer: Layer, number: usize) {
        let Shared { kernel, pass, tables, .. } = *self.strip.shared;
        let (plane, columns) = (self.plane, pass.columns.columns(layer.empties, number));
        if let (Some(endings), Some(op), 0) = (&self.strip.endings, plane.root, layer.empties) {
            // These boards are full.
            for (word, &right) in block.iter_mut().zip(&pass.columns.values[columns]) {
                *word = endings.thwarted(&tables.rules, plane, layer.maker_moves, op, right);
            }
            return;
        }
        if self.seeded {
            kernel.merge(block, &self.bits[columns.clone()]);
        }
        if layer.is_sparse && self.found.is_none() {
            // The seeds were the answer.
            return;
        }
        for sequel in &self.sequels {
            kernel.merge(block, &sequel[columns.clone()]);
        }
        if let Some(products) = self.products {
            kernel.merge_from(block, products, &tables.coarse.kinds.classes[columns]);
        }
        if layer.right_moves_matter {
            let program = plane.right[plane.duel.player(layer.maker_moves) as usize];
            kernel.sweep(block, self.bits, program.block(layer.empties, number), layer.is_sparse);
        } else {
            kernel.negate(block);
        }
    }

    /// Whether a sparse block has any zugzwang. They are listed if they are being found.
    fn note_zugzwangs(&mut self, block: &Block, columns: Range<usize>) -> bool {
        let used = self.strip.used_lanes;
        let mut any = false;
        for (word, column) in block.iter().zip(columns) {
            let word: Word = std::array::from_fn(|part| word[part] & used[part]);
            if word[0] | word[1] | word[2] | word[3] != 0 {
                let Some(found) = &mut self.found else { return true };
                simd::lanes(word).for_each(|lane| found[lane].push(column));
                any = true;
            }
        }
        any
    }
}
