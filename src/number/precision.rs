//! Intervals at a precision that rises with the size of the numbers in a form.
//!
//! The form is evaluated as it is written, with outward rounding, so every interval holds its value.
//! The sizes and costs that are estimated here choose only which precisions are tried.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_ratio::RBig;

use super::form::Form;
use super::interval::Interval;
use super::separation;
use super::term::{Base, Term};

/// The precisions that are tried are this one and its doubles.
const FEWEST_BITS: usize = 384;
/// Where they start for a form that has no separation bound: past the intervals that it keeps.
const FEWEST_UNBOUNDED_BITS: usize = 4 * FEWEST_BITS;
/// Where they end for a form that needs logarithms.
const MOST_SERIES_BITS: usize = 16 * FEWEST_BITS;
/// Where they end for any form.
pub(super) const MOST_BITS: usize = 256 * FEWEST_BITS;
/// Without a separation bound, a cancellation of up to this many times the size is looked for.
const SIZES: usize = 8;
/// The bits of either part of an exponent that is taken as a root and a whole power.
const EXPONENT_BITS: usize = 17;
/// Every value on the way is within `2^±(2^RANGE_BITS)`. Its powers are then never towers, whose
/// arithmetic would need logarithms.
const RANGE_BITS: i64 = 20;

/// The work left for one question. It is counted and not timed, so answers are the same everywhere.
///
/// A product of two numbers of `n` words counts as `n^1.5`.
pub(super) struct Work(usize);

impl Work {
    pub fn new() -> Work {
        Work(1 << 24)
    }

    /// Takes `amount`, unless less than that is left.
    pub fn spend(&mut self, amount: usize) -> Option<()> {
        self.0 = self.0.checked_sub(amount)?;
        Some(())
    }
}

/// The first thing that `read` makes of ever narrower intervals around the value.
pub(super) fn refine<T>(
    form: &Form,
    work: &mut Work,
    read: impl Fn(&Interval) -> Option<T>,
) -> Option<T> {
    let (mut bits, most) = if separation::gap(form).is_some_and(|gap| gap <= MOST_BITS) {
        (FEWEST_BITS, MOST_BITS)
    } else {
        let size = Some(size(form)).filter(|size| *size <= 1 << RANGE_BITS)?;
        (FEWEST_UNBOUNDED_BITS, MOST_BITS.min(SIZES * size))
    };
    while bits <= most {
        let words = bits / 64;
        work.spend(products(form, bits)?.checked_mul(words * words.isqrt())?)?;
        if let Some(found) = of_form(form, bits).as_ref().and_then(&read) {
            return Some(found);
        }
        bits *= 2;
    }
    None
}

/// About how many bits the largest number in the form has when it is written out.
fn size(form: &Form) -> usize {
    let of_term = |term: &Term| {
        let mut total = term.coefficient_bits();
        for (base, exponent) in term.factors() {
            let of_base = match base {
                Base::Integer(whole) => whole.bit_len(),
                Base::Form(form) => size(form),
            };
            let of_power = match exponent.to_rational() {
                Some(power) => {
                    let times = usize::try_from(power.trunc().unsigned_abs());
                    of_base.saturating_mul(times.unwrap_or(usize::MAX).max(1))
                }
                None => of_base,
            };
            total = total.saturating_add(of_power.max(size(exponent)));
        }
        total
    };
    form.terms().iter().map(of_term).max().unwrap_or(0)
}

/// An exponent that needs no logarithm.
struct Radical {
    times: i32,
    degree: u32,
}

impl Radical {
    fn of(exponent: &Form) -> Option<Radical> {
        let (above, below) = exponent.to_rational().map(RBig::into_parts)?;
        if (&above).unsigned_abs().bit_len().max(below.bit_len()) > EXPONENT_BITS {
            return None;
        }
        Some(Radical { times: above.try_into().ok()?, degree: below.try_into().ok()? })
    }
}

/// About how many products [`of_form`] takes, unless it cannot reach this precision.
fn products(form: &Form, bits: usize) -> Option<usize> {
    let mut count = 0;
    for term in form.terms().iter() {
        count += 4;
        for (base, exponent) in term.factors() {
            if let Base::Form(base) = base {
                count += products(base, bits)?;
            }
            count += match Radical::of(exponent) {
                Some(Radical { times, degree }) => {
                    6 + 4 * times.unsigned_abs().bit_len() + 12 * (degree - 1).bit_len()
                }
                None if bits <= MOST_SERIES_BITS => bits / 2 + products(exponent, bits)?,
                None => return None,
            };
        }
    }
    Some(count)
}

/// An interval around the value, unless a base may be zero at this precision or a part is extreme.
fn of_form(form: &Form, bits: usize) -> Option<Interval> {
    let mut sum = Interval::whole(0, bits);
    for term in form.terms().iter() {
        let mut product = Interval::rational(term.coefficient(), bits);
        for (base, exponent) in term.factors() {
            product = in_range(product.mul(&of_power(base, exponent, bits)?))?;
        }
        sum = sum.add(&product);
    }
    in_range(sum)
}

fn of_power(base: &Base, exponent: &Form, bits: usize) -> Option<Interval> {
    let base = match base {
        Base::Integer(whole) => in_range(Interval::whole(whole.clone(), bits))?,
        Base::Form(form) => of_form(form, bits)?,
    };
    if let Some(Radical { times, degree }) = Radical::of(exponent) {
        return base.root(degree)?.pow(times);
    }
    let log = of_form(exponent, bits)?.mul(&base.log2()?);
    log.is_within(RANGE_BITS).then(|| log.exp2())
}

fn in_range(value: Interval) -> Option<Interval> {
    value.has_ends_within(1 << RANGE_BITS).then_some(value)
}
