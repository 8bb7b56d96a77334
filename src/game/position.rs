//! A board with a player to move, and the moves that lead on from it.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Board, Roles, Rules, Side, Supply, Symbol, Turn};

/// A move. The order of moves is the one that breaks ties: by cell, then symbol, claims last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Fills an empty cell.
    Write {
        /// The cell, in level order from 0.
        cell: usize,
        /// What is written there.
        symbol: Symbol,
    },
    /// Takes a sign, and leaves the other to the opponent.
    Claim(Side),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Move::Write { cell, symbol } => format!("{symbol} in cell {cell}"),
            Move::Claim(side) => format!("claim {side}"),
        })
    }
}

/// `{"cell": 0, "symbol": "+"}` or `{"claim": "positive"}`.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match self {
            Move::Write { cell, symbol } => {
                map.serialize_entry("cell", cell)?;
                map.serialize_entry("symbol", &symbol.to_char())?;
            }
            Move::Claim(side) => map.serialize_entry("claim", side)?,
        }
        map.end()
    }
}

/// A move that the position or the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move `{attempt}`: {cause}")]
pub struct IllegalMove {
    attempt: Move,
    cause: &'static str,
}

/// A board and the player to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    turn: Turn,
}

impl Position {
    /// The position where `board` was reached by alternate moves, with no claim among them.
    pub fn new(board: Board, roles: Roles) -> Position {
        let turn = roles.turn_after(board.cells().iter().flatten().count());
        Position { board, turn }
    }

    /// The position where the signs are settled and `side` moves.
    pub fn with_mover(board: Board, side: Side) -> Position {
        Position { board, turn: Turn::Signed(side) }
    }

    /// The position as users describe it: `mover` moves if one is named, and otherwise the turn
    /// follows from `roles` and the filled cells.
    pub fn described(board: Board, roles: Roles, mover: Option<Side>) -> Position {
        match mover {
            Some(side) => Position::with_mover(board, side),
            None => Position::new(board, roles),
        }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The player to move.
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// Every legal move, in order. A full board has none.
    pub fn moves(&self, rules: &Rules) -> Vec<Move> {
        let (mut moves, objection) = (Vec::new(), self.objections(rules));
        for cell in self.board.empty_cells() {
            let symbols = rules
                .symbols(&self.board, cell)
                .filter(|&symbol| objection(cell, symbol).is_none());
            moves.extend(symbols.map(|symbol| Move::Write { cell, symbol }));
        }
        if matches!(self.turn, Turn::Unclaimed(_)) && !moves.is_empty() {
            moves.extend(Side::ALL.iter().copied().map(Move::Claim));
        }
        moves
    }

    /// The position after `attempt`.
    ///
    /// # Errors
    /// If the position or the rules do not allow the move.
    pub fn play(&self, attempt: Move, rules: &Rules) -> Result<Position, IllegalMove> {
        let cause = match attempt {
            _ if self.board.is_full() => "the game is over",
            Move::Claim(_) if matches!(self.turn, Turn::Signed(_)) => "the signs are settled",
            Move::Claim(_) => return Ok(self.after(attempt)),
            Move::Write { cell, symbol } => match self.board.cells().get(cell) {
                _ if !self.board.has(cell) => "the board has no such cell",
                Some(Some(_)) => "that cell is filled",
                _ if !self.board.fits(cell, symbol) => {
                    "leaves take digits, and other cells operators"
                }
                _ if !rules.allows(cell, symbol) => "the rules exclude that symbol there",
                _ => match self.objections(rules)(cell, symbol) {
                    Some(objection) => objection,
                    None => return Ok(self.after(attempt)),
                },
            },
        };
        Err(IllegalMove { attempt, cause })
    }

    /// The same board with the other player to move, which no move of the game leads to.
    pub(crate) fn passed(&self) -> Position {
        Position { board: self.board.clone(), turn: self.turn.next() }
    }

    /// What the supply has against a symbol in a cell.
    fn objections(&self, rules: &Rules) -> impl Fn(usize, Symbol) -> Option<&'static str> + use<> {
        let stock = (*rules.supply() != Supply::UNLIMITED).then(|| rules.stock(&self.board));
        move |cell, symbol| stock.as_ref()?.objection(cell, symbol)
    }

    /// The position after a move that is known to be legal.
    pub(crate) fn after(&self, legal: Move) -> Position {
        let mut board = self.board.clone();
        match legal {
            Move::Write { cell, symbol } => {
                board.set(cell, Some(symbol));
                Position { board, turn: self.turn.next() }
            }
            Move::Claim(side) => Position::with_mover(board, side.opponent()),
        }
    }
}
