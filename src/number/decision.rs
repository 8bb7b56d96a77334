//! The sign of a form: first from the intervals that it keeps, and then by costlier proofs.
//!
//! Those run only where the intervals fail, and share one allowance of [`Work`]:
//! 1. A sum is split into [families](super::family), each a positive factor times a tame sum. A
//!    family whose tame sum is zero is dropped, and if the others agree, that is the sign.
//! 2. [Precision](super::precision) rises until an interval leaves zero out, or lies inside the
//!    [separation bound](super::separation), which proves that the value is zero.
//! 3. A root is removed: for positive `a` and `b`, `a - b` has the sign of `a^k - b^k`.

use std::cmp::Ordering::{self, Equal};

use dashu_ratio::RBig;

use super::family::families;
use super::form::Form;
use super::precision::{self, MOST_BITS, Work};
use super::separation;
use super::term::{Base, Term};

/// How many rewritings may follow one another.
const DEPTH: usize = 4;
/// The work that a rewritten form counts as, for each unit of its weight.
const REWRITING: usize = 1 << 13;
/// The intervals that a rewritten form is given before the costlier proofs.
const REWRITTEN_LEVELS: usize = 2;
/// The longest sum that is rewritten. Every pair of its terms may be compared.
const MOST_TERMS: usize = 24;
/// The highest root that is removed.
const HIGHEST_ROOT: u8 = 9;

impl Form {
    /// How the value compares with zero, if that can be proven.
    pub(super) fn sign(&self) -> Option<Ordering> {
        self.enclosed_sign().or_else(|| {
            let Form::Sum(sum) = self else { return None };
            *sum.hard_sign.get_or_init(|| of_hard(self, DEPTH, &mut Work::new()))
        })
    }
}

fn of_hard(form: &Form, depth: usize, work: &mut Work) -> Option<Ordering> {
    if depth == 0 || !form.is_light() || form.terms().len() > MOST_TERMS {
        return by_precision(form, work);
    }
    by_families(form, depth - 1, work)
        .or_else(|| by_precision(form, work))
        .or_else(|| by_removing_a_root(form, depth - 1, work))
}

/// This never touches `hard_sign`, which must not depend on the work that a caller had left.
fn of_rewritten(form: &Form, depth: usize, work: &mut Work) -> Option<Ordering> {
    work.spend(REWRITING.checked_mul(form.weight())?)?;
    form.sign_at_levels(REWRITTEN_LEVELS).or_else(|| of_hard(form, depth, work))
}

fn by_families(form: &Form, depth: usize, work: &mut Work) -> Option<Ordering> {
    let terms = form.terms();
    let families = families(&terms, &mut |form| of_rewritten(form, depth, work) == Some(Equal));
    let (mut signs, mut left) = (Vec::new(), Vec::new());
    for family in families {
        let tame = Form::sum(family.cofactors);
        if tame == *form {
            return None;
        }
        let sign = of_rewritten(&tame, depth, work);
        if sign != Some(Equal) {
            signs.push(sign);
            left.extend(family.members);
        }
    }
    match signs[..] {
        [] => Some(Equal),
        [Some(first), ..] if signs.iter().all(|sign| *sign == Some(first)) => Some(first),
        _ if left.len() < terms.len() => of_rewritten(&Form::sum(left), depth, work),
        _ => None,
    }
}

fn by_precision(form: &Form, work: &mut Work) -> Option<Ordering> {
    let gap = separation::gap(form).filter(|gap| *gap <= MOST_BITS);
    precision::refine(form, work, |value| {
        let is_zero = gap.is_some_and(|gap| value.is_within(-(gap as i64)));
        value.sign().or(is_zero.then_some(Equal))
    })
}

fn by_removing_a_root(form: &Form, depth: usize, work: &mut Work) -> Option<Ordering> {
    let terms = form.terms();
    // A root is heavier than any root inside it, so this one is outermost.
    let root = terms.iter().flat_map(roots).max_by_key(|root| root.radicand.weight())?;
    let (with, without): (Vec<Term>, Vec<Term>) =
        terms.iter().cloned().partition(|term| roots(term).any(|each| each == root));
    if without.is_empty() {
        return None;
    }
    let (with, without) = (Form::sum(with), Form::sum(without));
    let sign = of_rewritten(&with, depth, work)?;
    let other_sign = of_rewritten(&without, depth, work)?;
    if sign == Equal || other_sign != sign.reverse() {
        return Some(sign.then(other_sign));
    }
    let degree = Form::rational(RBig::from(root.degree));
    let with = with.negated_if(sign.is_lt()).pow(&degree);
    let without = without.negated_if(other_sign.is_lt()).pow(&degree);
    of_rewritten(&with.add(&without.neg()).negated_if(sign.is_lt()), depth, work)
}

/// A low root of a sum.
#[derive(PartialEq)]
struct Root<'a> {
    radicand: &'a Form,
    degree: u8,
}

fn roots(term: &Term) -> impl Iterator<Item = Root<'_>> {
    term.factors().iter().filter_map(|(base, exponent)| {
        let Base::Form(radicand) = base else { return None };
        let degree = exponent.to_rational()?.denominator().try_into().ok()?;
        (2..=HIGHEST_ROOT).contains(&degree).then_some(Root { radicand, degree })
    })
}
