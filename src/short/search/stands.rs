//! Whether a player succeeds at once, from a few bytes for each half.
//!
//! Long searches ask this of every move and of every reply to it, so these tables are kept small
//! enough for the processor's cache. Each serves one parity of the halves' empty cells, which fixes
//! the tempo of every class.

use super::state::State;
use crate::short::classes::{Class, Graph};

/// What a player holds in one half.
pub trait Stand: Copy {
    /// Whether this on the left and `other` on the right are enough, or the other way round.
    fn suffices_with(self, other: Self) -> bool;
}

/// A held score in two bytes. No negative sum is lost by it: a score is only ever raised to
/// `i16::MIN`, which outweighs any other.
#[inline]
pub fn short(score: i32) -> i16 {
    score.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// Whether two such scores add up to 0 or more.
#[inline]
pub fn clear(one: i16, other: i16) -> bool {
    i32::from(one) + i32::from(other) >= 0
}

/// By exact class.
pub struct Stands<S> {
    pub left: Vec<S>,
    pub right: Vec<S>,
}

impl<S: Stand> Stands<S> {
    pub fn with_capacity(classes: usize) -> Stands<S> {
        Stands { left: Vec::with_capacity(classes), right: Vec::with_capacity(classes) }
    }

    /// Adds the next class.
    #[inline]
    pub fn push(&mut self, left: S, right: S) {
        self.left.push(left);
        self.right.push(right);
    }

    #[inline]
    pub fn suffice(&self, state: State) -> bool {
        self.left[state.left as usize].suffices_with(self.right[state.right as usize])
    }

    /// Calls `keep` with each state after a move in a half, where the stands do not suffice.
    #[inline]
    pub fn each_escape(&self, state: State, graph: &Graph, mut keep: impl FnMut(State)) {
        let (left, right) = (self.left[state.left as usize], self.right[state.right as usize]);
        for &next in graph.moves(state.left) {
            if !self.left[next as usize].suffices_with(right) {
                keep(state.with_left(next));
            }
        }
        for &next in graph.moves(state.right) {
            if !self.right[next as usize].suffices_with(left) {
                keep(state.with_right(next));
            }
        }
    }

    /// The number of those.
    #[inline]
    pub fn escapes(&self, state: State, graph: &Graph) -> usize {
        let count = |class: Class, stands: &[S], other: S| {
            let escapes = |&&next: &&Class| !stands[next as usize].suffices_with(other);
            graph.moves(class).iter().filter(escapes).count()
        };
        count(state.left, &self.left, self.right[state.right as usize])
            + count(state.right, &self.right, self.left[state.left as usize])
    }
}
