//! Exact values of Álgebrol expressions.
//!
//! A [`Number`] is the set of signs that are not yet excluded and, where the value is known to be
//! defined, a symbolic form for it. Algebra on forms proves that things cancel; intervals with
//! directed rounding prove that they do not. Where neither succeeds, `decision` tries costlier
//! proofs, within a fixed allowance of work. If they fail too, the sign stays unknown.
//!
//! Imports point one way, but for `form` and `term`. Those are mutually recursive by nature: a form
//! is a sum of terms, and the bases and exponents in a term are forms.

mod decision;
mod enclosure;
mod family;
mod float;
mod form;
mod integer;
mod interval;
mod nature;
mod op;
mod precision;
mod ratio;
mod rationality;
mod residue;
mod root;
mod separation;
mod series;
mod signs;
mod term;
mod text;

use std::cmp::Ordering;
use std::fmt;

use form::Form;
use nature::Nature;
pub use op::{NegativeBase, Op, Powers, Sign, ZeroPowZero};
pub(crate) use ratio::Fraction;
use ratio::Ratio;
pub(crate) use signs::Signs;

/// The value of an expression of any height. It is cheap to clone.
///
/// Whatever it reports is proven. The sign of every tree up to height 3 is known.
///
/// `==` compares representations: equal numbers behave alike in every operation, and up to height
/// 2 equal values are equal numbers. [`Number::compare`] compares values.
///
/// ```
/// use algebrol::number::{Number, Op, Powers, Sign};
///
/// let apply = |op, left: &Number, right: &Number| Number::apply(op, left, right, Powers::default());
/// let two = Number::digit(2);
/// let root = apply(Op::Pow, &two, &apply(Op::Div, &Number::digit(1), &two));
/// assert_eq!(root.to_string(), "2^(1/2)");
/// assert_eq!(apply(Op::Sub, &apply(Op::Mul, &root, &root), &two).sign(), Some(Sign::Zero));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    signs: Signs,
    /// Absent if the value may be undefined, or if only its possible signs could be kept.
    form: Option<Form>,
}

impl Number {
    /// The value of a leaf.
    #[inline]
    pub fn digit(value: u8) -> Number {
        Number::small(Ratio::whole(value.into()))
    }

    /// The value of `left op right`.
    #[inline]
    pub fn apply(op: Op, left: &Number, right: &Number, powers: Powers) -> Number {
        Number::apply_to_fractions(op, left, right)
            .unwrap_or_else(|| Number::apply_slowly(op, left, right, powers))
    }

    /// The sign, or `None` if it could not be decided.
    #[inline]
    pub fn sign(&self) -> Option<Sign> {
        self.signs.only()
    }

    /// The signs that are not excluded: one if the sign is known, and never none.
    pub fn possible_signs(&self) -> impl Iterator<Item = Sign> + use<> {
        self.signs.iter()
    }

