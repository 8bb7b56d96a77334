//! Stripes without their words that are all set or all clear, which are nine in ten.
//!
//! A stripe has one word for each block of columns. Its words are taken in *groups* of 64. A group
//! has two *marks*, a bit for each word that is full and a bit for each that is mixed, and only
//! the mixed words are kept.

use std::hint::select_unpredictable;
use std::io;
use std::ops::Range;

use smallvec::SmallVec;

use super::sheet::{Fill, STRIDE};
use super::simd::{self, ALL, Block, NONE, Simd, Word};
use super::words::Words;

const GROUP: usize = u64::BITS as usize;

/// The full words of a group, and the mixed ones.
pub type Marks = [u64; 2];

/// The blocks of each group of a stripe.
pub fn groups(stripe: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    stripe.clone().step_by(GROUP).map(move |first| first..stripe.end.min(first + GROUP))
}

/// A stripe. If it has no marks, no bit is set.
#[derive(Clone, Copy, Default)]
pub struct Packed<'a> {
    marks: &'a [Marks],
    words: &'a [Word],
}

impl<'a> Packed<'a> {
    /// The length of the longest [`Packed::flat`] with so many `blocks` and `mixed` words.
    pub fn flat_len(blocks: usize, mixed: usize) -> usize {
        1 + 2 * blocks.div_ceil(GROUP) + 4 * mixed
    }

    /// Whether no bit is set.
    pub fn is_blank(self) -> bool {
        self.marks.iter().all(|&marks| marks == [0, 0])
    }

    /// The number of groups, the marks and the words; or nothing, if no bit is set.
    pub fn flat(self) -> Box<[u64]> {
        if self.is_blank() {
            return Box::default();
        }
        [&[self.marks.len() as u64], self.marks.as_flattened(), self.words.as_flattened()]
            .concat()
            .into()
    }

    #[inline]
    pub fn from_flat(flat: &'a [u64]) -> Packed<'a> {
        let Some((&groups, rest)) = flat.split_first() else { return Packed::default() };
        let (marks, words) = rest.split_at(2 * groups as usize);
        Packed { marks: marks.as_chunks().0, words: words.as_chunks().0 }
    }
}

/// Stripes of one length, as a worker makes them one after another.
pub struct Bundle {
    /// In each stripe.
    groups: usize,
    /// By stripe, and then by group.
    marks: Vec<Marks>,
    /// Likewise, where a group's words start. One more is the end of the last.
    starts: Vec<u32>,
    /// An empty word and a full one, and then the mixed words.
    words: Words,
}

const UNIFORM: [Word; 2] = [NONE, ALL];

impl Bundle {
    /// The most words that so many `stripes` of so many `blocks` take, with one of slack.
    pub fn words(stripes: usize, blocks: usize) -> usize {
        UNIFORM.len() + stripes * blocks + 1
    }

    pub fn new(stripes: usize, blocks: usize) -> io::Result<Bundle> {
        let mut words = Words::new(Bundle::words(stripes, blocks))?;
        words[..UNIFORM.len()].copy_from_slice(&UNIFORM);
        Ok(Bundle { groups: 0, marks: Vec::new(), starts: Vec::new(), words })
    }

    /// Empties it, for stripes of so many `blocks`.
    pub fn restart(&mut self, blocks: usize) {
        self.groups = blocks.div_ceil(GROUP);
        self.marks.clear();
        self.starts.clear();
        self.starts.push(UNIFORM.len() as u32);
    }

    pub fn stripe(&self, index: usize) -> Packed<'_> {
        let groups = index * self.groups..(index + 1) * self.groups;
        let words = self.starts[groups.start] as usize..self.starts[groups.end] as usize;
        Packed { marks: &self.marks[groups], words: &self.words[words] }
    }

