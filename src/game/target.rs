//! The value that divides Positive's wins from Negative's.

use std::fmt;
use std::str::FromStr;

use super::RulesError;
use super::switch::unbraced;
use crate::number::{Fraction, Number};

/// With this many digits in each term, a fraction fits machine words.
const MAX_DIGITS: usize = 18;

/// A fraction, written as `-3`, `1/2`, `6.5` or `1e3`. Positive wins above it, and Negative below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target(Fraction);

impl Target {
    /// The target of the blog post's game.
    pub const ZERO: Target = Target(Fraction { numerator: 0, denominator: 1 });

    pub(crate) fn roughly(self) -> f64 {
        self.0.numerator as f64 / self.0.denominator as f64
    }

    /// Its value.
    pub fn number(self) -> Number {
        Number::quotient(self.0.numerator, self.0.denominator as i64).expect("a fraction")
    }
}

impl FromStr for Target {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Target, RulesError> {
        let unreadable = || RulesError::NotATarget(text.trim().escape_debug().take(40).collect());
        let whole = |digits: &str| match digits.trim() {
            digits if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(unreadable())
            }
            digits if digits.len() > MAX_DIGITS => Err(RulesError::LongTarget(MAX_DIGITS)),
            digits => Ok(digits.parse::<i64>().expect("a few digits")),
        };
        let signed = unbraced(text).trim();
        let (sign, size) = match signed.strip_prefix(['-', '−', '–']) {
            Some(size) => (-1, size),
            None => (1, signed.strip_prefix('+').unwrap_or(signed)),
        };
        let (size, exponent) = match size.split_once(['e', 'E']).filter(|_| !size.contains('/')) {
            Some((size, exponent)) => (size, exponent.parse::<i32>().map_err(|_| unreadable())?),
            None => (size, 0),
        };
        let (above, below) = match (size.split_once('/'), size.split_once('.')) {
            (Some((above, below)), _) => (whole(above)?, whole(below)?),
            (None, Some(_)) if size.contains(char::is_whitespace) => return Err(unreadable()),
            (None, Some((units, places))) => {
                (whole(&format!("{units}{places}"))?, 10i64.pow(places.len() as u32))
            }
            (None, None) => (whole(size)?, 1),
        };
        let scaled = |term: i64, zeros: i32| {
            let scaled = 10i64.checked_pow(zeros.max(0) as u32).and_then(|by| term.checked_mul(by));
            let short =
                scaled.filter(|&scaled| scaled <= term.max(10i64.pow(MAX_DIGITS as u32) - 1));
            short.ok_or(RulesError::LongTarget(MAX_DIGITS))
        };
        let (above, below) = (scaled(above, exponent)?, scaled(below, exponent.saturating_neg())?);
        let value = Number::quotient(sign * above, below).and_then(|value| value.fraction());
        value.map(Target).ok_or(RulesError::TargetOverZero)
    }
}

/// In lowest terms.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fraction { numerator, denominator: 1 } => numerator.fmt(f),
            Fraction { numerator, denominator } => f.pad(&format!("{numerator}/{denominator}")),
        }
    }
}
