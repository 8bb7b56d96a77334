//! How near to zero an algebraic form can be without being zero.
//!
//! **The bound.** Let `x = U/L` be of degree at most `D`, where `U` and `L` are algebraic integers
//! whose conjugates are all at most `2^h` in size. Then `x = 0` or `|x| >= 2^(-D h)`.
//!
//! **Proof.** Take a number field that holds `U` and `L`, of degree `n`. The product of
//! `σ(L) X - σ(U)` over its embeddings has integer coefficients and a Mahler measure of at most
//! `2^(n h)`. It is an integer times the `n/d`-th power of the minimal polynomial of `x`, whose
//! degree is `d`. So that polynomial has a measure of at most `2^(d h)`, and a root that is not zero
//! is at least one over the measure.
//!
//! **Finding `h` and `D`.** Sums, products and rational positive powers of algebraic integers are
//! algebraic integers, so `U` and `L` are built as in the arithmetic of fractions, with `L > 0`. The
//! form lies in the field that one root of each base generates, so `D` is the product of the
//! degrees of those roots.
//!
//! This is Liouville's inequality. Bounding `U` and `L` apart follows Burnikel, Funke, Mehlhorn,
//! Schirra and Schmitt, "A Separation Bound for Real Algebraic Expressions" (2001).

// A form fills its caches lazily, and they are no part of its order.
#![allow(clippy::mutable_key_type)]

use std::collections::BTreeMap;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::form::Form;
use super::integer::lcm;
use super::term::Base;

/// For each base, the degree of one root that all its powers are whole powers of.
type Roots<'a> = BTreeMap<&'a Base, UBig>;

/// The conjugates of `U` are at most `2^above` in size, and those of `L` at most `2^below`.
#[derive(Clone, Copy)]
struct Height {
    above: usize,
    below: usize,
}

/// A number of bits such that the value is zero if it is smaller than `2^-bits` in size.
///
/// There is none if an exponent is not written as a fraction, or if the count overflows.
pub(super) fn gap(form: &Form) -> Option<usize> {
    let mut roots = Roots::new();
    let height = of_form(form, &mut roots)?;
    let mut bits = height.above.max(height.below);
    for degree in roots.values() {
        bits = bits.checked_mul(degree.try_into().ok()?)?;
    }
    Some(bits)
}

fn of_form<'a>(form: &'a Form, roots: &mut Roots<'a>) -> Option<Height> {
    let terms = match form {
        Form::Small(ratio) => return Some(Height::of_fraction(&ratio.to_big())),
        Form::Sum(sum) => sum.terms(),
    };
    // The coefficients go over one denominator, which then counts only once.
    let denominators = terms.iter().map(|term| term.coefficient().denominator());
    let common = denominators.fold(UBig::ONE, |common, each| lcm(&common, each));
    let mut sum = Height { above: 0, below: 0 };
    for term in terms {
        let mut product = Height::of_fraction(&(term.coefficient() * &common));
        for (base, exponent) in term.factors() {
            let exponent = exponent.to_rational()?;
            let degree = roots.entry(base).or_insert(UBig::ONE);
            *degree = lcm(degree, exponent.denominator());
            let of_base = match base {
                Base::Integer(whole) => Height { above: log2_above(whole), below: 0 },
                Base::Form(form) => of_form(form, roots)?,
            };
            product = product.times(of_base.pow(&exponent)?)?;
        }
        sum = sum.beside(product)?;
    }
    sum.times(Height { above: log2_above(&terms.len().into()), below: log2_above(&common) })
}

impl Height {
    fn of_fraction(value: &RBig) -> Height {
        let above = log2_above(&value.numerator().unsigned_abs());
        Height { above, below: log2_above(value.denominator()) }
    }

    fn times(self, other: Height) -> Option<Height> {
        let above = self.above.checked_add(other.above)?;
        Some(Height { above, below: self.below.checked_add(other.below)? })
    }

    /// A height that serves either value, when both are written over the product of their `L`s.
    fn beside(self, other: Height) -> Option<Height> {
        let above = self.above.checked_add(other.below)?.max(other.above.checked_add(self.below)?);
        Some(Height { above, below: self.below.checked_add(other.below)? })
    }

    /// For a positive value.
    fn pow(self, exponent: &RBig) -> Option<Height> {
        let scaled = |bits: usize| {
            let product = exponent.numerator().unsigned_abs() * bits;
            usize::try_from((product + exponent.denominator() - 1u8) / exponent.denominator()).ok()
        };
        let (above, below) = (scaled(self.above)?, scaled(self.below)?);
        let inverts = *exponent < RBig::ZERO;
        Some(if inverts { Height { above: below, below: above } } else { Height { above, below } })
    }
}

/// The least `bits` with `whole <= 2^bits`.
fn log2_above(whole: &UBig) -> usize {
    if whole.is_zero() { 0 } else { (whole - 1u8).bit_len() }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn fraction(above: i64, below: u64) -> Form {
        Form::rational(RBig::from_parts(above.into(), below.into()))
    }

    /// A value that is not zero must reach the bound.
    #[track_caller]
    fn assert_separated(form: &Form) {
        let gap = gap(form).unwrap() as i64;
        let enclosure = form.enclosure(2).unwrap();
        assert!(enclosure.sign().is_some() && !enclosure.is_within(-gap), "{form:?}");
    }

    /// Powers of a small unit are as near to zero as their coefficients allow.
    #[test]
    fn the_closest_misses_stay_outside_the_bound() {
        for (radicand, degree, whole) in [(2, 2, 1), (5, 2, 2), (2, 3, 1), (9, 3, 2), (17, 4, 2)] {
            let root = fraction(radicand, 1).pow(&fraction(1, degree));
            let unit = root.add(&fraction(-whole, 1));
            let mut power = Form::ONE;
            for _ in 0..60 {
                power = power.mul(&unit).unwrap();
                assert_separated(&power);
                assert_separated(&power.scaled(&RBig::from_parts(1.into(), u64::MAX.into())));
                assert_separated(&power.pow(&fraction(21, 2)));
            }
        }
    }

    #[test]
    fn seeded_nested_roots_stay_outside_the_bound() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..100 {
            let mut form = Form::ONE;
            for _ in 0..rng.u8(1..4) {
                let sum = form.add(&fraction(rng.i64(1..999), rng.u64(1..999)));
                form = sum.pow(&fraction(rng.i64(-30..30), rng.u64(1..4)));
                assert_separated(&form);
            }
        }
    }
}
