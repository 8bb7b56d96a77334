//! The two notations for a board: infix, as in the post, and compact, the cells in level order.

mod compact;
mod error;
mod infix;
mod slips;
mod spelling;
mod token;

use std::fmt;
use std::str::FromStr;

use super::{Board, Rules, SupplyError, Symbol};
pub use error::ParseError;
use error::{Cause, Fault};
use token::{Cell, Token};

/// The longest text that is read as a board.
const MAX_TEXT_BYTES: usize = 1 << 20;

impl Board {
    /// Reads either notation, as people type it, and refuses symbols that `rules` exclude.
    ///
    /// ```
    /// use algebrol::game::{Board, Rules};
    ///
    /// let board = Board::parse("[2 × _] − [? ** 3]", &Rules::default())?;
    /// assert_eq!(board.to_string(), "(2*_)-(_^3)");
    /// assert_eq!(board.compact(), "-*^2..3");
    /// # Ok::<(), algebrol::game::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no complete tree, or cannot occur under `rules`.
    pub fn parse(text: &str, rules: &Rules) -> Result<Board, ParseError> {
        Board::parse_as(text, rules, false)
    }

    /// As [`Board::parse`], but the tree need not be complete.
    ///
    /// ```
    /// use algebrol::game::{Board, Rules};
    ///
    /// let board = Board::parse_any_shape("1 + _*3", &Rules::default())?;
    /// assert_eq!(board.empty_cells().collect::<Vec<_>>(), [5]);
    /// assert_eq!(board.compact(), "+1*~~.3");
    /// # Ok::<(), algebrol::game::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no binary tree, or cannot occur under `rules`.
    pub fn parse_any_shape(text: &str, rules: &Rules) -> Result<Board, ParseError> {
        Board::parse_as(text, rules, true)
    }

    fn parse_as(text: &str, rules: &Rules, any_shape: bool) -> Result<Board, ParseError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(ParseError::new(text, Cause::TooLong.at(0)));
        }
        let characters: Vec<char> = text.chars().collect();
        let read = |text: &[char]| read(text, rules, any_shape);
        read(&characters).map_err(|fault| {
            let fault = slips::explain(fault, &characters, |text| read(text).is_ok());
            ParseError::new(text, fault)
        })
    }

    /// The cells in level order, with `.` for an empty one and `~` for a number that has none.
    pub fn compact(&self) -> String {
        let blank = |cell| if self.has(cell) { '.' } else { compact::GAP };
        let cells = self.cells().iter().enumerate();
        cells.map(|(cell, content)| content.map_or(blank(cell), Symbol::to_char)).collect()
    }
}

fn read(text: &[char], rules: &Rules, any_shape: bool) -> Result<Board, Fault> {
    let tokens = spelling::split(text)?;
    let cells = match is_infix(&tokens) {
        true => infix::read(&tokens, any_shape)?,
        false => compact::read(&tokens)?,
    };
    let mut board =
        Board::empty(cells.len().ilog2()).map_err(|error| Cause::TooTall(error).at(0))?;
    if let Some(gap) = cells.iter().position(Option::is_none) {
        // Both faults need compact notation, which has a token for each number.
        if !any_shape {
            return Err(Cause::Gap.at(tokens[gap].column()));
        }
        board = Board::of_shape(cells.iter().map(Option::is_some).collect())
            .map_err(|stray| Cause::NotATree.at(tokens[stray].column()))?;
    }
    for (index, cell) in cells.iter().enumerate() {
        let &Some(Cell { content: Some(symbol), column }) = cell else { continue };
        if !board.fits(index, symbol) {
            return Err(Cause::WrongKind(symbol).at(column));
        }
        if !rules.allows(index, symbol) {
            return Err(Cause::excluded(symbol, rules).at(column));
        }
        board.set(index, Some(symbol));
    }
    rules.check_supply(&board).map_err(|error| {
        let cell = if let SupplyError::Exceeded { cell, .. } = error { cell } else { 0 };
        Cause::Supply(error).at(cells[cell].map_or(0, |cell| cell.column))
    })?;
    Ok(board)
}

/// Without brackets, infix gives itself away by a symbol where compact notation has the other kind:
/// a digit at the root, or an operator among the leaves. Whatever is a board in compact notation is
/// therefore read as one.
fn is_infix(tokens: &[Token]) -> bool {
    let Some(cells) = tokens.iter().map(|token| token.cell()).collect::<Option<Vec<_>>>() else {
        return tokens.iter().any(|token| !matches!(token, Token::Cell(_) | Token::Gap { .. }));
    };
    match cells[0].content {
        Some(Symbol::Digit(_)) => true,
        Some(Symbol::Op(_)) => false,
        None => cells[cells.len() / 2..].iter().any(|cell| cell.op().is_some()),
    }
}

/// Reads either notation under the default rules, which allow every symbol.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Board, ParseError> {
        Board::parse(text, &Rules::default())
    }
}

/// Infix notation without the outermost parentheses.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        infix::write(self, 0, &mut text);
        f.pad(&text)
    }
}
