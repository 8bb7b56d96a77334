//! What can be wrong with a written board, and where.

use crate::game::{HeightError, Rules, SupplyError, Switch, Symbol};

/// How many characters an excerpt shows on each side of the fault.
const CONTEXT: usize = 36;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the position is blank")]
    Blank,
    #[error("the text is longer than 1 MiB")]
    TooLong,
    #[error(transparent)]
    TooTall(HeightError),
    #[error("brackets are nested more than {0} deep")]
    TooDeep(usize),
    #[error("{0:?} is not a digit, an operator, a bracket or an empty cell (_ ? .)")]
    Stranger(char),
    #[error("a board in compact notation has 1, 3, 7, 15, 31, ... cells, and this has {0}")]
    CellCount(usize),
    #[error("{}", match .0 {
        Symbol::Op(op) => format!("the operator `{op}` stands in a leaf, which takes a digit"),
        digit => format!("the digit `{digit}` stands in an inner cell, which takes an operator"),
    })]
    WrongKind(Symbol),
    #[error("the rules exclude `{0}`: {1} is {2}")]
    Excluded(Symbol, Switch, String),
    #[error(transparent)]
    Supply(SupplyError),
    #[error("a leaf takes one digit, not a number of two or more digits")]
    TwoDigits,
    #[error(
        "the tree is lopsided: this operator has height {0} on its left and {1} on its right; \
        another shape needs --any-shape"
    )]
    Lopsided(usize, usize),
    #[error("`~` stands for a cell that the tree lacks, and another shape needs --any-shape")]
    Gap,
    #[error("`~` stands for a cell that the tree lacks, and only in compact notation")]
    GapInInfix,
    #[error("this is no tree: a cell has two children or none, and the last level has a cell")]
    NotATree,
    #[error("a digit, an empty leaf or an opening bracket is missing")]
    NoOperand,
    #[error("an operator is missing")]
    NoOperator,
    #[error("an empty operator beside another operator needs parentheses, as in (1+2)?(3+4)")]
    BlankBesideOperator,
    #[error("a power of a superscript needs parentheses, as in (2²)^(1+2)")]
    PowerOfSuperscript,
    #[error("`\\{0}` is not among the LaTeX commands that are read, such as \\cdot and \\frac")]
    Command(String),
    #[error("\\frac takes two groups in braces, as in \\frac{{1}}{{2}}")]
    BareFraction,
    #[error("a leaf takes one digit, not a decimal number")]
    Decimal,
    #[error("an empty cell is a single `{0}`")]
    LongBlank(char),
    #[error("a final full stop is read as an empty cell; leave it out")]
    FullStop,
    #[error("this bracket is never closed")]
    Unclosed,
    #[error("this bracket was never opened")]
    Unopened,
    #[error("the open bracket needs `{0}` to close it")]
    WrongCloser(char),
}

impl Cause {
    pub fn at(self, column: usize) -> Fault {
        Fault { cause: self, column }
    }

    /// Blames the switch that keeps `symbol` out.
    pub fn excluded(symbol: Symbol, rules: &Rules) -> Cause {
        let switch = match symbol {
            Symbol::Digit(_) => Switch::Digits,
            Symbol::Op(op) if rules.ops().contains(op) => Switch::RootOps,
            Symbol::Op(_) => Switch::Ops,
        };
        Cause::Excluded(symbol, switch, rules.get(switch))
    }
}

/// A cause at a column, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub cause: Cause,
    pub column: usize,
}

/// A text that is not a board. It prints as one line, with the column and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {}: {}", self.column(), .fault.cause)]
pub struct ParseError {
    fault: Fault,
    excerpt: String,
}

impl ParseError {
    pub(super) fn new(text: &str, fault: Fault) -> ParseError {
        let start = fault.column.saturating_sub(CONTEXT);
        let printable = |found: char| if found.is_control() { ' ' } else { found };
        let shown: String = text.chars().skip(start).take(2 * CONTEXT).map(printable).collect();
        let lead = if start > 0 { "… " } else { "" };
        let indent = lead.chars().count() + fault.column - start;
        ParseError { fault, excerpt: format!("{lead}{shown}\n{:indent$}^", "") }
    }

    /// The character at fault, counted from 1.
    pub fn column(&self) -> usize {
        self.fault.column + 1
    }

    /// Two lines: the text around the fault, and a caret under it.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }
}
