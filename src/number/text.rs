//! Values as people read them: exactly if that is short, and otherwise to six digits.

use dashu_base::UnsignedAbs;
use dashu_int::IBig;
use dashu_ratio::RBig;

use super::form::Form;
use super::interval::{BITS, Interval, LEVELS};
use super::precision::{self, Work};
use super::term::{Base, Factor, Term, powers_in};

/// The longest exact value that is shown, in characters.
const SHORT: usize = 64;
/// A fraction that is longer than this is shown as powers, if that is shorter.
const PLAIN_FRACTION: usize = 24;
/// A decimal exponent is written out while it has up to this many bits.
const EXPONENT_BITS: i64 = 44;

pub(super) fn exact(form: &Form) -> Option<String> {
    (form.weight() <= SHORT).then(|| of_form(form)).filter(|text| text.len() <= SHORT)
}

fn of_form(form: &Form) -> String {
    // Positive terms first and fractions last, in an order that does not depend on digests.
    let key = |term: &Term| (term.is_negative(), term.factors().is_empty(), of_size(term));
    let mut terms: Vec<_> = form.terms().iter().map(key).collect();
    terms.sort();
    let mut text = String::new();
    for (negative, _, size) in terms {
        text.extend(if negative { Some('-') } else { (!text.is_empty()).then_some('+') });
        text.push_str(&size);
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

fn of_size(term: &Term) -> String {
    let fraction = term.abs().coefficient().clone();
    let plain = of_product(&fraction, term.factors());
    if fraction.to_string().len() <= PLAIN_FRACTION {
        return plain;
    }
    let mut factors = powers_in(&fraction);
    for (base, exponent) in term.factors() {
        match factors.iter_mut().find(|(known, _)| known == base) {
            Some((_, sum)) => *sum = sum.add(exponent),
            None => factors.push((base.clone(), exponent.clone())),
        }
    }
    std::cmp::min_by_key(plain, of_product(&RBig::ONE, &factors), String::len)
}

fn of_product(fraction: &RBig, factors: &[Factor]) -> String {
    let (mut above, mut below) = (Vec::new(), Vec::new());
    for (base, exponent) in factors {
        let base = match base {
            Base::Integer(whole) => whole.to_string(),
            Base::Form(form) => bracketed(form),
        };
        let divides = exponent.terms().iter().all(Term::is_negative);
        let exponent = exponent.clone().negated_if(divides);
        let power =
            if exponent == Form::ONE { base } else { format!("{base}^{}", bracketed(&exponent)) };
        if divides { &mut below } else { &mut above }.push(power);
    }
    above.sort();
    below.sort();
    if above.is_empty() || !fraction.numerator().is_one() {
        above.insert(0, fraction.numerator().to_string());
    }
    if !fraction.is_int() {
        below.insert(0, fraction.denominator().to_string());
    }
    match &below[..] {
        [] => above.join("*"),
        [only] => format!("{}/{only}", above.join("*")),
        _ => format!("{}/({})", above.join("*"), below.join("*")),
    }
}

fn bracketed(form: &Form) -> String {
    let text = of_form(form);
    if text.bytes().all(|byte| byte.is_ascii_digit()) { text } else { format!("({text})") }
}

pub(super) fn magnitude(form: &Form) -> Option<String> {
    if form.is_zero() {
        return Some("0".to_owned());
    }
    (0..LEVELS).find_map(|level| of_interval(&form.enclosure(level)?)).or_else(|| {
        // A product keeps the bits of its left side, and six digits need few.
        let one = Interval::whole(1, BITS[1]);
        precision::refine(form, &mut Work::new(), |value| of_interval(&one.mul(value)))
    })
}

/// The value inside, if the interval is narrow enough to show it to within one in the last digit.
fn of_interval(value: &Interval) -> Option<String> {
    let bits = value.bits();
    if value.sign()?.is_lt() {
        return Some(format!("-{}", of_interval(&value.neg())?));
    }
    let log = value.log2()?.mul(&Interval::log10_2(bits));
    let Some((_, power)) = log.floors(0, EXPONENT_BITS) else {
        return Some(format!("10^({})", of_interval(&log)?));
    };
    // The leading digits as a whole number, with eight binary places to round by.
    let shift = Interval::whole(IBig::from(5) - &power, bits);
    let (low, high) =
        log.add(&shift).mul(&Interval::whole(10, bits).log2()?).exp2().floors(8, 24)?;
    if &high - low > IBig::from(16) {
        return None;
    }
    let digits = ((high.unsigned_abs() + 128u8) >> 8).to_string();
    let power = i64::try_from(power).ok()? + digits.len() as i64 - 6;
    let digits = digits.trim_end_matches('0');
    let with_point = |after: usize| match digits.split_at_checked(after) {
        Some((whole, places)) if !places.is_empty() => format!("{whole}.{places}"),
        _ => format!("{digits:0<after$}"),
    };
    Some(match power {
        0..=5 => with_point(power as usize + 1),
        -4..=-1 => format!("0.{}{digits}", "0".repeat(-power as usize - 1)),
        _ => format!("{}e{power}", with_point(1)),
    })
}
