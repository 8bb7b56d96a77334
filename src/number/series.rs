//! Logarithms and powers of two in fixed point, as proven lower and upper bounds.
//!
//! A value at `width` bits is an integer count of units of 2^-width. Every step truncates, so a
//! computed sum is a lower bound, and it is short by less than `4 * width` units.

use std::sync::LazyLock;

use dashu_base::{BitTest, PowerOfTwo};
use dashu_int::UBig;

/// The widths at which ln 2 is worked out, once each. Few boards ever need the second.
const WIDE: usize = 1408;
const WIDEST: usize = 6272;

static WIDE_LN_2: LazyLock<UBig> = LazyLock::new(|| ln_from_below(&2u8.into(), &UBig::ONE, WIDE));
static WIDEST_LN_2: LazyLock<UBig> =
    LazyLock::new(|| ln_from_below(&2u8.into(), &UBig::ONE, WIDEST));

/// A bound on ln(above / below), for a quotient from 1 to 2.
///
/// It is 2 atanh z with z <= 1/3. Each power of z is short by under 2 units, so each of the at
/// most `width / 3 + 1` terms by under 3, as is the tail: under `2 * width + 12` when doubled.
fn ln_from_below(above: &UBig, below: &UBig, width: usize) -> UBig {
    let mut power = ((above - below) << width) / (above + below);
    let square = power.sqr() >> width;
    let (mut sum, mut odd) = (UBig::ZERO, 1u32);
    while !power.is_zero() {
        sum += &power / odd;
        power = (power * &square) >> width;
        odd += 2;
    }
    sum << 1
}

/// A bound on ln 2. The two bounds are two units apart.
pub(super) fn ln_2(width: usize, up: bool) -> UBig {
    assert!((32..=WIDEST - 32).contains(&width), "the error bounds do not cover this width");
    let (known, known_width) =
        if width <= WIDE - 32 { (&*WIDE_LN_2, WIDE) } else { (&*WIDEST_LN_2, WIDEST) };
    (known >> (known_width - width)) + 2 * u8::from(up)
}

/// A bound on the fractional part of log2(whole).
pub(super) fn log2_fraction(whole: &UBig, width: usize, up: bool) -> UBig {
    if whole.is_power_of_two() {
        return UBig::ZERO;
    }
    let ln = ln_from_below(whole, &(UBig::ONE << (whole.bit_len() - 1)), width);
    let slack = if up { 4 * width } else { 0 };
    ((ln + slack) << width) / ln_2(width, !up) + u8::from(up)
}

/// A bound on 2^x for every x from `fraction` to one unit more, where `fraction` is below 1.
///
/// It is exp y with y < 0.7, and y is short by under 4 units, which costs 8. Each of the fewer
/// than `width` terms is short by under 3 units, and the tail is under 6.
pub(super) fn exp2(fraction: &UBig, width: usize, up: bool) -> UBig {
    let y = (fraction * ln_2(width, false)) >> width;
    let (mut sum, mut term, mut index) = (UBig::ZERO, UBig::ONE << width, 1u32);
    while !term.is_zero() {
        sum += &term;
        term = ((term * &y) >> width) / index;
        index += 1;
    }
    sum + if up { 4 * width } else { 0 }
}
