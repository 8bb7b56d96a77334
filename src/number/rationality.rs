//! The nature of a form. Each rule here is a theorem, and where none applies nothing is claimed.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::form::Form;
use super::interval::{Interval, LEVELS};
use super::nature::{Field, Nature};
use super::precision::{self, Work};
use super::term::{Base, Term};
use super::{integer, residue};

impl Form {
    pub(super) fn nature(&self) -> Nature {
        match self {
            Form::Small(ratio) => Nature::of_fraction(&ratio.to_big()),
            Form::Sum(sum) => *sum.nature.get_or_init(|| {
                let nature = match sum.terms() {
                    [only] => of_term(only),
                    terms => of_sum(terms),
                };
                let nature = self.by_residue(nature).unwrap_or(nature);
                if nature.integer.is_some() {
                    return nature;
                }
                self.located(nature).unwrap_or(nature)
            }),
        }
    }

    /// What `known` leaves open about a fraction. Adding an even integer changes none of it.
    fn by_residue(&self, known: Nature) -> Option<Nature> {
        let complete = known.integer.is_some() && known.twos.is_some();
        if complete || !known.is_rational() || !self.is_light() {
            return None;
        }
        Some(Nature::of_fraction(&residue::congruent(self, &2u8.into())?))
    }

    /// `known`, improved by comparing the value with the only integer that it could be.
    fn located(&self, known: Nature) -> Option<Nature> {
        let candidate = (0..LEVELS)
            .find_map(|level| only_candidate(&self.enclosure(level)?))
            .or_else(|| precision::refine(self, &mut Work::new(), only_candidate))?;
        Some(match self.add(&Form::rational(-&candidate)).sign()? {
            Equal => Nature::of_fraction(&candidate),
            _ => Nature { integer: Some(false), ..known },
        })
    }
}

/// The only integer that a narrow interval could hold.
fn only_candidate(value: &Interval) -> Option<RBig> {
    let (low, high) = value.floors(1, value.bits() as i64)?;
    // The value is in [low/2, low/2 + 1), where the only integer is the first one.
    (&high - &low <= IBig::ONE).then(|| RBig::from_parts(low, 2u8.into()).ceil().into())
}

fn of_term(term: &Term) -> Nature {
    let mut radical = false;
    let mut doubtful = false;
    let mut irrational_exponents = Vec::new();
    for (base, exponent) in term.factors() {
        let nature = exponent.nature();
        match base {
            Base::Form(base) if nature.integer == Some(true) && base.nature().is_rational() => {}
            Base::Form(base) => return of_root(term, base, exponent),
            Base::Integer(_) if nature.integer == Some(true) => {}
            Base::Integer(base) if nature.is_rational() => {
                let inexact = |power: RBig| integer::root_for(base, &power).is_none();
                let has_no_root =
                    integer::is_no_power(base) || exponent.to_rational().is_some_and(inexact);
                radical |= has_no_root && nature.integer == Some(false);
                doubtful = true;
            }
            Base::Integer(_) => irrational_exponents.push(exponent),
        }
    }
    if !irrational_exponents.is_empty() {
        let proven = share_one_radical(&irrational_exponents);
        return if proven { Nature::irrational(Field::Transcendental) } else { Nature::UNKNOWN };
    }
    // The bases are coprime, so no other factor can make up for a root that is not whole.
    match (radical, doubtful) {
        (true, _) => Nature::irrational(Field::Radical),
        (false, true) => Nature::UNKNOWN,
        (false, false) => Nature::rational(is_whole(term), twos(term)),
    }
}

/// A root or the reciprocal of an irrational number is irrational.
fn of_root(term: &Term, base: &Form, exponent: &Form) -> Nature {
    let is_root =
        exponent.to_rational().is_some_and(|power| power.numerator().unsigned_abs().is_one());
    let proven = term.factors().len() == 1 && is_root && base.nature().is_irrational();
    if proven { Nature::irrational(Field::Irrational) } else { Nature::UNKNOWN }
}

/// Whether each exponent is a fraction plus a rational multiple of one radical `t`.
///
/// Coprime bases to such powers multiply to an algebraic multiple of `a^t`, with `a` algebraic
/// and not 1, and that is transcendental by the Gelfond–Schneider theorem.
fn share_one_radical(exponents: &[&Form]) -> bool {
    let radical_in = |exponent: &&Form| {
        let terms = exponent.terms();
        let mut others = terms.iter().filter(|term| !of_term(term).is_rational());
        let first = others.next().filter(|term| of_term(term).field == Field::Radical)?;
        (exponent.is_light() && others.next().is_none()).then(|| first.clone())
    };
    let radicals: Option<Vec<Term>> = exponents.iter().map(radical_in).collect();
    radicals.is_some_and(|all| all.iter().all(|each| of_term(&each.div(&all[0])).is_rational()))
}

