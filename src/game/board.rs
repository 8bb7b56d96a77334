//! A complete binary tree of cells, stored in level order.

use super::Symbol;

/// The tallest board: 4,096 leaves and 8,191 cells.
pub const MAX_HEIGHT: u32 = 12;

/// A height above [`MAX_HEIGHT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("height {0} is above the limit of {MAX_HEIGHT}")]
pub struct HeightError(pub(super) u32);

/// A partly filled tree. Cell 0 is the root, and cell `i` has the children `2i+1` and `2i+2`.
///
/// It prints in infix notation and parses from either notation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    /// Digits stand only in leaves, and operators only above them.
    cells: Vec<Option<Symbol>>,
}

impl Board {
    /// The board of this height with nothing written on it.
    ///
    /// # Errors
    /// If `height` is above [`MAX_HEIGHT`].
    pub fn empty(height: u32) -> Result<Board, HeightError> {
        if height > MAX_HEIGHT {
            return Err(HeightError(height));
        }
        Ok(Board { cells: vec![None; (2 << height) - 1] })
    }

    /// The number of levels below the root.
    pub fn height(&self) -> u32 {
        self.cells.len().ilog2()
    }

    /// Every cell, in level order.
    pub fn cells(&self) -> &[Option<Symbol>] {
        &self.cells
    }

    /// Whether `cell` takes a digit.
    pub fn is_leaf(&self, cell: usize) -> bool {
        cell >= self.cells.len() / 2
    }

    /// The left and right children of `cell`, unless it is a leaf.
    pub fn children(&self, cell: usize) -> Option<(usize, usize)> {
        (!self.is_leaf(cell)).then(|| (2 * cell + 1, 2 * cell + 2))
    }

    /// The cell at the same place in the other half of the board. The root has none.
    pub fn twin(&self, cell: usize) -> Option<usize> {
        // Counted from 1, a cell's number spells its path from the root, after a leading 1.
        let number = cell + 1;
        let first_step = number.ilog2().checked_sub(1)?;
        Some((number ^ (1 << first_step)) - 1)
    }

    /// The cells that are still empty, rising.
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none())
    }

    /// Whether every cell is filled.
    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    /// The subtree under `cell`, as a board of its own.
    ///
    /// # Panics
    /// If the board has no such cell.
    pub fn subtree(&self, cell: usize) -> Board {
        let levels = 0..=self.height() - (cell + 1).ilog2();
        let rows = levels.map(|level| &self.cells[((cell + 1) << level) - 1..][..1 << level]);
        Board { cells: rows.flatten().copied().collect() }
    }

    /// Whether `symbol` is of the kind that `cell` takes.
    pub(crate) fn fits(&self, cell: usize, symbol: Symbol) -> bool {
        self.is_leaf(cell) == matches!(symbol, Symbol::Digit(_))
    }

    /// Fills or clears a cell, whatever the rules say.
    pub(crate) fn set(&mut self, cell: usize, content: Option<Symbol>) {
        debug_assert!(content.is_none_or(|symbol| self.fits(cell, symbol)));
        self.cells[cell] = content;
    }
}
