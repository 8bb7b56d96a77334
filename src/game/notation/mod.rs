//! The two notations for a board: infix, as in the post, and compact, the cells in level order.

mod compact;
mod error;
mod infix;
mod token;

use std::fmt;
use std::str::FromStr;

use super::{Board, Rules, Symbol};
use crate::number::Op;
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
    pub fn parse(text: &str, rules: &Rules) -> Result<Board, ParseError> {
        read(text, rules).map_err(|fault| ParseError::new(text, fault))
    }

    /// The cells in level order, with `.` for an empty one.
    pub fn compact(&self) -> String {
        self.cells().iter().map(|cell| cell.map_or('.', Symbol::to_char)).collect()
    }
}

fn read(text: &str, rules: &Rules) -> Result<Board, Fault> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Cause::TooLong.at(0));
    }
    let tokens = token::split(text)?;
    let cells = if is_infix(&tokens) { infix::read(&tokens)? } else { compact::read(&tokens)? };
    let mut board =
        Board::empty(cells.len().ilog2()).map_err(|error| Cause::TooTall(error).at(0))?;
    for (index, Cell { content, column }) in cells.into_iter().enumerate() {
        let Some(symbol) = content else { continue };
        if !board.fits(index, symbol) {
            return Err(Cause::WrongKind(symbol).at(column));
        }
        if !rules.allows(index, symbol) {
            return Err(Cause::excluded(symbol, rules).at(column));
        }
        board.set(index, content);
    }
    Ok(board)
}

/// Without brackets infix reaches only height 1, where a leading digit or an operator in second
/// place gives it away. A text that both notations accept, such as `..3`, means the same in both.
fn is_infix(tokens: &[Token]) -> bool {
    const STAR: Option<Symbol> = Some(Symbol::Op(Op::Mul));
    let Some(cells) =
        tokens.iter().map(|token| Some(token.cell()?.content)).collect::<Option<Vec<_>>>()
    else {
        return true;
    };
    matches!(
        cells[..],
        [Some(Symbol::Digit(_)), ..] | [None, Some(Symbol::Op(_)), _] | [None, STAR, STAR, _]
    )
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
