//! A binary tree of cells, stored in the level order of the complete tree around it.

use std::sync::Arc;

use super::Symbol;

/// The tallest board: 4,096 leaves and 8,191 cells.
pub const MAX_HEIGHT: u32 = 12;

/// A height above [`MAX_HEIGHT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("height {0} is above the limit of {MAX_HEIGHT}")]
pub struct HeightError(pub(super) u32);

/// A partly filled tree. Cell 0 is the root, and cell `i` has the children `2i+1` and `2i+2`.
///
/// It prints in infix notation and parses from either notation. The tree is complete, unless it
/// comes from [`Board::parse_any_shape`]. Its cells then keep the numbers that they have in the
/// complete tree of the same height, and some numbers have no cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    /// Digits stand only in leaves, and operators only above them.
    cells: Vec<Option<Symbol>>,
    /// There is none for a complete tree.
    shape: Option<Arc<Shape>>,
}

/// Which numbers have a cell. Some do not, but two on the lowest level do.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Shape(Vec<bool>);

impl Board {
    /// The complete board of this height with nothing written on it.
    ///
    /// # Errors
    /// If `height` is above [`MAX_HEIGHT`].
    pub fn empty(height: u32) -> Result<Board, HeightError> {
        if height > MAX_HEIGHT {
            return Err(HeightError(height));
        }
        Ok(Board { cells: vec![None; (2 << height) - 1], shape: None })
    }

    /// The empty board that has the cells which are `present` in a complete tree.
    ///
    /// The error is a number where that makes no binary tree of the same height.
    pub(crate) fn of_shape(present: Vec<bool>) -> Result<Board, usize> {
        debug_assert!((present.len() + 1).is_power_of_two());
        let inner = present.len() / 2;
        let is_stray = |&cell: &usize| match cell {
            0 => !present[0],
            _ => present[cell] && !(present[(cell - 1) / 2] && present[sibling(cell)]),
        };
        if let Some(cell) = (0..present.len()).find(is_stray) {
            return Err(cell);
        }
        if !present[inner..].contains(&true) {
            return Err(inner);
        }
        let cells = vec![None; present.len()];
        Ok(Board { cells, shape: present.contains(&false).then(|| Arc::new(Shape(present))) })
    }

    /// The number of levels below the root.
    pub fn height(&self) -> u32 {
        self.cells.len().ilog2()
    }

    /// The content of every cell, by its number. A number that has no cell has no content.
    pub fn cells(&self) -> &[Option<Symbol>] {
        &self.cells
    }

    /// Whether all the leaves are on one level.
    pub fn is_complete(&self) -> bool {
        self.shape.is_none()
    }

    /// Whether the tree has a cell with this number.
    #[inline]
    pub fn has(&self, cell: usize) -> bool {
        cell < self.cells.len() && self.shape.as_ref().is_none_or(|shape| shape.0[cell])
    }

    /// How many cells it has, filled or not.
    pub fn cell_count(&self) -> usize {
        (0..self.cells.len()).filter(|&cell| self.has(cell)).count()
    }

    /// Whether the two are the same tree, whatever is written on them.
    pub(crate) fn has_shape_of(&self, other: &Board) -> bool {
        self.cells.len() == other.cells.len() && self.shape == other.shape
    }

    /// Whether `cell` takes a digit.
    #[inline]
    pub fn is_leaf(&self, cell: usize) -> bool {
        cell >= self.cells.len() / 2 || !self.has(2 * cell + 1)
    }

    /// The left and right children of `cell`, unless it is a leaf.
    pub fn children(&self, cell: usize) -> Option<(usize, usize)> {
        (!self.is_leaf(cell)).then(|| (2 * cell + 1, 2 * cell + 2))
    }

    /// 0 if `cell` is in the left half, and 1 if in the right. The root is in neither.
    pub(crate) fn half_of(cell: usize) -> Option<usize> {
        // Counted from 1, a cell's number spells its path from the root, after a leading 1.
        let first_step = (cell + 1).ilog2().checked_sub(1)?;
        Some((cell + 1) >> first_step & 1)
    }

    /// The cell at the same place in the other half of the board, if there is one. The root has none.
    pub fn twin(&self, cell: usize) -> Option<usize> {
        // It differs in the first step of its path.
        let number = cell + 1;
        let first_step = number.ilog2().checked_sub(1)?;
        Some((number ^ (1 << first_step)) - 1).filter(|&twin| self.is_complete() || self.has(twin))
    }

    /// The cells that are still empty, rising.
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none() && self.has(cell))
    }

    /// Whether every cell is filled.
    pub fn is_full(&self) -> bool {
        self.empty_cells().next().is_none()
    }

    /// The subtree under `cell`, as a board of its own.
    ///
    /// # Panics
    /// If the board has no such cell.
    pub fn subtree(&self, cell: usize) -> Board {
        assert!(self.has(cell), "the board has no cell {cell}");
        let row = |level: u32| ((cell + 1) << level) - 1..((cell + 2) << level) - 1;
        let rows = (0..).map(row).take_while(|row| row.clone().any(|below| self.has(below)));
        let numbers: Vec<usize> = rows.flatten().collect();
        let present = numbers.iter().map(|&below| self.has(below)).collect();
        Board {
            cells: numbers.iter().map(|&below| self.cells[below]).collect(),
            ..Board::of_shape(present).expect("a part of a tree is a tree")
        }
    }

    /// Whether `symbol` is of the kind that `cell` takes.
    pub(crate) fn fits(&self, cell: usize, symbol: Symbol) -> bool {
        self.is_leaf(cell) == matches!(symbol, Symbol::Digit(_))
    }

    /// Fills or clears a cell, whatever the rules say.
    pub(crate) fn set(&mut self, cell: usize, content: Option<Symbol>) {
        debug_assert!(content.is_none_or(|symbol| self.has(cell) && self.fits(cell, symbol)));
        self.cells[cell] = content;
    }
}

/// The other child of the same parent. Not for the root.
fn sibling(cell: usize) -> usize {
    ((cell + 1) ^ 1) - 1
}
