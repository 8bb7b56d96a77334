//! A bound on how early a half can be ready.
//!
//! A half is *ready* once it could be part of a settled board: under `+`, for instance, once it can
//! no longer be undefined. A loser who answers in the half just played in delays each half by
//! itself, so a board is settled with no more empty cells than the two halves' slacks together.

use super::Runner;
use super::table::poll;
use crate::short::classes::{Class, Graph};
use crate::{Control, Stopped};

/// The slack of a half that the loser can keep from being ready. Two of them add up safely.
const NEVER: i8 = -32;

/// The most cells that can still be empty when a half becomes ready.
#[derive(Clone, Copy, Debug)]
pub struct Slack {
    /// If the winner is next to move in it, or passes.
    winner_first: i8,
    /// If the loser is, which is never more.
    loser_first: i8,
}

impl Slack {
    /// The slack of every class. A ready class must lead only to ready ones.
    pub fn of_all(
        graph: &Graph,
        control: &Control,
        is_ready: impl Fn(usize) -> bool,
    ) -> Result<Vec<Slack>, Stopped> {
        let mut slacks: Vec<Slack> = Vec::with_capacity(graph.len());
        for empties in 0..=graph.cells() {
            for class in graph.layer(empties) {
                poll(class, control)?;
                let slack = match is_ready(class as usize) {
                    true => Slack { winner_first: empties as i8, loser_first: empties as i8 },
                    false => Slack::before(graph.moves(class), &slacks),
                };
                slacks.push(slack);
            }
        }
        Ok(slacks)
    }

    fn before(moves: &[Class], slacks: &[Slack]) -> Slack {
        let options = moves.iter().map(|&class| slacks[class as usize]);
        let loser_first = options.clone().map(|next| next.winner_first).min().unwrap_or(NEVER);
        let winner_first = options.map(|next| next.loser_first).fold(loser_first, i8::max);
        Slack { winner_first, loser_first }
    }

    /// The most cells below the root that can be empty when a board of these halves is settled.
    #[inline]
    pub fn with(self, other: Slack, mover: Runner) -> i32 {
        let most = match mover {
            Runner::Winner => self.winner_first + other.winner_first,
            Runner::Loser => {
                (self.loser_first + other.winner_first).min(self.winner_first + other.loser_first)
            }
        };
        most.into()
    }
}
