//! A copying strategy, and the ways in which one fails.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::game::{Move, Position, Rules, Symbol};

/// A symbol in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    pub cell: usize,
    pub symbol: Symbol,
}

impl Entry {
    pub fn of(choice: Move) -> Option<Entry> {
        let Move::Write { cell, symbol } = choice else { return None };
        Some(Entry { cell, symbol })
    }

    pub fn to_move(self) -> Move {
        Move::Write { cell: self.cell, symbol: self.symbol }
    }
}

/// A move of the opponent's, and the reply to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Exchange {
    pub attack: Entry,
    pub reply: Entry,
}

impl Exchange {
    /// Its two cells, the lower first.
    pub fn pair(self) -> (usize, usize) {
        let Exchange { attack, reply } = self.undirected();
        (attack.cell, reply.cell)
    }

    /// One and the same for the two exchanges that leave the same board.
    pub fn undirected(self) -> Exchange {
        Exchange { attack: self.attack.min(self.reply), reply: self.attack.max(self.reply) }
    }

    /// The position after it, if both moves are legal.
    pub fn play(self, position: &Position, rules: &Rules) -> Option<Position> {
        position.play(self.attack.to_move(), rules).ok()?.play(self.reply.to_move(), rules).ok()
    }

    /// The position after exchanges that are known to be legal together.
    pub fn play_all(exchanges: &[Exchange], from: &Position) -> Position {
        let moves = exchanges.iter().flat_map(|exchange| [exchange.attack, exchange.reply]);
        moves.fold(from.clone(), |position, entry| position.after(entry.to_move()))
    }
}

/// Exchanges that no strategy can have together, since the opponent may play them all.
pub struct Flaw {
    /// They are legal together, and then the game's value is lost, unless there is one more.
    pub played: Vec<Exchange>,
    /// After those, its attack is legal and its reply is not.
    pub unanswerable: Option<Exchange>,
}

/// An opening, and one fixed reply to each later move. The replies split the other cells into pairs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CopyingStrategy {
    pub(super) opening: Move,
    /// One for each move that is legal after the opening.
    pub(super) exchanges: Vec<Exchange>,
}

impl CopyingStrategy {
    /// The first move.
    pub fn opening(&self) -> Move {
        self.opening
    }

    /// Each move that the opponent has after the opening, in order, with the reply to it.
    pub fn replies(&self) -> impl Iterator<Item = (Move, Move)> {
        self.exchanges.iter().map(|exchange| (exchange.attack.to_move(), exchange.reply.to_move()))
    }
}

/// `{"opening": MOVE, "replies": [[MOVE, REPLY], ...]}`.
impl Serialize for CopyingStrategy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("opening", &self.opening)?;
        map.serialize_entry("replies", &self.replies().collect::<Vec<_>>())?;
        map.end()
    }
}
