//! Whether a value is an integer, a fraction or irrational: what a negative base asks of its
//! exponent.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use dashu_ratio::RBig;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Rational,
    /// Irrational, with a rational power.
    Radical,
    Transcendental,
    /// Irrational, and nothing more is known.
    Irrational,
    Unknown,
}

/// What is proven about the kind of a value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nature {
    pub field: Field,
    pub integer: Option<bool>,
    /// For a fraction: whether its numerator is even (`Greater`), its denominator, or neither.
    pub twos: Option<Ordering>,
}

impl Nature {
    pub const UNKNOWN: Nature = Nature { field: Field::Unknown, integer: None, twos: None };

    pub fn irrational(field: Field) -> Nature {
        Nature { field, integer: Some(false), twos: None }
    }

    pub fn rational(integer: Option<bool>, twos: Option<Ordering>) -> Nature {
        let integer = if twos == Some(Less) { Some(false) } else { integer };
        Nature { field: Field::Rational, integer, twos }
    }

    pub fn of_fraction(value: &RBig) -> Nature {
        let twos = match value.numerator().trailing_zeros() {
            None | Some(1..) => Greater,
            Some(0) if value.denominator().trailing_zeros() == Some(0) => Equal,
            Some(0) => Less,
        };
        Nature::rational(Some(value.is_int()), Some(twos))
    }

    pub fn is_rational(self) -> bool {
        self.field == Field::Rational
    }

    pub fn is_irrational(self) -> bool {
        !matches!(self.field, Field::Rational | Field::Unknown)
    }

    pub fn is_integer(self) -> Option<bool> {
        self.integer
    }

    /// Whether the value is a fraction with an odd denominator.
    pub fn has_odd_denominator(self) -> Option<bool> {
        match self.integer {
            Some(true) => Some(true),
            _ if self.is_irrational() => Some(false),
            _ => self.twos.map(Ordering::is_ge),
        }
    }

    /// For a fraction.
    pub fn has_odd_numerator(self) -> Option<bool> {
        self.twos.map(Ordering::is_le)
    }
}
