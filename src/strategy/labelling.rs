//! The labels of every subtree of one board, and of the root after any one move.

use rustc_hash::FxHashMap;

use super::labels::Labels;
use super::table::Table;
use super::values::Values;
use crate::game::{Board, Symbol};
use crate::number::{Op, Signs};

pub(super) struct Labelling<'a> {
    table: &'a Table,
    board: &'a Board,
    cells: Vec<Labels>,
    /// Few different sets occur on one board, and joining two large ones is slow.
    joins: FxHashMap<(bool, Option<Op>, Labels, Labels), Labels>,
}

impl<'a> Labelling<'a> {
    pub(super) fn new(table: &'a Table, board: &'a Board, values: &Values) -> Labelling<'a> {
        let cells = vec![Labels::NONE; board.cells().len()];
        let mut labelling = Labelling { table, board, cells, joins: FxHashMap::default() };
        for cell in (0..board.cells().len()).rev() {
            let labels = labelling.with(cell, board.cells()[cell]);
            labelling.cells[cell] = labelling.if_full(values.signs(cell), labels);
        }
        labelling
    }

    pub(super) fn root(&self) -> Labels {
        self.cells[0]
    }

    /// The labels of the root once `symbol` is written in `cell`, which completes subtrees with
    /// these signs, from that cell upwards.
    pub(super) fn root_after(
        &mut self,
        mut cell: usize,
        symbol: Symbol,
        completed: &[Signs],
    ) -> Labels {
        let mut completed = completed.iter().copied();
        let mut labels = self.with(cell, Some(symbol));
        labels = self.if_full(completed.next(), labels);
        while cell > 0 {
            let parent = (cell - 1) / 2;
            let (left, right) = match cell % 2 {
                1 => (labels, self.cells[cell + 1]),
                _ => (self.cells[cell - 1], labels),
            };
            labels = self.join(parent, self.board.cells()[parent], left, right);
            (cell, labels) = (parent, self.if_full(completed.next(), labels));
        }
        labels
    }

    /// Adds what a subtree bears for being full, if it is and so has `signs`.
    fn if_full(&self, signs: Option<Signs>, labels: Labels) -> Labels {
        match signs {
            Some(signs) => self.table.full(signs, labels),
            None => labels,
        }
    }

    /// The labels of `cell` if it held `content`.
    fn with(&mut self, cell: usize, content: Option<Symbol>) -> Labels {
        match (self.board.children(cell), content) {
            (Some((left, right)), _) => {
                self.join(cell, content, self.cells[left], self.cells[right])
            }
            (None, Some(Symbol::Digit(digit))) => self.table.leaf(Some(digit)),
            (None, _) => self.table.leaf(None),
        }
    }

    fn join(
        &mut self,
        cell: usize,
        content: Option<Symbol>,
        left: Labels,
        right: Labels,
    ) -> Labels {
        let op = if let Some(Symbol::Op(op)) = content { Some(op) } else { None };
        let rows = self.table.rows(cell == 0);
        *self
            .joins
            .entry((cell == 0, op, left, right))
            .or_insert_with(|| rows.join(op, left, right))
    }
}
