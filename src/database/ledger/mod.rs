//! What is proven about games that no table solves in full: tall boards, other shapes and variants.
//!
//! A ledger holds single positions, each with its bounds. Knowledge only grows: an entry is never
//! widened or dropped, so two ledgers can be combined in any order.

mod agreement;
mod error;
mod file;
mod key;
mod layers;
mod row;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::Control;
use crate::game::{Bounds, Position, Rules};
use crate::short::is_tabled;
use crate::support::container::{Cause, FileError};
pub use agreement::Agreement;
pub use error::{Contradiction, LedgerError};
use file::{Stored, Turn};
use key::Key;
use layers::{Layer, Layers};

/// What is proven about positions that no table solves, under one rule set.
///
/// Any number of threads may share it.
pub struct Ledger {
    rules: Rules,
    layers: RwLock<Layers>,
    is_read_only: bool,
}

impl Ledger {
    /// A ledger with nothing in it.
    pub fn new(rules: Rules) -> Ledger {
        Ledger { rules, layers: RwLock::default(), is_read_only: false }
    }

    /// Reads and checks a whole file.
    ///
    /// # Errors
    /// If the file cannot be read, is of another kind, is damaged, or is from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Ledger, FileError> {
        let stored = Stored::open(path.as_ref())?;
        let layers = Layers { own: stored.entries()?, ..Layers::default() };
        Ok(Ledger { layers: RwLock::new(layers), ..Ledger::new(stored.rules) })
    }

    /// The rules of a file, from its header alone.
    ///
    /// # Errors
    /// As [`Ledger::open`].
    pub fn rules_in(path: impl AsRef<Path>) -> Result<Rules, FileError> {
        Ok(Stored::open(path.as_ref())?.rules)
    }

    /// Makes [`Ledger::record`] keep nothing, so that it stays as it was read.
    pub fn read_only(self) -> Ledger {
        Ledger { is_read_only: true, ..self }
    }

    /// Adds the entries of a file to this ledger, even if it is read-only.
    ///
    /// # Errors
    /// As [`Ledger::open`], or if the file is for other rules or contradicts an entry. Nothing is
    /// added then.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.absorb(path.as_ref(), Layer::Own).map(drop)
    }

    /// Answers from a file too, without taking its entries for its own: they are not counted,
    /// listed, verified or saved.
    ///
    /// # Errors
    /// As [`Ledger::load`].
    pub fn consult(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.absorb(path.as_ref(), Layer::Consulted).map(drop)
    }

    /// Gives whether this ledger knew something that the file does not.
    fn absorb(&self, path: &Path, layer: Layer) -> Result<bool, FileError> {
        let refuse = |cause| FileError::new(path, cause);
        let stored = Stored::open(path)?;
        if stored.rules != self.rules {
            let why = format!("it is for the rules `{}`, not `{}`", stored.rules, self.rules);
            return Err(refuse(Cause::Unfit(why)));
        }
        let entries = stored.entries()?;
        self.write().add(entries, layer).map_err(|key| {
            let board = key.board();
            refuse(Cause::Damaged(format!("what it says of `{board}` contradicts another proof")))
        })
    }

    /// Brings the file at `path` and this ledger up to date with each other. It may be missing.
    ///
    /// The file is replaced whole, and processes take turns, so none loses what another saved.
    ///
    /// # Errors
    /// As [`Ledger::load`], or if it cannot be written. It is then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        self.save_in(&Turn::wait_for(path)?, path)
    }

    /// As [`Ledger::save`], but a file that is damaged, or is no file of this program's, is written
    /// over. Gives whether it was.
    ///
    /// # Errors
    /// As [`Ledger::save`] otherwise. A sound file that contradicts this ledger stays as it is.
    pub fn save_over_damage(&self, path: impl AsRef<Path>) -> Result<bool, FileError> {
        let path = path.as_ref();
        let mut turn = Turn::wait_for_any(path)?;
        let Err(error) = self.save_in(&turn, path) else { return Ok(false) };
        let is_damage = |error: &FileError| {
            matches!(error.cause(), Cause::Foreign | Cause::Truncated { .. } | Cause::Damaged(_))
        };
        // A contradiction is called damage too, so the file is judged by itself.
        if !is_damage(&error) || !Ledger::open(path).is_err_and(|alone| is_damage(&alone)) {
            return Err(error);
        }
        turn.blank_out(path)?;
        self.save_in(&turn, path).map(|()| true)
    }

    fn save_in(&self, turn: &Turn, path: &Path) -> Result<(), FileError> {
        if turn.is_blank || self.absorb(path, Layer::Own)? {
            let rows = file::rows(&self.read().own);
            file::write(path, &self.rules, &rows)?;
        }
        Ok(())
    }

    /// The rules that its entries hold under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of positions about which something is proven.
    pub fn len(&self) -> usize {
        self.read().own.len()
    }

    /// Whether nothing is proven.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What is proven for the player to move: [`Bounds::ANY`] if `position` has no entry.
    pub fn bounds(&self, position: &Position) -> Bounds {
        self.read().bounds(&Key::of(position))
    }

    /// Adds `bounds`, which the caller has proven for the player to move, to what is known.
    ///
    /// A board that [tables solve](crate::solver::is_tabled), or with a symbol that the rules exclude, is left out.
    ///
    /// # Errors
    /// If they contradict the entry, which then stays as it was.
    pub fn record(&self, position: &Position, bounds: Bounds) -> Result<(), Contradiction> {
        let board = position.board();
        let belongs = !is_tabled(board, &self.rules) && self.rules.allows_board(board);
        if !belongs || bounds == Bounds::ANY {
            return Ok(());
        }
        let (key, mut layers) = (Key::of(position), self.write());
        let both = layers.bounds(&key).checked_and(bounds);
        let both = both.ok_or_else(|| Contradiction::at(position))?;
        if !self.is_read_only {
            layers.own.insert(key, both);
        }
        Ok(())
    }

    /// What the entries of the moves of `position` prove for the player to move.
    pub fn through_moves(&self, position: &Position) -> Bounds {
        let moves = position.moves(&self.rules).into_iter();
        let offers = moves.map(|choice| self.bounds(&position.after(choice)).reversed());
        offers.reduce(Bounds::or).unwrap_or(Bounds::ANY)
    }

    /// Every entry, in a fixed order.
    pub fn entries(&self) -> Vec<(Position, Bounds)> {
        self.read().own.iter().map(|(key, &bounds)| (key.position(), bounds)).collect()
    }

    /// Checks every entry against those of its moves. That proves none of them.
    ///
    /// # Errors
    /// If they contradict it, or `control` stops.
    pub fn verify(&self, control: &Control) -> Result<Agreement, LedgerError> {
        let agreement = agreement::check(&self.read().own, &self.rules, control)
            .map_err(|key| LedgerError::Moves(key.board().to_string()))?;
        control.check()?;
        Ok(agreement)
    }

    /// The entries that can follow from `position`, itself included, in a fixed order.
    pub(crate) fn under(&self, position: &Position) -> Vec<(Position, Bounds)> {
        let layers = self.read();
        let follows = Key::follows_from(position);
        let own = layers.own.keys().filter(|key| follows(key));
        let only_consulted =
            layers.consulted.keys().filter(|key| follows(key) && !layers.own.contains_key(key));
        own.chain(only_consulted).map(|key| (key.position(), layers.bounds(key))).collect()
    }

    fn read(&self) -> RwLockReadGuard<'_, Layers> {
        self.layers.read().expect("no writer panics")
    }

    fn write(&self) -> RwLockWriteGuard<'_, Layers> {
        self.layers.write().expect("no writer panics")
    }
}

impl fmt::Debug for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ledger").field("rules", &self.rules).field("len", &self.len()).finish()
    }
}
