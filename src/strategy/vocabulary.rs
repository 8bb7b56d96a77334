//! The labels that a subtree can bear, and what each promises to the strategy's owner.
//!
//! A label makes up to three promises about every subtree that bears it:
//!
//! - **End.** If the subtree is full, its value is among the label's `ends`.
//! - **Move.** If it is not, then for each label in `moves` some move gives it that label.
//! - **Drift.** Any move at all gives it one of the labels in `drifts`, unless that list is empty.
//!
//! A *finished* label promises instead that the subtree is full, and keeps only End. No promise
//! mentions whose turn it is, which is why labels still hold inside a larger tree.

use super::definitions::{self, Definition};
use super::labels::Labels;
use super::theorem::Theorem;
use super::zones::Zones;
use crate::game::Rules;

/// A label and its promises.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) ends: Zones,
    pub(crate) finished: bool,
    pub(crate) moves: Labels,
    pub(crate) drifts: Labels,
}

/// Labels whose promises mention only each other.
#[derive(Clone, Debug)]
pub(crate) struct Vocabulary {
    labels: Vec<Label>,
}

impl Vocabulary {
    pub(super) fn new(labels: Vec<Label>) -> Vocabulary {
        Vocabulary { labels }
    }

    /// The labels of a theorem, if it has any. Their promises lose whatever mentions another label.
    pub(crate) fn of(theorem: Theorem, rules: &Rules) -> Option<Vocabulary> {
        let definitions = definitions::of(theorem, rules)?;
        assert!(definitions.len() <= Labels::CAPACITY);
        let named = |names: &str| -> Labels {
            let place = |name| definitions.iter().position(|known| known.name == name);
            names.split_whitespace().filter_map(place).map(Labels::only).collect()
        };
        let label = |definition: &Definition| Label {
            name: definition.name.clone(),
            ends: Zones::spelled(&definition.ends),
            finished: definition.finished,
            moves: named(&definition.moves),
            drifts: named(&definition.drifts),
        };
        Some(Vocabulary { labels: definitions.iter().map(label).collect() })
    }

    pub(crate) fn labels(&self) -> &[Label] {
        &self.labels
    }

    pub(crate) fn all(&self) -> Labels {
        (0..self.labels.len()).map(Labels::only).collect()
    }

    /// Those of `labels` that pass `test`.
    pub(super) fn such_that(&self, labels: Labels, test: impl Fn(&Label) -> bool) -> Labels {
        labels.iter().filter(|&label| test(&self.labels[label])).map(Labels::only).collect()
    }

    /// The vocabulary without one label, and without any mention of it.
    pub(crate) fn without(&self, dropped: usize) -> Vocabulary {
        let mut fewer =
            self.moved(|place| (place != dropped).then(|| place - usize::from(place > dropped)));
        fewer.labels.remove(dropped);
        fewer
    }

    /// Both vocabularies as one, if they fit. The names of the second get a mark.
    pub(crate) fn beside(&self, other: &Vocabulary) -> Option<Vocabulary> {
        if self.labels.len() + other.labels.len() > Labels::CAPACITY {
            return None;
        }
        let mut both = self.clone();
        for label in other.moved(|place| Some(self.labels.len() + place)).labels {
            both.labels.push(Label { name: format!("~{}", label.name), ..label });
        }
        Some(both)
    }

    /// The same labels, with their promises referring to new places.
    fn moved(&self, place: impl Fn(usize) -> Option<usize>) -> Vocabulary {
        let moved = |labels: Labels| labels.iter().filter_map(&place).map(Labels::only).collect();
        let label = |label: &Label| Label {
            moves: moved(label.moves),
            drifts: moved(label.drifts),
            ..label.clone()
        };
        Vocabulary { labels: self.labels.iter().map(label).collect() }
    }
}
