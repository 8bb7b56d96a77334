//! What identifies an entry.

use crate::game::{Board, Position, Roles, Side, Symbol, Turn};

/// The cells that fit in a `u128`, at half a byte each.
const HEAD_CELLS: usize = 32;

/// A position without its seat, which changes nothing for the player to move.
///
/// Keys of one height are in the order of their cells, and then of their movers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// The first cells again. They settle most comparisons without a visit to the heap.
    head: u128,
    board: Board,
    /// There is none until a sign is claimed.
    pub mover: Option<Side>,
}

/// A cell as half a byte: 0 if it is empty, and else from 1 in the order of the symbols.
pub fn code(cell: Option<Symbol>) -> u8 {
    match cell {
        None => 0,
        Some(Symbol::Digit(digit)) => 1 + digit.value(),
        Some(Symbol::Op(op)) => 1 + op as u8,
    }
}

/// The first cells of `board`, each as the half byte that `half` gives, from the high end.
fn head(board: &Board, half: impl Fn(Option<Symbol>) -> u8) -> u128 {
    let cells = board.cells().iter().zip((0..HEAD_CELLS).rev());
    cells.map(|(&cell, place)| u128::from(half(cell)) << (4 * place)).sum()
}

impl Key {
    pub fn new(board: Board, mover: Option<Side>) -> Key {
        Key { head: head(&board, code), board, mover }
    }

    pub fn of(position: &Position) -> Key {
        let mover = match position.turn() {
            Turn::Signed(side) => Some(side),
            Turn::Unclaimed(_) => None,
        };
        Key::new(position.board().clone(), mover)
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Fills or clears a cell.
    pub fn set(&mut self, cell: usize, content: Option<Symbol>) {
        self.board.set(cell, content);
        self.head = head(&self.board, code);
    }

    pub fn position(&self) -> Position {
        Position::described(self.board.clone(), Roles::Open, self.mover)
    }

    /// A test of whether some moves, or none, lead from `start` to a key.
    pub fn follows_from(start: &Position) -> impl Fn(&Key) -> bool {
        let written = head(start.board(), code);
        let filled = head(start.board(), |cell| if cell.is_some() { 0xf } else { 0 });
        move |key| key.head & filled == written && key.is_reached_from(start)
    }

    fn is_reached_from(&self, start: &Position) -> bool {
        let (before, after) = (start.board().cells(), self.board.cells());
        if !start.board().has_shape_of(&self.board) {
            return false;
        }
        let mut turn = start.turn();
        for (old, new) in before.iter().zip(after) {
            match old {
                Some(_) if old != new => return false,
                None if new.is_some() => turn = turn.next(),
                _ => {}
            }
        }
        match (turn, self.mover) {
            (Turn::Signed(side), mover) => mover == Some(side),
            (Turn::Unclaimed(_), None) => true,
            // Either sign may be claimed on the way.
            (Turn::Unclaimed(_), Some(_)) => !start.board().is_full(),
        }
    }
}
