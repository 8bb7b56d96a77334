//! Infix notation: fully parenthesised, the outermost pair optional.

use super::error::{Cause, Fault};
use super::token::{Cell, Token};
use crate::game::{Board, HeightError, MAX_HEIGHT, Symbol};
use crate::number::Op;

/// Room for the tallest tree and for doubled brackets, while the recursion stays shallow.
const MAX_NESTING: usize = 32;

/// A complete tree, as its rows from the root down.
type Rows = Vec<Vec<Cell>>;

/// The cells of an infix text, in level order.
pub(super) fn read(tokens: &[Token]) -> Result<Vec<Cell>, Fault> {
    let end = tokens.last().map_or(0, |token| token.column() + 1);
    let mut parser = Parser { rest: tokens, end };
    let rows = parser.expression(0)?;
    match parser.rest.first() {
        None => Ok(rows.concat()),
        Some(token) => Err(Cause::Unopened.at(token.column())),
    }
}

struct Parser<'a> {
    rest: &'a [Token],
    end: usize,
}

impl Parser<'_> {
    fn take(&mut self) -> Option<Token> {
        self.rest.split_off_first().copied()
    }

    fn next_cell(&self) -> Option<Cell> {
        self.rest.first().and_then(|token| token.cell())
    }

    fn at_end_of_group(&self) -> bool {
        matches!(self.rest.first(), None | Some(Token::Close { .. }))
    }

    /// Reads an operand, or two with their operator, up to a closing bracket or the end.
    fn expression(&mut self, nesting: usize) -> Result<Rows, Fault> {
        let left = self.operand(nesting)?;
        if self.at_end_of_group() {
            return Ok(left);
        }
        let operator = self.operator()?;
        let right = self.operand(nesting)?;
        if !self.at_end_of_group() {
            return Err(Cause::SecondOperator.at(self.operator()?.column));
        }
        if left.len() != right.len() {
            return Err(Cause::Lopsided(left.len() - 1, right.len() - 1).at(operator.column));
        }
        if left.len() > MAX_HEIGHT as usize {
            return Err(Cause::TooTall(HeightError(MAX_HEIGHT + 1)).at(operator.column));
        }
        let below = left.into_iter().zip(right).map(|(left, right)| [left, right].concat());
        Ok([vec![operator]].into_iter().chain(below).collect())
    }

    fn operand(&mut self, nesting: usize) -> Result<Rows, Fault> {
        match self.take() {
            None => Err(Cause::NoOperand.at(self.end)),
            Some(Token::Close { column, .. }) => Err(Cause::NoOperand.at(column)),
            Some(Token::Open { column, .. }) if nesting == MAX_NESTING => {
                Err(Cause::TooDeep(MAX_NESTING).at(column))
            }
            Some(Token::Open { closer, column }) => {
                let rows = self.expression(nesting + 1)?;
                match self.take() {
                    Some(Token::Close { closer: found, .. }) if found == closer => Ok(rows),
                    Some(other) => Err(Cause::WrongCloser(closer).at(other.column())),
                    None => Err(Cause::Unclosed.at(column)),
                }
            }
            Some(Token::Cell(leaf)) => {
                match (leaf.content, self.next_cell().and_then(|next| next.content)) {
                    (Some(op @ Symbol::Op(_)), _) => Err(Cause::WrongKind(op).at(leaf.column)),
                    (Some(Symbol::Digit(_)), Some(Symbol::Digit(_))) => {
                        Err(Cause::TwoDigits.at(leaf.column))
                    }
                    _ => Ok(vec![vec![leaf]]),
                }
            }
        }
    }

    fn operator(&mut self) -> Result<Cell, Fault> {
        const STAR: Option<Symbol> = Some(Symbol::Op(Op::Mul));
        match self.take() {
            Some(Token::Cell(cell))
                if cell.content == STAR
                    && self.next_cell().is_some_and(|next| next.content == STAR) =>
            {
                self.take();
                Ok(Cell { content: Some(Symbol::Op(Op::Pow)), ..cell })
            }
            Some(Token::Cell(cell)) if !matches!(cell.content, Some(Symbol::Digit(_))) => Ok(cell),
            other => Err(Cause::NoOperator.at(other.map_or(self.end, Token::column))),
        }
    }
}

/// Appends the subtree under `cell`, in parentheses unless it is a leaf or the whole board.
pub(super) fn write(board: &Board, cell: usize, text: &mut String) {
    let content = board.cells()[cell].map(Symbol::to_char);
    let Some((left, right)) = board.children(cell) else {
        text.push(content.unwrap_or('_'));
        return;
    };
    text.extend((cell != 0).then_some('('));
    write(board, left, text);
    text.push(content.unwrap_or('?'));
    write(board, right, text);
    text.extend((cell != 0).then_some(')'));
}
