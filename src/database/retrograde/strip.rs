//! Computing up to 256 rows of one layer, one plane after another.
//!
//! The mover is thwarted unless some move leaves the opponent thwarted. So a bit is the negated
//! union of the bits that its moves lead to. For moves in the left half, that is a union of rows.
//! Those are then transposed, which makes each right class one word, and the moves in the right
//! half a union of words. The result is transposed back for the rows above.

use std::ops::Range;

use smallvec::smallvec;

use super::ending::Endings;
use super::kernel::{self, Block, Few, TILE_BLOCKS, Weighed};
use super::memory::{Reading, Writing};
use super::pass::{Job, Plane, Purpose, Stripe};
use super::question::Game;
use super::results::{self, Tally};
use super::simd::{self, LANES, NONE, Word};
use super::step::{Tile, Write};
use super::workshop::{Scratch, Target, Workshop};
use super::zugzwangs::{self, List};
use crate::short::classes::Class;
use crate::support::container::FileError;

pub struct Strip<'a, 'm> {
    shop: &'a Workshop<'a, 'm>,
    tile: &'a Tile<'a>,
    rows: &'a [Class],
    /// Their `place`, less a multiple of 256, is the lane.
    writes: &'a [Write],
    /// The lanes that hold a row. The others hold rubbish.
    lanes: Word,
    /// Empty unless the rows are counted.
    weights: Vec<Weighed>,
    endings: Option<Endings>,
}

/// The work on one plane of a strip.
struct Sweep<'a> {
    index: usize,
    plane: &'a Plane<'a>,
    /// The planes that a move in the root, or a claim, leads to.
    sequels: Vec<&'a [Word]>,
    products: Option<&'a [Word]>,
    bits: &'a mut [Word],
    /// Whether `bits` starts with zugzwangs in it, and not with rubbish.
    seeded: bool,
    /// For each lane, if its zugzwangs are being found.
    found: Vec<List>,
}

/// Where one side of a plane goes.
struct Outputs<'s, 'm> {
    writes: Vec<(usize, Writing<'s, 'm>)>,
    /// Each with a lane to add to it.
    pushes: Vec<(Target, usize)>,
}

impl<'a, 'm> Strip<'a, 'm> {
    /// Strip number `index` of `tile`.
    pub fn new(shop: &'a Workshop<'a, 'm>, tile: &'a Tile<'a>, index: usize) -> Strip<'a, 'm> {
        let rows = &tile.rows[index * LANES..tile.rows.len().min((index + 1) * LANES)];
        let before = |index| tile.writes.partition_point(|write| write.place < index * LANES);
        let mut lanes = NONE;
        (0..rows.len()).for_each(|lane| simd::set(&mut lanes, lane));
        let counts = tile.job == Job::Solve && shop.pass.reports();
        Strip {
            shop,
            tile,
            rows,
            writes: &tile.writes[before(index)..before(index + 1)],
            lanes,
            weights: if counts { results::weigh_lanes(shop.pass.rows, rows) } else { Vec::new() },
            endings: (tile.layer == 0).then(|| Endings::new(shop.pass.rows, rows)),
        }
    }

    pub fn compute(&self, scratch: &mut Scratch, tally: &mut Tally) -> Result<(), FileError> {
        let Scratch { tile, products, outbox, planes } = scratch;
        let pass = self.shop.pass;
        let indices = pass.planes_for(self.tile.job);
        for index in indices.clone() {
            let plane = &pass.planes[index];
            let has_products = plane.root.is_none() && self.shop.tables.has_products();
            if has_products {
                self.load_products(plane.game, tile, products);
            }
            // The same few buffers are used as often as can be, so that they stay in the cache.
            let is_read_again = !matches!(self.tile.job, Job::Sums(_));
            let buffer = |plane| if is_read_again { plane - indices.start } else { 0 };
            let (earlier, later) = planes.split_at_mut(buffer(index));
            let finds = self.tile.job == Job::Solve && pass.finds_zugzwangs(index);
            let mut sweep = Sweep {
                index,
                plane,
                sequels: pass
                    .sequels(index)
                    .into_iter()
                    .map(|sequel| &*earlier[buffer(sequel)])
                    .collect(),
                products: has_products.then_some(products),
                bits: later[0],
                seeded: false,
                found: vec![List::default(); if finds { self.rows.len() } else { 0 }],
            };
            if plane.game == Game::Open {
                self.load_zugzwangs(&mut sweep)?;
            }
            self.sweep(&mut sweep, tile, outbox, tally);
            for (&row, list) in self.rows.iter().zip(&sweep.found) {
                self.shop.zugzwangs(index).put(row, &list.bytes)?;
            }
            if self.tile.job == Job::Solve && pass.reports() {
                self.keep(&sweep);
            }
        }
        Ok(())
    }

