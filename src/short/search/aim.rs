//! What the bounds say of a player who has no sign yet.

use super::goal::Goal;
use super::product::ProductGame;
use super::state::{ROOTS, State};
use super::sum::SumGame;
use super::tables::Tables;
use crate::game::{Outcome, Side};
use crate::number::Op;

/// With so few empty cells the mover never loses.
///
/// The last cell can be filled for a draw. With two, a player whose claims both lose faces a board
/// on which either sign wins by moving first. Both winning moves are in one cell, or they would
/// lead to one board with two winners. So after a move in the other cell no claim wins.
pub const SAFE_EMPTIES: u8 = 2;

/// One of the two unclaimed players: one plays for a win, and the other for at least a draw.
pub struct Aim<'a> {
    pub outcome: Outcome,
    pub claims: [Claim; 2],
    tables: &'a Tables,
    /// By root.
    fights: [Fights<'a>; ROOTS],
}

/// The signed game that a claim starts.
#[derive(Clone, Copy)]
pub struct Claim {
    /// The other player, who then moves.
    pub mover: Side,
    pub goal: Goal,
}

/// The games after a claim of Positive and of Negative.
enum Fights<'a> {
    Rootless,
    Sums([SumGame<'a>; 2]),
    Products([ProductGame<'a>; 2]),
}

impl<'a> Aim<'a> {
    pub fn new(tables: &'a Tables, outcome: Outcome) -> Aim<'a> {
        let claims = [Side::Positive, Side::Negative].map(|side| Claim {
            mover: side.opponent(),
            goal: Goal::of(&tables.rules, side, outcome),
        });
        let fights = std::array::from_fn(|root| match Op::ALL.get(root) {
            None => Fights::Rootless,
            Some(&op @ (Op::Add | Op::Sub)) => {
                Fights::Sums(claims.map(|claim| tables.sums.game(op, claim.goal)))
            }
            Some(&op) => Fights::Products(claims.map(|claim| tables.products.game(op, claim.goal))),
        });
        Aim { outcome, claims, tables, fights }
    }

    /// Whether this player, on the move, succeeds, if that shows without a search.
    #[inline]
    pub fn shown(&self, state: State) -> Option<bool> {
        let tables = self.tables;
        match self.outcome {
            Outcome::Win if state.empties == 0 || tables.stalemate(state).1 => Some(false),
            Outcome::Draw if state.empties <= SAFE_EMPTIES || tables.stalemate(state).0 => {
                Some(true)
            }
            _ if self.can_claim(state) => Some(true),
            outcome => tables.by_unclaimed_mirror(state, outcome),
        }
    }

    /// Whether the bounds show that a claim succeeds in `state`, which must not be full.
    #[inline(always)]
    pub fn can_claim(&self, state: State) -> bool {
        match &self.fights[state.root_index()] {
            Fights::Rootless => false,
            Fights::Sums([as_positive, as_negative]) => {
                (as_positive.margins(state, Side::Negative).opponent >= 0)
                    | (as_negative.margins(state, Side::Positive).opponent >= 0)
            }
            Fights::Products([as_positive, as_negative]) => {
                as_positive.settled(state, Side::Negative) == Some(false)
                    || as_negative.settled(state, Side::Positive) == Some(false)
            }
        }
    }

    /// Whether the bounds show that the other player has a move after which both claims fail.
    #[inline]
    pub fn can_be_denied(&self, state: State) -> bool {
        let Fights::Sums([as_positive, as_negative]) = &self.fights[state.root_index()] else {
            return false;
        };
        let graph = self.tables.classes.graph();
        for option in state.after(graph.moves(state.left), graph.moves(state.right)) {
            if (as_positive.margins(option, Side::Negative).mover >= 0)
                & (as_negative.margins(option, Side::Positive).mover >= 0)
            {
                return true;
            }
        }
        false
    }
}
