//! Listing a reply for every position that the lemmas leave open, one move deeper each round.
//!
//! Any reply that the oracle approves would do. We take the one that leaves the fewest new open
//! positions, which is what keeps a certificate small. Positions are taken in batches of a fixed
//! size, so the result does not depend on the number of threads.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::ProveError;
use super::checker::Argument;
use super::read::MAX_BYTES;
use crate::Control;
use crate::game::{Bounds, Move, Position};

const BATCH: usize = 64;
/// A reply in the table, in the text and in the checker's copy.
const MEMORY_PER_REPLY: u64 = 400;
const DEFAULT_MEMORY: u64 = 2 << 30;
/// The longest line of a reply at height 3, with a share of the other lines.
const TEXT_PER_REPLY: u64 = 52;

/// Lists replies until the player to move reaches the target in each of `moving`, and the other
/// player in each of `waiting`.
pub(super) fn list(
    argument: &mut Argument,
    moving: Vec<Position>,
    waiting: Vec<Position>,
    memory: Option<u64>,
    oracle: &(impl Fn(&Position) -> Bounds + Sync),
    control: &Control,
) -> Result<(), ProveError> {
    let memory =
        memory.unwrap_or(DEFAULT_MEMORY).min(crate::memory::available().unwrap_or(u64::MAX));
    let in_memory = (memory / MEMORY_PER_REPLY) as usize;
    let in_file = (MAX_BYTES / TEXT_PER_REPLY) as usize;
    let mut agenda = Agenda::default();
    agenda.extend(moving);
    for position in &waiting {
        agenda.extend(agenda.opened_by(argument, position).collect());
    }

    while !agenda.queue.is_empty() {
        let round = std::mem::take(&mut agenda.queue);
        control.announce(round.len() as u64);
        for batch in round.chunks(BATCH) {
            let choose = |position| agenda.choose(argument, position, oracle, control);
            let replies: Vec<Move> = batch.par_iter().map(choose).collect::<Result<_, _>>()?;
            for (position, reply) in batch.iter().zip(replies) {
                agenda.extend(agenda.opened_by(argument, &position.after(reply)).collect());
                argument.replies.insert(position.clone(), reply);
            }
            control.advance(batch.len() as u64);
            match agenda.seen.len() {
                needed if needed > in_file => return Err(ProveError::TooLarge(in_file)),
                needed if needed > in_memory => return Err(ProveError::Memory(in_memory)),
                _ => {}
            }
        }
    }
    Ok(())
}

/// The positions that need a reply.
#[derive(Default)]
struct Agenda {
    seen: FxHashSet<Position>,
    /// Those for the next round.
    queue: Vec<Position>,
}

impl Agenda {
    fn extend(&mut self, positions: Vec<Position>) {
        let new = positions.into_iter().filter(|position| self.seen.insert(position.clone()));
        self.queue.extend(new);
    }

    /// The new positions that need a reply if the opponent gets to move in `position`.
    fn opened_by(
        &self,
        argument: &Argument,
        position: &Position,
    ) -> impl Iterator<Item = Position> {
        let attacks = if argument.settles(position, false) {
            Vec::new()
        } else {
            position.moves(argument.rules())
        };
        let next = attacks.into_iter().map(|attack| position.after(attack));
        next.filter(|next| !argument.settles(next, true) && !self.seen.contains(next))
    }

    fn choose(
        &self,
        argument: &Argument,
        position: &Position,
        oracle: &impl Fn(&Position) -> Bounds,
        control: &Control,
    ) -> Result<Move, ProveError> {
        let moves = position.moves(argument.rules()).into_iter();
        let replies: Vec<_> = moves.map(|reply| (reply, position.after(reply))).collect();
        // Each pass counts one more open position for every reply, so bad ones are never counted out.
        let mut counting: Vec<_> =
            replies.iter().map(|reply| (reply, self.opened_by(argument, &reply.1))).collect();
        let mut first_pass = true;
        while !counting.is_empty() {
            for ((reply, next), _) in counting.extract_if(.., |(_, open)| open.next().is_none()) {
                // A reply that leaves nothing open needs no oracle, unless it loses on the spot.
                let good = match first_pass {
                    true => !next.board().is_full() || argument.settles(next, false),
                    false => oracle(next).reversed().worst() >= argument.statement().target(),
                };
                control.check()?;
                if good {
                    return Ok(*reply);
                }
            }
            first_pass = false;
        }
        Err(ProveError::Oracle(position.board().clone()))
    }
}
