//! Finding a certificate, with the solver to say which moves are good.

use std::sync::OnceLock;

use super::{Detail, SolveError, Solver};
use crate::Control;
use crate::game::{Bounds, Position, Roles, Rules};
use crate::proof::{self, Certificate, ProveError};

/// A checked certificate of who wins the empty board of `height`.
///
/// A quarter of `memory` goes to the search, and the rest to the certificate's replies.
///
/// # Errors
/// If no certificate is found within `memory`, or before `control` stops.
pub fn prove(
    rules: &Rules,
    height: u32,
    roles: Roles,
    memory: Option<u64>,
    control: &Control,
) -> Result<Certificate, ProveError> {
    let mut solver = Solver::new(*rules);
    if let Some(bytes) = memory {
        solver = solver.with_memory(bytes / 4);
    }
    // The search has counters of its own, so that progress is in replies alone.
    let searching = control.child(None);
    let shortage = OnceLock::new();
    let oracle = |position: &Position| {
        let answer = solver.solve(position, Detail::Winner, &searching);
        if let Err(SolveError::Memory(short)) = answer {
            shortage.get_or_init(|| short);
        }
        answer.map_or(Bounds::ANY, |answer| answer.verdict.bounds())
    };
    let for_replies = memory.map(|bytes| bytes - bytes / 4);
    let certificate = proof::prove(rules, height, roles, for_replies, oracle, control);
    certificate.map_err(|error| shortage.into_inner().map_or(error, ProveError::Shortage))
}
