//! A defined value, written as a sum of terms.
//!
//! Every rewriting here is an identity, so a form that comes out as zero is zero. The converse
//! does not hold. Rewritings that copy their operands are tried only on light forms, so the
//! weight of a form is at most proportional to the size of its expression.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use dashu_ratio::RBig;
use rustc_hash::FxBuildHasher;

use super::interval::{Interval, LEVELS};
use super::nature::Nature;
use super::op::Op;
use super::ratio::Ratio;
use super::term::{Base, Term};

/// The greatest weight at which forms are multiplied out and searched for like terms.
pub(super) const LIGHT: usize = 300;
/// The highest power of a sum that is multiplied out.
const EXPANDED_POWER: i64 = 9;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Form {
    Small(Ratio),
    /// Never a fraction that would fit in `Small`.
    Sum(Arc<Sum>),
}

/// One or more sorted terms, and what has been worked out about their sum.
#[derive(Debug)]
pub(super) struct Sum {
    terms: Vec<Term>,
    digest: u64,
    weight: usize,
    pub enclosures: [OnceLock<Option<Box<Interval>>>; LEVELS],
    /// The sign, where the enclosures do not give it.
    pub hard_sign: OnceLock<Option<Ordering>>,
    pub nature: OnceLock<Nature>,
}

impl Sum {
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }
}

impl Form {
    pub const ZERO: Form = Form::Small(Ratio::whole(0));
    pub const ONE: Form = Form::Small(Ratio::whole(1));
    pub const MINUS_ONE: Form = Form::Small(Ratio::whole(-1));

    pub fn rational(value: RBig) -> Form {
        Ratio::from_big(&value).map_or_else(|| Term::rational(value).into(), Form::Small)
    }

    /// The product of powers of positive forms, each kept whole.
    pub fn of_powers(powers: &[(&Form, &Form)]) -> Form {
        let powers = powers.iter().filter(|(base, _)| **base != Form::ONE);
        let factors = powers.map(|&(base, exponent)| (Base::Form(base.clone()), exponent.clone()));
        Term::new(RBig::ONE, factors.collect()).into()
    }

    /// The sum of `terms`, with like terms merged.
    pub fn sum(mut terms: Vec<Term>) -> Form {
        terms.sort_unstable();
        let light = terms.iter().map(Term::weight).sum::<usize>() <= LIGHT;
        let mut unlike: Vec<Term> = Vec::with_capacity(terms.len());
        for term in terms {
            let mut pending = Some(term);
            while let Some(term) = pending.take() {
                let like = |(index, other): (usize, &Term)| Some((index, term.quotient(other)?));
                let mut others = unlike.iter().enumerate();
                // Sorting has put terms with the same factors side by side.
                let found = match others.next_back() {
                    Some(last) if last.1.factors() == term.factors() => like(last),
                    Some(last) if light => like(last).or_else(|| others.find_map(like)),
                    _ => None,
                };
                match found {
                    Some((index, ratio)) => {
                        pending = unlike.remove(index).scaled(&(ratio + RBig::ONE))
                    }
                    None => unlike.push(term),
                }
            }
        }
        Form::of_unlike(unlike)
    }

    fn of_unlike(mut terms: Vec<Term>) -> Form {
        match &terms[..] {
            [] => return Form::ZERO,
            [only] if only.factors().is_empty() => {
                if let Some(small) = Ratio::from_big(only.coefficient()) {
                    return Form::Small(small);
                }
            }
            _ => terms.sort_unstable(),
        }
        Form::Sum(Arc::new(Sum {
            digest: FxBuildHasher.hash_one(&terms),
            weight: terms.iter().map(Term::weight).sum(),
            terms,
            enclosures: Default::default(),
            hard_sign: OnceLock::new(),
            nature: OnceLock::new(),
        }))
    }

