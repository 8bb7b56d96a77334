//! Boards from classes, for checking an entry by other means and for naming a wrong one.

use crate::game::{Board, Rules, Symbol};
use crate::short::classes::{Class, Classes};

/// One member of each class, as the left half of an otherwise empty board.
pub struct Members(Vec<Option<Board>>);

impl Members {
    /// Finds a member of every class with at least `empties` empty cells, by play from the top.
    pub fn new(rules: &Rules, height: u32, classes: Option<&Classes>, empties: usize) -> Members {
        let empty = Board::empty(height).expect("a low height");
        let Some(classes) = classes else {
            return Members(vec![Some(empty)]);
        };
        let graph = classes.graph();
        let mut members = vec![None; graph.len()];
        members[graph.len() - 1] = Some(empty);
        for class in (graph.layer(empties.min(graph.cells())).end..graph.len() as Class).rev() {
            let mut board = members[class as usize].clone().expect("every class can be reached");
            for (cell, _) in twins(&board) {
                if board.cells()[cell].is_some() {
                    continue;
                }
                for symbol in rules.symbols(&board, cell) {
                    board.set(cell, Some(symbol));
                    let (next, _) = board
                        .complete()
                        .and_then(|board| classes.halves(board))
                        .expect("the symbols are allowed");
                    members[next as usize].get_or_insert_with(|| board.clone());
                }
                board.set(cell, None);
            }
        }
        Members(members)
    }

    pub fn board(&self, root: Option<Symbol>, left: Class, right: Class) -> Board {
        let member = |class| self.0[class as usize].as_ref().expect("a class of a stored pair");
        let mut board = member(left).clone();
        for (cell, twin) in twins(&board) {
            board.set(twin, member(right).cells()[cell]);
        }
        board.set(0, root);
        board
    }
}

/// Each cell of the left half, with its twin in the right half.
fn twins(board: &Board) -> Vec<(usize, usize)> {
    let pairs = (0..board.cells().len()).filter_map(|cell| Some((cell, board.twin(cell)?)));
    pairs.filter(|(cell, twin)| cell < twin).collect()
}
