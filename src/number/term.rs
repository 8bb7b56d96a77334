//! A fraction times a product of powers of positive numbers.
//!
//! [`Term::new`] keeps these invariants, on which the proofs of irrationality rest:
//! - Bases are distinct and sorted, and no exponent is written as zero.
//! - Integer bases are parts from `integer::split`, and no two have a common factor.
//! - A power of an integer base that is small enough has its whole part in the coefficient.
//!   The base of any other power divides neither side of the coefficient.

use dashu_base::{BitTest, Gcd, Sign as Direction, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::form::Form;
use super::integer;

/// A power of up to this many bits is multiplied out.
const POWER_BITS: usize = 1024;
/// Two terms are added into one if their quotient has up to this many bits.
const QUOTIENT_BITS: usize = 4096;
/// A coefficient that outgrows this becomes a pair of bases.
const COEFFICIENT_BITS: usize = 16_384;

/// A number above zero that is raised to a power.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Base {
    Integer(UBig),
    /// A sum, or anything that is too large to take apart.
    Form(Form),
}

pub(super) type Factor = (Base, Form);

/// A value that is not zero. The factors are positive, so the coefficient holds the sign.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Term {
    factors: Vec<Factor>,
    coefficient: RBig,
}

impl Term {
    pub fn rational(coefficient: RBig) -> Term {
        Term::new(coefficient, Vec::new())
    }

    /// Integer bases must be parts from `integer::split`.
    pub fn new(mut coefficient: RBig, mut factors: Vec<Factor>) -> Term {
        if bits(&coefficient) > COEFFICIENT_BITS {
            factors.extend(powers_in(&coefficient));
            coefficient = coefficient.signum();
        }
        while gather(&mut factors) {}
        factors.retain_mut(|(base, exponent)| {
            if let Base::Integer(base) = base
                && !fold(&mut coefficient, base, exponent)
            {
                pull(&mut coefficient, base, exponent);
                fold(&mut coefficient, base, exponent);
            }
            !exponent.is_zero()
        });
        Term { factors, coefficient }
    }

    pub fn coefficient(&self) -> &RBig {
        &self.coefficient
    }

    /// The bits of both sides of the coefficient.
    pub fn coefficient_bits(&self) -> usize {
        bits(&self.coefficient)
    }

    pub fn factors(&self) -> &[Factor] {
        &self.factors
    }

    pub fn is_negative(&self) -> bool {
        self.coefficient.sign() == Direction::Negative
    }

    /// The size of the term written out as a tree.
    pub fn weight(&self) -> usize {
        let of_factor = |(base, exponent): &Factor| {
            exponent.weight()
                + match base {
                    Base::Integer(base) => base.bit_len() / 512,
                    Base::Form(base) => base.weight(),
                }
        };
        1 + bits(&self.coefficient) / 512 + self.factors.iter().map(of_factor).sum::<usize>()
    }

    pub fn neg(&self) -> Term {
        Term { factors: self.factors.clone(), coefficient: -&self.coefficient }
    }

    pub fn abs(&self) -> Term {
        if self.is_negative() { self.neg() } else { self.clone() }
    }

    pub fn mul(&self, other: &Term) -> Term {
        let factors = [&self.factors[..], &other.factors].concat();
        Term::new(&self.coefficient * &other.coefficient, factors)
    }

    pub fn div(&self, other: &Term) -> Term {
        let inverses = other.factors.iter().map(|(base, exponent)| (base.clone(), exponent.neg()));
        let factors = self.factors.iter().cloned().chain(inverses).collect();
        Term::new(&self.coefficient / &other.coefficient, factors)
    }

    /// A power of this term, which must be positive, unless the exponents grow too large.
    pub fn pow(&self, exponent: &Form) -> Option<Term> {
        let mut factors = self.factors.clone();
        let mut coefficient = RBig::ONE;
        match exponent.small_integer().and_then(|times| isize::try_from(times).ok()) {
            Some(times)
                if times.unsigned_abs().saturating_mul(bits(&self.coefficient))
                    <= POWER_BITS / 2 =>
            {
                coefficient = whole_power(&self.coefficient, times);
            }
            _ => factors.extend(powers_in(&self.coefficient)),
        }
        for (_, inner) in &mut factors {
            *inner = inner.mul(exponent)?;
        }
        Some(Term::new(coefficient, factors))
    }