    pub fn terms(&self) -> Cow<'_, [Term]> {
        match self {
            _ if self.is_zero() => Cow::Borrowed(&[]),
            Form::Small(ratio) => Cow::Owned(vec![Term::rational(ratio.to_big())]),
            Form::Sum(sum) => Cow::Borrowed(&sum.terms),
        }
    }

    /// The size of the form written out as a tree.
    pub fn weight(&self) -> usize {
        match self {
            Form::Small(_) => 1,
            Form::Sum(sum) => sum.weight,
        }
    }

    pub fn is_light(&self) -> bool {
        self.weight() <= LIGHT
    }

    /// Whether the form is written as zero.
    pub fn is_zero(&self) -> bool {
        *self == Form::ZERO
    }

    /// The value, if it is written as an integer that fits a word.
    pub fn small_integer(&self) -> Option<i64> {
        match self {
            Form::Small(ratio) => ratio.to_integer(),
            Form::Sum(_) => None,
        }
    }

    /// The value, if it is written as a fraction.
    pub fn to_rational(&self) -> Option<RBig> {
        match self {
            Form::Small(ratio) => Some(ratio.to_big()),
            Form::Sum(sum) => match &sum.terms[..] {
                [only] if only.factors().is_empty() => Some(only.coefficient().clone()),
                _ => None,
            },
        }
    }

    fn small(&self, op: Op, other: &Form) -> Option<Form> {
        let (Form::Small(left), Form::Small(right)) = (self, other) else { return None };
        left.apply(op, *right).map(Form::Small)
    }

    pub fn neg(&self) -> Form {
        match self {
            Form::Small(ratio) => Form::Small(ratio.neg()),
            Form::Sum(sum) => Form::of_unlike(sum.terms.iter().map(Term::neg).collect()),
        }
    }

    pub fn negated_if(self, negate: bool) -> Form {
        if negate { self.neg() } else { self }
    }

    pub fn add(&self, other: &Form) -> Form {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self }.clone();
        }
        self.small(Op::Add, other)
            .unwrap_or_else(|| Form::sum([self.terms(), other.terms()].concat()))
    }

    pub fn scaled(&self, factor: &RBig) -> Form {
        Form::of_unlike(self.terms().iter().filter_map(|term| term.scaled(factor)).collect())
    }

    /// The product multiplied out, unless that would be heavy.
    pub fn mul(&self, other: &Form) -> Option<Form> {
        if let Some(small) = self.small(Op::Mul, other) {
            return Some(small);
        }
        if *self == Form::ONE || *other == Form::ONE {
            return Some(if *self == Form::ONE { other } else { self }.clone());
        }
        let (left, right) = (self.terms(), other.terms());
        if left.len() * other.weight() + right.len() * self.weight() > LIGHT {
            return None;
        }
        let mut terms = Vec::with_capacity(left.len() * right.len());
        for product in left.iter().flat_map(|left| right.iter().map(|right| left.mul(right))) {
            match expanded(&product) {
                Some(sum) => terms.extend_from_slice(&sum.terms()),
                None => terms.push(product),
            }
        }
        (terms.iter().map(Term::weight).sum::<usize>() <= LIGHT).then(|| Form::sum(terms))
    }

    /// The quotient by a `divisor` that is not zero, if dividing term by term leaves nothing over.
    pub fn divided_exactly(&self, divisor: &Form) -> Option<Form> {
        if self.weight() + divisor.weight() > LIGHT {
            return None;
        }
        let (above, below) = (self.terms(), divisor.terms());
        match &below[..] {
            [only] => Some(Form::sum(above.iter().map(|term| term.div(only)).collect())),
            _ if above.len() != below.len() => None,
            _ => below.iter().map(|term| above[0].div(term)).find_map(|quotient| {
                let product = Form::sum(below.iter().map(|term| term.mul(&quotient)).collect());
                self.add(&product.neg()).is_zero().then(|| quotient.into())
            }),
        }
    }

    /// A power of this form, which must be positive.
    pub fn pow(&self, exponent: &Form) -> Form {
        let spread = match &self.terms()[..] {
            [only] if self.is_light() => only.pow(exponent).filter(|power| power.weight() <= LIGHT),
            _ => None,
        };
        let power = spread.unwrap_or_else(|| {
            Term::new(RBig::ONE, vec![(Base::Form(self.clone()), exponent.clone())])
        });
        expanded(&power).unwrap_or_else(|| power.into())
    }
}

/// `term` with its low powers of sums multiplied out, if it has any and the result is light.
pub(super) fn expanded(term: &Term) -> Option<Form> {
    let (index, base, times) =
        term.factors().iter().enumerate().find_map(|(index, (base, exponent))| {
            let Base::Form(base) = base else { return None };
            let times = exponent.small_integer().filter(|n| (1..=EXPANDED_POWER).contains(n))?;
            Some((index, base, times))
        })?;
    if term.weight() > LIGHT {
        return None;
    }
    let mut others = term.factors().to_vec();
    others.remove(index);
    let rest = Term::new(term.coefficient().clone(), others);
    let rest = expanded(&rest).unwrap_or_else(|| rest.into());
    (0..times).try_fold(rest, |product, _| product.mul(base))
}

impl From<Term> for Form {
    fn from(term: Term) -> Form {
        Form::of_unlike(vec![term])
    }
}

/// An order of spellings, not of values. The digest only saves time.
impl Ord for Sum {
    fn cmp(&self, other: &Sum) -> Ordering {
        if std::ptr::eq(self, other) {
            return Ordering::Equal;
        }
        self.digest.cmp(&other.digest).then_with(|| self.terms.cmp(&other.terms))
    }
}

impl PartialOrd for Sum {
    fn partial_cmp(&self, other: &Sum) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Sum {
    fn eq(&self, other: &Sum) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Sum {}

impl Hash for Sum {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest);
    }
}
