//! What a move writes, and the alphabets that the rules allow.

use std::fmt;

use crate::number::Op;

/// A digit from 0 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit 0.
    pub const ZERO: Digit = Digit(0);

    /// The digit worth `value`, unless that is above 9.
    pub fn new(value: u8) -> Option<Digit> {
        (value <= 9).then_some(Digit(value))
    }

    /// What the digit is worth.
    pub fn value(self) -> u8 {
        self.0
    }

    pub(super) fn from_char(text: char) -> Option<Digit> {
        text.to_digit(10).map(|value| Digit(value as u8))
    }
}

/// The content of a filled cell: a digit in a leaf, an operator elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// The content of a leaf.
    Digit(Digit),
    /// The content of an inner cell.
    Op(Op),
}

impl Symbol {
    pub(crate) const COUNT: usize = 15;

    /// Every symbol, in order.
    pub(crate) const ALL: [Symbol; Symbol::COUNT] = {
        let (mut all, mut index) = ([Symbol::Digit(Digit::ZERO); Symbol::COUNT], 0);
        while index < Symbol::COUNT {
            all[index] = match index {
                0..10 => Symbol::Digit(Digit(index as u8)),
                _ => Symbol::Op(Op::ALL[index - 10]),
            };
            index += 1;
        }
        all
    };

    /// Its place in [`Symbol::ALL`].
    #[inline]
    pub(crate) fn index(self) -> usize {
        match self {
            Symbol::Digit(digit) => digit.0.into(),
            Symbol::Op(op) => 10 + op as usize,
        }
    }

    /// The character that writes this symbol.
    pub fn to_char(self) -> char {
        match self {
            Symbol::Digit(digit) => char::from(b'0' + digit.0),
            Symbol::Op(op) => op.to_char(),
        }
    }

    /// Reads a digit, or an operator in any spelling that [`Op::from_char`] knows.
    pub fn from_char(text: char) -> Option<Symbol> {
        Digit::from_char(text).map(Symbol::Digit).or(Op::from_char(text).map(Symbol::Op))
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(f)
    }
}

/// A non-empty set of digits, written as `0-9` or `0,1,5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DigitSet(pub(super) u16);

impl DigitSet {
    /// All ten digits.
    pub const ALL: DigitSet = DigitSet(0x3ff);

    /// Whether `digit` is in the set.
    pub fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.0 & 1 == 1
    }

    /// The digits, rising.
    pub fn iter(self) -> impl Iterator<Item = Digit> + Clone {
        (0..10).map(Digit).filter(move |digit| self.contains(*digit))
    }
}

impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: Vec<u8> = self.iter().map(Digit::value).collect();
        let runs = digits.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, _, .., last] => format!("{first}-{last}"),
            _ => run.iter().map(u8::to_string).collect::<Vec<_>>().join(","),
        });
        f.pad(&runs.collect::<Vec<_>>().join(","))
    }
}

/// A non-empty set of operators, written as `+-*/^` or `+*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OpSet(pub(super) u8);

impl OpSet {
    /// All five operators.
    pub const ALL: OpSet = OpSet(0x1f);

    /// Whether `op` is in the set.
    pub fn contains(self, op: Op) -> bool {
        self.0 >> op as u8 & 1 == 1
    }

    /// The operators, in the order of [`Op::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Op> + Clone {
        Op::ALL.into_iter().filter(move |op| self.contains(*op))
    }
}

impl fmt::Display for OpSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Op::to_char).collect::<String>())
    }
}
