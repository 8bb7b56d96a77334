//! The memory that each worker has to itself.

use std::io;

use super::packed::Bundle;
use super::sheet::{STRIDE, Sheet};
use super::simd::LANES;
use super::tables::Tables;
use super::words::Words;

pub struct Scratch {
    /// For each plane.
    pub sheets: Vec<Sheet>,
    /// A plane of a product, with the exact classes for columns.
    pub widened: Sheet,
    /// For each phase, what the moves in the left half lead to.
    pub inputs: [Bundle; 2],
    pub packing: Packing,
}

/// Where a sheet is turned into stripes.
pub struct Packing {
    /// Its mixed blocks, transposed.
    pub turned: Words,
    /// A stripe for each row.
    pub stripes: Bundle,
    /// The new content of an accumulator.
    pub sum: Bundle,
}

/// What the size of a [`Scratch`] depends on.
#[derive(Clone, Copy, Debug)]
pub struct ScratchSize {
    planes: usize,
    plane_blocks: usize,
    stripe_blocks: usize,
}

impl ScratchSize {
    /// Enough for a pass with so many `planes`.
    pub fn new(tables: &Tables, planes: usize) -> ScratchSize {
        let (exact, [_, kinds]) = (tables.exact().order, tables.product_axes());
        ScratchSize {
            planes,
            plane_blocks: exact.blocks().max(kinds.order.blocks()),
            stripe_blocks: exact.stripe_blocks().max(kinds.order.stripe_blocks()),
        }
    }

    /// The most that can be touched, which is when every block is mixed.
    pub fn words(self) -> usize {
        (self.planes + 1) * Sheet::words(self.plane_blocks)
            + self.stripe_blocks * STRIDE
            + 3 * Bundle::words(LANES, self.stripe_blocks)
            + Bundle::words(1, self.stripe_blocks)
    }
}

impl Scratch {
    pub fn new(size: ScratchSize) -> io::Result<Scratch> {
        let sheet = || Sheet::new(size.plane_blocks);
        let bundle = |stripes| Bundle::new(stripes, size.stripe_blocks);
        Ok(Scratch {
            sheets: (0..size.planes).map(|_| sheet()).collect::<io::Result<_>>()?,
            widened: sheet()?,
            inputs: [bundle(LANES)?, bundle(LANES)?],
            packing: Packing {
                turned: Words::new(size.stripe_blocks * STRIDE)?,
                stripes: bundle(LANES)?,
                sum: bundle(1)?,
            },
        })
    }
}
