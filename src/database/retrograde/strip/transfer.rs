//! The stripes that a strip reads from the shared stores, and those that it leaves there.

use std::ops::Range;

use smallvec::SmallVec;

use super::lanes::Strip;
use crate::database::retrograde::kernel::Kernel;
use crate::database::retrograde::packed::{self, Bundle, Marks, Packed};
use crate::database::retrograde::pass::Stripe;
use crate::database::retrograde::question::Duel;
use crate::database::retrograde::scratch::Packing;
use crate::database::retrograde::shared::Shared;
use crate::database::retrograde::sheet::{Fill, STRIDE, Sheet};
use crate::database::retrograde::simd::LANES;
use crate::database::retrograde::step::Tile;
use crate::database::retrograde::store::Store;
use crate::support::container::FileError;

type Sources<'a> = SmallVec<[Packed<'a>; 32]>;

/// Fills `inputs` with a stripe for each lane: the union of all that its moves in the left half
/// and its products lead to. A block that is full in one of the `sequels` is full here too.
pub fn gather(
    strip: &Strip,
    stripe: Stripe,
    sequels: &[&Sheet],
    inputs: &mut Bundle,
) -> Result<(), FileError> {
    let (shared, Tile { layer, map, .. }) = (strip.shared, *strip.tile);
    let (pass, plane) = (shared.pass, &shared.pass.planes[stripe.plane]);
    let blocks = pass.columns.order.stripe(stripe.phase);
    let full_in_sequels = |group: Range<usize>| {
        sequels.iter().fold(0, |mask, sequel| mask | sequel.mask(group.clone(), Fill::Full))
    };
    let settled: Vec<u64> = packed::groups(blocks.clone()).map(full_in_sequels).collect();
    let has_products = plane.root.is_none() && shared.tables.has_products();

    inputs.restart(blocks.len());
    let mut readings = Vec::new();
    for row in &strip.lanes {
        let rows = match pass.is_pushed(layer, stripe) {
            // The row's own accumulator holds the union already.
            true => std::slice::from_ref(row),
            false => pass.sources(layer, stripe, *row),
        };
        for &row in rows {
            let slot = map.slot(row, stripe).expect("inputs are in the store");
            readings.push(shared.stripes.read(slot)?);
        }
        if has_products {
            let sign = shared.tables.coarse.signs.classes[*row as usize];
            readings.push(shared.products.read(shared.product_slot(
                plane.duel,
                sign,
                stripe.phase,
            ))?);
        }
        let sources: Sources = readings.iter().map(|flat| Packed::from_flat(flat)).collect();
        shared.kernel.unite(inputs, &sources, &settled);
        drop(sources);
        readings.clear();
    }
    Ok(())
}

/// A lane whose stripe goes to a slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Delivery {
    slot: usize,
    lane: usize,
}

/// Leaves one stripe of the finished `sheet` for the rows above that pull it or accumulate it.
pub fn hand_up(
    strip: &Strip,
    stripe: Stripe,
    sheet: &Sheet,
    packing: &mut Packing,
) -> Result<(), FileError> {
    let Shared { kernel, pass, stripes: store, parents, .. } = strip.shared;
    let Tile { layer, map, pushes, .. } = *strip.tile;
    let writes = strip.writes.iter().filter(|write| write.stripe == stripe);
    let pulled: Vec<_> =
        writes.map(|write| Delivery { slot: write.slot, lane: write.place % LANES }).collect();
    let mut pushed = Vec::new();
    if pushes && pass.is_pushed(layer + 1, stripe) {
        for (lane, &row) in strip.rows.iter().enumerate() {
            // A parent that belongs to another round has no slot.
            let slots = parents[row as usize].iter().filter_map(|&it| map.slot(it, stripe));
            pushed.extend(slots.map(|slot| Delivery { slot, lane }));
        }
    }
    if pulled.is_empty() && pushed.is_empty() {
        return Ok(());
    }
    let blocks = pass.columns.order.stripe(stripe.phase);
    packing.pack(*kernel, sheet, blocks.clone(), strip.rows.len());
    for Delivery { slot, lane } in pulled {
        store.put(slot, packing.stripes.stripe(lane).flat())?;
    }
    packing.accumulate(*kernel, store, pushed, blocks.len())
}

/// Adds a plane of `*`, `/` or `^`, with the exact classes for columns, to the union of those.
pub fn add_to_products(
    strip: &Strip,
    duel: Duel,
    sheet: &Sheet,
    packing: &mut Packing,
) -> Result<(), FileError> {
    let shared = strip.shared;
    for phase in 0..2 {
        let blocks = shared.tables.exact().order.stripe(phase);
        packing.pack(shared.kernel, sheet, blocks.clone(), strip.rows.len());
        let delivery =
            |(lane, &row)| Delivery { slot: shared.product_slot(duel, row, phase), lane };
        let deliveries = strip.rows.iter().enumerate().map(delivery).collect();
        packing.accumulate(shared.kernel, shared.products, deliveries, blocks.len())?;
    }
    Ok(())
}

impl Packing {
    /// Makes these `blocks` of `sheet` into a stripe for each of the first `lanes`.
    fn pack(&mut self, kernel: Kernel, sheet: &Sheet, blocks: Range<usize>, lanes: usize) {
        let mixed = blocks.clone().filter(|&block| sheet.fill(block) == Fill::Mixed);
        for (block, turned) in mixed.zip(self.turned.chunks_exact_mut(STRIDE)) {
            let turned = turned.first_chunk_mut().expect("a stride holds a block");
            *turned = *sheet.bits(block);
            kernel.transpose(turned);
        }
        let marks_of =
            |group: Range<usize>| [Fill::Full, Fill::Mixed].map(|it| sheet.mask(group.clone(), it));
        let marks: Vec<Marks> = packed::groups(blocks.clone()).map(marks_of).collect();
        self.stripes.restart(blocks.len());
        for lane in 0..lanes {
            kernel.pack(&mut self.stripes, &marks, &self.turned, lane);
        }
    }

    /// Adds the packed stripes, of so many `blocks`, to accumulators. Each of those is locked once.
    fn accumulate(
        &mut self,
        kernel: Kernel,
        store: &Store,
        mut deliveries: Vec<Delivery>,
        blocks: usize,
    ) -> Result<(), FileError> {
        deliveries.retain(|delivery| !self.stripes.stripe(delivery.lane).is_blank());
        deliveries.sort_unstable();
        for together in deliveries.chunk_by(|a, b| a.slot == b.slot) {
            store.update(together[0].slot, |old| {
                let added = together.iter().map(|delivery| self.stripes.stripe(delivery.lane));
                let sources: Sources = added.chain([Packed::from_flat(old)]).collect();
                self.sum.restart(blocks);
                kernel.unite(&mut self.sum, &sources, &[]);
                self.sum.stripe(0).flat()
            })?;
        }
        Ok(())
    }
}
