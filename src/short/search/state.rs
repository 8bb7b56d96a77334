//! A board as the search sees it, and its exact key.

use super::goal::Goal;
use super::tempo::Tempo;
use crate::game::{Outcome, Side};
use crate::number::Op;
use crate::short::classes::Class;

/// Enough for the 440,308 classes of the largest alphabets.
pub const CLASS_BITS: u32 = 19;
/// The operators, and the empty root.
pub const ROOTS: usize = Op::ALL.len() + 1;
/// Two classes, a root and a question.
const KEY_BITS: u32 = 2 * CLASS_BITS + 3 + 4;

/// A root and two halves, each a class of the coarsest graph that the root allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) root: Option<Op>,
    pub(super) left: Class,
    pub(super) right: Class,
    /// The empty cells of the whole board.
    pub(super) empties: u8,
    /// Those of the left half.
    pub(super) left_empties: u8,
}

/// A state and a question about it. Two keys are equal only if their answers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// Below 2^45, or 2^54 for a guest.
    pub bits: u64,
    pub empties: u8,
}

impl Key {
    /// A number below `count`, spread evenly. A larger count never gives a smaller one.
    #[inline]
    pub fn place_among(self, count: usize) -> usize {
        let mixed = self.bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(mixed) * count as u128) >> 64) as usize
    }
}

impl State {
    pub fn root(self) -> Option<Op> {
        self.root
    }

    pub fn halves(self) -> (Class, Class) {
        (self.left, self.right)
    }

    pub fn empties(self) -> u32 {
        self.empties.into()
    }

    /// A number below [`ROOTS`]: the operators in order, then the empty root.
    #[inline]
    pub(super) fn root_index(self) -> usize {
        self.root.map_or(Op::ALL.len(), |op| op as usize)
    }

    /// The tempo of the left half and of the right, under a filled root.
    #[inline]
    pub(super) fn tempos(self) -> (Tempo, Tempo) {
        (Tempo::beside(self.empties - self.left_empties), Tempo::beside(self.left_empties))
    }

    #[inline]
    pub(super) fn with_left(self, left: Class) -> State {
        State { left, empties: self.empties - 1, left_empties: self.left_empties - 1, ..self }
    }

    #[inline]
    pub(super) fn with_right(self, right: Class) -> State {
        State { right, empties: self.empties - 1, ..self }
    }

    /// The states after a move to one of `lefts` in the left half, or to one of `rights`.
    #[inline]
    pub fn after<'a>(
        self,
        lefts: &'a [Class],
        rights: &'a [Class],
    ) -> impl Iterator<Item = State> + 'a {
        let lefts = lefts.iter().map(move |&left| self.with_left(left));
        lefts.chain(rights.iter().map(move |&right| self.with_right(right)))
    }

    #[inline]
    pub(super) fn signed_key(self, mover: Side, goal: Goal) -> Key {
        self.key(goal.index() as u64 * 2 + mover as u64)
    }

    #[inline]
    pub(super) fn unclaimed_key(self, outcome: Outcome) -> Key {
        self.key(8 + outcome as u64)
    }

    /// The key of a question that another search asks, which is above all of this one's.
    #[inline]
    pub(super) fn guest_key(self, question: u8) -> Key {
        Key { bits: (u64::from(question) + 1) << KEY_BITS | self.key(0).bits, ..self.key(0) }
    }

    #[inline]
    fn key(self, question: u64) -> Key {
        let (left, right) = match self.root {
            Some(Op::Add | Op::Mul) => (self.left.min(self.right), self.left.max(self.right)),
            _ => (self.left, self.right),
        };
        let root = self.root_index() as u64;
        let halves = u64::from(left) << CLASS_BITS | u64::from(right);
        Key { bits: (halves << 3 | root) << 4 | question, empties: self.empties }
    }
}
