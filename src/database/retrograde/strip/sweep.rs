//! One plane of a strip, from the full right halves up.
//!
//! The columns are taken a layer at a time, so those that a move in the right half leads to are
//! always finished. Most blocks are settled whole, by the fills of the blocks that their moves lead
//! to. Only the others are unpacked, transposed and worked out word by word.

use super::lanes::Strip;
use crate::database::retrograde::packed::Bundle;
use crate::database::retrograde::pass::Plane;
use crate::database::retrograde::question::Duel;
use crate::database::retrograde::results::Tally;
use crate::database::retrograde::shared::Shared;
use crate::database::retrograde::sheet::{Fill, Sheet};
use crate::database::retrograde::simd::{Block, LANES, NONE};

pub struct Sweep<'a> {
    pub strip: &'a Strip<'a>,
    pub plane: &'a Plane<'a>,
    /// For each phase, what the moves in the left half and the products lead to.
    pub inputs: &'a [Bundle; 2],
    /// The planes that `+` or `-` in the root, or a claim, leads to.
    pub sequels: &'a [&'a Sheet],
    /// The result.
    pub sheet: &'a mut Sheet,
}

/// The columns with one number of empty cells.
struct Layer<'a> {
    empties: usize,
    maker_moves: bool,
    inputs: &'a Bundle,
    /// Of the inputs, by block of their stripe.
    fills: &'a [Fill],
    /// The first block of that stripe.
    first: usize,
}

/// A block that starts a line of the processor's cache.
#[repr(align(64))]
struct Aligned(Block);

impl Sweep<'_> {
    /// Fills the sheet, and counts it if the strip is reported.
    pub fn run(self, tally: &mut Tally) {
        let (strip, plane) = (self.strip, self.plane);
        let Shared { kernel, pass, .. } = *strip.shared;
        let (order, fills) = (pass.columns.order, self.inputs.each_ref().map(Bundle::fills));
        let Aligned(bits) = &mut Aligned([NONE; LANES]);
        self.sheet.restart();
        for empties in pass.columns.layers() {
            let (in_both_halves, phase) = (strip.tile.layer + empties, empties % 2);
            let layer = Layer {
                empties,
                maker_moves: pass.maker_moves(plane, in_both_halves),
                inputs: &self.inputs[phase],
                fills: &fills[phase],
                first: order.stripe(phase).start,
            };
            let mut thwarted = 0;
            for block in order.layer(empties) {
                let fill = self.solve(&layer, block, bits);
                self.sheet.set(block, fill, bits);
                thwarted += match fill {
                    Fill::Empty => 0,
                    Fill::Full => strip.weight * order.size_of(block),
                    Fill::Mixed => kernel.weigh(bits, &strip.weights, order.sizes_in(block)),
                };
            }
            let question = plane.duel.question(layer.maker_moves);
            tally.count(plane.root, in_both_halves, question, thwarted);
        }
    }

    /// Where the mover is thwarted in one block. If that is mixed, it is left in `bits`.
    fn solve(&self, layer: &Layer, block: usize, bits: &mut Block) -> Fill {
        let (Shared { kernel, pass, tables, .. }, plane) = (self.strip.shared, self.plane);
        if let (Some(endings), Some(op), 0) = (&self.strip.endings, plane.root, layer.empties) {
            // These boards are full.
            for (word, &class) in bits.iter_mut().zip(pass.columns.order.classes_in(block)) {
                let right = pass.columns.values[class as usize];
                *word = endings.thwarted(&tables.rules, plane, layer.maker_moves, op, right);
            }
            return kernel.fill(bits);
        }

        // The inputs are full wherever a sequel is.
        let input = layer.fills[block - layer.first];
        let moves = plane.right[plane.duel.player(layer.maker_moves) as usize].block(block);
        let all_are = |blocks: &[u32], fill| {
            blocks.iter().all(|&block| self.sheet.fill(block as usize) == fill)
        };
        if input == Fill::Full || layer.empties > 0 && all_are(&moves.first_targets, Fill::Full) {
            return Fill::Empty;
        }
        let right_moves_fail = all_are(&moves.targets, Fill::Empty);
        let sequels = self.sequels.iter().filter(|sequel| sequel.fill(block) == Fill::Mixed);
        if input == Fill::Empty && right_moves_fail && sequels.clone().next().is_none() {
            return Fill::Full;
        }

        if input == Fill::Empty {
            bits.fill(NONE);
        } else {
            kernel.unpack(layer.inputs, block - layer.first, bits);
            kernel.transpose(bits);
        }
        sequels.for_each(|sequel| kernel.merge(bits, sequel.bits(block)));
        if right_moves_fail {
            kernel.negate(bits);
        } else {
            // With no sign, nearly any move keeps the draw.
            let fills_early = plane.duel == Duel::Open && !layer.maker_moves;
            kernel.sweep(bits, self.sheet.columns(), &moves.code, fills_early);
        }
        kernel.fill(bits)
    }
}
