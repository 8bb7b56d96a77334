//! The mirror strategy: keep the two halves equal, so that the result is `x op x`.

use super::signs;
use crate::game::{Board, Plain, Rules, Symbol};
use crate::number::{Op, Signs};

/// How far the halves of a board are from being equal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry {
    root: Option<Op>,
    /// Filled cells whose twin is empty.
    uncopied: usize,
    /// Whether the halves can never be equal.
    broken: bool,
    /// Includes the sign of every full half.
    half: Signs,
}

impl Symmetry {
    pub(super) fn of(board: &Board, rules: &Rules) -> Symmetry {
        let cells = board.cells();
        let root = if let Some(Symbol::Op(op)) = cells[0] { Some(op) } else { None };
        let half = signs::under(rules, board, 1);
        let mut symmetry = Symmetry { root, uncopied: 0, broken: board.height() == 0, half };
        for cell in (1..cells.len()).filter(|&cell| board.has(cell)) {
            // Halves of different shapes cannot be copied.
            symmetry.broken |= board.twin(cell).is_none();
            let (Some(symbol), Some(twin)) = (cells[cell], board.twin(cell)) else { continue };
            let copy = cells[twin];
            symmetry.uncopied += usize::from(copy.is_none());
            symmetry.broken |= copy.is_some_and(|copy| copy != symbol);
        }
        symmetry
    }

    /// The symmetry of `board` once `symbol` is written in `cell`.
    pub(super) fn after(mut self, board: &Board, cell: usize, symbol: Symbol) -> Symmetry {
        match (board.twin(cell), symbol) {
            (None, Symbol::Op(op)) if cell == 0 => self.root = Some(op),
            (None, _) => {}
            (Some(twin), _) => match board.cells()[twin] {
                None => self.uncopied += 1,
                Some(original) if original == symbol => self.uncopied -= 1,
                Some(_) => self.broken = true,
            },
        }
        self
    }

    /// Whether a player, to move or not, can force a sign in `goal` by mirroring.
    pub(super) fn forces(self, rules: &Plain, goal: Signs, moving: bool) -> bool {
        let good = |op| signs::doubled(self.half, op, rules.powers()).within(goal);
        match self.root {
            _ if self.broken => false,
            Some(op) => self.uncopied == usize::from(moving) && good(op),
            None => self.uncopied == 0 && moving && rules.root_ops().iter().any(good),
        }
    }

    /// The same before a claim, where the root has one operator and answers the claim.
    pub(super) fn forces_unclaimed(self, rules: &Plain, goal: Signs, moving: bool) -> bool {
        let good = |op| signs::doubled(self.half, op, rules.powers()).within(goal);
        !self.broken
            && self.root.is_none()
            && self.uncopied == usize::from(moving)
            && rules.root_ops().iter().count() == 1
            && rules.root_ops().iter().all(good)
    }
}