/// Whether a product of whole powers of fractions is an integer.
fn is_whole(term: &Term) -> Option<bool> {
    let denominator = term.coefficient().denominator();
    let (mut whole, mut broken, mut only_integers) = (denominator.is_one(), false, true);
    let mut denominator_stays = !denominator.is_one();
    for (base, exponent) in term.factors() {
        let sign = exponent.sign();
        whole &= sign.is_some_and(Ordering::is_ge);
        match base {
            Base::Integer(base) => {
                // Such a base does not divide the coefficient.
                broken |= sign == Some(Less);
                denominator_stays &= base.gcd(denominator).is_one();
            }
            Base::Form(base) => {
                whole &= base.nature().integer == Some(true);
                only_integers = false;
            }
        }
    }
    (whole || (only_integers && (broken || denominator_stays))).then_some(whole)
}

/// The side on which a product of whole powers of fractions has its factors of two.
fn twos(term: &Term) -> Option<Ordering> {
    let mut side = Nature::of_fraction(term.coefficient()).twos?;
    for (base, exponent) in term.factors() {
        let of_base = match base {
            Base::Integer(base) if base.trailing_zeros() == Some(0) => Equal,
            Base::Integer(_) => Greater,
            Base::Form(base) => base.nature().twos?,
        };
        let of_power = match if of_base.is_eq() { Equal } else { exponent.sign()? } {
            Equal => continue,
            Greater => of_base,
            Less => of_base.reverse(),
        };
        if side == of_power.reverse() {
            return None;
        }
        side = of_power;
    }
    Some(side)
}

fn of_sum(terms: &[Term]) -> Nature {
    let natures: Vec<Nature> = terms.iter().map(of_term).collect();
    let count = |test: &dyn Fn(&Nature) -> bool| natures.iter().filter(|each| test(each)).count();
    let in_field = |field| count(&|nature| nature.field == field);
    let (rational, radical) = (in_field(Field::Rational), in_field(Field::Radical));
    let others = terms.len() - rational;
    // Comparing every pair of terms is for short sums.
    let short = terms.len() <= 8;
    if others == 1 && in_field(Field::Unknown) == 0
        || others == radical + 1 && in_field(Field::Transcendental) == 1
        || others == radical && short && has_lone_radical(terms, &natures)
    {
        return Nature::irrational(Field::Irrational);
    }
    if others > 0 {
        return Nature::UNKNOWN;
    }
    let below_line = |prime: u8| short && least_power_is_negative(terms, &prime.into());
    let whole = count(&|nature| nature.integer == Some(true));
    let integer = match terms.len() - whole {
        0 => Some(true),
        1 if count(&|nature| nature.integer == Some(false)) == 1 => Some(false),
        _ => integer::SMALL_PRIMES.into_iter().any(below_line).then_some(false),
    };
    let with_twos = |twos| count(&|nature| nature.twos == twos);
    let twos = match (with_twos(None), with_twos(Some(Less))) {
        (0, 0) if with_twos(Some(Equal)) % 2 == 1 => Some(Equal),
        (0, 0) => Some(Greater),
        (0, 1) => Some(Less),
        _ => below_line(2).then_some(Less),
    };
    Nature::rational(integer, twos)
}

/// Whether some radical is a rational multiple of no other. Real radicals with irrational
/// quotients are linearly independent over the rationals (Besicovitch, Mordell), so it stays.
fn has_lone_radical(terms: &[Term], natures: &[Nature]) -> bool {
    let radicals = || (0..terms.len()).filter(|&index| natures[index].field == Field::Radical);
    let unlike = |a: usize, b: usize| of_term(&terms[a].div(&terms[b])).is_irrational();
    radicals().any(|lone| radicals().all(|other| other == lone || unlike(lone, other)))
}

/// Whether one rational term has more of a small `prime` in its denominator than any other.
fn least_power_is_negative(terms: &[Term], prime: &UBig) -> bool {
    let power_in = |term: &Term| {
        let count = |mut whole: UBig| IBig::from(whole.remove(prime).unwrap_or(0));
        let fraction = term.coefficient();
        let own =
            count(fraction.numerator().unsigned_abs()) - count(fraction.denominator().clone());
        term.factors().iter().try_fold(Form::rational(own.into()), |sum, (base, exponent)| {
            match base {
                Base::Integer(base) => Some(if base == prime { sum.add(exponent) } else { sum }),
                Base::Form(_) => None,
            }
        })
    };
    let Some(powers) = terms.iter().map(power_in).collect::<Option<Vec<Form>>>() else {
        return false;
    };
    let below = |a: usize, b: usize| {
        a == b || powers[a].add(&powers[b].neg()).enclosed_sign() == Some(Less)
    };
    let all = || 0..powers.len();
    all().any(|least| {
        powers[least].enclosed_sign() == Some(Less) && all().all(|other| below(least, other))
    })
}
