//! The labels that a subtree can bear, and what each promises to the strategy's owner.
//!
//! A label makes up to three promises about every subtree that bears it:
//!
//! - **End.** If the subtree is full, its sign is among the label's `ends`.
//! - **Move.** If it is not, then for each label in `moves` some move gives it that label.
//! - **Drift.** Any move at all gives it one of the labels in `drifts`, unless that list is empty.
//!
//! No promise mentions whose turn it is, which is why labels still hold inside a larger tree.

use std::iter;
use std::ops::{BitAnd, BitOr};
use std::sync::LazyLock;

use super::Theorem;
use super::signs;
use crate::number::Signs;

/// The most labels that a [`Labels`] can hold.
pub(super) const CAPACITY: usize = 64;

/// A set of labels, by their places in [`VOCABULARY`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Labels(u64);

impl Labels {
    pub(crate) const NONE: Labels = Labels(0);
    pub(super) const ALL: Labels = Labels(u64::MAX);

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

    pub(crate) fn without(self, other: Labels) -> Labels {
        Labels(self.0 & !other.0)
    }

    /// The labels of this set that pass `test`.
    pub(super) fn such_that(self, test: impl Fn(&Label) -> bool) -> Labels {
        self.iter().filter(|&label| test(&VOCABULARY[label])).map(Labels::only).collect()
    }

    /// The labels that a theorem speaks of.
    pub(crate) fn of(theorem: Theorem) -> Labels {
        let names = match theorem {
            Theorem::ThreeLabels => "F F' P P' Z Z'",
            Theorem::Pairing => "f f' p p' z z'",
            Theorem::Nullify => "ZU ZU' X",
            Theorem::Hold => "E ZPU ZPU' ZU ZU' X",
            Theorem::OpenDefence => "D K O O' ZPU ZPU' NZU NZU' ZU ZU' X",
            Theorem::Mirror => "",
            Theorem::SignLabels => return (0..VOCABULARY.len()).map(Labels::only).collect(),
        };
        named(names, VOCABULARY.iter().map(|label| &label.name))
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

/// A label and its promises.
#[derive(Debug)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) ends: Signs,
    pub(crate) moves: Labels,
    pub(crate) drifts: Labels,
}

/// Every label that some theorem uses.
pub(crate) static VOCABULARY: LazyLock<Vec<Label>> = LazyLock::new(|| {
    // Name, ends, moves and drifts. `L'` is one move short of `L`.
    let mut lines: Vec<[String; 4]> = Vec::new();
    let mut add = |name: &str, ends: &str, moves: &str, drifts: &str| {
        let short = format!("{name}'");
        lines.push([name, ends, moves, &format!("{short} {drifts}")].map(str::to_owned));
        lines.push([&short, "", name, "X"].map(str::to_owned));
    };
    add("F", "", "P Z", "F P Z");
    // The owner keeps the sign within a set, and can always wait.
    for set in "P Z N U ZP ZU PU NZ NP NU ZPU NZU NZP NPU".split(' ') {
        add(set, set, set, set);
    }
    // As F, the first to move chooses between two sets.
    for (one, other) in CHOICES {
        let name = format!("{one}|{other}");
        add(&name, "", &format!("{one} {other}"), &format!("{name} {one} {other}"));
    }
    // The open defence: nobody has a sign, and the owner claims one when a move favours it.
    add("O", "", "ZU", "O ZU' ZPU NZU");
    // The pairing: as F, P and Z, but every move has its answer and the owner cannot wait.
    add("f", "", "p z", "p z");
    add("p", "P", "X", "");
    add("z", "Z", "X", "");
    let single = [
        // An untouched subtree, for Hold and for the open defence; K is D after one move.
        ["E", "", "ZU", "ZPU ZPU'"],
        ["D", "", "ZU", "ZPU ZU' K"],
        ["K", "", "ZPU O", "X"],
        ["X", "NZPU", "X", "X"],
    ];
    lines.extend(single.map(|line| line.map(str::to_owned)));
    assert!(lines.len() <= CAPACITY);
    let find = |names: &str| named(names, lines.iter().map(|[name, ..]| name));
    let label = |[name, ends, moves, drifts]: &[String; 4]| Label {
        name: name.clone(),
        ends: signs::spelled(ends),
        moves: find(moves),
        drifts: find(drifts),
    };
    lines.iter().map(label).collect()
});

const CHOICES: [(&str, &str); 8] = [
    ("N", "Z"),
    ("P", "N"),
    ("P", "U"),
    ("Z", "U"),
    ("P", "ZU"),
    ("PU", "Z"),
    ("PU", "ZU"),
    ("NU", "ZU"),
];

fn named<'a>(names: &str, all: impl Iterator<Item = &'a String> + Clone) -> Labels {
    let place = |name| all.clone().position(|known| known == name).expect("a label's name");
    names.split_whitespace().map(place).map(Labels::only).collect()
}