    fn load_products(&self, game: Game, tile: &mut [Word], words: &mut [Word]) {
        let (shop, [_, kinds]) = (self.shop, self.shop.tables.product_halves());
        for layer in kinds.layers() {
            let read = |&row: &Class| {
                let sign = shop.tables.coarse.signs.classes[row as usize];
                smallvec![shop.products.read(shop.product_slot(game, sign, layer % 2))]
            };
            let guards: Vec<_> = self.rows.iter().map(read).collect();
            let sources = borrow(&guards);
            for (first, blocks) in tiles(kinds.blocks(layer)) {
                shop.kernel.gather(tile, &sources, kinds.offset(layer) + first, blocks);
                for index in 0..blocks {
                    let block = kernel::block_of(tile, index);
                    shop.kernel.transpose(block);
                    let columns = kinds.columns(layer, first + index);
                    words[columns.clone()].copy_from_slice(&block[..columns.len()]);
                }
            }
        }
    }

    /// Marks the zugzwangs that a left move leads to and, unless they are being found, our own.
    ///
    /// The two kinds lie in different layers of columns, because their movers differ.
    fn load_zugzwangs(&self, sweep: &mut Sweep) -> Result<(), FileError> {
        let (pass, store) = (self.shop.pass, self.shop.zugzwangs(sweep.index));
        let mut list = Vec::new();
        for (lane, row) in self.rows.iter().enumerate() {
            let own = sweep.found.is_empty().then_some(row);
            for &source in pass.rows.graph.moves(*row).iter().chain(own) {
                store.get(source, &mut list)?;
                if !list.is_empty() && !std::mem::replace(&mut sweep.seeded, true) {
                    sweep.bits[..pass.columns.graph.len()].fill(NONE);
                }
                zugzwangs::for_each_column(&list, |column| {
                    simd::set(&mut sweep.bits[column], lane)
                });
            }
        }
        Ok(())
    }

    fn sweep(&self, sweep: &mut Sweep, tile: &mut [Word], outbox: &mut [Word], tally: &mut Tally) {
        let Workshop { kernel, pass, .. } = *self.shop;
        let (columns, stripe_words) = (pass.columns, pass.columns.stripe_words());
        let stripes = [0, 1].map(|side| Stripe { plane: sweep.index, side });
        let guards = stripes.map(|stripe| self.inputs(stripe));
        let sources = guards.each_ref().map(|guards| borrow(guards));
        let mut outputs = stripes.map(|stripe| self.outputs(stripe));
        // Whether a move in the right half can help anybody.
        let mut thwarted_below = false;
        for layer in columns.layers() {
            let (side, empties) = (layer % 2, self.tile.layer + layer);
            let (sources, outputs) = (&sources[side], &mut outputs[side]);
            let maker_moves = pass.maker_moves(sweep.plane, empties);
            let is_sparse = sweep.plane.game == Game::Open && !maker_moves;
            let (mut boards, mut thwarted) = (0, !is_sparse);
            for (first, blocks) in tiles(columns.blocks(layer)) {
                let start = columns.offset(layer) + first;
                kernel.gather(tile, sources, start, blocks);
                for index in 0..blocks {
                    let block = kernel::block_of(tile, index);
                    let span = columns.columns(layer, first + index);
                    if sources.is_empty() {
                        block.fill(NONE)
                    } else {
                        kernel.transpose(block)
                    }
                    self.solve_block(sweep, block, (layer, first + index), thwarted_below);
                    sweep.bits[span.clone()].copy_from_slice(&block[..span.len()]);
                    if !is_sparse || self.note_zugzwangs(sweep, block, span.clone()) {
                        thwarted = true;
                        boards += kernel.weigh(block, &self.weights, &columns.sizes[span]);
                    }
                    if !outputs.writes.is_empty() || !outputs.pushes.is_empty() {
                        kernel.transpose(block);
                    }
                }
                for (lane, stripe) in &mut outputs.writes {
                    kernel.scatter(tile, *lane, &mut stripe[start..start + blocks]);
                }
                for lane in (0..self.rows.len()).filter(|_| !outputs.pushes.is_empty()) {
                    let stripe = &mut outbox[(side * LANES + lane) * stripe_words..];
                    kernel.scatter(tile, lane, &mut stripe[start..start + blocks]);
                }
            }
            tally.count(sweep.plane.root, empties, sweep.plane.game.question(maker_moves), boards);
            thwarted_below = thwarted;
        }
        for (outputs, outbox) in outputs.iter().zip(outbox.chunks(LANES * stripe_words)) {
            for pushes in outputs.pushes.chunk_by(|a, b| a.0 == b.0) {
                let row =
                    |&(_, lane): &(Target, usize)| &outbox[lane * stripe_words..][..stripe_words];
                let rows: Vec<&[Word]> = pushes.iter().map(row).collect();
                kernel.push(&mut self.shop.accumulator(pushes[0].0)[..stripe_words], &rows);
            }
        }
    }