    /// The order of two values, or `None` if it is undecided or one of them is undefined.
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        Number::apply(Op::Sub, self, other, Powers::default()).signs.ordering()
    }

    /// The exact value if it is short, such as `-11` or `2^(1/2)`.
    pub fn exact(&self) -> Option<String> {
        text::exact(self.form.as_ref()?)
    }

    /// The value to six digits, such as `1.41421`, `-4.28125e369693099` or `10^(3.1e99)`.
    pub fn magnitude(&self) -> Option<String> {
        self.sign()?;
        text::magnitude(self.form.as_ref()?)
    }

    pub(crate) fn signs(&self) -> Signs {
        self.signs
    }

    /// `above / below`, if the divisor is above zero.
    pub(crate) fn quotient(above: i64, below: i64) -> Option<Number> {
        if below > 0 { Ratio::reduced(above, below).map(Number::small) } else { None }
    }

    /// The value, if it is a fraction of machine words.
    pub(crate) fn fraction(&self) -> Option<Fraction> {
        let Some(Form::Small(ratio)) = &self.form else { return None };
        Some(ratio.to_fraction())
    }

    /// `left op right`, if all three are plainly such fractions. `None` decides nothing.
    #[inline]
    pub(crate) fn apply_to_fractions(op: Op, left: &Number, right: &Number) -> Option<Number> {
        match (&left.form, &right.form) {
            (Some(Form::Small(left)), Some(Form::Small(right))) => {
                left.apply(op, *right).map(Number::small)
            }
            _ => None,
        }
    }

    /// Any value with one of `signs`.
    pub(crate) fn any_of(signs: Signs) -> Number {
        let zero = signs.only() == Some(Sign::Zero);
        Number { signs, form: zero.then_some(Form::ZERO) }
    }

    #[inline]
    fn small(ratio: Ratio) -> Number {
        Number { signs: Signs::from(ratio.sign()), form: Some(Form::Small(ratio)) }
    }

    /// The value `form`, of which `signs` is already known.
    fn defined(form: Form, signs: Signs) -> Number {
        let signs =
            if signs.only().is_some() { signs } else { form.sign().map_or(signs, Signs::from) };
        match signs.only() {
            Some(Sign::Zero) => Number::digit(0),
            _ => Number { signs, form: Some(form) },
        }
    }

    fn apply_slowly(op: Op, left: &Number, right: &Number, powers: Powers) -> Number {
        let signs = left.signs.apply(op, right.signs, powers);
        if matches!(signs.only(), Some(Sign::Zero | Sign::Undefined)) {
            return Number::any_of(signs);
        }
        let form = match op {
            Op::Pow => return left.power(right, signs, powers),
            _ if signs.contains(Sign::Undefined) => None,
            Op::Add => left.forms(right).map(|(left, right)| left.add(right)),
            Op::Sub => left.forms(right).map(|(left, right)| left.add(&right.neg())),
            Op::Mul => left.times(right),
            Op::Div => left.over(right),
        };
        form.map_or_else(|| Number::any_of(signs), |form| Number::defined(form, signs))
    }

    fn forms<'a>(&'a self, other: &'a Number) -> Option<(&'a Form, &'a Form)> {
        self.form.as_ref().zip(other.form.as_ref())
    }

    /// The absolute value and whether it had to be negated, for a value known not to be zero.
    fn absolute(&self) -> Option<(Form, bool)> {
        let form = self.form.as_ref()?;
        match self.sign()? {
            Sign::Positive => Some((form.clone(), false)),
            Sign::Negative => Some((form.neg(), true)),
            _ => None,
        }
    }

    fn times(&self, other: &Number) -> Option<Form> {
        let (left, right) = self.forms(other)?;
        left.mul(right).or_else(|| self.unexpanded(other, &Form::ONE))
    }

    fn over(&self, other: &Number) -> Option<Form> {
        let (left, right) = self.forms(other)?;
        let (divisor, negative) = other.absolute()?;
        left.divided_exactly(right)
            .or_else(|| left.mul(&divisor.pow(&Form::MINUS_ONE).negated_if(negative)))
            .or_else(|| self.unexpanded(other, &Form::MINUS_ONE))
    }

    /// `self * other^exponent`, for operands that are too large to multiply out.
    fn unexpanded(&self, other: &Number, exponent: &Form) -> Option<Form> {
        let ((left, left_negative), (right, right_negative)) =
            (self.absolute()?, other.absolute()?);
        let product = Form::of_powers(&[(&left, &Form::ONE), (&right, exponent)]);
        Some(product.negated_if(left_negative != right_negative))
    }

    /// `signs` is what the signs of the operands alone leave possible.
    fn power(&self, exponent: &Number, signs: Signs, powers: Powers) -> Number {
        if self.signs.contains(Sign::Undefined) || exponent.signs.contains(Sign::Undefined) {
            return Number::any_of(signs);
        }
        let is_one = |number: &Number| number.form == Some(Form::ONE);
        if is_one(exponent) || is_one(self) {
            return self.clone();
        }
        if exponent.sign() == Some(Sign::Zero) && !signs.contains(Sign::Undefined) {
            return Number::digit(1);
        }
        let Some(form) = &exponent.form else { return Number::any_of(signs) };
        let of_base = |sign| match sign {
            Sign::Negative => signs_of_negative_power(form.nature(), powers),
            _ => Signs::from(sign).apply(Op::Pow, exponent.signs, powers),
        };
        let signs: Signs = self.signs.iter().flat_map(|sign| of_base(sign).iter()).collect();
        match (self.absolute(), signs.ordering()) {
            (Some((base, _)), Some(sign)) => {
                Number::defined(base.pow(form).negated_if(sign.is_lt()), signs)
            }
            _ => Number::any_of(signs),
        }
    }
}

/// The signs that a negative base may have under an exponent of this nature.
fn signs_of_negative_power(exponent: Nature, powers: Powers) -> Signs {
    let legal = match powers.negative_base {
        NegativeBase::Integer => exponent.is_integer(),
        NegativeBase::OddRoots => exponent.has_odd_denominator(),
    };
    let odd = exponent.has_odd_numerator();
    let possible = [
        (Sign::Undefined, legal != Some(true)),
        (Sign::Negative, legal != Some(false) && odd != Some(false)),
        (Sign::Positive, legal != Some(false) && odd != Some(true)),
    ];
    possible.into_iter().filter_map(|(sign, possible)| possible.then_some(sign)).collect()
}

/// The exact value if it is short, or else `about` and its magnitude, or else just its sign.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.exact().or_else(|| Some(format!("about {}", self.magnitude()?)));
        f.pad(text.as_deref().unwrap_or(self.sign().map_or("unknown", Sign::name)))
    }
}
