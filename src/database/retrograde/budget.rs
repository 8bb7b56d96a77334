//! Dividing the memory, and predicting what a solve needs.

use super::pass::Pass;
use super::question::Duel;
use super::schedule;
use super::scratch::ScratchSize;
use super::simd::Word;
use super::tables::Tables;

/// The graphs, the lists of moves and the schedule's own books, measured on the largest game.
const BOOKKEEPING_PER_CLASS: u64 = 1400;
/// A slot's lock, and its place in the queue.
const BOOKKEEPING_PER_SLOT: u64 = 100;
/// Under the default rules a root's zugzwangs take a byte for this many pairs, or less.
const PAIRS_PER_ZUGZWANG_BYTE: u64 = 400;

#[derive(Clone, Debug)]
pub struct Budget {
    pub workers: usize,
    pub scratch_size: ScratchSize,
    /// The stripes that the memory holds.
    pub slots: usize,
    /// The words that hold the union of the products.
    pub product_words: usize,
    /// The bytes of memory that the solve will use, at most.
    pub memory: u64,
    /// An estimate of the bytes in scratch files.
    pub scratch_disk: u64,
    /// An estimate of the bytes in checkpoints.
    pub checkpoint_disk: u64,
}

impl Budget {
    /// Divides `limit` bytes, or gives the least limit that would do.
    pub fn new(tables: &Tables, floor: usize, limit: u64) -> Result<Budget, u64> {
        let bytes = |words: usize| (words * size_of::<Word>()) as u64;
        let passes = [tables.passes(0), tables.passes(1)];
        let most =
            |of: &dyn Fn(&Pass) -> usize| passes.iter().flatten().map(of).fold(0, usize::max);
        let (exact, [signs, kinds]) = (tables.exact(), tables.product_axes());
        let classes = exact.graph.len() as u64;

        let product_stripes = tables.duels.len() * signs.graph.len() * 2;
        let product_words =
            product_stripes * kinds.stripe_words() * usize::from(tables.has_products());
        // One more table is held while the results are written.
        let kept = tables.roots().chain([None]).map(|root| tables.pairs(root, floor).len() as u64);
        let kept: u64 = kept.sum();
        let fixed = classes * BOOKKEEPING_PER_CLASS + bytes(product_words) + kept;
        let scratch_size = ScratchSize::new(tables, most(&|pass| pass.planes.len()));
        let scratch = bytes(scratch_size.words());
        let slot = bytes(exact.stripe_words()) + BOOKKEEPING_PER_SLOT;

        let least = fixed + scratch + slot * most(&schedule::least_slots) as u64;
        let spare = limit.checked_sub(least).ok_or(least)?;
        let strips = exact.layers().map(|layer| exact.blocks(layer)).fold(1, usize::max);
        // Further workers may take half of what is spare. The stripes need the rest more.
        let workers =
            rayon::current_num_threads().min(strips).min(1 + (spare / 2 / scratch) as usize);
        let fixed = fixed + scratch * workers as u64;
        let slots = ((limit - fixed) / slot).min(most(&schedule::most_slots) as u64) as usize;

        let zugzwangs = 3 * classes * classes / PAIRS_PER_ZUGZWANG_BYTE;
        let scratch_disk = if tables.duels.contains(&Duel::Open) { zugzwangs } else { 0 };
        // A checkpoint and its successor, each compressed to an eighth or less.
        let resting = slot * most(&|pass| schedule::resting_slots(pass, slots)) as u64 / 4;
        let checkpoint_disk = kept + scratch_disk + resting;
        let memory = fixed + slot * slots as u64;
        Ok(Budget {
            workers,
            scratch_size,
            slots,
            product_words,
            memory,
            scratch_disk,
            checkpoint_disk,
        })
    }
}
