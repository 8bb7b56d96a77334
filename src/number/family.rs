//! Gathering the terms of a sum whose giant or irrational powers are equal, however they are written.
//!
//! No separation bound reaches `(2-√3)^√2 (2+√3)^√2 - 1`. But positive bases obey
//! `a^(p t) b^(q t) = (a^p b^q)^t`, and `1^t = 1`. So the powers in the quotient of two terms are
//! grouped by like exponents `t`, and if the base of every group is proven to be 1, what is left of
//! the quotient is *tame*: a product of modest powers, which a separation bound does reach.
//!
//! Every step is one of those identities. What counts as tame affects only how often they help.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::form::{Form, expanded};
use super::term::{Base, Factor, Term};

/// The bits of either part of a modest fraction.
const MODEST_BITS: usize = 7;
/// A giant exponent is grouped with another if it is near a multiple of it, or else not too far.
const NEAR: u16 = 32;
const FAR: u16 = 4096;

/// Terms of a sum that add up to `common` times the sum of `cofactors`.
pub(super) struct Family {
    /// Positive.
    common: Term,
    pub cofactors: Vec<Term>,
    pub members: Vec<Term>,
}

/// The product of `factors`, to the power `exponent`.
struct Group {
    exponent: Term,
    factors: Vec<Factor>,
}

/// The families that `terms` fall into. `is_zero` may say yes only with a proof.
pub(super) fn families(terms: &[Term], is_zero: &mut impl FnMut(&Form) -> bool) -> Vec<Family> {
    let mut families: Vec<Family> = Vec::new();
    'terms: for term in terms {
        for family in &mut families {
            if let Some(cofactor) = tamed(&term.div(&family.common), is_zero) {
                family.cofactors.push(cofactor);
                family.members.push(term.clone());
                continue 'terms;
            }
        }
        let wild = term.factors().iter().filter(|(base, exponent)| !is_tame(base, exponent));
        let common = Term::new(RBig::ONE, wild.cloned().collect());
        families.push(Family {
            cofactors: vec![term.div(&common)],
            members: vec![term.clone()],
            common,
        });
    }
    families
}

/// The same value without its giant and irrational powers, if they are proven to cancel.
fn tamed(term: &Term, is_zero: &mut impl FnMut(&Form) -> bool) -> Option<Term> {
    let mut kept: Vec<Factor> = Vec::new();
    let mut groups: Vec<Group> = Vec::new();
    for (base, exponent) in term.factors() {
        let plain = likely_fraction(exponent).filter(|guess| is_zero(&exponent.add(&guess.neg())));
        for part in plain.as_ref().unwrap_or(exponent).terms().iter() {
            let exponent = Form::from(part.clone());
            if is_tame(base, &exponent) {
                kept.push((base.clone(), exponent));
                continue;
            }
            let like = groups.iter_mut().find_map(|group| Some((group.divide(part)?, group)));
            if let Some((Division { times, rest }, group)) = like {
                group.factors.push((base.clone(), Form::rational(times)));
                kept.push((base.clone(), Form::rational(rest)));
            } else {
                let factors = vec![(base.clone(), Form::ONE)];
                groups.push(Group { exponent: part.clone(), factors });
            }
        }
    }
    let mut tamed = Term::new(term.coefficient().clone(), kept);
    for group in groups {
        let base = Term::new(RBig::ONE, group.factors);
        let whole = expanded(&base).unwrap_or_else(|| base.clone().into());
        if is_zero(&whole.add(&Form::MINUS_ONE)) {
            continue;
        }
        // A large coefficient ends up in the exponents, and is no obstacle there.
        let exponent = Form::from(group.exponent);
        if exponent.small_integer()?.unsigned_abs() > FAR.into() || !base.factors().is_empty() {
            return None;
        }
        tamed = tamed.mul(&base.pow(&exponent)?);
    }
    Some(tamed)
}

/// The modest fraction that an exponent seems to be, though it is not written as one.
fn likely_fraction(exponent: &Form) -> Option<Form> {
    const PLACES: usize = 32;
    if exponent.to_rational().is_some() {
        return None;
    }
    let (low, high) = exponent.enclosure(0)?.floors(PLACES, MODEST_BITS as i64)?;
    let [low, high] = [low - 1, high + 1].map(|end| RBig::from_parts(end, UBig::ONE << PLACES));
    Some(RBig::simplest_in(low, high)).filter(is_modest).map(Form::rational)
}

/// An exponent as `times` that of a group, plus `rest`.
struct Division {
    times: RBig,
    rest: RBig,
}

impl Group {
    /// `exponent` as a modest multiple of the group's, if it is one or is near one.
    fn divide(&self, exponent: &Term) -> Option<Division> {
        let quotient = exponent.quotient(&self.exponent)?;
        if is_modest(&quotient) {
            return Some(Division { times: quotient, rest: RBig::ZERO });
        }
        let unit = Form::from(self.exponent.clone()).to_rational()?;
        [NEAR, FAR].into_iter().find_map(|offset| {
            let slack = RBig::from(offset) / &unit;
            let times = RBig::simplest_in(&quotient - &slack, &quotient + &slack);
            let rest = (&quotient - &times) * &unit;
            let fits = !times.is_zero() && is_modest(&times) && is_modest(&rest.fract());
            fits.then_some(Division { times, rest })
        })
    }
}

fn is_tame(base: &Base, exponent: &Form) -> bool {
    let all_tame = |term: &Term| term.factors().iter().all(|(base, power)| is_tame(base, power));
    exponent.to_rational().is_some_and(|exponent| is_modest(&exponent))
        && match base {
            Base::Integer(_) => true,
            Base::Form(form) => form.terms().iter().all(all_tame),
        }
}

fn is_modest(value: &RBig) -> bool {
    value.numerator().unsigned_abs().bit_len().max(value.denominator().bit_len()) <= MODEST_BITS
}
