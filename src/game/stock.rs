//! What is left of the supply on one board, and the moves that it still allows.
//!
//! Every move fills one cell and uses one symbol of the same kind. So a board that has enough digits
//! and operators keeps enough. Only the root can be left without, since it may take fewer operators.

use super::{Board, Rules, Supply, Symbol};

/// Why a board cannot occur under a supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SupplyError {
    /// A symbol stands on the board too often.
    #[error("the supply allows {limit} of `{symbol}`, and the board has more")]
    Exceeded {
        /// The symbol.
        symbol: Symbol,
        /// How often it may stand there.
        limit: usize,
        /// The first cell that has one too many.
        cell: usize,
    },
    /// There are fewer digits than leaves.
    #[error("the supply cannot fill the tree: it has {0} digits for {1} leaves")]
    FewDigits(usize, usize),
    /// There are fewer operators than inner cells.
    #[error("the supply cannot fill the tree: it has {0} operators for {1} inner cells")]
    FewOperators(usize, usize),
    /// The root is empty, and all that it could take is used up.
    #[error("the supply cannot fill the tree: no operator is left that the root may hold")]
    NoRootOperator,
}

/// How often each symbol can still be written. One that the rules exclude has none left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stock {
    left: [usize; Symbol::COUNT],
    /// The one symbol that only the empty root may take, since it has no other.
    reserved: Option<Symbol>,
}

impl Stock {
    pub fn left(&self, symbol: Symbol) -> usize {
        self.left[symbol.index()]
    }

    /// Why `symbol` cannot go into the empty `cell`, where the alphabets allow it.
    pub fn objection(&self, cell: usize, symbol: Symbol) -> Option<&'static str> {
        if self.left(symbol) == 0 {
            Some("that symbol is used up")
        } else if cell != 0 && self.reserved == Some(symbol) {
            Some("that would leave no operator for the root")
        } else {
            None
        }
    }
}

impl Rules {
    /// How often `symbol` may stand on a board, with the alphabets and the supply together.
    pub(super) fn most(&self, symbol: Symbol) -> usize {
        let is_allowed = match symbol {
            Symbol::Digit(digit) => self.digits().contains(digit),
            Symbol::Op(op) => self.ops().contains(op),
        };
        if is_allowed { self.supply().limit(symbol).unwrap_or(usize::MAX) } else { 0 }
    }

    pub(crate) fn stock(&self, board: &Board) -> Stock {
        let mut left = Symbol::ALL.map(|symbol| self.most(symbol));
        for symbol in board.cells().iter().flatten() {
            if self.supply().limit(*symbol).is_some() {
                left[symbol.index()] = left[symbol.index()].saturating_sub(1);
            }
        }
        let mut for_root = self.root_ops().iter().map(Symbol::Op).filter(|op| left[op.index()] > 0);
        let reserved = match (board.cells()[0], for_root.next(), for_root.next()) {
            (None, Some(only), None) if left[only.index()] == 1 => Some(only),
            _ => None,
        };
        Stock { left, reserved }
    }

    /// Whether `board` can occur under these rules.
    pub(crate) fn allows_board(&self, board: &Board) -> bool {
        self.first_breach(board).is_none() && self.check_supply(board).is_ok()
    }

    /// Checks that `board` keeps to the supply, and that what is left of it can fill the rest.
    ///
    /// # Errors
    /// If either fails.
    pub fn check_supply(&self, board: &Board) -> Result<(), SupplyError> {
        if *self.supply() == Supply::UNLIMITED {
            return Ok(());
        }
        let mut used = [0; Symbol::COUNT];
        for (cell, content) in board.cells().iter().enumerate() {
            let Some(symbol) = *content else { continue };
            used[symbol.index()] += 1;
            if let Some(limit) =
                self.supply().limit(symbol).filter(|&limit| used[symbol.index()] > limit)
            {
                return Err(SupplyError::Exceeded { symbol, limit, cell });
            }
        }
        let total = |sum: usize, symbol| sum.saturating_add(self.most(symbol));
        let digits = self.digits().iter().map(Symbol::Digit).fold(0, total);
        let operators = self.ops().iter().map(Symbol::Op).fold(0, total);
        let (inner, stock) = (board.cell_count() / 2, self.stock(board));
        if digits <= inner {
            Err(SupplyError::FewDigits(digits, inner + 1))
        } else if operators < inner {
            Err(SupplyError::FewOperators(operators, inner))
        } else if board.cells()[0].is_none()
            && self.symbols(board, 0).all(|symbol| stock.left(symbol) == 0)
        {
            Err(SupplyError::NoRootOperator)
        } else {
            Ok(())
        }
    }
}
