//! Finding a certificate: theorems where they reach, and listed replies for the rest.

use super::checker::statement::Statement;
use super::checker::{Argument, MAX_BRANCHING_HEIGHT};
use super::play::settling_move;
use super::{Certificate, CheckError, ProveError, replies, tables};
use crate::Control;
use crate::game::{Board, Bounds, Outcome, Position, Roles, Rules, Winner};
use crate::strategy::Strategies;

/// Finds the winner of a game and a certificate for it, and checks the certificate.
///
/// `oracle` gives the outcome for the player to move. It is asked only up to height 3, where no
/// theorem settles the game, and it is not trusted: wrong answers can only make this fail.
/// `memory` limits the listed replies, in bytes. Progress is in replies.
///
/// # Errors
/// If the winner is not known, if no certificate fits in `memory`, or if `control` stops.
pub fn prove(
    rules: &Rules,
    height: u32,
    roles: Roles,
    memory: Option<u64>,
    oracle: impl Fn(&Position) -> Bounds + Sync,
    control: &Control,
) -> Result<Certificate, ProveError> {
    let empty = Board::empty(height)?;
    let start = Position::new(empty.clone(), roles);
    let known = Strategies::new(*rules).guarantee(&start).bounds();
    let value = match known.value() {
        Some(value) => value,
        None if height <= MAX_BRANCHING_HEIGHT => {
            let answer = oracle(&start).value();
            control.check()?;
            answer.ok_or(ProveError::Oracle(empty.clone()))?
        }
        None => {
            let possible = Outcome::ALL.into_iter().filter(|&outcome| known.contains(outcome));
            let mut possible: Vec<Winner> = possible.map(|end| start.turn().winner(end)).collect();
            possible.sort();
            return Err(ProveError::Unsettled { possible });
        }
    };
    let winner = start.turn().winner(value);
    let statement = Statement::new(*rules, height, roles, winner).expect("a winner of this game");
    let players = statement.players();
    let mut argument = Argument::new(statement);

    tables::choose(&mut argument, control)?;
    let settled =
        |argument: &Argument| players.iter().all(|stance| argument.settles(&start, stance.moving));
    if !settled(&argument) && argument.mirror_may_serve() {
        argument.use_mirror();
    }
    if !settled(&argument) && height > 0 {
        argument.use_halves().map_err(|why| ProveError::Rejected(CheckError::Invalid(why)))?;
    }

    let (mut moving, mut waiting) = (Vec::new(), Vec::new());
    for stance in &players {
        if !stance.moving {
            waiting.push(start.clone());
        } else if let Some(opening) = settling_move(&argument, &start) {
            argument.replies.insert(start.clone(), opening);
        } else {
            moving.push(start.clone());
        }
    }
    replies::list(&mut argument, moving, waiting, memory, &oracle, control)?;
    Certificate::new(argument, control).map_err(|error| match error {
        CheckError::Stopped(stopped) => stopped.into(),
        other => ProveError::Rejected(other),
    })
}
