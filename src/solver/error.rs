//! What can keep the solver from answering.

use crate::database::Contradiction;
use crate::game::{Rules, SupplyError, Symbol};
use crate::support::container::FileError;
use crate::support::memory::Shortage;

/// Why a position could not be looked at. Running out of time is not among the reasons: that
/// gives an answer with what is proven so far.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The board was made under other rules.
    #[error("the rules exclude the `{0}` in cell {1}")]
    Excluded(Symbol, usize),
    /// The board cannot occur under the supply.
    #[error(transparent)]
    Supply(#[from] SupplyError),
    /// A margin was asked for before the signs are settled.
    #[error("a margin needs fixed roles, and no sign is claimed yet")]
    Unclaimed,
    /// A question about a whole game was asked of a board with a symbol on it.
    #[error("this is about a whole game, and the board is not empty")]
    NotEmpty,
    /// The part of a database that holds the answer is damaged or cannot be read.
    #[error(transparent)]
    Database(#[from] FileError),
    /// The fixed tables do not fit in what the system allows this process.
    #[error(transparent)]
    Memory(#[from] Shortage),
    /// Two proofs disagree about the board with this text, and no database is to blame.
    #[error("two proofs about `{0}` contradict each other; this is a bug in algebrol")]
    Contradiction(String),
    /// A proof disagrees with the ledger.
    #[error(transparent)]
    Ledger(#[from] Contradiction),
}

/// A database or certificate was made under other rules than the solver's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it was made for the rules `{stored}`, but the question is under `{asked}`")]
pub struct OtherRules {
    pub(super) stored: Rules,
    pub(super) asked: Rules,
}
