//! The value of a full board, and the place where an undefined one goes wrong.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::game::{Award, Board, Rules, Symbol, Target};
use crate::number::{NegativeBase, Number, Op, Powers, Sign};

/// A board with an empty cell has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("only a full board has a value, and cell {0} is empty")]
pub struct NotFull(usize);

/// What is proven about the value of a full board.
#[derive(Clone, Debug)]
pub struct Evaluation {
    value: Number,
    fault: Option<Fault>,
}

/// An operation that has no value. It prints as the cause, such as `division by zero`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    cell: usize,
    cause: &'static str,
}

/// Evaluates a full board exactly. Of the rules, only the reading of powers matters.
///
/// # Errors
///
/// [`NotFull`] if a cell is empty. An undefined or undecided value is no error.
///
/// # Examples
///
/// ```
/// use algebrol::evaluation::evaluate;
/// use algebrol::game::{Board, Rules};
/// use algebrol::number::Sign;
///
/// let sample: Board = "((2+6)+(8^1))-((0/9)+(9*3))".parse()?;
/// let evaluation = evaluate(&sample, &Rules::default())?;
/// assert_eq!(evaluation.sign(), Some(Sign::Negative));
/// assert_eq!(evaluation.value().to_string(), "-11");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evaluate(board: &Board, rules: &Rules) -> Result<Evaluation, NotFull> {
    if let Some(cell) = board.empty_cells().next() {
        return Err(NotFull(cell));
    }
    Ok(match value_under(board, 0, rules.powers()) {
        Ok(value) => Evaluation { value, fault: None },
        Err(fault) => {
            Evaluation { value: Number::any_of(Sign::Undefined.into()), fault: Some(fault) }
        }
    })
}

/// The value of a full subtree, or the leftmost operation in it that is proven to have none.
fn value_under(board: &Board, cell: usize, powers: Powers) -> Result<Number, Fault> {
    let op = match board.cells()[cell].expect("the board is full") {
        Symbol::Digit(digit) => return Ok(Number::digit(digit.value())),
        Symbol::Op(op) => op,
    };
    let left = value_under(board, 2 * cell + 1, powers)?;
    let right = value_under(board, 2 * cell + 2, powers)?;
    let value = Number::apply(op, &left, &right, powers);
    if value.sign() != Some(Sign::Undefined) {
        return Ok(value);
    }
    let cause = match (op, left.sign(), right.sign(), powers.negative_base) {
        (Op::Div, ..) => "division by zero",
        (_, Some(Sign::Zero), Some(Sign::Zero), _) => "zero to the power zero",
        (_, Some(Sign::Zero), Some(Sign::Negative), _) => "zero to a negative power",
        (_, Some(Sign::Negative), _, NegativeBase::Integer) => {
            "a negative base under an exponent that is not an integer"
        }
        (_, Some(Sign::Negative), _, NegativeBase::OddRoots) => {
            "a negative base under an exponent that is not a fraction with an odd denominator"
        }
        _ => "an illegal power",
    };
    Err(Fault { cell, cause })
}

impl Evaluation {
    /// The sign, or `None` if it could not be decided, which happens only above height 3.
    pub fn sign(&self) -> Option<Sign> {
        self.value.sign()
    }

    /// The value.
    pub fn value(&self) -> &Number {
        &self.value
    }

    /// The value less the target.
    pub(crate) fn excess(&self, rules: &Rules) -> Number {
        match rules.target() {
            Target::ZERO => self.value.clone(),
            target => Number::apply(Op::Sub, &self.value, &target.number(), rules.powers()),
        }
    }

    /// Who gets the board under `rules`, or `None` if that could not be decided.
    pub fn award(&self, rules: &Rules) -> Option<Award> {
        let mut awards = self.excess(rules).possible_signs().map(|sign| rules.award(sign));
        let first = awards.next()?;
        awards.all(|other| other == first).then_some(first)
    }

    /// For an undefined value, the leftmost operation that is proven to have none.
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }
}

impl Fault {
    /// The cell of the operator. [`Board::subtree`] gives the expression there.
    pub fn cell(self) -> usize {
        self.cell
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.cause)
    }
}

/// `sign`, and those of `possible`, `value`, `magnitude`, `fault_cell` and `cause` that apply.
impl Serialize for Evaluation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("sign", self.sign().map_or("unknown", Sign::name))?;
        if self.sign().is_none() {
            map.serialize_entry("possible", &self.value.possible_signs().collect::<Vec<_>>())?;
        }
        if let Some(exact) = self.value.exact() {
            map.serialize_entry("value", &exact)?;
        }
        if let Some(magnitude) = self.value.magnitude() {
            map.serialize_entry("magnitude", &magnitude)?;
        }
        if let Some(Fault { cell, cause }) = self.fault {
            map.serialize_entry("fault_cell", &cell)?;
            map.serialize_entry("cause", cause)?;
        }
        map.end()
    }
}
