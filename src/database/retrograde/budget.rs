//! Dividing the memory, and predicting what a solve needs.

use super::packed::Packed;
use super::pass::Pass;
use super::schedule;
use super::scratch::ScratchSize;
use super::simd::Word;
use super::store::Capacity;
use super::tables::Tables;

/// The graphs, the lists of moves and the schedule's own books, measured on the largest game.
const BOOKKEEPING_PER_CLASS: u64 = 1400;
/// A slot's lock, its place in the queue, and the allocator's note of its stripe.
const BOOKKEEPING_PER_SLOT: u64 = 100;
/// The allocator leaves gaps between stripes: about one byte for this many.
const BYTES_PER_GAP: u64 = 8;
/// Beyond so many threads the gaps grow as large as the stripes, since each thread has a heap of
/// its own, and what is freed there serves no other.
const FEW_THREADS: usize = 2;

#[derive(Clone, Debug)]
pub struct Budget {
    pub workers: usize,
    pub scratch_size: ScratchSize,
    /// For the stripes and the accumulators of a pass.
    pub stripes: Capacity,
    /// For the union of the products.
    pub products: Capacity,
    /// The bytes of memory that the solve will use, at most.
    pub memory: u64,
    /// An estimate of the bytes in checkpoints.
    pub checkpoint_disk: u64,
}

/// The bytes of a packed stripe.
#[derive(Clone, Copy)]
struct StripeSize {
    usual: u64,
    longest: u64,
}

impl StripeSize {
    fn new(tables: &Tables) -> StripeSize {
        let [_, kinds] = tables.product_axes();
        let blocks = tables.exact().order.stripe_blocks().max(kinds.order.stripe_blocks());
        // Mixed words lie along the border between won and lost. Fitted to several alphabets.
        let mixed = (blocks as f64).powf(2.0 / 3.0).ceil() as usize;
        let bytes = |mixed| (Packed::flat_len(blocks, mixed) * size_of::<u64>()) as u64;
        StripeSize { usual: bytes(mixed), longest: bytes(blocks) }
    }

    /// The memory that each slot costs.
    fn slot(self) -> u64 {
        let has_few_heaps = rayon::current_num_threads() <= FEW_THREADS;
        let gaps = if has_few_heaps { self.usual / BYTES_PER_GAP } else { self.usual };
        self.usual + gaps + BOOKKEEPING_PER_SLOT
    }

    fn capacity(self, slots: usize) -> Capacity {
        Capacity { slots, bytes: slots as u64 * self.usual, longest: self.longest }
    }
}

impl Budget {
    /// Divides `limit` bytes, or gives the least limit that would do.
    pub fn new(tables: &Tables, floor: usize, limit: u64) -> Result<Budget, u64> {
        let passes = [tables.passes(0), tables.passes(1)];
        let most =
            |of: &dyn Fn(&Pass) -> usize| passes.iter().flatten().map(of).fold(0, usize::max);
        let (exact, [signs, _]) = (tables.exact(), tables.product_axes());
        let stripe = StripeSize::new(tables);

        let products =
            tables.duels.len() * signs.graph.len() * 2 * usize::from(tables.has_products());
        // One more table is held while the results are written.
        let kept = tables.roots().chain([None]).map(|root| tables.pairs(root, floor).len() as u64);
        let kept: u64 = kept.sum();
        let books = exact.graph.len() as u64 * BOOKKEEPING_PER_CLASS;
        let fixed = books + products as u64 * stripe.slot() + kept;
        let scratch_size = ScratchSize::new(tables, most(&|pass| pass.planes.len()));
        let scratch = (scratch_size.words() * size_of::<Word>()) as u64;

        let least = fixed + scratch + stripe.slot() * most(&schedule::least_slots) as u64;
        let spare = limit.checked_sub(least).ok_or(least)?;
        let strips = exact.layers().map(|layer| exact.order.layer(layer).len()).fold(1, usize::max);
        // Further workers may take half of what is spare. The stripes need the rest more.
        let workers =
            rayon::current_num_threads().min(strips).min(1 + (spare / 2 / scratch) as usize);
        let fixed = fixed + scratch * workers as u64;
        let slots = ((limit - fixed) / stripe.slot()).min(most(&schedule::most_slots) as u64);

        // A checkpoint and its successor, each compressed to a half or less.
        let resting = most(&|pass| schedule::resting_slots(pass, slots as usize)) as u64;
        Ok(Budget {
            workers,
            scratch_size,
            stripes: stripe.capacity(slots as usize),
            products: stripe.capacity(products),
            memory: fixed + stripe.slot() * slots,
            checkpoint_disk: kept + resting * stripe.usual,
        })
    }
}
