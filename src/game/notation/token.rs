//! The pieces of a written board, whatever their spelling. Columns count characters from 0.

use crate::game::Symbol;
use crate::number::Op;

/// One cell of the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub content: Option<Symbol>,
    pub column: usize,
}

impl Cell {
    pub fn operator(op: Op, column: usize) -> Cell {
        Cell { content: Some(Symbol::Op(op)), column }
    }

    pub fn op(self) -> Option<Op> {
        match self.content {
            Some(Symbol::Op(op)) => Some(op),
            _ => None,
        }
    }

    pub fn is_digit(self) -> bool {
        matches!(self.content, Some(Symbol::Digit(_)))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Token {
    Cell(Cell),
    Open {
        closer: char,
        column: usize,
    },
    Close {
        closer: char,
        column: usize,
    },
    /// A number that has no cell, in compact notation.
    Gap {
        column: usize,
    },
    /// LaTeX's `\frac`, which divides the two groups after it.
    Fraction {
        column: usize,
    },
}

impl Token {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Token::Cell(cell) => Some(cell),
            _ => None,
        }
    }

    pub fn column(self) -> usize {
        match self {
            Token::Cell(Cell { column, .. })
            | Token::Open { column, .. }
            | Token::Close { column, .. }
            | Token::Gap { column }
            | Token::Fraction { column } => column,
        }
    }
}
