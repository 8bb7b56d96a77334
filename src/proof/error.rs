//! What can keep a game from being proven.

use super::CheckError;
use super::checker::MAX_BRANCHING_HEIGHT;
use crate::Stopped;
use crate::game::{Board, HeightError, Switch, Winner};

/// Why there is no certificate.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProveError {
    /// The board is too tall.
    #[error(transparent)]
    Height(#[from] HeightError),
    /// The rules set a switch that no lemma serves.
    #[error("a certificate cannot be made under a {0}; `solve` and `query` search such games")]
    Unserved(Switch),
    /// The winner is not known: no theorem covers the rules, and the board is too tall to search.
    #[error(
        "no theorem settles this game, and replies can be listed only up to height {MAX_BRANCHING_HEIGHT}; \
         the winners not excluded are {}",
        .possible.iter().map(|winner| winner.name()).collect::<Vec<_>>().join(", ")
    )]
    Unsettled {
        /// The winners that are not excluded.
        possible: Vec<Winner>,
    },
    /// The oracle left a position undecided that the proof needs, or contradicted itself.
    #[error("the solver gave no move that keeps the result in {0}")]
    Oracle(Board),
    /// The replies outgrew the memory allowed.
    #[error(
        "the certificate needs more than {0} replies, which is all that fit in the memory allowed"
    )]
    Memory(usize),
    /// The solver's tables do not fit in memory.
    #[error(transparent)]
    Shortage(#[from] crate::memory::Shortage),
    /// The replies outgrew the format.
    #[error("the certificate needs more than {0} replies, which is all that the format holds")]
    TooLarge(usize),
    /// The checker rejected what was found, which is a fault of this crate.
    #[error("the checker rejected the new certificate, which is a bug: {0}")]
    Rejected(CheckError),
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
