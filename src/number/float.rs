//! Binary floats of any size, towers included, whose operations round in a stated direction.
//!
//! A float stands for one exact real number. An operation gives a float that is on the stated
//! side of the true result; how near it comes affects only how often an answer is `unknown`.

use std::cmp::Ordering;
use std::sync::Arc;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::series;

/// Plain floats lie in [2^-RANGE, 2^RANGE), and all other sizes are kept as logarithms.
const RANGE_BITS: i64 = 40;
const RANGE: i64 = 1 << RANGE_BITS;
/// Extra bits for the error of a series.
const GUARD: usize = 11;

/// How many bits to keep, and on which side of the truth to land.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rounding {
    pub bits: usize,
    pub up: bool,
}

impl Rounding {
    pub fn flipped_if(self, flip: bool) -> Rounding {
        Rounding { up: self.up != flip, ..self }
    }
}

/// Zero is never negative.
#[derive(Clone, Debug)]
pub(super) struct Float {
    negative: bool,
    size: Size,
}

#[derive(Clone, Debug)]
enum Size {
    Zero,
    /// `mantissa * 2^exponent`.
    Plain(UBig, i64),
    /// Two to this power, which is outside [-RANGE, RANGE).
    Tower(Arc<Float>),
}

impl Float {
    pub const ZERO: Float = Float { negative: false, size: Size::Zero };
    pub const ONE: Float = Float::power_of_two(0);

    /// For an `exponent` well inside the plain range.
    pub const fn power_of_two(exponent: i64) -> Float {
        Float { negative: false, size: Size::Plain(UBig::ONE, exponent) }
    }

    /// A bound on `value * 2^exponent`.
    pub fn new(value: IBig, exponent: i64, rounding: Rounding) -> Float {
        if value.is_zero() {
            return Float::ZERO;
        }
        let negative = value < IBig::ZERO;
        let outward = rounding.flipped_if(negative);
        let whole = value.unsigned_abs();
        let excess = whole.bit_len().saturating_sub(rounding.bits);
        let mantissa = shift_right(whole, excess, outward.up);
        let exponent = exponent + excess as i64;
        let top = exponent + mantissa.bit_len() as i64;
        let float = Float { negative: false, size: Size::Plain(mantissa, exponent) };
        let in_range = -RANGE < top && top <= RANGE;
        if in_range { float } else { float.log2(outward).exp2(outward) }.negated_if(negative)
    }

    /// A bound on `above / below`.
    pub fn quotient(above: &IBig, below: &UBig, rounding: Rounding) -> Float {
        if below.is_one() {
            return Float::new(above.clone(), 0, rounding);
        }
        let negative = *above < IBig::ZERO;
        let outward = rounding.flipped_if(negative);
        let shift = rounding.bits + below.bit_len();
        let slack = if outward.up { below - 1u8 } else { UBig::ZERO };
        let scaled = ((above.unsigned_abs() << shift) + slack) / below;
        Float::new(scaled.into(), -(shift as i64), outward).negated_if(negative)
    }

    pub fn sign(&self) -> Ordering {
        match self.size {
            Size::Zero => Ordering::Equal,
            _ if self.negative => Ordering::Less,
            _ => Ordering::Greater,
        }
    }

    pub fn neg(&self) -> Float {
        self.clone().negated_if(true)
    }

    fn negated_if(self, negate: bool) -> Float {
        Float { negative: self.negative != negate && self.sign().is_ne(), ..self }
    }

    /// For a plain float, the power of two that its size is below and at least half of.
    fn top(&self) -> Option<i64> {
        let Size::Plain(mantissa, exponent) = &self.size else { return None };
        Some(exponent + mantissa.bit_len() as i64)
    }

    fn signed(&self, mantissa: UBig) -> IBig {
        if self.negative { -IBig::from(mantissa) } else { mantissa.into() }
    }

    pub fn compare(&self, other: &Float) -> Ordering {
        self.sign().cmp(&other.sign()).then_with(|| {
            if self.negative { other.compare_size(self) } else { self.compare_size(other) }
        })
    }

    /// The order of the absolute values.
    pub fn compare_size(&self, other: &Float) -> Ordering {
        match (&self.size, &other.size) {
            (Size::Zero, Size::Zero) => Ordering::Equal,
            (Size::Zero, _) => Ordering::Less,
            (_, Size::Zero) => Ordering::Greater,
            (Size::Tower(left), Size::Tower(right)) => left.compare(right),
            (Size::Tower(log), Size::Plain(..)) => log.sign(),
            (Size::Plain(..), Size::Tower(log)) => log.sign().reverse(),
            (Size::Plain(left, left_exponent), Size::Plain(right, right_exponent)) => {
                self.top().cmp(&other.top()).then_with(|| {
                    let low = left_exponent.min(right_exponent);
                    let right = right << (right_exponent - low) as usize;
                    (left << (left_exponent - low) as usize).cmp(&right)
                })
            }
        }
    }

    /// The greatest integer that is at most `self * 2^shift`, unless the size is 2^limit or more.
    pub fn floor_scaled(&self, shift: usize, limit: i64) -> Option<IBig> {
        if self.compare_size(&Float::power_of_two(limit)).is_ge() {
            return None;
        }
        let Size::Plain(mantissa, exponent) = &self.size else {
            return Some(-IBig::from(self.negative));
        };
        Some(self.signed(match exponent + shift as i64 {
            left @ 0.. => mantissa << left as usize,
            right => shift_right(mantissa.clone(), right.unsigned_abs() as usize, self.negative),
        }))
    }

