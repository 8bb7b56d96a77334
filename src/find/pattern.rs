//! The boards that can follow a pattern, numbered so that any one can be made at once.

use super::FindError;
use crate::game::{Board, Rules, Symbol};

/// An empty cell of the pattern.
#[derive(Clone)]
struct Free {
    cell: usize,
    /// What it may hold, if it does not stay empty.
    symbols: Vec<Symbol>,
}

#[derive(Clone)]
pub struct Pattern {
    board: Board,
    free: Vec<Free>,
    /// `ways[i][k]`: the ways to leave `k` of the free cells from `i` on empty, and fill the others.
    ways: Vec<Vec<u128>>,
    /// The numbers of empty free cells that are wanted, rising.
    layers: Vec<usize>,
}

impl Pattern {
    pub fn new(board: &Board, rules: &Rules, left_empty: &[usize]) -> Result<Pattern, FindError> {
        let cells: Vec<usize> = board.empty_cells().collect();
        if let Some(&cell) = left_empty.iter().find(|cell| !cells.contains(cell)) {
            return Err(FindError::NotEmpty(cell));
        }
        let free = |&cell: &usize| {
            let is_open = !left_empty.contains(&cell);
            Free { cell, symbols: rules.symbols(board, cell).filter(|_| is_open).collect() }
        };
        let free: Vec<Free> = cells.iter().map(free).collect();
        let mut contents = free.iter().map(|free| free.symbols.len() as u128 + 1);
        contents.try_fold(1, u128::checked_mul).ok_or(FindError::TooMany)?;
        Ok(Pattern::of(board.clone(), free))
    }

    fn of(board: Board, free: Vec<Free>) -> Pattern {
        let mut ways = vec![vec![1]];
        for Free { symbols, .. } in free.iter().rev() {
            let later = &ways[ways.len() - 1];
            let filled = later.iter().map(|ways| ways * symbols.len() as u128).chain([0]);
            let empty = [0].iter().chain(later);
            ways.push(filled.zip(empty).map(|(filled, empty)| filled + empty).collect());
        }
        ways.reverse();
        Pattern { board, layers: (0..=free.len()).collect(), free, ways }
    }

    /// Keeps only the boards with one of these numbers of empty cells, if any are given.
    pub fn with_empties(mut self, counts: &[usize]) -> Pattern {
        self.layers.retain(|layer| counts.is_empty() || counts.contains(layer));
        self
    }

    /// All the ways to change only the cells that `is_in` the part.
    pub fn part(&self, is_in: impl Fn(usize) -> bool) -> Pattern {
        let free = self.free.iter().filter(|free| is_in(free.cell)).cloned().collect();
        Pattern::of(self.board.clone(), free)
    }

    /// The pattern itself.
    pub fn start(&self) -> &Board {
        &self.board
    }

    /// The numbers of empty free cells that its boards have, rising.
    pub fn layers(&self) -> impl Iterator<Item = usize> + '_ {
        self.layers.iter().copied().filter(|&empties| self.count_with(empties) > 0)
    }

    pub fn count_with(&self, empties: usize) -> u128 {
        self.ways[0].get(empties).copied().unwrap_or(0)
    }

    pub fn count(&self) -> u128 {
        self.layers().map(|empties| self.count_with(empties)).sum()
    }

    /// The board with this number. Fuller boards have lower ones.
    pub fn board(&self, mut number: u128) -> Board {
        let mut board = self.board.clone();
        for empties in self.layers() {
            match number.checked_sub(self.count_with(empties)) {
                Some(rest) => number = rest,
                None => {
                    self.write(&mut board, empties, number);
                    break;
                }
            }
        }
        board
    }

    /// Sets the free cells of `board` in the `number`th of the ways that leave `empties` empty.
    pub fn write(&self, board: &mut Board, mut empties: usize, mut number: u128) {
        for (Free { cell, symbols }, later) in self.free.iter().zip(&self.ways[1..]) {
            let each = later.get(empties).copied().unwrap_or(0);
            match number.checked_sub(each * symbols.len() as u128) {
                Some(rest) => {
                    board.set(*cell, None);
                    (number, empties) = (rest, empties - 1);
                }
                None => {
                    board.set(*cell, Some(symbols[(number / each) as usize]));
                    number %= each;
                }
            }
        }
    }

    /// Calls `visit` with `board` after each move in a free cell.
    pub fn for_each_move(&self, board: &mut Board, rules: &Rules, mut visit: impl FnMut(&Board)) {
        for &Free { cell, .. } in &self.free {
            if board.cells()[cell].is_none() {
                for symbol in rules.symbols(board, cell) {
                    board.set(cell, Some(symbol));
                    visit(board);
                }
                board.set(cell, None);
            }
        }
    }
}
