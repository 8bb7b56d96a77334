//! The canonical form of a value of height 2 or less.
//!
//! At height 1 every value is a fraction whose terms are at most 9^9 and have no prime factor
//! above 17. So at height 2 a value is a fraction of 63-bit integers, or else a power: a product
//! of those primes with rational exponents. A power that fits a fraction is stored as one.

use dashu_base::Gcd;

use super::Kind;
use super::logarithm::Log;
use crate::number::{NegativeBase, Op, Powers, Sign};

const PRIMES: [i64; 7] = [2, 3, 5, 7, 11, 13, 17];
const PRIME_LOGS: [Log; 7] =
    [Log::of(2), Log::of(3), Log::of(5), Log::of(7), Log::of(11), Log::of(13), Log::of(17)];

/// Two values are equal exactly when their forms are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Undefined,
    Zero,
    Positive(Magnitude),
    Negative(Magnitude),
}

/// A real number above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Magnitude {
    /// In lowest terms.
    Fraction { numerator: i64, denominator: i64 },
    /// The `root`th root of the product of [`PRIMES`] to `exponents`, with `root` least.
    Power { exponents: [i64; 7], root: i64 },
}

impl Value {
    /// The fraction with these terms.
    pub fn fraction(numerator: i64, denominator: i64) -> Value {
        match (numerator, denominator) {
            (_, 0) => Value::Undefined,
            (0, _) => Value::Zero,
            _ => {
                let common = gcd(numerator, denominator);
                let magnitude = Magnitude::Fraction {
                    numerator: numerator.abs() / common,
                    denominator: denominator.abs() / common,
                };
                if (numerator < 0) == (denominator < 0) {
                    Value::Positive(magnitude)
                } else {
                    Value::Negative(magnitude)
                }
            }
        }
    }

    /// `self op right`, where both are values of height 1 or less.
    pub fn apply(self, op: Op, right: Value, powers: Powers) -> Value {
        let Some(((a, b), (c, d))) = self.terms().zip(right.terms()) else {
            return Value::Undefined;
        };
        match op {
            Op::Add => Value::fraction(a * d + c * b, b * d),
            Op::Sub => Value::fraction(a * d - c * b, b * d),
            Op::Mul => Value::fraction(a * c, b * d),
            Op::Div => Value::fraction(a * d, b * c),
            Op::Pow => match right.kind(powers).raises(self.sign(), powers) {
                Sign::Undefined => Value::Undefined,
                Sign::Zero => Value::Zero,
                _ if c == 0 => Value::fraction(1, 1),
                Sign::Positive => Value::Positive(Magnitude::power((a.abs(), b), (c, d))),
                Sign::Negative => Value::Negative(Magnitude::power((a.abs(), b), (c, d))),
            },
        }
    }

    /// The signed numerator and the denominator of a value of height 1 or less.
    fn terms(self) -> Option<(i64, i64)> {
        match self {
            Value::Undefined => None,
            Value::Zero => Some((0, 1)),
            Value::Positive(Magnitude::Fraction { numerator, denominator }) => {
                Some((numerator, denominator))
            }
            Value::Negative(Magnitude::Fraction { numerator, denominator }) => {
                Some((-numerator, denominator))
            }
            _ => unreachable!("every value of height 1 is a fraction"),
        }
    }

    pub fn sign(self) -> Sign {
        match self {
            Value::Undefined => Sign::Undefined,
            Value::Zero => Sign::Zero,
            Value::Positive(_) => Sign::Positive,
            Value::Negative(_) => Sign::Negative,
        }
    }

    /// The absolute value, unless that is zero or undefined.
    pub fn magnitude(self) -> Option<Magnitude> {
        match self {
            Value::Positive(magnitude) | Value::Negative(magnitude) => Some(magnitude),
            Value::Undefined | Value::Zero => None,
        }
    }

    pub fn kind(self, powers: Powers) -> Kind {
        let (magnitude, [even, odd, other]) = match self {
            Value::Undefined => return Kind::Undefined,
            Value::Zero => return Kind::Zero,
            Value::Positive(m) => (m, [Kind::PositiveEven, Kind::PositiveOdd, Kind::PositiveOther]),
            Value::Negative(m) => (m, [Kind::NegativeEven, Kind::NegativeOdd, Kind::NegativeOther]),
        };
        let (is_integer, odd_denominator, even_numerator) = match magnitude {
            Magnitude::Fraction { numerator, denominator } => {
                (denominator == 1, denominator % 2 == 1, numerator % 2 == 0)
            }
            Magnitude::Power { exponents, root: 1 } => {
                (exponents.iter().all(|&e| e >= 0), exponents[0] >= 0, exponents[0] > 0)
            }
            // Irrational, by unique factorisation.
            Magnitude::Power { .. } => return other,
        };
        let legal = match powers.negative_base {
            NegativeBase::Integer => is_integer,
            NegativeBase::OddRoots => odd_denominator,
        };
        match (legal, even_numerator) {
            (false, _) => other,
            (true, true) => even,
            (true, false) => odd,
        }
    }
}

impl Magnitude {
    /// `(above / below) ^ (times / root)`, for a positive base and root.
    fn power((mut above, mut below): (i64, i64), (times, root): (i64, i64)) -> Magnitude {
        let exponents =
            PRIMES.map(|prime| (take_out(prime, &mut above) - take_out(prime, &mut below)) * times);
        assert!(above == 1 && below == 1, "a base of height 1 has no prime factor above 17");
        let common = exponents.into_iter().fold(root, gcd);
        let (exponents, root) = (exponents.map(|exponent| exponent / common), root / common);
        let term = |side: i64| {
            PRIMES.iter().zip(exponents).try_fold(1i64, |product, (prime, exponent)| {
                product.checked_mul(prime.checked_pow((side * exponent).max(0).try_into().ok()?)?)
            })
        };
        match (root, term(1), term(-1)) {
            (1, Some(numerator), Some(denominator)) => {
                Magnitude::Fraction { numerator, denominator }
            }
            _ => Magnitude::Power { exponents, root },
        }
    }

    pub fn log2(self) -> Log {
        match self {
            Magnitude::Fraction { numerator, denominator } => {
                Log::of(numerator as u64) + Log::of(denominator as u64).times(-1)
            }
            Magnitude::Power { exponents, root } => {
                let terms = PRIME_LOGS.iter().zip(exponents).map(|(log, e)| log.times(e));
                terms.fold(Log::default(), |sum, term| sum + term).over(root)
            }
        }
    }
}

/// Divides `number` by `prime` as often as it can, and says how often.
fn take_out(prime: i64, number: &mut i64) -> i64 {
    let mut count = 0;
    while *number % prime == 0 {
        *number /= prime;
        count += 1;
    }
    count
}

fn gcd(a: i64, b: i64) -> i64 {
    a.unsigned_abs().gcd(b.unsigned_abs()) as i64
}
