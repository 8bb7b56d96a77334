//! Fractions that fit in machine words: the path that most small boards take.

use std::cmp::Ordering;

use dashu_ratio::RBig;

use super::op::Op;

/// A reduced fraction with a positive denominator. The numerator can always be negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Ratio {
    numerator: i64,
    denominator: i64,
}

/// The terms of a [`Ratio`], for code outside this module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fraction {
    pub numerator: i64,
    pub denominator: u64,
}

impl Ratio {
    pub const fn whole(value: i32) -> Ratio {
        Ratio { numerator: value as i64, denominator: 1 }
    }

    pub fn from_big(value: &RBig) -> Option<Ratio> {
        Ratio::coprime(value.numerator().try_into().ok()?, value.denominator().try_into().ok()?)
    }

    pub fn to_big(self) -> RBig {
        match self.denominator {
            1 => self.numerator.into(),
            _ => RBig::from_parts_signed(self.numerator.into(), self.denominator.into()),
        }
    }

    #[inline]
    pub fn sign(self) -> Ordering {
        self.numerator.cmp(&0)
    }

    pub fn to_fraction(self) -> Fraction {
        Fraction { numerator: self.numerator, denominator: self.denominator.unsigned_abs() }
    }

    pub fn to_integer(self) -> Option<i64> {
        (self.denominator == 1).then_some(self.numerator)
    }

    pub fn neg(self) -> Ratio {
        Ratio { numerator: -self.numerator, ..self }
    }

    /// The result if it is plainly another small fraction. `None` decides nothing.
    #[inline]
    pub fn apply(self, op: Op, other: Ratio) -> Option<Ratio> {
        match op {
            Op::Add => self.add(other),
            Op::Sub => self.add(other.neg()),
            Op::Mul => self.mul(other),
            Op::Div => self.mul(other.reciprocal()?),
            Op::Pow => self.pow(other.to_integer()?),
        }
    }

    fn add(self, other: Ratio) -> Option<Ratio> {
        let left = self.numerator.checked_mul(other.denominator)?;
        let right = other.numerator.checked_mul(self.denominator)?;
        Ratio::reduced(left.checked_add(right)?, self.denominator.checked_mul(other.denominator)?)
    }

    fn mul(self, other: Ratio) -> Option<Ratio> {
        let numerator = self.numerator.checked_mul(other.numerator)?;
        Ratio::reduced(numerator, self.denominator.checked_mul(other.denominator)?)
    }

    fn reciprocal(self) -> Option<Ratio> {
        let numerator = self.denominator * self.numerator.signum();
        (numerator != 0).then(|| Ratio { numerator, denominator: self.numerator.abs() })
    }

    fn pow(self, exponent: i64) -> Option<Ratio> {
        if self.numerator == 0 && exponent == 0 {
            return None;
        }
        let base = if exponent < 0 { self.reciprocal()? } else { self };
        let times = exponent.unsigned_abs().try_into().ok()?;
        Ratio::coprime(base.numerator.checked_pow(times)?, base.denominator.checked_pow(times)?)
    }

    pub fn reduced(numerator: i64, denominator: i64) -> Option<Ratio> {
        if denominator == 1 {
            return Ratio::coprime(numerator, 1);
        }
        let common = dashu_base::Gcd::gcd(numerator.unsigned_abs(), denominator.unsigned_abs());
        Ratio::coprime(numerator / common as i64, denominator / common as i64)
    }

    fn coprime(numerator: i64, denominator: i64) -> Option<Ratio> {
        (numerator != i64::MIN).then_some(Ratio { numerator, denominator })
    }
}
