//! The sign of a form, from intervals at a few fixed precisions.
//!
//! Precision alone cannot tell `2^tiny` from 1, or `9^tower` from `8^tower`. So when an interval
//! holds zero, the form is rewritten until the parts that cancel do so symbolically, and the
//! intervals see only what is left.

use std::cmp::Ordering;
use std::sync::OnceLock;

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::form::{Form, LIGHT, expanded};
use super::interval::{BITS, Interval, LEVELS};
use super::term::{Base, Term};

/// How many denominators are cleared in the hope of a cancellation.
const CLEARINGS: usize = 4;

/// The base to the power of one term of its exponent.
type Piece = (Base, Term);

impl Form {
    /// How the value compares with zero, if one of the intervals that a form keeps shows it.
    pub(super) fn enclosed_sign(&self) -> Option<Ordering> {
        self.sign_at_levels(LEVELS)
    }

    /// The same, from only so many of those intervals.
    pub(super) fn sign_at_levels(&self, levels: usize) -> Option<Ordering> {
        let at = |form: &Form, level| form.enclosure(level)?.sign();
        let quickly = |form: &Form| form.written_sign().or_else(|| at(form, 0));
        quickly(self)
            .or_else(|| {
                let cleared =
                    std::iter::successors(self.without_denominator(), Form::without_denominator);
                cleared.take(CLEARINGS).find_map(|form| quickly(&form))
            })
            .or_else(|| (1..levels).find_map(|level| at(self, level)))
    }

    /// The sign, if every term has it.
    fn written_sign(&self) -> Option<Ordering> {
        match self {
            Form::Small(ratio) => Some(ratio.sign()),
            Form::Sum(sum) => {
                let negative = sum.terms()[0].is_negative();
                let alike = sum.terms().iter().all(|term| term.is_negative() == negative);
                alike.then_some(if negative { Ordering::Less } else { Ordering::Greater })
            }
        }
    }

    /// This form times a positive factor that takes one sum out of its denominators.
    fn without_denominator(&self) -> Option<Form> {
        let terms = self.terms();
        let divisors = terms.iter().flat_map(Term::factors).filter_map(|(base, exponent)| {
            let Base::Form(_) = base else { return None };
            Some((exponent.to_rational().filter(|power| *power < RBig::ZERO)?, base))
        });
        let (power, base) = divisors.min()?;
        self.mul(&Term::new(RBig::ONE, vec![(base.clone(), Form::rational(-power))]).into())
    }

    /// An interval around the value, unless a logarithm on the way has no lower bound.
    pub(super) fn enclosure(&self, level: usize) -> Option<Interval> {
        let sum = match self {
            Form::Small(ratio) => return Some(Interval::rational(&ratio.to_big(), BITS[level])),
            Form::Sum(sum) => sum,
        };
        let enclosure = sum.enclosures[level].get_or_init(|| {
            let direct = of_sum(sum.terms(), level);
            let undecided = direct.as_ref().is_none_or(|direct| direct.sign().is_none());
            let careful = undecided && self.is_light();
            both(direct, careful.then(|| of_close_sum(sum.terms(), level)).flatten()).map(Box::new)
        });
        enclosure.as_deref().cloned()
    }
}

fn both(first: Option<Interval>, second: Option<Interval>) -> Option<Interval> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first.meet(&second)),
        (first, second) => first.or(second),
    }
}

fn total(parts: impl IntoIterator<Item = Option<Interval>>, level: usize) -> Option<Interval> {
    parts.into_iter().try_fold(Interval::whole(0, BITS[level]), |sum, part| Some(sum.add(&part?)))
}

fn of_sum(terms: &[Term], level: usize) -> Option<Interval> {
    total(terms.iter().map(|term| of_term(term, level)), level)
}

fn of_term(term: &Term, level: usize) -> Option<Interval> {
    let coefficient = Interval::rational(term.coefficient(), BITS[level]);
    if term.factors().is_empty() {
        return Some(coefficient);
    }
    let logs = term
        .factors()
        .iter()
        .map(|(base, exponent)| Some(exponent.enclosure(level)?.mul(&log_of_base(base, level)?)));
    let log = total(logs, level)?;
    let direct = coefficient.mul(&log.exp2());
    let giants_cancel = log.sign().is_none() && !log.is_within(0) && term.weight() <= LIGHT;
    if !giants_cancel {
        return Some(direct);
    }
    let term = rebased(term, level);
    let careful = log_of_pieces(&pieces(&term), level)
        .map(|log| Interval::rational(term.coefficient(), BITS[level]).mul(&log.exp2()));
    both(Some(direct), careful)
}

