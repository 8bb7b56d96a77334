//! The signs of full subtrees, which their exact values tell better than their symbols do.

use crate::game::{Board, Symbol};
use crate::number::{Number, Powers, Sign, Signs};

/// Taller subtrees can be slow to evaluate. They get their labels from their children.
const MAX_EVALUATED_HEIGHT: u32 = 3;

pub(super) struct Values<'a> {
    board: &'a Board,
    powers: Powers,
    /// For each cell, its subtree's value if that is full and low enough.
    cells: Vec<Option<Number>>,
    /// For each cell, how many cells of its subtree are empty.
    empty: Vec<usize>,
}

impl<'a> Values<'a> {
    pub(super) fn of(board: &'a Board, powers: Powers) -> Values<'a> {
        let count = board.cells().len();
        let mut values = Values { board, powers, cells: vec![None; count], empty: vec![0; count] };
        for (cell, &content) in board.cells().iter().enumerate().rev() {
            values.cells[cell] = values.value(cell, content, |child| values.cells[child].as_ref());
            values.empty[cell] = usize::from(content.is_none());
            if let Some((left, right)) = board.children(cell) {
                values.empty[cell] += values.empty[left] + values.empty[right];
            }
        }
        values
    }

    /// Includes the sign of the subtree under `cell`, if it is full.
    pub(super) fn signs(&self, cell: usize) -> Option<Signs> {
        (self.empty[cell] == 0).then(|| signs(self.cells[cell].as_ref()))
    }

    /// The same for each subtree that a move completes, from its own cell upwards.
    pub(super) fn completed_by(&self, mut cell: usize, symbol: Symbol) -> Vec<Signs> {
        let mut completed = Vec::new();
        let mut value = self.value(cell, Some(symbol), |child| self.cells[child].as_ref());
        while self.empty[cell] == 1 {
            completed.push(signs(value.as_ref()));
            if cell == 0 {
                break;
            }
            let parent = (cell - 1) / 2;
            let child =
                |at: usize| if at == cell { value.as_ref() } else { self.cells[at].as_ref() };
            value = self.value(parent, self.board.cells()[parent], child);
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

/// A value that was not computed may have any sign.
fn signs(value: Option<&Number>) -> Signs {
    match value {
        Some(value) => value.signs(),
        None => Sign::ALL.iter().copied().collect(),
    }
}
