//! Copying each move from one half to the other.
//!
//! Equal halves under `-` give zero or an undefined value. No bound on a single half can see that.

use super::goal::Goal;
use super::state::{Key, State};
use super::tables::Tables;
use crate::game::{Award, Outcome, Side};
use crate::number::{Op, Sign};

impl Tables {
    /// Whether `mover` wins, if that follows from copying.
    #[inline]
    pub fn by_mirror(&self, state: State, mover: Side, goal: Goal) -> Option<bool> {
        let applies = state.root == Some(Op::Sub) && goal.zero == goal.undefined;
        if applies { self.copies(state, goal.winner(Sign::Zero) == mover) } else { None }
    }

    /// Whether the mover reaches `outcome` with the signs unclaimed, if that follows from copying.
    ///
    /// It does where the empty root can only become `-`. The copier answers a claim by filling the
    /// root and the filling of the root by a claim, so the opponent always moves in equal halves.
    #[inline]
    pub fn by_unclaimed_mirror(&self, state: State, outcome: Outcome) -> Option<bool> {
        let applies = state.root.is_none() && self.root_ops == [Op::Sub] && self.awards_neither();
        if applies { self.copies(state, outcome == Outcome::Draw) } else { None }
    }

    /// The key of an unclaimed question.
    ///
    /// Under `-`, swapping the halves swaps the two signs, which nobody holds yet.
    #[inline]
    pub fn unclaimed_key(&self, mut state: State, outcome: Outcome) -> Key {
        if state.root == Some(Op::Sub) && self.awards_neither() {
            (state.left, state.right) = (state.left.min(state.right), state.left.max(state.right));
        }
        state.unclaimed_key(outcome)
    }

    /// Whether zero and an undefined value are both draws.
    #[inline]
    fn awards_neither(&self) -> bool {
        [Sign::Zero, Sign::Undefined].iter().all(|&sign| self.rules.award(sign) == Award::Draw)
    }

    /// Whether the mover succeeds, if the player who wants equal halves can have them.
    #[inline]
    fn copies(&self, state: State, mover_copies: bool) -> Option<bool> {
        let (fuller, emptier) = (state.left.min(state.right), state.left.max(state.right));
        if mover_copies {
            self.classes.graph().moves(emptier).binary_search(&fuller).is_ok().then_some(true)
        } else {
            (fuller == emptier).then_some(false)
        }
    }
}