fn log_of_base(base: &Base, level: usize) -> Option<Interval> {
    match base {
        Base::Integer(whole) => log_of_integer(whole, level),
        Base::Form(form) => {
            let direct = form.enclosure(level)?.log2()?;
            if !(direct.is_slight() && form.is_light()) {
                return Some(direct);
            }
            let excess = form.add(&Form::MINUS_ONE).enclosure(level);
            both(Some(direct), excess.and_then(|excess| excess.log2_of_one_plus()))
        }
    }
}

fn log_of_integer(whole: &UBig, level: usize) -> Option<Interval> {
    static KNOWN: [[OnceLock<Option<Interval>>; 32]; LEVELS] =
        [const { [const { OnceLock::new() }; 32] }; LEVELS];
    let compute = || Interval::whole(whole.clone(), BITS[level]).log2();
    match usize::try_from(whole).ok().and_then(|index| KNOWN[level].get(index)) {
        Some(known) => known.get_or_init(compute).clone(),
        None => compute(),
    }
}

fn pieces(term: &Term) -> Vec<Piece> {
    let of_factor = |(base, exponent): &(Base, Form)| {
        exponent.terms().iter().map(|part| (base.clone(), part.clone())).collect::<Vec<_>>()
    };
    term.factors().iter().flat_map(of_factor).collect()
}

/// The logarithm of a product, with like exponents taken out: `t * (log 9 - log 8)`.
fn log_of_pieces(pieces: &[Piece], level: usize) -> Option<Interval> {
    let mut groups: Vec<(&Term, Interval)> = Vec::new();
    for (base, exponent) in pieces {
        let log = log_of_base(base, level)?;
        match groups.iter_mut().find_map(|(like, sum)| Some((exponent.quotient(like)?, sum))) {
            Some((ratio, sum)) => {
                *sum = sum.add(&Interval::rational(&ratio, BITS[level]).mul(&log))
            }
            None => groups.push((exponent, log)),
        }
    }
    total(groups.iter().map(|(exponent, log)| Some(of_term(exponent, level)?.mul(log))), level)
}

/// The size of the term that seems largest. Any choice would be sound.
fn leader(terms: &[Term], level: usize) -> Option<Term> {
    let sized = terms.iter().filter_map(|term| Some((of_term(term, level)?, term)));
    Some(sized.max_by(|a, b| a.0.reach().compare_size(b.0.reach()))?.1.abs())
}

/// `term` with each sum `(big + small)^e` in it rewritten as `big^e * (1 + small/big)^e`.
fn rebased(term: &Term, level: usize) -> Term {
    let mut factors = Vec::new();
    let mut outside = Term::rational(term.coefficient().clone());
    for (base, exponent) in term.factors() {
        let split = |sum: &Form| {
            let terms = sum.terms();
            let leader = leader(&terms, level)?;
            let rest = Form::sum(terms.iter().map(|term| term.div(&leader)).collect());
            Some((leader.pow(exponent)?, rest))
        };
        match if let Base::Form(sum) = base { split(sum) } else { None } {
            Some((power, rest)) => {
                outside = outside.mul(&power);
                factors.extend((rest != Form::ONE).then(|| (Base::Form(rest), exponent.clone())));
            }
            None => factors.push((base.clone(), exponent.clone())),
        }
    }
    outside.mul(&Term::new(RBig::ONE, factors))
}

/// A sum whose terms nearly cancel.
///
/// Divided by the largest, each term is `core * 2^slight`, or `core + core * (2^slight - 1)`.
/// The cores are added symbolically, and the corrections keep their precision at any size.
fn of_close_sum(terms: &[Term], level: usize) -> Option<Interval> {
    let terms: Vec<Term> = terms.iter().map(|term| rebased(term, level)).collect();
    let leader = leader(&terms, level)?;
    let (mut cores, mut corrections) = (Vec::new(), Vec::new());
    for term in terms.iter().map(|term| term.div(&leader)) {
        let (slight, large): (Vec<Piece>, Vec<Piece>) =
            pieces(&term).into_iter().partition(|piece| {
                log_of_pieces(std::slice::from_ref(piece), level).is_some_and(|log| log.is_slight())
            });
        let factors = large.into_iter().map(|(base, exponent)| (base, exponent.into()));
        let core = Term::new(term.coefficient().clone(), factors.collect());
        if !slight.is_empty() {
            let change = log_of_pieces(&slight, level)?.exp2_minus_one();
            corrections.push(Some(of_term(&core, level)?.mul(&change)));
        }
        match expanded(&core) {
            Some(sum) => cores.extend_from_slice(&sum.terms()),
            None => cores.push(core),
        }
    }
    let quotient = of_sum(&Form::sum(cores).terms(), level)?.add(&total(corrections, level)?);
    Some(quotient.mul(&of_term(&leader, level)?))
}
