//! Among equally good moves, the one that leaves the opponent the fewest good replies.
//!
//! A good reply is one that keeps the opponent's result. Counting stops for a move as soon as it
//! has more of them than some move already counted, which cannot change the choice.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Control;
use crate::game::{Move, Outcome, Position};
use crate::solver::{Detail, SolveError, Solver};
use rayon::prelude::*;

/// The first such move in a position that is worth `outcome` to the mover.
///
/// If `control` stops the work, it is the best of the moves counted so far, if there are any.
pub fn best_trap(
    solver: &Solver,
    position: &Position,
    outcome: Outcome,
    control: &Control,
) -> Result<Option<Move>, SolveError> {
    let counter = Counter { solver, control, fewest: AtomicUsize::new(usize::MAX) };
    let counted = position.moves(solver.rules()).into_par_iter().map(|candidate| {
        let count = counter.good_replies(position, candidate, outcome)?;
        Ok(count.map(|count| (count, candidate)))
    });
    let counted: Vec<_> = counted.collect::<Result<_, SolveError>>()?;
    Ok(counted.into_iter().flatten().min().map(|(_, best)| best))
}

struct Counter<'a> {
    solver: &'a Solver,
    control: &'a Control,
    fewest: AtomicUsize,
}

impl Counter<'_> {
    /// `None` if `candidate` does not keep `outcome`, is beaten, or could not be counted in time.
    fn good_replies(
        &self,
        position: &Position,
        candidate: Move,
        outcome: Outcome,
    ) -> Result<Option<usize>, SolveError> {
        let (next, result) = self.play(position, candidate)?;
        if result != Some(outcome) {
            return Ok(None);
        }
        let mut count = 0;
        for reply in next.moves(self.solver.rules()) {
            let Some(result) = self.play(&next, reply)?.1 else { return Ok(None) };
            count += usize::from(result == outcome.reversed());
            if count > self.fewest.load(Relaxed) {
                return Ok(None);
            }
        }
        self.fewest.fetch_min(count, Relaxed);
        Ok(Some(count))
    }

    /// The position after a legal move, and what it is worth to the player who made it.
    fn play(
        &self,
        from: &Position,
        legal: Move,
    ) -> Result<(Position, Option<Outcome>), SolveError> {
        let next = from.play(legal, self.solver.rules()).expect("a legal move");
        if self.control.is_stopped() {
            return Ok((next, None));
        }
        let answer = self.solver.solve(&next, Detail::Winner, self.control)?;
        Ok((next, answer.verdict.bounds().reversed().value()))
    }
}
