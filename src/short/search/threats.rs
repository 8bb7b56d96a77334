//! Whether a mover without a sign succeeds at once under `+` or `-`.
//!
//! These stands do not hold on a full board, where it is too late to claim.

use std::sync::OnceLock;

use super::goal::Goal;
use super::stalemate::Stalemates;
use super::stands::{Stand, Stands, clear, short};
use super::sum::Sums;
use super::tempo::Tempo;
use crate::game::{Outcome, Rules, Side};
use crate::number::Op;
use crate::short::classes::{Coarse, Graph};

/// The stands of one operator and parity, each made when it is first needed.
#[derive(Default)]
pub struct Threats {
    pub wins: OnceLock<Stands<Claims>>,
    pub draws: OnceLock<Stands<Defences>>,
}

/// The score that is held after a claim, by the side claimed.
#[derive(Clone, Copy)]
pub struct Claims([i16; 2]);

impl Stand for Claims {
    #[inline]
    fn suffices_with(self, other: Claims) -> bool {
        clear(self.0[0], other.0[0]) | clear(self.0[1], other.0[1])
    }
}

impl Claims {
    /// For a mover who wants `outcome`, where the halves have an `odd` number of empty cells or an
    /// even one.
    pub fn stands(
        (sums, graph): (&Sums, &Graph),
        rules: &Rules,
        op: Op,
        outcome: Outcome,
        odd: bool,
    ) -> Stands<Claims> {
        let games = [Side::Positive, Side::Negative]
            .map(|side| (side, sums.game(op, Goal::of(rules, side, outcome))));
        let mut stands = Stands::with_capacity(graph.len());
        Tempo::each_class(graph, odd, |class, tempo| {
            let games = games.each_ref();
            let left = games.map(|(side, sum)| short(sum.left_stand(class, *side, tempo)));
            let right = games.map(|(side, sum)| short(sum.right_stand(class, *side, tempo)));
            stands.push(Claims(left), Claims(right));
        });
        stands
    }
}

/// The ways to a draw: a claim, or a stalemate.
#[derive(Clone, Copy)]
pub struct Defences {
    claims: Claims,
    stalemates: u32,
}

impl Stand for Defences {
    #[inline]
    fn suffices_with(self, other: Defences) -> bool {
        self.claims.suffices_with(other.claims) | (self.stalemates & other.stalemates != 0)
    }
}

impl Defences {
    /// From the `claims` that reach a draw under `op`.
    pub fn stands(
        claims: &Stands<Claims>,
        (stalemates, coarse): (&Stalemates, &Coarse),
        op: Op,
    ) -> Stands<Defences> {
        let mut stands = Stands::with_capacity(claims.left.len());
        for (class, &signs) in coarse.signs.classes.iter().enumerate() {
            let [left, right] = stalemates.moving_first(op, signs);
            stands.push(
                Defences { claims: claims.left[class], stalemates: left },
                Defences { claims: claims.right[class], stalemates: right },
            );
        }
        stands
    }
}
