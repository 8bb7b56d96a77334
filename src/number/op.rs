//! The five operators, the readings of a power, and the four kinds of result.

use std::fmt;

/// An operator, in the order that breaks ties between moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
    /// `^`
    Pow,
}

impl Op {
    /// Every operator, in order.
    pub const ALL: [Op; 5] = [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow];

    /// The character that writes this operator.
    pub fn to_char(self) -> char {
        ['+', '-', '*', '/', '^'][self as usize]
    }

    /// Reads an operator, also as it is printed in books: `×`, `·`, `x`, `÷`, `:`, `−`, `–`.
    pub fn from_char(text: char) -> Option<Op> {
        match text {
            '+' => Some(Op::Add),
            '-' | '−' | '–' | '—' | '‐' | '‑' => Some(Op::Sub),
            '*' | '×' | '·' | '⋅' | '∗' | 'x' | 'X' => Some(Op::Mul),
            '/' | '÷' | ':' | '∕' => Some(Op::Div),
            '^' | 'ˆ' => Some(Op::Pow),
            _ => None,
        }
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(f)
    }
}

named_enum! {
    /// The sign of a value, which is all that decides a game.
    pub enum Sign {
        /// Below zero.
        Negative = "negative",
        /// Exactly zero.
        Zero = "zero",
        /// Above zero.
        Positive = "positive",
        /// Not a real number, as `1/0` or anything that contains it.
        Undefined = "undefined",
    }
}

named_enum! {
    /// What `0^0` is.
    #[derive(Default)]
    pub enum ZeroPowZero {
        /// It has no value.
        #[default]
        Undefined = "undefined",
        /// It is 1.
        One = "one",
    }
}

named_enum! {
    /// The exponents that a negative base accepts.
    #[derive(Default)]
    pub enum NegativeBase {
        /// Integers only.
        #[default]
        Integer = "integer",
        /// Any fraction whose reduced denominator is odd, so `(0-8)^(1/3)` is −2.
        OddRoots = "odd-roots",
    }
}

/// A reading of "illegal power": all that arithmetic needs to know of the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Powers {
    /// What `0^0` is.
    pub zero_pow_zero: ZeroPowZero,
    /// The exponents that a negative base accepts.
    pub negative_base: NegativeBase,
}
