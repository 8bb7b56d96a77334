//! Words of 256 bits, and the few operations on them that differ between processors.

/// The bits in a word. In a strip they stand for as many left classes.
pub const LANES: usize = 256;

/// Bit `i` is bit `i % 64` of part `i / 64`.
pub type Word = [u64; 4];
pub const NONE: Word = [0; 4];
pub const ALL: Word = [u64::MAX; 4];

/// 256 left classes against 256 right ones: as pieces of rows or, transposed, one word per column.
pub type Block = [Word; LANES];

pub fn has(word: &Word, lane: usize) -> bool {
    word[lane / 64] >> (lane % 64) & 1 == 1
}

pub fn set(word: &mut Word, lane: usize) {
    word[lane / 64] |= 1 << (lane % 64);
}

/// The bits that are set, rising.
#[inline(always)]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let bit = mask.trailing_zeros() as usize;
            mask &= mask.checked_sub(1)?;
            Some(bit % 64)
        },
    )
}

/// The bits of 64 whose index has the bit `span` clear.
const fn lower_halves(span: usize) -> u64 {
    u64::MAX / ((1 << span) + 1)
}

/// An instruction set. Everything here is inlined into a caller that is compiled for it.
pub trait Simd: Copy {
    type Register: Copy;

    fn load(self, word: &Word) -> Self::Register;
    fn store(self, register: Self::Register) -> Word;
    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn not(self, a: Self::Register) -> Self::Register;
    fn is_all(self, a: Self::Register) -> bool;

    /// Swaps bit `i + span` of `a` with bit `i` of `b`, for every `i` with the bit `span` clear.
    fn exchange(self, span: usize, a: Self::Register, b: Self::Register) -> [Self::Register; 2];
}

/// Plain integers.
#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    type Register = Word;

    #[inline(always)]
    fn load(self, word: &Word) -> Word {
        *word
    }

    #[inline(always)]
    fn store(self, register: Word) -> Word {
        register
    }

    #[inline(always)]
    fn or(self, a: Word, b: Word) -> Word {
        [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
    }

    #[inline(always)]
    fn not(self, a: Word) -> Word {
        [!a[0], !a[1], !a[2], !a[3]]
    }

    #[inline(always)]
    fn is_all(self, a: Word) -> bool {
        a[0] & a[1] & a[2] & a[3] == u64::MAX
    }

    #[inline(always)]
    fn exchange(self, span: usize, mut a: Word, mut b: Word) -> [Word; 2] {
        match span {
            128 => [[a[0], a[1], b[0], b[1]], [a[2], a[3], b[2], b[3]]],
            64 => [[a[0], b[0], a[2], b[2]], [a[1], b[1], a[3], b[3]]],
            _ => {
                for (a, b) in a.iter_mut().zip(&mut b) {
                    let differing = (*a >> span ^ *b) & lower_halves(span);
                    *a ^= differing << span;
                    *b ^= differing;
                }
                [a, b]
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;

    use super::{ALL, Simd, Word, lower_halves};

    impl Simd for pulp::x86::V3 {
        type Register = __m256i;

        #[inline(always)]
        fn load(self, word: &Word) -> __m256i {
            pulp::cast(*word)
        }

        #[inline(always)]
        fn store(self, register: __m256i) -> Word {
            pulp::cast(register)
        }

        #[inline(always)]
        fn or(self, a: __m256i, b: __m256i) -> __m256i {
            self.avx2._mm256_or_si256(a, b)
        }

        #[inline(always)]
        fn not(self, a: __m256i) -> __m256i {
            self.avx2._mm256_xor_si256(a, pulp::cast(ALL))
        }

        #[inline(always)]
        fn is_all(self, a: __m256i) -> bool {
            self.avx._mm256_testc_si256(a, pulp::cast(ALL)) != 0
        }

        #[inline(always)]
        fn exchange(self, span: usize, a: __m256i, b: __m256i) -> [__m256i; 2] {
            let cpu = self.avx2;
            match span {
                128 => [
                    cpu._mm256_permute2x128_si256::<0x20>(a, b),
                    cpu._mm256_permute2x128_si256::<0x31>(a, b),
                ],
                64 => [cpu._mm256_unpacklo_epi64(a, b), cpu._mm256_unpackhi_epi64(a, b)],
                32 => [
                    cpu._mm256_blend_epi32::<0xaa>(a, cpu._mm256_slli_epi64::<32>(b)),
                    cpu._mm256_blend_epi32::<0xaa>(cpu._mm256_srli_epi64::<32>(a), b),
                ],
                16 => [
                    cpu._mm256_blend_epi16::<0xaa>(a, cpu._mm256_slli_epi64::<16>(b)),
                    cpu._mm256_blend_epi16::<0xaa>(cpu._mm256_srli_epi64::<16>(a), b),
                ],
                _ => {
                    let shift = pulp::cast([span as u64, 0]);
                    let differing = cpu._mm256_and_si256(
                        cpu._mm256_xor_si256(cpu._mm256_srl_epi64(a, shift), b),
                        pulp::cast([lower_halves(span); 4]),
                    );
                    [
                        cpu._mm256_xor_si256(a, cpu._mm256_sll_epi64(differing, shift)),
                        cpu._mm256_xor_si256(b, differing),
                    ]
                }
            }
        }
    }
}
