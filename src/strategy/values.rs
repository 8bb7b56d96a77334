//! The signs of full subtrees, which their exact values tell better than their symbols do.

use crate::game::{Board, Symbol};
use crate::number::{Number, Powers, Signs};

/// Taller subtrees can be slow to evaluate. They get their labels from their children.
const MAX_EVALUATED_HEIGHT: u32 = 3;

pub(super) struct Values<'a> {
    board: &'a Board,
    powers: Powers,
    /// For each cell, its subtree's value if that is full and low enough.
    cells: Vec<Option<Number>>,
}

impl<'a> Values<'a> {
    pub(super) fn of(board: &'a Board, powers: Powers) -> Values<'a> {
        let mut values = Values { board, powers, cells: vec![None; board.cells().len()] };
        for (cell, &content) in board.cells().iter().enumerate().rev() {
            values.cells[cell] = values.value(cell, content, |child| values.cells[child].as_ref());
        }
        values
    }

    /// Includes the sign of the subtree under `cell`, if it has a value.
    pub(super) fn signs(&self, cell: usize) -> Option<Signs> {
        self.cells[cell].as_ref().map(Number::signs)
    }

    /// The same for each subtree that a move completes, from its own cell upwards.
    pub(super) fn completed_by(&self, mut cell: usize, symbol: Symbol) -> Vec<Signs> {
        let mut completed = Vec::new();
        let mut next = self.value(cell, Some(symbol), |child| self.cells[child].as_ref());
        while let Some(value) = next {
            completed.push(value.signs());
            let Some(parent) = cell.checked_sub(1).map(|before| before / 2) else { break };
            let child = |at: usize| if at == cell { Some(&value) } else { self.cells[at].as_ref() };
            next = self.value(parent, self.board.cells()[parent], child);
            cell = parent;
        }
        completed
    }

    fn value<'v>(
        &self,
        cell: usize,
        content: Option<Symbol>,
        child: impl Fn(usize) -> Option<&'v Number>,
    ) -> Option<Number> {
        let height = self.board.height() - (cell + 1).ilog2();
        Some(match content.filter(|_| height <= MAX_EVALUATED_HEIGHT)? {
            Symbol::Digit(digit) => Number::digit(digit.value()),
            Symbol::Op(op) => {
                Number::apply(op, child(2 * cell + 1)?, child(2 * cell + 2)?, self.powers)
            }
        })
    }
}
