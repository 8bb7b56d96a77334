//! The inner loops, written once and compiled for each instruction set.
//!
//! A *row* holds one left class against every right class, 256 to the word. A *block* holds 256
//! left classes against 256 right ones: as pieces of rows or, transposed, one word per right class.

use std::ops::Range;

use super::simd::{LANES, NONE, Portable, Simd, Word};

pub type Block = [Word; LANES];
/// What one lane is gathered from.
pub type Few<T> = smallvec::SmallVec<[T; 4]>;

/// A *panel* is this many blocks, gathered together. A row is then read 1 KiB at a time, which is
/// long enough for the memory, and the panel still fits the second-level cache.
pub const PANEL_BLOCKS: usize = 32;
/// Blocks lie this many words apart. At a power of two they would compete for one cache set.
const STRIDE: usize = LANES + 2;
pub const PANEL_WORDS: usize = PANEL_BLOCKS * STRIDE;
/// Rows are read this many words at a time, so they need as much slack at the end.
pub const BURST: usize = 8;

/// The numbers of the blocks in each panel, for a layer of so many `blocks`.
pub fn panels(blocks: usize) -> impl Iterator<Item = Range<usize>> {
    (0..blocks).step_by(PANEL_BLOCKS).map(move |first| first..blocks.min(first + PANEL_BLOCKS))
}

pub fn block_of(panel: &mut [Word], index: usize) -> &mut Block {
    panel[index * STRIDE..].first_chunk_mut().expect("a block of the panel")
}

/// Some lanes of one 64-bit part of a word, and what each of them counts for.
#[derive(Clone, Copy, Debug)]
pub struct Weighed {
    pub part: usize,
    pub lanes: u64,
    pub weight: u64,
}

/// The instruction set in use.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
}

macro_rules! dispatch {
    ($kernel:expr, $function:ident($($argument:expr),*)) => {
        match $kernel {
            Kernel::Portable => $function(Portable, $($argument),*),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || $function(simd, $($argument),*),
            ),
        }
    };
}

impl Kernel {
    /// The fastest that this processor has.
    pub fn detect() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = pulp::x86::V3::try_new() {
            return Kernel::Avx2(simd);
        }
        Kernel::Portable
    }

    pub fn name(self) -> &'static str {
        if matches!(self, Kernel::Portable) { "portable" } else { "AVX2" }
    }

    /// Fills each lane of the first `blocks` blocks with the union of its `sources`, from `start`.
    pub fn gather(self, panel: &mut [Word], sources: &[Few<&[Word]>], start: usize, blocks: usize) {
        dispatch!(self, gather(panel, sources, start, blocks))
    }

    /// Copies one lane of the first blocks to `row`.
    pub fn scatter(self, panel: &[Word], lane: usize, row: &mut [Word]) {
        dispatch!(self, scatter(panel, lane, row))
    }

    /// Adds `rows` to `accumulator`. All have one length, a multiple of [`BURST`].
    pub fn push(self, accumulator: &mut [Word], rows: &[&[Word]]) {
        dispatch!(self, push(accumulator, rows))
    }

    pub fn transpose(self, block: &mut Block) {
        dispatch!(self, transpose(block))
    }

    /// Adds `words` to the block, one to each of its own.
    pub fn merge(self, block: &mut Block, words: &[Word]) {
        dispatch!(self, merge(block, words))
    }

    /// Adds the word of `table` at each of `indices`.
    pub fn merge_from(self, block: &mut Block, table: &[Word], indices: &[u32]) {
        dispatch!(self, merge_from(block, table, indices))
    }

    /// Adds to each word the words of `plane` that its moves lead to, and negates it.
    ///
    /// `program` is one block of a [`Program`](super::program::Program). Being `lazy` pays where
    /// most words fill up early.
    pub fn sweep(self, block: &mut Block, plane: &[Word], program: &[u32], lazy: bool) {
        match lazy {
            true => dispatch!(self, sweep(block, plane, program, true)),
            false => dispatch!(self, sweep(block, plane, program, false)),
        }
    }

    pub fn negate(self, block: &mut Block) {
        dispatch!(self, negate(block))
    }

    /// The sum, over the bits that are set, of the lane's weight times the word's.
    pub fn weigh(self, block: &Block, lanes: &[Weighed], weights: &[u64]) -> u64 {
        dispatch!(self, weigh(block, lanes, weights))
    }
}

#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    panel: &mut [Word],
    sources: &[Few<&[Word]>],
    start: usize,
    blocks: usize,
) {
    for (lane, rows) in sources.iter().enumerate() {
        let next = sources.get(lane + 1).map_or(&[][..], Few::as_slice);
        for first in (0..blocks).step_by(BURST) {
            for row in next {
                for line in row[start + first..][..BURST].chunks_exact(2) {
                    simd.prefetch(&line[0]);
                }
            }
            let union = union(simd, rows, start + first);
            let words = &mut panel[first * STRIDE + lane..][..(BURST - 1) * STRIDE + 1];
            for (index, union) in union.into_iter().enumerate() {
                words[index * STRIDE] = simd.store(union);
            }
        }
    }
}

#[inline(always)]
fn scatter<S: Simd>(simd: S, panel: &[Word], lane: usize, row: &mut [Word]) {
    for (word, block) in row.iter_mut().zip(panel.chunks_exact(STRIDE)) {
        *word = simd.store(simd.load(&block[lane % LANES]));
    }
}

