//! Bounds on whole powers and roots of positive floats. They need no series at full precision.
//!
//! A step of Newton's method for the `k`-th root of `x` takes the arithmetic mean of `x / y^(k-1)`
//! and `k - 1` copies of `y`. Their geometric mean is the root, and is never the larger. So a step
//! that rounds up gives an upper bound, from any guess `y > 0`.

use dashu_int::IBig;

use super::float::{Float, Rounding};

/// The precision of the first guess, which comes from a logarithm.
const GUESS_BITS: usize = 128;
/// A step doubles the correct bits, less a few. Each is given this many more than half.
const SPARE_BITS: usize = 40;

/// A bound on `base^times`.
pub(super) fn power(base: &Float, times: u32, rounding: Rounding) -> Float {
    let mut power = Float::ONE;
    for place in (0..u32::BITS - times.leading_zeros()).rev() {
        power = power.mul(&power, rounding);
        if times >> place & 1 == 1 {
            power = power.mul(base, rounding);
        }
    }
    power
}

/// An upper bound on the root of `value`.
pub(super) fn above(value: &Float, degree: u32, bits: usize) -> Float {
    let up = Rounding { bits, up: true };
    let share = Float::quotient(&IBig::ONE, &degree.into(), up);
    let guess = if bits <= GUESS_BITS {
        value.log2(up).mul(&share, up).exp2(up)
    } else {
        above(value, degree, bits / 2 + SPARE_BITS)
    };
    let copies = guess.mul(&Float::new((degree - 1).into(), 0, up), up);
    copies.add(&cofactor(value, &guess, degree, up), up).mul(&share, up)
}

/// A bound on `value / guess^(degree - 1)`, which is on the other side of the root from `guess`.
pub(super) fn cofactor(value: &Float, guess: &Float, degree: u32, rounding: Rounding) -> Float {
    let divisor = power(guess, degree - 1, rounding.flipped_if(true));
    value.mul(&divisor.reciprocal(rounding), rounding)
}
