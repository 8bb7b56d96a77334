//! Finding a certificate: theorems where they reach, and listed replies for the rest.

use super::checker::lemmas::{Lemma, mirror_may_serve};
use super::checker::statement::Statement;
use super::checker::{Argument, MAX_BRANCHING_HEIGHT};
use super::discovered::Discovered;
use super::play::settling_move;
use super::{Certificate, CheckError, ProveError, replies, tables};
use crate::Control;
use crate::game::{Board, Bounds, Outcome, Position, Roles, Rules, Winner};
use crate::strategy::Strategies;

/// Finds the winner of a game and a certificate for it, and checks the certificate.
///
/// Above height 3, where no theorem settles the game, it tries to discover a table of labels.
/// `oracle` gives the outcome for the player to move. It is asked only up to height 3, where no
/// theorem settles the game, and it is not trusted: wrong answers can only make this fail.
/// `memory` limits the listed replies, in bytes. Progress is in replies.
///
/// # Errors
/// If the rules have a supply or a target, if the winner is not known, if no
/// certificate fits in `memory`, or if `control` stops.
pub fn prove(
    rules: &Rules,
    height: u32,
    roles: Roles,
    memory: Option<u64>,
    oracle: impl Fn(&Position) -> Bounds + Sync,
    control: &Control,
) -> Result<Certificate, ProveError> {
    let rules = &rules.plain().map_err(ProveError::Unserved)?;
    let empty = Board::empty(height)?;
    let start = Position::new(empty.clone(), roles);
    let mut found = Discovered::beyond(Strategies::new(**rules).guarantee(&start).bounds());
    if height > MAX_BRANCHING_HEIGHT {
        found.search(rules, &start, roles, control)?;
    }
    let known = found.bounds;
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

    tables::choose(&mut argument, &found.vocabularies, control)?;
    allow_lemmas(&mut argument);
    if height > MAX_BRANCHING_HEIGHT && unsettled_players(&argument) > 0 {
        let gap = "the strategies of the two players do not fit in one table".to_owned();
        return Err(ProveError::Rejected(CheckError::Invalid(gap)));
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

/// Allows lemmas, the cheapest first, for as long as a player is not settled from the start.
fn allow_lemmas(argument: &mut Argument) {
    for lemma in [Lemma::SignedSum, Lemma::Mirror, Lemma::OpenMirror, Lemma::Halves] {
        let statement = argument.statement();
        let may_serve = match lemma {
            Lemma::Mirror => mirror_may_serve(statement),
            Lemma::OpenMirror => {
                let one_root_op = statement.rules().root_ops().iter().count() == 1;
                statement.roles() == Roles::Open && one_root_op && argument.uses(Lemma::Mirror)
            }
            _ => true,
        };
        if may_serve && unsettled_players(argument) > 0 {
            // A lemma that does not hold for this game is passed over.
            argument.allow(lemma).ok();
        }
    }
}

fn unsettled_players(argument: &Argument) -> usize {
    let start = argument.statement().start();
    let players = argument.statement().players().into_iter();
    players.filter(|stance| !argument.settles(start, stance.moving)).count()
}