#[inline(always)]
fn push<S: Simd>(simd: S, accumulator: &mut [Word], rows: &[&[Word]]) {
    for (index, words) in accumulator.chunks_exact_mut(BURST).enumerate() {
        for (word, union) in words.iter_mut().zip(union(simd, rows, index * BURST)) {
            *word = simd.store(simd.or(simd.load(word), union));
        }
    }
}

/// The union of one burst of `rows`.
#[inline(always)]
fn union<S: Simd>(simd: S, rows: &[&[Word]], start: usize) -> [S::Register; BURST] {
    let mut union = [simd.load(&NONE); BURST];
    for row in rows {
        for (union, word) in union.iter_mut().zip(&row[start..][..BURST]) {
            *union = simd.or(*union, simd.load(word));
        }
    }
    union
}

/// Each of the eight rounds swaps one bit of a word's index with that bit of the lane's.
#[inline(always)]
fn transpose<S: Simd>(simd: S, block: &mut Block) {
    rounds::<S, 8, 1>(simd, block);
    rounds::<S, 8, 8>(simd, block);
    rounds::<S, 4, 64>(simd, block);
}

/// The rounds from `SPAN` up that `WORDS` registers can do between a load and a store.
#[inline(always)]
fn rounds<S: Simd, const WORDS: usize, const SPAN: usize>(simd: S, block: &mut Block) {
    for group in block.chunks_exact_mut(WORDS * SPAN) {
        for offset in 0..SPAN {
            let mut words = [simd.load(&NONE); WORDS];
            for (index, word) in words.iter_mut().enumerate() {
                *word = simd.load(&group[offset + index * SPAN]);
            }
            round::<S, WORDS, 1>(simd, &mut words, SPAN);
            round::<S, WORDS, 2>(simd, &mut words, SPAN);
            round::<S, WORDS, 4>(simd, &mut words, SPAN);
            for (index, word) in words.into_iter().enumerate() {
                group[offset + index * SPAN] = simd.store(word);
            }
        }
    }
}

#[inline(always)]
fn round<S: Simd, const WORDS: usize, const STEP: usize>(
    simd: S,
    words: &mut [S::Register; WORDS],
    span: usize,
) {
    for low in 0..WORDS - STEP {
        if low & STEP == 0 {
            [words[low], words[low + STEP]] =
                simd.exchange(span * STEP, words[low], words[low + STEP]);
        }
    }
}

#[inline(always)]
fn merge<S: Simd>(simd: S, block: &mut Block, words: &[Word]) {
    for (word, other) in block.iter_mut().zip(words) {
        *word = simd.store(simd.or(simd.load(word), simd.load(other)));
    }
}

#[inline(always)]
fn merge_from<S: Simd>(simd: S, block: &mut Block, table: &[Word], indices: &[u32]) {
    for (word, &index) in block.iter_mut().zip(indices) {
        *word = simd.store(simd.or(simd.load(word), simd.load(&table[index as usize])));
    }
}

#[inline(always)]
fn negate<S: Simd>(simd: S, block: &mut Block) {
    for word in block {
        *word = simd.store(simd.not(simd.load(word)));
    }
}

#[inline(always)]
fn sweep<S: Simd>(simd: S, block: &mut Block, plane: &[Word], mut program: &[u32], lazy: bool) {
    while let &[degree, count, ref rest @ ..] = program {
        let run;
        (run, program) = rest.split_at(((degree + 1) * count) as usize);
        // Most lists of undominated moves are this short, and a constant length unrolls the loop.
        match degree {
            1 => sweep_run(simd, block, plane, run, 1, false),
            2 => sweep_run(simd, block, plane, run, 2, false),
            3 => sweep_run(simd, block, plane, run, 3, false),
            _ => sweep_run(simd, block, plane, run, degree as usize, lazy),
        }
    }
}

#[inline(always)]
fn sweep_run<S: Simd>(
    simd: S,
    block: &mut Block,
    plane: &[Word],
    run: &[u32],
    degree: usize,
    lazy: bool,
) {
    for class in run.chunks_exact(degree + 1) {
        let word = &mut block[class[0] as usize % LANES];
        let mut union = simd.load(word);
        for &target in &class[1..] {
            if lazy && simd.is_all(union) {
                break;
            }
            union = simd.or(union, simd.load(&plane[target as usize]));
        }
        *word = simd.store(simd.not(union));
    }
}

/// It needs no vectors, only the instruction that counts bits, which comes with them.
#[inline(always)]
fn weigh<S: Simd>(_: S, block: &Block, lanes: &[Weighed], weights: &[u64]) -> u64 {
    let mut total = 0;
    for &Weighed { part, lanes, weight } in lanes {
        let mut sum = 0;
        for (word, &other) in block.iter().zip(weights) {
            sum += u64::from((word[part % 4] & lanes).count_ones()) * other;
        }
        total += sum * weight;
    }
    total
}

#[cfg(test)]
mod tests {
    use super::super::simd::has;
    use super::*;

    #[test]
    fn both_kernels_transpose() {
        let mut rng = fastrand::Rng::with_seed(3);
        let before: Block = std::array::from_fn(|_| std::array::from_fn(|_| rng.u64(..)));
        for kernel in [Kernel::Portable, Kernel::detect()] {
            let mut after = before;
            kernel.transpose(&mut after);
            for (row, column) in (0..LANES * LANES).map(|bit| (bit / LANES, bit % LANES)) {
                assert_eq!(has(&before[row], column), has(&after[column], row), "{kernel:?}");
            }
        }
    }
}
