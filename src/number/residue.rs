//! Giant whole powers modulo a small number, which is all that their parity depends on.
//!
//! If `e` and `f` are congruent modulo `φ(m)`, and neither is less than the exponent of any prime
//! in `m`, then `b^e ≡ b^f (mod m)` for every integer `b`. For a prime power in `m` that is coprime
//! to `b` this is Euler's theorem, and modulo any other both sides are 0. An exponent is reduced
//! in the same way in its turn, so a tower is worked out from the top.

use dashu_base::{BitTest, RemEuclid};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::form::Form;
use super::integer::totient;
use super::term::Base;

/// The largest modulus, which bounds the work for each power.
const MODULUS_BITS: usize = 1024;

/// A fraction that differs from the value by a multiple of `modulus`, which is at least 2.
///
/// There is one if every power in the form is proven to be an integer to a natural exponent.
pub(super) fn congruent(form: &Form, modulus: &UBig) -> Option<RBig> {
    let mut sum = RBig::ZERO;
    for term in form.terms().iter() {
        // A multiple of this, times the coefficient, is a multiple of `modulus`.
        let wider = modulus * term.coefficient().denominator();
        let mut product = UBig::ONE;
        for (base, exponent) in term.factors() {
            product = product * of_power(base, exponent, &wider)? % &wider;
        }
        sum += term.coefficient() * product;
    }
    Some(sum)
}

/// The residue of a value that is proven to be an integer.
fn of_integer(form: &Form, modulus: &UBig) -> Option<UBig> {
    let (above, below) = congruent(form, modulus)?.into_parts();
    below.is_one().then(|| above.rem_euclid(IBig::from(modulus.clone())))
}

fn of_power(base: &Base, exponent: &Form, modulus: &UBig) -> Option<UBig> {
    if modulus.bit_len() > MODULUS_BITS {
        return None;
    }
    let exponent = match exponent.to_rational() {
        Some(written) if written.is_int() => UBig::try_from(written.trunc()).ok()?,
        Some(_) => return None,
        None => shortened(exponent, modulus)?,
    };
    let base = match base {
        Base::Integer(whole) => whole.clone(),
        Base::Form(form) => of_integer(form, modulus)?,
    };
    Some(ConstDivisor::new(modulus.clone()).reduce(base).pow(&exponent).residue())
}

/// An exponent that gives the same powers modulo `modulus` as a giant one.
fn shortened(exponent: &Form, modulus: &UBig) -> Option<UBig> {
    // No prime divides the modulus as often as it has bits, or more often than its totient.
    let excess = exponent.add(&Form::rational(-RBig::from(modulus.bit_len())));
    if excess.sign_at_levels(1)?.is_lt() {
        return None;
    }
    // Doubled, so that it is never 1.
    let period = totient(modulus)? * 2u8;
    Some(of_integer(exponent, &period)? + period)
}
