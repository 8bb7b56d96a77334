//! Certificates of a game's value, and the checker that accepts or rejects them.
//!
//! `checker` stands alone: it knows the rules and the exact numbers, and nothing of how a
//! certificate was found. The other files find certificates, write them, and play from them.
//! `docs/certificates.md` defines the format.
//!
//! ```
//! use algebrol::Control;
//! use algebrol::game::{Bounds, Roles, Rules, Winner};
//! use algebrol::proof::{Proof, prove};
//!
//! let (rules, control) = (Rules::default(), Control::default());
//! // A theorem settles this game, so no oracle is needed.
//! let certificate = prove(&rules, 4, Roles::PositiveFirst, None, |_| Bounds::ANY, &control)?;
//! let proof = Proof::read(certificate.text().as_bytes(), &control)?;
//! assert_eq!(proof.winner(), Winner::Positive);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod certificate;
mod checker;
mod discovered;
mod endings;
mod error;
#[cfg(test)]
mod forged;
mod play;
mod prover;
mod prune;
mod read;
mod replies;
mod tables;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Control;
use crate::game::{Roles, Rules, Winner};
pub use certificate::Certificate;
use checker::Argument;
use checker::labels::Line;
pub use checker::lemmas::Lemma;
pub use error::ProveError;
pub use prover::prove;
pub use read::CheckError;

/// A certificate that has passed the checker. There is no other way to get one.
#[derive(Debug)]
pub struct Proof {
    argument: Argument,
}

impl Proof {
    /// Reads a certificate and checks all of it. Progress is in replies.
    ///
    /// # Errors
    /// If it cannot be read, is damaged or has a gap, or if `control` stops the check.
    pub fn read(source: impl Read, control: &Control) -> Result<Proof, CheckError> {
        let argument = read::read(source, control)?;
        control.announce(argument.replies.len() as u64);
        let verdict = argument.check(|| {
            control.advance(1);
            !control.is_stopped()
        });
        if let Err(gap) = verdict {
            control.check()?;
            return Err(CheckError::Invalid(gap));
        }
        Ok(Proof { argument })
    }

    /// [`Proof::read`] from a file.
    ///
    /// # Errors
    /// As [`Proof::read`].
    pub fn load(path: impl AsRef<Path>, control: &Control) -> Result<Proof, CheckError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > read::MAX_BYTES {
            return Err(CheckError::TooLarge);
        }
        Proof::read(file, control)
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        self.argument.rules()
    }

    /// The height of its board.
    pub fn height(&self) -> u32 {
        self.argument.statement().height()
    }

    /// How its players get their signs.
    pub fn roles(&self) -> Roles {
        self.argument.statement().roles()
    }

    /// Who wins it from the empty board.
    pub fn winner(&self) -> Winner {
        self.argument.statement().winner()
    }

    /// The height from which the certificate proves the same of every taller board, if any.
    pub fn every_height_from(&self) -> Option<u32> {
        self.argument.every_height_from()
    }

    /// The written lemmas that the certificate relies on.
    pub fn lemmas(&self) -> Vec<Lemma> {
        Lemma::ALL.iter().copied().filter(|&lemma| self.argument.uses(lemma)).collect()
    }

    /// How many rows its table has, leaves included.
    pub fn rows(&self) -> usize {
        self.argument.table.lines.keys().filter(|line| !matches!(line, Line::Safe(_))).count()
    }

    /// How many replies it lists.
    pub fn replies(&self) -> usize {
        self.argument.replies.len()
    }
}
