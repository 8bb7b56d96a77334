//! Infix notation, with the usual precedence: `^` first and from the right, then `* /`, then `+ -`,
//! from the left. An empty operator has no precedence, so it must be alone in its brackets.

use super::error::{Cause, Fault};
use super::spelling::SUPERSCRIPT_END;
use super::token::{Cell, Token};
use crate::game::{Board, HeightError, MAX_HEIGHT, Symbol};
use crate::number::Op;

/// Room for the tallest tree and for doubled brackets, while the recursion stays shallow.
const MAX_NESTING: usize = 32;

/// A tree, as the rows of the complete tree around it, from the root down.
type Rows = Vec<Vec<Option<Cell>>>;

/// The cells of an infix text, in level order. Only with `any_shape` can there be gaps.
pub(super) fn read(tokens: &[Token], any_shape: bool) -> Result<Vec<Option<Cell>>, Fault> {
    match_brackets(tokens)?;
    let end = tokens.last().map_or(0, |token| token.column() + 1);
    Ok(Parser { rest: tokens, end, any_shape }.expression()?.concat())
}

/// This comes first, since a missing bracket would otherwise be blamed on the shape of the tree.
fn match_brackets(tokens: &[Token]) -> Result<(), Fault> {
    let mut open = Vec::new();
    // The groups of superscripts hold no brackets, and do not count towards the limit.
    for &token in tokens {
        match token {
            Token::Open { closer: SUPERSCRIPT_END, .. }
            | Token::Close { closer: SUPERSCRIPT_END, .. } => {}
            Token::Open { column, .. } if open.len() == MAX_NESTING => {
                return Err(Cause::TooDeep(MAX_NESTING).at(column));
            }
            Token::Open { closer, column } => open.push((closer, column)),
            Token::Close { closer, column } => match open.pop() {
                None => return Err(Cause::Unopened.at(column)),
                Some((due, _)) if due != closer => return Err(Cause::WrongCloser(due).at(column)),
                Some(_) => {}
            },
            Token::Gap { column } => return Err(Cause::GapInInfix.at(column)),
            Token::Cell(_) | Token::Fraction { .. } => {}
        }
    }
    match open.pop() {
        Some((_, column)) => Err(Cause::Unclosed.at(column)),
        None => Ok(()),
    }
}

/// Reads tokens whose brackets match.
struct Parser<'a> {
    rest: &'a [Token],
    end: usize,
    any_shape: bool,
}

impl Parser<'_> {
    fn take(&mut self) -> Option<Token> {
        self.rest.split_off_first().copied()
    }

    fn next_cell(&self) -> Option<Cell> {
        self.rest.first().and_then(|token| token.cell())
    }

    /// Reads operands and their operators, up to a closing bracket or the end.
    fn expression(&mut self) -> Result<Rows, Fault> {
        // Left operands with their operators, which wait for all that binds tighter.
        let mut waiting: Vec<(Rows, Cell)> = Vec::new();
        let mut right = self.operand()?;
        while !matches!(self.rest.first(), None | Some(Token::Close { .. })) {
            let operator = self.operator()?;
            while let Some(&(_, earlier)) = waiting.last()
                && goes_first(earlier, operator)?
                && let Some((left, _)) = waiting.pop()
            {
                right = self.join(left, earlier, right)?;
            }
            waiting.push((right, operator));
            right = self.operand()?;
        }
        while let Some((left, operator)) = waiting.pop() {
            right = self.join(left, operator, right)?;
        }
        Ok(right)
    }

    fn operand(&mut self) -> Result<Rows, Fault> {
        match self.take() {
            None => Err(Cause::NoOperand.at(self.end)),
            Some(Token::Close { column, .. } | Token::Gap { column }) => {
                Err(Cause::NoOperand.at(column))
            }
            Some(Token::Open { closer, column }) => {
                let rows = self.expression()?;
                self.take();
                // The eye groups `5²^3` from the left, and the precedence from the right.
                if closer == SUPERSCRIPT_END && self.next_operator() == Some(Op::Pow) {
                    return Err(Cause::PowerOfSuperscript.at(column));
                }
                Ok(rows)
            }
            Some(Token::Fraction { column }) => {
                let numerator = self.braced(column)?;
                let denominator = self.braced(column)?;
                self.join(numerator, Cell::operator(Op::Div, column), denominator)
            }
            Some(Token::Cell(leaf)) => match leaf.op() {
                Some(op) => Err(Cause::WrongKind(Symbol::Op(op)).at(leaf.column)),
                None if leaf.is_digit() && self.next_cell().is_some_and(Cell::is_digit) => {
                    Err(Cause::TwoDigits.at(leaf.column))
                }
                None => Ok(vec![vec![Some(leaf)]]),
            },
        }
    }

    /// One of the two groups of the fraction at `column`.
    fn braced(&mut self, column: usize) -> Result<Rows, Fault> {
        match self.rest.first() {
            Some(Token::Open { closer: '}', .. }) => self.operand(),
            _ => Err(Cause::BareFraction.at(column)),
        }
    }

    /// The operator that comes next, with `**` as a power.
    fn next_operator(&self) -> Option<Op> {
        let op = |index: usize| self.rest.get(index)?.cell()?.op();
        if [op(0), op(1)] == [Some(Op::Mul); 2] { Some(Op::Pow) } else { op(0) }
    }

    fn operator(&mut self) -> Result<Cell, Fault> {
        let meant = self.next_operator();
        match self.take() {
            Some(Token::Cell(cell)) if cell.op() != meant => {
                self.take();
                Ok(Cell::operator(Op::Pow, cell.column))
            }
            Some(Token::Cell(cell)) if !cell.is_digit() => Ok(cell),
            other => Err(Cause::NoOperator.at(other.map_or(self.end, Token::column))),
        }
    }

    fn join(&self, mut left: Rows, operator: Cell, mut right: Rows) -> Result<Rows, Fault> {
        if left.len() != right.len() && !self.any_shape {
            return Err(Cause::Lopsided(left.len() - 1, right.len() - 1).at(operator.column));
        }
        let levels = left.len().max(right.len());
        if levels > MAX_HEIGHT as usize {
            return Err(Cause::TooTall(HeightError(MAX_HEIGHT + 1)).at(operator.column));
        }
        for rows in [&mut left, &mut right] {
            rows.extend((rows.len()..levels).map(|level| vec![None; 1 << level]));
        }
        let below = left.into_iter().zip(right).map(|(left, right)| [left, right].concat());
        Ok([vec![Some(operator)]].into_iter().chain(below).collect())
    }
}

/// Whether `earlier` takes the operand that stands between it and `later`.
fn goes_first(earlier: Cell, later: Cell) -> Result<bool, Fault> {
    let op = |cell: Cell| cell.op().ok_or(Cause::BlankBesideOperator.at(cell.column));
    Ok(match (op(earlier)?, op(later)?) {
        (_, Op::Pow) | (Op::Add | Op::Sub, Op::Mul | Op::Div) => false,
        (_, Op::Add | Op::Sub | Op::Mul | Op::Div) => true,
    })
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