    /// `self / other`, if that is a fraction small enough to write out.
    pub fn quotient(&self, other: &Term) -> Option<RBig> {
        if self.factors == other.factors {
            return Some(&self.coefficient / &other.coefficient);
        }
        let Term { factors, mut coefficient } = self.div(other);
        let mut room = QUOTIENT_BITS;
        for (base, exponent) in factors {
            let Base::Integer(base) = base else { return None };
            let times = isize::try_from(exponent.small_integer()?).ok()?;
            room = room.checked_sub(times.unsigned_abs().checked_mul(base.bit_len())?)?;
            coefficient *= whole_power(&base.into(), times);
        }
        Some(coefficient)
    }

    /// This term times `factor`, unless that is zero.
    pub fn scaled(&self, factor: &RBig) -> Option<Term> {
        (!factor.is_zero()).then(|| Term::new(&self.coefficient * factor, self.factors.clone()))
    }
}

fn bits(value: &RBig) -> usize {
    value.numerator().unsigned_abs().bit_len() + value.denominator().bit_len()
}

fn whole_power(base: &RBig, times: isize) -> RBig {
    let power = base.pow(times.abs());
    if times < 0 { RBig::ONE / power } else { power }
}

/// The absolute value of a fraction, as powers of its parts.
pub(super) fn powers_in(value: &RBig) -> Vec<Factor> {
    let factors = |whole: &UBig, sign: i8| {
        integer::split(whole).into_iter().map(move |(part, count)| {
            (Base::Integer(part), Form::rational((IBig::from(count) * sign).into()))
        })
    };
    factors(&value.numerator().unsigned_abs(), 1).chain(factors(value.denominator(), -1)).collect()
}

/// Merges equal bases and splits one integer base that needs it. Says whether it split one.
fn gather(factors: &mut Vec<Factor>) -> bool {
    factors.sort_by(|a, b| a.0.cmp(&b.0));
    factors.dedup_by(|later, first| {
        let same = later.0 == first.0;
        if same {
            first.1 = first.1.add(&later.1);
        }
        same
    });
    factors.retain(|(_, exponent)| !exponent.is_zero());
    let Some((index, pieces)) = (0..factors.len()).find_map(|i| Some((i, pieces(factors, i)?)))
    else {
        return false;
    };
    let (_, exponent) = factors.remove(index);
    for (piece, times) in pieces {
        for (part, count) in integer::split(&piece) {
            factors.push((Base::Integer(part), exponent.scaled(&(times * count).into())));
        }
    }
    true
}

/// Smaller integers with powers whose product is the base at `index`, if it has to be split.
fn pieces(factors: &[Factor], index: usize) -> Option<Vec<(UBig, usize)>> {
    let (Base::Integer(base), exponent) = &factors[index] else { return None };
    if integer::is_small_prime(base) {
        return None;
    }
    for (other, _) in factors {
        let Base::Integer(other) = other else { break };
        let common = base.gcd(other);
        if !common.is_one() && common != *base {
            let mut rest = base.clone();
            let count = rest.remove(&common)?;
            return Some(vec![(common, count), (rest, 1)]);
        }
    }
    if integer::is_no_power(base) {
        return None;
    }
    Some(vec![integer::root_for(base, &exponent.to_rational()?)?])
}

/// Moves the whole part of a small power into the coefficient. Says whether the power was small.
fn fold(coefficient: &mut RBig, base: &UBig, exponent: &mut Form) -> bool {
    let Some(fraction) = exponent.to_rational() else { return false };
    match isize::try_from(fraction.floor()) {
        Ok(0) => true,
        Ok(whole) if whole.unsigned_abs().saturating_mul(base.bit_len()) <= POWER_BITS => {
            *coefficient *= whole_power(&base.clone().into(), whole);
            *exponent = Form::rational(fraction - RBig::from(whole));
            true
        }
        _ => false,
    }
}

/// Moves every power of `base` from the coefficient into the exponent.
fn pull(coefficient: &mut RBig, base: &UBig, exponent: &mut Form) {
    let mut numerator = coefficient.numerator().unsigned_abs();
    let mut denominator = coefficient.denominator().clone();
    let above = numerator.remove(base).unwrap_or(0);
    let below = denominator.remove(base).unwrap_or(0);
    if above != below {
        let numerator = IBig::from_parts(coefficient.sign(), numerator);
        *coefficient = RBig::from_parts(numerator, denominator);
        *exponent = exponent.add(&Form::rational((IBig::from(above) - below).into()));
    }
}
