//! The bounds under `+` and `-`: two scoring games, played side by side.
//!
//! A player who answers in the half just played in gets the sum of what they can hold in each,
//! and the mover may start in either. That gives every state a floor and a ceiling, which settle
//! most states and order the moves of the rest.

use super::goal::Goal;
use super::holds::Holds;
use super::state::State;
use super::tempo::Tempo;
use crate::game::Side;
use crate::number::Op;
use crate::short::classes::{Class, Classes, Hold, Player, Undefined};

pub struct Sums {
    undefined_highest: Holds,
    undefined_lowest: Holds,
}

impl Sums {
    pub fn build(classes: &Classes) -> Sums {
        let (undefined_highest, undefined_lowest) = rayon::join(
            || Holds::build(classes, Undefined::Highest),
            || Holds::build(classes, Undefined::Lowest),
        );
        Sums { undefined_highest, undefined_lowest }
    }

    #[inline]
    pub fn game(&self, op: Op, goal: Goal) -> SumGame<'_> {
        let (added, subtracted) = match goal.undefined {
            true => (&self.undefined_highest, &self.undefined_lowest),
            false => (&self.undefined_lowest, &self.undefined_highest),
        };
        let negated = op == Op::Sub;
        SumGame {
            left: Term { holds: added, negated: false },
            right: Term { holds: if negated { subtracted } else { added }, negated },
            goal,
        }
    }
}

/// One half, with scores turned so that more is better for whichever side asks.
#[derive(Clone, Copy)]
struct Term<'a> {
    holds: &'a Holds,
    negated: bool,
}

impl<'a> Term<'a> {
    #[inline]
    fn player(self, side: Side) -> Player {
        if (side == Side::Positive) != self.negated { Player::High } else { Player::Low }
    }

    #[inline(always)]
    fn hold(self, class: Class, side: Side, tempo: Tempo) -> Hold {
        self.holds.of(class, self.player(side), tempo)
    }

    #[inline]
    fn moves(self, class: Class, side: Side) -> &'a [Class] {
        self.holds.scoring.moves(class, self.player(side))
    }
}

pub struct SumGame<'a> {
    left: Term<'a>,
    right: Term<'a>,
    pub goal: Goal,
}

/// By how much each player's held score clears what they need. At most one is 0 or more.
#[derive(Clone, Copy)]
pub struct Margins {
    pub mover: i32,
    pub opponent: i32,
}

impl Margins {
    /// Whether the mover wins, if the bounds settle it.
    #[inline]
    pub fn settled(self) -> Option<bool> {
        (self.mover >= 0 || self.opponent >= 0).then_some(self.mover >= 0)
    }
}

impl<'a> SumGame<'a> {
    /// Where the moves that `mover` needs lead, in the left half and in the right.
    #[inline]
    pub fn moves(&self, state: State, mover: Side) -> (&'a [Class], &'a [Class]) {
        (self.left.moves(state.left, mover), self.right.moves(state.right, mover))
    }

    /// The least score that wins for `side`: 0 if a tie is theirs.
    #[inline]
    fn needed(&self, side: Side) -> i32 {
        i32::from(self.goal.zero != (side == Side::Positive))
    }

    /// What `side` holds on the left, moving second.
    #[inline]
    pub fn left_stand(&self, class: Class, side: Side, tempo: Tempo) -> i32 {
        self.left.hold(class, side, tempo).second
    }

    /// The same on the right, less what `side` needs: the two win if their sum is not negative.
    #[inline]
    pub fn right_stand(&self, class: Class, side: Side, tempo: Tempo) -> i32 {
        self.right.hold(class, side, tempo).second - self.needed(side)
    }

    #[inline(always)]
    pub fn margins(&self, state: State, mover: Side) -> Margins {
        let left = |side, tempo| self.left.hold(state.left, side, tempo);
        let right = |side, tempo| self.right.hold(state.right, side, tempo);
        let (opponent, (a, b)) = (mover.opponent(), state.tempos());
        // To start in a full half is to let the other be loose, in which moving first is no worse.
        let from_left = left(mover, a).first + right(mover, b.turned()).second;
        let from_right = left(mover, a.turned()).second + right(mover, b).first;
        Margins {
            mover: from_left.max(from_right) - self.needed(mover),
            opponent: left(opponent, a).second + right(opponent, b).second - self.needed(opponent),
        }
    }
}
