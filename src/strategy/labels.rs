//! Sets of labels.

use std::iter;
use std::ops::{BitAnd, BitOr};

/// A set of labels, by their places in a vocabulary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Labels(u64);

impl Labels {
    pub(crate) const NONE: Labels = Labels(0);
    pub(super) const ALL: Labels = Labels(u64::MAX);
    pub(super) const CAPACITY: usize = 64;

    pub(crate) fn only(label: usize) -> Labels {
        Labels(1 << label)
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let label = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
            self.0 &= self.0.wrapping_sub(1);
            label
        })
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn meets(self, other: Labels) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn within(self, other: Labels) -> bool {
        self.0 & !other.0 == 0
    }
}

impl BitOr for Labels {
    type Output = Labels;

    fn bitor(self, other: Labels) -> Labels {
        Labels(self.0 | other.0)
    }
}

impl BitAnd for Labels {
    type Output = Labels;

    fn bitand(self, other: Labels) -> Labels {
        Labels(self.0 & other.0)
    }
}

/// The union.
impl FromIterator<Labels> for Labels {
    fn from_iter<I: IntoIterator<Item = Labels>>(sets: I) -> Labels {
        sets.into_iter().fold(Labels::NONE, Labels::bitor)
    }
}
