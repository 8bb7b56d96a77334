//! The rules as text: the names of the switches, and how a set is read.

use std::str::FromStr;

use super::{Digit, DigitSet, OpSet};
use crate::UnknownName;
use crate::number::Op;

named_enum! {
    /// One setting of the rules, named as its command-line flag.
    #[non_exhaustive]
    pub enum Switch {
        /// The digits that a leaf may hold.
        Digits = "digits",
        /// The operators that an inner cell may hold. Setting it also resets `root-ops`.
        Ops = "ops",
        /// The operators that the root may hold, a subset of `ops`.
        RootOps = "root-ops",
        /// What `0^0` is.
        ZeroPowZero = "zero-pow-zero",
        /// The exponents that a negative base accepts.
        NegativeBase = "negative-base",
        /// Who gets a result that equals the target.
        OnZero = "on-zero",
        /// Who gets an undefined result.
        OnUndefined = "on-undefined",
        /// The value above which Positive wins, and below which Negative does.
        Target = "target",
        /// The most times that each symbol may stand on the board.
        Supply = "supply",
    }
}

impl Switch {
    /// Whether files and JSON name it even where it has its default. Those that came after the
    /// first release are left out then, so that its readers still open what they could.
    pub fn is_always_named(self) -> bool {
        self <= Switch::OnUndefined
    }
}

/// A setting that no rule set can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// Part of a digit set is neither a digit nor a rising range.
    #[error("`{0}` is not a digit or a rising range of digits; write for example 1-9 or 0,1,5")]
    NotDigits(String),
    /// The digit set is empty.
    #[error("at least one digit is needed")]
    NoDigits,
    /// An operator set holds another character.
    #[error("{0:?} is not one of the operators + - * / ^")]
    NotAnOperator(char),
    /// An operator set is empty.
    #[error("at least one operator is needed")]
    NoOperators,
    /// A root operator is missing from the operators.
    #[error("the root operator `{0}` is not among the operators `{1}`")]
    RootOpExcluded(Op, OpSet),
    /// A word is none of the switch's values.
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// No switch has this name, though one of a later release may.
    #[error("`{0}` is not a rule switch that this release knows")]
    UnknownSwitch(String),
    /// A switch is set twice.
    #[error("the switch `{0}` is set twice")]
    RepeatedSwitch(Switch),
    /// A target is not a number.
    #[error("`{0}` is not an integer or a fraction; write for example 5, -3, 1/2 or 6.5")]
    NotATarget(String),
    /// A term of a target has more digits than this.
    #[error("each term of a target may have at most {0} digits")]
    LongTarget(usize),
    /// A target has the denominator 0.
    #[error("the denominator of a target cannot be 0")]
    TargetOverZero,
    /// An item of a supply has no `=`.
    #[error("`{0}` is not a symbol with its count; write for example digits=1, ops=2 or 0=1")]
    NotASupply(String),
    /// An item of a supply names no symbols.
    #[error("`{0}` is not `digits`, `ops`, a digit or an operator")]
    NotSymbols(String),
    /// The count in an item of a supply is not a whole number.
    #[error("`{0}` is not a count; write a whole number, 0 or more")]
    NotACount(String),
}

impl FromStr for DigitSet {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<DigitSet, RulesError> {
        let digit = |part: &str| match part.chars().collect::<Vec<_>>()[..] {
            [only] => Digit::from_char(only),
            _ => None,
        };
        let dashed = unbraced(text).replace(['−', '–', '—'], "-");
        let joined = dashed.split('-').map(str::trim).collect::<Vec<_>>().join("-");
        let mut bits = 0;
        for part in joined.split([',', ';', ' ']).filter(|part| !part.is_empty()) {
            let (low, high) = part.split_once('-').unwrap_or((part, part));
            match digit(low).zip(digit(high)) {
                Some((low, high)) if low <= high => {
                    bits |= (2 << high.value()) - (1 << low.value())
                }
                _ => {
                    return Err(RulesError::NotDigits(part.escape_debug().take(40).collect()));
                }
            }
        }
        if bits == 0 { Err(RulesError::NoDigits) } else { Ok(DigitSet(bits)) }
    }
}

impl FromStr for OpSet {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<OpSet, RulesError> {
        let mut bits = 0;
        // In a set `**` cannot be two products, so it is the power.
        for found in
            unbraced(text).replace("**", "^").chars().filter(|c| !c.is_whitespace() && *c != ',')
        {
            bits |= 1 << Op::from_char(found).ok_or(RulesError::NotAnOperator(found))? as u8;
        }
        if bits == 0 { Err(RulesError::NoOperators) } else { Ok(OpSet(bits)) }
    }
}

/// A set as it is printed in books, and in a batch's results, has braces around it.
pub(super) fn unbraced(text: &str) -> &str {
    let inner = text.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    inner.unwrap_or(text)
}
