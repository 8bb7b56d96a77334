//! What identifies an entry.

use crate::game::{Board, Position, Roles, Side, Turn};

/// A position without its seat, which changes nothing for the player to move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub board: Board,
    /// There is none until a sign is claimed.
    pub mover: Option<Side>,
}

impl Key {
    pub fn of(position: &Position) -> Key {
        let mover = match position.turn() {
            Turn::Signed(side) => Some(side),
            Turn::Unclaimed(_) => None,
        };
        Key { board: position.board().clone(), mover }
    }

    pub fn position(&self) -> Position {
        Position::described(self.board.clone(), Roles::Open, self.mover)
    }

    /// This position, if some moves, or none, lead to it from `start`.
    pub fn reached_from(&self, start: &Position) -> Option<Position> {
        let (before, after) = (start.board().cells(), self.board.cells());
        if before.len() != after.len() {
            return None;
        }
        let mut turn = start.turn();
        for (old, new) in before.iter().zip(after) {
            match old {
                Some(_) if old != new => return None,
                None if new.is_some() => turn = turn.next(),
                _ => {}
            }
        }
        let follows = match (turn, self.mover) {
            (Turn::Signed(side), mover) => mover == Some(side),
            (Turn::Unclaimed(_), None) => true,
            // Either sign may be claimed on the way.
            (Turn::Unclaimed(_), Some(_)) => !start.board().is_full(),
        };
        follows.then(|| self.position())
    }
}
