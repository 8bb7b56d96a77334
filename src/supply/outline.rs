//! A board, up to the values of its full subtrees.
//!
//! A [`State`](super::state::State) forgets more: it swaps operands, and cuts out cells that cannot
//! matter. That is exact for free play, but not for a strategy that names its cells.

use super::parts::{PartId, Parts};
use crate::game::{Board, Stock, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Piece {
    Full(PartId),
    Cell(Option<Symbol>),
}

/// Two boards of one shape with the same outline have the same moves, with the same results.
#[derive(PartialEq, Eq, Hash)]
pub struct Outline {
    /// In prefix order.
    pieces: Vec<Piece>,
    stock: Stock,
}

impl Outline {
    pub fn new(board: &Board, parts: &Parts) -> Outline {
        let mut outline = Outline { pieces: Vec::new(), stock: parts.rules.stock(board) };
        outline.add(board, 0, parts);
        outline
    }

    fn add(&mut self, board: &Board, cell: usize, parts: &Parts) {
        if cell > 0 && is_full_under(board, cell) {
            return self.pieces.push(Piece::Full(parts.under(board, cell)));
        }
        self.pieces.push(Piece::Cell(board.cells()[cell]));
        if let Some((left, right)) = board.children(cell) {
            self.add(board, left, parts);
            self.add(board, right, parts);
        }
    }
}

fn is_full_under(board: &Board, cell: usize) -> bool {
    let are_full = |(left, right)| is_full_under(board, left) && is_full_under(board, right);
    board.cells()[cell].is_some() && board.children(cell).is_none_or(are_full)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::tall::Allowance;

    #[test]
    fn an_outline_keeps_the_place_of_every_empty_cell() {
        let parts = Parts::new(Rules::default(), &Allowance::new(1 << 30));
        let of = |text: &str| Outline::new(&text.parse().unwrap(), &parts);
        assert!(of("(0*_)+(1*_)") != of("(1*_)+(0*_)"));
        assert!(of("(_+1)*(_+2)") != of("(_+2)*(_+1)"));
        assert!(of("(1+2)*(_+2)") == of("(2+1)*(_+2)"));
    }
}
