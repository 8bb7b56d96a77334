//! What can be wrong with the entries of a ledger.

use crate::Stopped;
use crate::game::Position;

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

/// Why a ledger was not verified.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LedgerError {
    /// The entry of the board with this text is not the best of those of its moves.
    #[error("what it says of `{0}`, or of a move from there, is wrong")]
    Moves(String),
    /// The control stopped it.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
