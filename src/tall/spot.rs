//! Real positions, as the search sees them.

use super::forest::{Forest, Tree, UNDEFINED};
use crate::game::{Move, Position, Turn};

/// All of a position that can affect its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub tree: Tree,
    pub empty_cells: u16,
    pub turn: Turn,
}

/// A position with the tree under each of its cells, so that a move costs one walk to the root.
pub struct Planted<'a> {
    forest: &'a Forest,
    position: &'a Position,
    trees: Vec<Tree>,
    pub spot: Spot,
}

impl<'a> Planted<'a> {
    /// `position` must obey the forest's rules.
    pub fn new(forest: &'a Forest, position: &'a Position) -> Planted<'a> {
        let board = position.board();
        let mut trees = vec![UNDEFINED; board.cells().len()];
        for (cell, &content) in board.cells().iter().enumerate().rev() {
            if !board.has(cell) {
                continue;
            }
            let operands = board.children(cell).map(|(left, right)| [trees[left], trees[right]]);
            trees[cell] = forest.cell(content, operands, cell == 0);
        }
        let empty_cells = board.empty_cells().count() as u16;
        let spot = Spot { tree: trees[0], empty_cells, turn: position.turn() };
        Planted { forest, position, trees, spot }
    }

    /// Where a legal move leads.
    pub fn after(&self, legal: Move) -> Spot {
        let (mut cell, symbol) = match legal {
            Move::Claim(side) => return Spot { turn: Turn::Signed(side.opponent()), ..self.spot },
            Move::Write { cell, symbol } => (cell, symbol),
        };
        let board = self.position.board();
        let operands = board.children(cell).map(|(l, r)| [self.trees[l], self.trees[r]]);
        let mut tree = self.forest.cell(Some(symbol), operands, cell == 0);
        while cell > 0 {
            let is_left = !cell.is_multiple_of(2);
            let operands =
                if is_left { [tree, self.trees[cell + 1]] } else { [self.trees[cell - 1], tree] };
            cell = (cell - 1) / 2;
            tree = self.forest.cell(board.cells()[cell], Some(operands), cell == 0);
        }
        Spot { tree, empty_cells: self.spot.empty_cells - 1, turn: self.spot.turn.next() }
    }
}