    pub fn add(&self, other: &Float, rounding: Rounding) -> Float {
        let order = self.compare_size(other);
        let (big, small) = if order.is_lt() { (other, self) } else { (self, other) };
        let opposed = big.negative != small.negative;
        if small.sign().is_eq() {
            return big.clone();
        }
        if opposed && order.is_eq() {
            return Float::ZERO;
        }
        // Whether leaving the small part out would land on the wrong side.
        let matters = small.negative != rounding.up;
        if let (Size::Plain(mantissa, exponent), Some(top)) = (&big.size, big.top()) {
            let last_place = top - rounding.bits as i64 - 2;
            let negligible = small.top().map_or(last_place >= -RANGE, |top| top <= last_place);
            let addend = match &small.size {
                _ if negligible && !matters => return big.clone(),
                _ if negligible => Some((UBig::ONE, last_place)),
                Size::Plain(mantissa, exponent) => Some((mantissa.clone(), *exponent)),
                _ => None,
            };
            if let Some((addend, addend_exponent)) = addend {
                let low = addend_exponent.min(*exponent);
                let sum = big.signed(mantissa << (exponent - low) as usize)
                    + small.signed(addend << (addend_exponent - low) as usize);
                return Float::new(sum, low, rounding);
            }
        }
        let outward = rounding.flipped_if(big.negative);
        if let Size::Tower(log) = &big.size
            && let Size::Tower(_) = log.size
        {
            // Floats this extreme are more than a factor of two apart, so the sum is within one.
            if !matters {
                return big.clone();
            }
            let step = Float::ONE.negated_if(opposed);
            return log.add(&step, outward).exp2(outward).negated_if(big.negative);
        }
        // big * (1 ± share), where share = |small / big|.
        let of_share = outward.flipped_if(opposed);
        let log_of_big = big.log2(of_share.flipped_if(true));
        let share = small.log2(of_share).add(&log_of_big.neg(), of_share).exp2(of_share);
        big.mul(&Float::ONE.add(&share.negated_if(opposed), outward), rounding)
    }

    pub fn mul(&self, other: &Float, rounding: Rounding) -> Float {
        let negative = self.negative != other.negative;
        let outward = rounding.flipped_if(negative);
        let size = match (&self.size, &other.size) {
            (Size::Zero, _) | (_, Size::Zero) => Float::ZERO,
            (Size::Plain(left, left_exponent), Size::Plain(right, right_exponent)) => {
                Float::new((left * right).into(), left_exponent + right_exponent, outward)
            }
            _ => self.log2(outward).add(&other.log2(outward), outward).exp2(outward),
        };
        size.negated_if(negative)
    }

    /// A bound on one over this float, which must be positive.
    pub fn reciprocal(&self, rounding: Rounding) -> Float {
        match &self.size {
            Size::Zero => unreachable!("zero has no reciprocal"),
            Size::Plain(mantissa, exponent) => Float::quotient(&IBig::ONE, mantissa, rounding)
                .mul(&Float::new(IBig::ONE, -exponent, rounding), rounding),
            Size::Tower(log) => log.neg().exp2(rounding),
        }
    }

    /// A bound on the logarithm of the absolute value, which must not be zero.
    pub fn log2(&self, rounding: Rounding) -> Float {
        match &self.size {
            Size::Zero => unreachable!("zero has no logarithm"),
            Size::Tower(log) => Float::clone(log),
            Size::Plain(mantissa, exponent) => {
                let width = rounding.bits + GUARD;
                let whole = IBig::from(exponent + mantissa.bit_len() as i64 - 1) << width;
                let fraction = series::log2_fraction(mantissa, width, rounding.up);
                Float::new(whole + fraction, -(width as i64), rounding)
            }
        }
    }

    /// A bound on two to this power.
    pub fn exp2(&self, rounding: Rounding) -> Float {
        let width = rounding.bits + GUARD;
        let scaled = self.floor_scaled(width, RANGE_BITS + 1);
        let range = IBig::from(RANGE) << width;
        let Some(shifted) = scaled.filter(|x| -&range <= *x && *x < range).map(|x| x + range)
        else {
            return Float { negative: false, size: Size::Tower(Arc::new(self.clone())) };
        };
        let (fraction, whole) = shifted.unsigned_abs().split_bits(width);
        let whole = i64::try_from(whole).expect("within twice the range") - RANGE;
        if fraction.is_zero() && self.is_integer() {
            return Float::power_of_two(whole);
        }
        let power = series::exp2(&fraction, width, rounding.up);
        Float::new(power.into(), whole - width as i64, rounding)
    }

    fn is_integer(&self) -> bool {
        match &self.size {
            Size::Zero => true,
            Size::Plain(mantissa, exponent) => {
                mantissa.trailing_zeros().is_some_and(|zeros| exponent + zeros as i64 >= 0)
            }
            Size::Tower(_) => false,
        }
    }
}

/// `whole / 2^shift`, rounded to an integer.
fn shift_right(whole: UBig, shift: usize, up: bool) -> UBig {
    let inexact = whole.trailing_zeros().is_some_and(|zeros| zeros < shift);
    let shift = shift.min(whole.bit_len());
    (whole >> shift) + u8::from(up && inexact)
}
