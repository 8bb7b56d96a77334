//! A certificate from discovered labels, for an empty tall board that nothing else settles.

use super::Solver;
use crate::Control;
use crate::game::{Bounds, Position, Roles};
use crate::proof::{self, Certificate};
use crate::short::search::MAX_SEARCH_HEIGHT;

/// The certificate, if `position` calls for one and it is found. Half of any time limit is left
/// for the search.
pub fn certificate(solver: &Solver, position: &Position, control: &Control) -> Option<Certificate> {
    let board = position.board();
    let height = board.height();
    if height <= MAX_SEARCH_HEIGHT
        || !board.is_complete()
        || solver.proof.is_some()
        || board.cells().iter().any(Option::is_some)
        || solver.kept(position).value().is_some()
        || solver.strategies.guarantee(position).bounds().value().is_some()
    {
        return None;
    }
    let rules = solver.rules.plain_on(board)?;
    let starts = |&roles: &Roles| Position::new(board.clone(), roles) == *position;
    let roles = Roles::ALL.iter().copied().find(starts)?;
    let part = control.child(control.time_left().map(|left| left / 2));
    proof::prove(&rules, height, roles, None, |_| Bounds::ANY, &part).ok()
}
