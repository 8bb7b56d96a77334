//! How many moves under `+` or `-` the bounds refute at once, with the signs unclaimed.
//!
//! Choosing a move asks this of thousands of states, so all that it needs of a half is packed into
//! eight bytes. The count only orders moves, and no answer rests on it.

use super::goal::Goal;
use super::stalemate::Stalemates;
use super::state::State;
use super::sum::Sums;
use crate::game::{Outcome, Rules, Side};
use crate::number::Op;
use crate::short::classes::{Class, Coarse, Graph};

/// What the player who wants a draw holds in a half, on the move.
#[derive(Clone, Copy)]
struct Stand {
    /// By the side claimed.
    scores: [i16; 2],
    stalemates: u32,
}

impl Stand {
    #[inline]
    fn draws_with(self, other: Stand) -> bool {
        let claims =
            |side: usize| i32::from(self.scores[side]) + i32::from(other.scores[side]) >= 0;
        claims(0) | claims(1) | (self.stalemates & other.stalemates != 0)
    }
}

/// For one operator, by exact class.
pub struct Threats {
    left: Vec<Stand>,
    right: Vec<Stand>,
}

impl Threats {
    pub fn new(
        rules: &Rules,
        op: Op,
        sums: &Sums,
        stalemates: &Stalemates,
        coarse: &Coarse,
    ) -> Threats {
        let claims = [Side::Positive, Side::Negative]
            .map(|side| (side, sums.game(op, Goal::of(rules, side, Outcome::Draw))));
        let short = |score: i32| score.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let stands = |(class, &sign): (Class, &Class)| {
            let [left, right] = stalemates.moving_first(op, sign);
            let lefts = claims.each_ref().map(|(side, sum)| short(sum.left_stand(class, *side)));
            let rights = claims.each_ref().map(|(side, sum)| short(sum.right_stand(class, *side)));
            (Stand { scores: lefts, stalemates: left }, Stand { scores: rights, stalemates: right })
        };
        let (left, right) = (0..).zip(&coarse.signs.classes).map(stands).unzip();
        Threats { left, right }
    }

    /// How many of the moves in `state` are not refuted.
    #[inline]
    pub fn escapes(&self, state: State, graph: &Graph) -> usize {
        let count = |class, stands: &[Stand], other: Stand| {
            let escapes = |&&next: &&Class| !stands[next as usize].draws_with(other);
            graph.moves(class).iter().filter(escapes).count()
        };
        count(state.left, &self.left, self.right[state.right as usize])
            + count(state.right, &self.right, self.left[state.left as usize])
    }
}