    /// What each block holds, across all the stripes. It is given for whole groups.
    pub fn fills(&self) -> Vec<Fill> {
        let mut fills = Vec::with_capacity(self.groups * GROUP);
        for group in 0..self.groups {
            let (mut always, mut ever) = (u64::MAX, 0);
            for &[full, mixed] in self.marks[group..].iter().step_by(self.groups) {
                (always, ever) = (always & full, ever | full | mixed);
            }
            fills.extend((0..GROUP).map(|bit| match (always >> bit & 1, ever >> bit & 1) {
                (1, _) => Fill::Full,
                (_, 0) => Fill::Empty,
                _ => Fill::Mixed,
            }));
        }
        fills
    }

    /// Adds the next group. Of the words that are marked as mixed, those that are not are dropped.
    #[inline(always)]
    fn push_group<S: Simd>(
        &mut self,
        simd: S,
        [mut full, mut mixed]: Marks,
        mut word_at: impl FnMut(usize) -> S::Register,
    ) {
        let (words, mut end) = (&mut *self.words, self.starts[self.marks.len()] as usize);
        for bit in simd::bits(mixed) {
            let word = word_at(bit);
            let is_full = simd.is_all(word);
            let is_uniform = is_full | simd.is_all(simd.not(word));
            // Written either way, since a branch could not be predicted.
            words[end] = simd.store(word);
            end += usize::from(!is_uniform);
            full |= u64::from(is_full) << bit;
            mixed ^= u64::from(is_uniform) << bit;
        }
        self.marks.push([full, mixed]);
        self.starts.push(end as u32);
    }
}

/// Adds to `bundle` the union of `sources`, with the words that are `settled` made full.
///
/// `settled` has a mask for each group, or none at all.
#[inline(always)]
pub fn unite<S: Simd>(simd: S, bundle: &mut Bundle, sources: &[Packed], settled: &[u64]) {
    let mut sources: SmallVec<[Packed; 32]> =
        sources.iter().copied().filter(|source| !source.marks.is_empty()).collect();
    let sources = &mut sources[..];
    let mut union = [simd.load(&NONE); GROUP];
    for group in 0..bundle.groups {
        let (mut full, mut mixed) = (settled.get(group).copied().unwrap_or(0), 0);
        for source in sources.iter() {
            let [own_full, own_mixed] = source.marks[group];
            (full, mixed) = (full | own_full, mixed | own_mixed);
        }
        mixed &= !full;
        for source in sources.iter_mut() {
            let [_, own] = source.marks[group];
            for bit in simd::bits(own & mixed) {
                union[bit] = simd.or(union[bit], simd.load(&source.words[rank(own, bit)]));
            }
            source.words = &source.words[own.count_ones() as usize..];
        }
        bundle.push_group(
            simd,
            [full, mixed],
            #[inline(always)]
            |bit| std::mem::replace(&mut union[bit], simd.load(&NONE)),
        );
    }
}

/// Adds to `bundle` the stripe of one `lane` of a sheet, from its `marks` and its mixed blocks, `turned`.
#[inline(always)]
pub fn pack<S: Simd>(simd: S, bundle: &mut Bundle, marks: &[Marks], turned: &[Word], lane: usize) {
    let mut blocks = 0;
    for &marks in marks {
        bundle.push_group(
            simd,
            marks,
            #[inline(always)]
            |_| {
                blocks += 1;
                simd.load(&turned[(blocks - 1) * STRIDE + lane])
            },
        );
    }
}

/// Fills `block` with word `index` of each of the 256 stripes of `bundle`.
#[inline(always)]
pub fn unpack<S: Simd>(simd: S, bundle: &Bundle, index: usize, block: &mut Block) {
    let (words, bit) = (&*bundle.words, index % GROUP);
    for (lane, word) in block.iter_mut().enumerate() {
        let group = lane * bundle.groups + index / GROUP;
        let [full, mixed] = bundle.marks[group];
        let own = bundle.starts[group] as usize + rank(mixed, bit);
        let uniform = (full >> bit & 1) as usize;
        let place = select_unpredictable(mixed >> bit & 1 == 1, own, uniform);
        *word = simd.store(simd.load(&words[place]));
    }
}

/// How many bits of `mask` are below `bit`.
#[inline(always)]
fn rank(mask: u64, bit: usize) -> usize {
    (mask & !(u64::MAX << bit)).count_ones() as usize
}
