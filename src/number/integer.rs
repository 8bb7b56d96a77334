//! Splitting integers far enough that products of their powers can be compared.

use dashu_base::{BitTest, Gcd};
use dashu_int::UBig;
use dashu_ratio::RBig;

/// The primes that trial division removes. What is left has no factor below 2^8.
pub(super) const SMALL_PRIMES: [u8; 54] = [
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
    101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173, 179, 181, 191, 193,
    197, 199, 211, 223, 227, 229, 233, 239, 241, 251,
];

/// Parts up to this size are tested for being perfect powers as soon as they are split off.
const TESTED_BITS: usize = 128;

/// `whole`, which is positive, as powers of small primes and of at most one other part.
pub(super) fn split(whole: &UBig) -> Vec<(UBig, usize)> {
    let mut parts = Vec::new();
    let mut rest = whole.clone();
    for prime in SMALL_PRIMES {
        if rest.is_one() {
            return parts;
        }
        if &rest % prime == 0 {
            parts.extend(rest.remove(&prime.into()).map(|count| (prime.into(), count)));
        }
    }
    let mut count = 1;
    if is_no_power(&rest) {
        for degree in SMALL_PRIMES.map(usize::from).into_iter().take_while(|d| 8 * d < TESTED_BITS)
        {
            while let Some(root) = exact_root(&rest, degree) {
                (rest, count) = (root, count * degree);
            }
        }
    }
    parts.extend((!rest.is_one()).then_some((rest, count)));
    parts
}

/// Whether a part that [`split`] gave is sure not to be a perfect power.
pub(super) fn is_no_power(part: &UBig) -> bool {
    part.bit_len() <= TESTED_BITS
}

/// Whether a part that [`split`] gave is one of the small primes.
pub(super) fn is_small_prime(part: &UBig) -> bool {
    part.bit_len() <= 8
}

/// The integer root of a large `part` that the denominator of `power` asks for, with its degree.
pub(super) fn root_for(part: &UBig, power: &RBig) -> Option<(UBig, usize)> {
    let degree = power.denominator().try_into().ok()?;
    Some((exact_root(part, degree)?, degree))
}

/// The integer root of a `part` that has no small prime factor.
fn exact_root(part: &UBig, degree: usize) -> Option<UBig> {
    if degree < 2 || degree > part.bit_len() / 8 {
        return None;
    }
    let root = part.nth_root(degree);
    (root.pow(degree) == *part).then_some(root)
}

/// The least common multiple of two positive integers.
pub(super) fn lcm(left: &UBig, right: &UBig) -> UBig {
    left / left.gcd(right) * right
}

/// Euler's totient of a positive integer, if trial division below 2^16 finds all its primes.
pub(super) fn totient(whole: &UBig) -> Option<UBig> {
    let (mut totient, mut rest) = (whole.clone(), whole.clone());
    for divisor in 2..=u32::from(u16::MAX) {
        if rest < UBig::from(divisor * divisor) {
            // What is left is 1 or a prime.
            return Some(if rest.is_one() { totient } else { &totient - &totient / rest });
        }
        if &rest % divisor == 0 {
            rest.remove(&divisor.into());
            totient -= &totient / divisor;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_holds_every_prime_below_256() {
        let primes: Vec<u8> = (2..=255).filter(|n| (2..*n).all(|d| n % d != 0)).collect();
        assert_eq!(primes, SMALL_PRIMES);
    }

    #[test]
    fn the_totient_counts_the_coprime_residues() {
        for whole in 1..600u32 {
            let count = (1..=whole).filter(|other| whole.gcd(*other) == 1).count();
            assert_eq!(totient(&whole.into()), Some(count.into()), "{whole}");
        }
        assert_eq!(totient(&(65_537u64 * 65_539).into()), None);
    }

    #[test]
    fn perfect_powers_of_large_parts_are_found() {
        for part in [257u32, 263, 1009, 65_537, 257 * 263].map(UBig::from) {
            for count in (1..=16).filter(|count| part.pow(*count).bit_len() <= TESTED_BITS) {
                let expected = [(2u8.into(), 2), (3u8.into(), 1), (part.clone(), count)];
                assert_eq!(split(&(part.pow(count) * 12u8)), expected);
            }
            for degree in 2..80 {
                assert_eq!(exact_root(&part.pow(degree), degree), Some(part.clone()));
                assert_eq!(exact_root(&(part.pow(degree) * 269u16), degree), None);
            }
        }
    }
}