    /// Turns a block of what the left moves offer into a block of the plane.
    fn solve_block(
        &self,
        sweep: &Sweep,
        block: &mut Block,
        (layer, index): (usize, usize),
        thwarted_below: bool,
    ) {
        let Workshop { kernel, pass, tables, .. } = *self.shop;
        let (plane, span) = (sweep.plane, pass.columns.columns(layer, index));
        let maker_moves = pass.maker_moves(plane, self.tile.layer + layer);
        if let (Some(endings), Some(op), 0) = (&self.endings, plane.root, layer) {
            for (word, &right) in block.iter_mut().zip(&pass.columns.values[span]) {
                *word = endings.thwarted(&tables.rules, plane, maker_moves, op, right);
            }
            return;
        }
        if sweep.seeded {
            kernel.merge(block, &sweep.bits[span.clone()]);
        }
        let is_sparse = plane.game == Game::Open && !maker_moves;
        if is_sparse && sweep.found.is_empty() {
            return;
        }
        sweep.sequels.iter().for_each(|sequel| kernel.merge(block, &sequel[span.clone()]));
        if let Some(products) = sweep.products {
            kernel.merge_from(block, products, &tables.coarse.kinds.classes[span]);
        }
        if thwarted_below {
            let program = plane.right[plane.game.player(maker_moves) as usize];
            kernel.sweep(block, sweep.bits, program.block(layer, index), is_sparse);
        } else {
            kernel.negate(block);
        }
    }

    /// Whether the block has any zugzwang. They are listed if they are being found.
    fn note_zugzwangs(&self, sweep: &mut Sweep, block: &Block, span: Range<usize>) -> bool {
        let mut any = false;
        for (word, column) in block.iter().zip(span) {
            let word: Word = std::array::from_fn(|part| word[part] & self.lanes[part]);
            if word[0] | word[1] | word[2] | word[3] != 0 {
                if sweep.found.is_empty() {
                    return true;
                }
                any = true;
                simd::lanes(word).for_each(|lane| sweep.found[lane].push(column));
            }
        }
        any
    }

    fn keep(&self, sweep: &Sweep) {
        let (pass, plane) = (self.shop.pass, sweep.plane);
        let (pairs, mut table) = self.shop.kept.table(plane.root);
        for (lane, &row) in self.rows.iter().enumerate() {
            let (start, rights) = pairs.row(row);
            for layer in pass.columns.layers() {
                let columns = pass.columns.graph.layer(layer);
                let Some(skipped) = columns.start.checked_sub(rights.start) else { continue };
                let question =
                    plane.game.question(pass.maker_moves(plane, self.tile.layer + layer));
                let words = &sweep.bits[columns.start as usize..columns.end as usize];
                for (bits, word) in table[start + skipped as usize..].iter_mut().zip(words) {
                    *bits |= u8::from(simd::has(word, lane)) << question;
                }
            }
        }
    }

    /// For each lane, the stripes whose union is what its left moves offer. Empty if none has any.
    fn inputs(&self, stripe: Stripe) -> Vec<Few<Reading<'a, 'm>>> {
        let (pass, Tile { layer, job, map, .. }) = (self.shop.pass, *self.tile);
        if !pass.inputs(layer, job).contains(&stripe) {
            return Vec::new();
        }
        let read =
            |&row| self.shop.shelf.read(map.slot(row, stripe).expect("inputs are in memory"));
        let of_row = |row| match pass.is_pushed(layer, stripe) {
            true => smallvec![read(row)],
            false => pass.sources(layer, stripe, *row).iter().map(read).collect(),
        };
        self.rows.iter().map(of_row).collect()
    }

    fn outputs(&self, stripe: Stripe) -> Outputs<'a, 'm> {
        let (shop, Tile { layer, job, map, .. }) = (self.shop, *self.tile);
        let writes = self.writes.iter().filter(|write| write.stripe == stripe);
        let writes = writes.map(|write| (write.place % LANES, shop.shelf.write(write.slot)));
        let is_pushed = self.tile.pushes
            && shop.pass.is_pushed(layer + 1, stripe)
            && shop.pass.stripes(layer, job).contains(&stripe);
        let mut pushes = Vec::new();
        for (lane, &row) in self.rows.iter().enumerate() {
            if is_pushed {
                let parents = shop.parents[row as usize].iter();
                let slots = parents.filter_map(|&parent| map.slot(parent, stripe));
                pushes.extend(slots.map(|slot| (Target::Parent(slot), lane)));
            }
            if shop.pass.purpose == Purpose::Product && job == Job::Solve {
                let slot = shop.product_slot(shop.pass.planes[stripe.plane].game, row, stripe.side);
                pushes.push((Target::Product(slot), lane));
            }
        }
        pushes.sort_unstable();
        Outputs { writes: writes.collect(), pushes }
    }
}

fn borrow<'g>(guards: &'g [Few<Reading>]) -> Vec<Few<&'g [Word]>> {
    guards.iter().map(|lane| lane.iter().map(|guard| &***guard).collect()).collect()
}

/// The first block and the number of blocks of each tile in a layer.
fn tiles(blocks: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..blocks).step_by(TILE_BLOCKS).map(move |first| (first, TILE_BLOCKS.min(blocks - first)))
}
