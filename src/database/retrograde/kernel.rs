//! The inner loops, written once and compiled for each instruction set.

use super::packed::{Bundle, Marks, Packed, pack, unite, unpack};
use super::sheet::{Columns, Fill};
use super::simd::{Block, LANES, NONE, Portable, Simd, Word};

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

    /// See [`unite`].
    pub fn unite(self, bundle: &mut Bundle, sources: &[Packed], settled: &[u64]) {
        dispatch!(self, unite(bundle, sources, settled))
    }

    /// See [`pack`].
    pub fn pack(self, bundle: &mut Bundle, marks: &[Marks], turned: &[Word], lane: usize) {
        dispatch!(self, pack(bundle, marks, turned, lane))
    }

    /// See [`unpack`].
    pub fn unpack(self, bundle: &Bundle, index: usize, block: &mut Block) {
        dispatch!(self, unpack(bundle, index, block))
    }

    /// It is mixed only if it has bits of both kinds.
    pub fn fill(self, block: &Block) -> Fill {
        dispatch!(self, fill(block))
    }

    pub fn transpose(self, block: &mut Block) {
        dispatch!(self, transpose(block))
    }

    /// Adds `words` to the block, one to each of its own.
    pub fn merge(self, block: &mut Block, words: &Block) {
        dispatch!(self, merge(block, words))
    }

    /// Adds to each word the words of `plane` that its moves lead to, and negates it.
    ///
    /// `program` is the code of a block's [`Moves`](super::program::Moves). Being `lazy` pays where
    /// most words fill up early.
    pub fn sweep(self, block: &mut Block, plane: Columns, program: &[u32], lazy: bool) {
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
fn fill<S: Simd>(simd: S, block: &Block) -> Fill {
    let (mut set, mut clear) = (simd.load(&NONE), simd.load(&NONE));
    for word in block {
        let word = simd.load(word);
        (set, clear) = (simd.or(set, word), simd.or(clear, simd.not(word)));
    }
    match (simd.is_all(simd.not(set)), simd.is_all(simd.not(clear))) {
        (true, _) => Fill::Empty,
        (_, true) => Fill::Full,
        _ => Fill::Mixed,
    }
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
fn merge<S: Simd>(simd: S, block: &mut Block, words: &Block) {
    for (word, other) in block.iter_mut().zip(words) {
        *word = simd.store(simd.or(simd.load(word), simd.load(other)));
    }
}

#[inline(always)]
fn negate<S: Simd>(simd: S, block: &mut Block) {
    for word in block {
        *word = simd.store(simd.not(simd.load(word)));
    }
}

#[inline(always)]
fn sweep<S: Simd>(simd: S, block: &mut Block, plane: Columns, mut program: &[u32], lazy: bool) {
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
    plane: Columns,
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
            union = simd.or(union, simd.load(plane.at(target)));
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
    use super::super::packed::groups;
    use super::super::sheet::STRIDE;
    use super::super::simd::{ALL, has};
    use super::*;

    /// For each block, a word for each lane. Many blocks have one kind of bit, and many words.
    fn random_rows(rng: &mut fastrand::Rng, blocks: usize) -> Vec<Block> {
        let block = |_| match rng.u8(..4) {
            0 => [NONE; LANES],
            1 => [ALL; LANES],
            _ => std::array::from_fn(|_| [NONE, ALL, [0, rng.u64(..), 0, 1]][rng.usize(..3)]),
        };
        (0..blocks).map(block).collect()
    }

    fn packed(kernel: Kernel, rows: &[Block]) -> Bundle {
        let mask = |group: &[Block], fill| {
            group.iter().rfold(0, |mask, block| mask << 1 | u64::from(kernel.fill(block) == fill))
        };
        let marks_of = |group: &[Block]| [mask(group, Fill::Full), mask(group, Fill::Mixed)];
        let marks: Vec<Marks> = groups(0..rows.len()).map(|it| marks_of(&rows[it])).collect();
        let mut turned = Vec::new();
        for block in rows.iter().filter(|block| kernel.fill(block) == Fill::Mixed) {
            turned.extend(block.iter().chain(&[NONE; STRIDE - LANES]));
        }
        let mut bundle = Bundle::new(LANES, rows.len()).unwrap();
        bundle.restart(rows.len());
        (0..LANES).for_each(|lane| kernel.pack(&mut bundle, &marks, &turned, lane));
        bundle
    }

    #[test]
    fn packed_stripes_unite_as_plain_ones_do() {
        let mut rng = fastrand::Rng::with_seed(4);
        for blocks in [1, 64, 65, 130] {
            let [one, other] = [(); 2].map(|()| random_rows(&mut rng, blocks));
            let settled: Vec<u64> = groups(0..blocks).map(|_| rng.u64(..) & rng.u64(..)).collect();
            for kernel in [Kernel::Portable, Kernel::detect()] {
                let (first, second) = (packed(kernel, &one), packed(kernel, &other));
                let mut union = Bundle::new(LANES, blocks).unwrap();
                union.restart(blocks);
                for lane in 0..LANES {
                    let stored = second.stripe(lane).flat();
                    let sources =
                        [first.stripe(lane), Packed::default(), Packed::from_flat(&stored)];
                    kernel.unite(&mut union, &sources, &settled);
                }
                let (fills, mut found) = (union.fills(), [NONE; LANES]);
                for index in 0..blocks {
                    let is_settled = settled[index / 64] >> (index % 64) & 1 == 1;
                    let mut expected = if is_settled { [ALL; LANES] } else { one[index] };
                    Kernel::Portable.merge(&mut expected, &other[index]);
                    kernel.unpack(&union, index, &mut found);
                    assert!(found == expected, "{kernel:?}, block {index} of {blocks}");
                    assert_eq!(fills[index], kernel.fill(&expected));
                }
            }
        }
    }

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
