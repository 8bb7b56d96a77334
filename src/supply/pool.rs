//! What is left of the supply, and the empty cells that will use some of it.

use crate::game::{Board, Digit, Rules, Symbol};

/// Where the operators begin among the [indices](Symbol::index) of symbols.
pub const OPS: usize = 10;
/// With no more empty cells than this, every count fits a byte.
pub const MOST_EMPTIES: usize = u8::MAX as usize;

/// So many empty cells of each kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cells {
    pub leaves: u8,
    pub operators: u8,
}

impl Cells {
    /// Those that can take the symbol with this index.
    #[inline]
    fn taking(self, index: usize) -> u8 {
        if index < OPS { self.leaves } else { self.operators }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pool {
    /// How often each symbol can still be written. None is above the cells that could take it.
    pub counts: [u8; Symbol::COUNT],
    pub cells: Cells,
}

impl Pool {
    /// With over [`MOST_EMPTIES`] empty cells, it only says which symbols are left.
    pub fn of(board: &Board, rules: &Rules) -> Pool {
        let (stock, byte) = (rules.stock(board), |count: usize| count.min(MOST_EMPTIES) as u8);
        let leaves = board.empty_cells().filter(|&cell| board.is_leaf(cell)).count();
        let operators = board.empty_cells().count() - leaves;
        let cells = Cells { leaves: byte(leaves), operators: byte(operators) };
        Pool { counts: Symbol::ALL.map(|symbol| byte(stock.left(symbol))), cells }.capped()
    }

    #[inline]
    pub fn count(&self, symbol: Symbol) -> u8 {
        self.counts[symbol.index()]
    }

    #[inline]
    pub fn has_zero(&self) -> bool {
        self.count(Symbol::Digit(Digit::ZERO)) > 0
    }

    /// After `symbol` has filled so many cells.
    #[inline]
    pub fn without(mut self, symbol: Symbol, times: u8) -> Pool {
        self.counts[symbol.index()] -= times;
        match symbol {
            Symbol::Digit(_) => self.cells.leaves -= times,
            Symbol::Op(_) => self.cells.operators -= times,
        }
        self.capped()
    }

    /// How many of the cells other than `own` could take `symbol`.
    #[inline]
    pub fn rivals_for(&self, symbol: Symbol, own: Cells) -> u8 {
        self.cells.taking(symbol.index()) - own.taking(symbol.index())
    }

    /// The same for a part with the cells `own`, without the other cells where they cannot affect it.
    #[inline]
    pub fn as_seen_from(mut self, own: Cells) -> Pool {
        let is_ample = |counts: &[u8], cells| counts.iter().all(|&it| (it == 0) | (it == cells));
        if own.leaves == 0 || is_ample(&self.counts[..OPS], self.cells.leaves) {
            self.cells.leaves = own.leaves;
        }
        if own.operators == 0 || is_ample(&self.counts[OPS..], self.cells.operators) {
            self.cells.operators = own.operators;
        }
        self.capped()
    }

    #[inline]
    fn capped(mut self) -> Pool {
        for (index, count) in self.counts.iter_mut().enumerate() {
            *count = self.cells.taking(index).min(*count);
        }
        self
    }
}
