//! What is proven about boards that are too tall to solve in full.
//!
//! A ledger holds single positions, each with its bounds. Knowledge only grows: an entry is never
//! widened or dropped, so two ledgers can be combined in any order.

mod key;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{RwLock, RwLockReadGuard};

use super::MAX_DATABASE_HEIGHT;
use crate::game::{Bounds, Position, Rules};
use key::Key;

/// What is proven about positions above height 3, under one rule set.
///
/// Any number of threads may share it.
pub struct Ledger {
    rules: Rules,
    entries: RwLock<BTreeMap<Key, Bounds>>,
}

/// Two findings about one position exclude each other, so one of them is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "what is stored about `{board}` contradicts another proof; \
     check the databases with `algebrol verify --deep`"
)]
pub struct Contradiction {
    board: String,
}

impl Contradiction {
    pub(crate) fn at(position: &Position) -> Contradiction {
        Contradiction { board: position.board().to_string() }
    }
}

impl Ledger {
    /// A ledger with nothing in it.
    pub fn new(rules: Rules) -> Ledger {
        Ledger { rules, entries: RwLock::default() }
    }

    /// The rules that its entries hold under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of positions about which something is proven.
    pub fn len(&self) -> usize {
        self.read().len()
    }

    /// Whether nothing is proven.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What is proven for the player to move: [`Bounds::ANY`] if `position` has no entry.
    pub fn bounds(&self, position: &Position) -> Bounds {
        self.read().get(&Key::of(position)).copied().unwrap_or(Bounds::ANY)
    }

    /// Adds `bounds`, which the caller has proven for the player to move, to what is known.
    ///
    /// A board up to height 3, or with a symbol that the rules exclude, is left out.
    ///
    /// # Errors
    /// If they contradict the entry, which then stays as it was.
    pub fn record(&self, position: &Position, bounds: Bounds) -> Result<(), Contradiction> {
        let board = position.board();
        let belongs = board.height() > MAX_DATABASE_HEIGHT && self.rules.allows_board(board);
        if !belongs || bounds == Bounds::ANY {
            return Ok(());
        }
        let mut entries = self.entries.write().expect("no writer panics");
        let entry = entries.entry(Key::of(position)).or_insert(Bounds::ANY);
        *entry = entry.checked_and(bounds).ok_or_else(|| Contradiction::at(position))?;
        Ok(())
    }

    /// The entries that can follow from `position`, itself included, in a fixed order.
    pub(crate) fn under(&self, position: &Position) -> Vec<(Position, Bounds)> {
        let entries = self.read();
        let reached = |(key, &bounds): (&Key, _)| Some((key.reached_from(position)?, bounds));
        entries.iter().filter_map(reached).collect()
    }

    fn read(&self) -> RwLockReadGuard<'_, BTreeMap<Key, Bounds>> {
        self.entries.read().expect("no writer panics")
    }
}

impl fmt::Debug for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ledger").field("rules", &self.rules).field("len", &self.len()).finish()
    }
}
