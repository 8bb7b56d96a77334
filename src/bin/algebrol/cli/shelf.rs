//! The ledger of a command, with the files that it is to consult.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use algebrol::container::FileError;
use algebrol::database::Ledger;
use algebrol::game::Board;
use algebrol::solver::is_tabled;

/// The files are read whole, so that waits until a tall board is asked about.
pub struct Shelf {
    ledger: Arc<Ledger>,
    files: Vec<PathBuf>,
    loaded: OnceLock<Result<(), FileError>>,
}

impl Shelf {
    pub fn new(ledger: Ledger, files: Vec<PathBuf>) -> Shelf {
        Shelf { ledger: Arc::new(ledger), files, loaded: OnceLock::new() }
    }

    pub fn ledger(&self) -> &Arc<Ledger> {
        &self.ledger
    }

    /// Reads the files, if `board` could be in them and they are still unread.
    pub fn load_for(&self, board: &Board) -> Result<(), &FileError> {
        if is_tabled(board, self.ledger.rules()) {
            return Ok(());
        }
        let load = || self.files.iter().try_for_each(|path| self.ledger.consult(path));
        self.loaded.get_or_init(load).as_ref().copied()
    }
}
