//! Splits a text into cells and brackets, whatever their spelling.

use super::error::{Cause, Fault};
use crate::game::Symbol;

/// One cell of the text. Columns count characters from 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub content: Option<Symbol>,
    pub column: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Token {
    Cell(Cell),
    Open { closer: char, column: usize },
    Close { closer: char, column: usize },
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
            | Token::Close { column, .. } => column,
        }
    }
}

/// The tokens of `text`: at least one.
pub(super) fn split(text: &str) -> Result<Vec<Token>, Fault> {
    let mut tokens = Vec::with_capacity(text.len());
    for (column, found) in text.chars().enumerate() {
        let cell = |content| Token::Cell(Cell { content, column });
        match found {
            '(' => tokens.push(Token::Open { closer: ')', column }),
            '[' => tokens.push(Token::Open { closer: ']', column }),
            '{' => tokens.push(Token::Open { closer: '}', column }),
            ')' | ']' | '}' => tokens.push(Token::Close { closer: found, column }),
            '_' | '?' | '.' => tokens.push(cell(None)),
            // Word processors turn three dots into one character.
            '…' => tokens.extend([cell(None); 3]),
            '\u{200b}' | '\u{feff}' => {}
            _ if found.is_whitespace() => {}
            _ => {
                let symbol = Symbol::from_char(found).ok_or(Cause::Stranger(found).at(column))?;
                tokens.push(cell(Some(symbol)));
            }
        }
    }
    if tokens.is_empty() { Err(Cause::Blank.at(0)) } else { Ok(tokens) }
}
