//! The largest table that gives labels to a cell, from its symbol and its children's labels,
//! without breaking a promise.
//!
//! A row says: under this operator (or none), a left child labelled `a` and a right child labelled
//! `b` make a subtree labelled `L`. Whether the row keeps the promises of `L` depends only on the
//! promises of `a` and `b` and on other rows, so a table whose rows all pass is right at every
//! height, by induction. We start from every row that keeps the End promise and strike out rows
//! that fail until none does. A theorem's conditions on the rules are thus never assumed: where
//! they fail, the rows that need them are gone.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::labels::Labels;
use super::vocabulary::{Label, Vocabulary};
use super::zones::Zones;
use crate::game::{Digit, OpSet, Plain, Rules};
use crate::number::{Op, Signs};

/// The labels of leaves, of inner cells and of the root, for one rule set.
#[derive(Debug)]
pub(crate) struct Table {
    vocabulary: Vocabulary,
    /// For each label, itself and the finished labels that a full subtree bears with it.
    when_full: Vec<Labels>,
    empty_leaf: Labels,
    inner: Rows,
    /// Only where the root has fewer operators than other cells.
    root: Option<Rows>,
}

impl Table {
    pub(crate) fn derive(rules: &Plain, vocabulary: &Vocabulary) -> Table {
        let finished = vocabulary.such_that(vocabulary.all(), |label| label.finished);
        let unfinished = vocabulary.such_that(vocabulary.all(), |label| !label.finished);
        let mut when_full = Vec::new();
        for (place, label) in vocabulary.labels().iter().enumerate() {
            when_full.push(Labels::only(place) | (finished & ending(vocabulary, label.ends)));
        }

        let digits = rules.digits().iter().map(|digit| Zones::exactly(digit.value()));
        let digits: Vec<Labels> = digits.map(|digit| ending(vocabulary, digit)).collect();
        let reached = digits.iter().copied().collect();
        let empty_leaf = keeping(vocabulary, unfinished, reached, Some(&digits));

        let rows =
            |ops| Derivation { vocabulary, when_full: &when_full, ops }.run(rules, unfinished);
        let inner = rows(rules.ops());
        let root = (rules.root_ops() != rules.ops()).then(|| rows(rules.root_ops()));
        Table { vocabulary: vocabulary.clone(), when_full, empty_leaf, inner, root }
    }

    /// The labels of a leaf.
    pub(crate) fn leaf(&self, digit: Option<Digit>) -> Labels {
        match digit {
            Some(digit) => ending(&self.vocabulary, Zones::exactly(digit.value())),
            None => self.empty_leaf,
        }
    }

    /// The labels of a full subtree that has one of `signs` and bears `labels` by its children.
    /// Only End says anything of it.
    pub(super) fn full(&self, signs: Signs, labels: Labels) -> Labels {
        let implied: Labels = labels.iter().map(|label| self.when_full[label]).collect();
        implied | ending(&self.vocabulary, signs.into())
    }

    /// The rows for the root, or for the other inner cells.
    pub(crate) fn rows(&self, at_root: bool) -> &Rows {
        match &self.root {
            Some(root) if at_root => root,
            _ => &self.inner,
        }
    }
}

/// The labels whose End promise allows all of `values`.
fn ending(vocabulary: &Vocabulary, values: Zones) -> Labels {
    vocabulary.such_that(vocabulary.all(), |label| values.within(label.ends))
}

/// Those `candidates` whose Move and Drift promises hold, given the labels that some move is sure
/// to reach and, if they are known, the labels after each kind of move.
fn keeping(
    vocabulary: &Vocabulary,
    candidates: Labels,
    reached: Labels,
    after: Option<&[Labels]>,
) -> Labels {
    vocabulary.such_that(candidates, |label| {
        let contained = |after: &[Labels]| after.iter().all(|labels| labels.meets(label.drifts));
        label.moves.within(reached) && (label.drifts.is_empty() || after.is_some_and(contained))
    })
}

/// The labels for each operator (or none), left label and right label.
#[derive(Debug)]
pub(crate) struct Rows {
    width: usize,
    labels: Vec<Labels>,
}

impl Rows {
    fn index(&self, op: Option<Op>, a: usize, b: usize) -> usize {
        (op.map_or(Op::ALL.len(), |op| op as usize) * self.width + a) * self.width + b
    }

    pub(crate) fn get(&self, op: Option<Op>, a: usize, b: usize) -> Labels {
        self.labels[self.index(op, a, b)]
    }

    /// Says whether that is a change.
    fn set(&mut self, op: Option<Op>, a: usize, b: usize, labels: Labels) -> bool {
        let index = self.index(op, a, b);
        std::mem::replace(&mut self.labels[index], labels) != labels
    }

    /// The labels of a cell whose children bear all of `left` and `right`.
    pub(super) fn join(&self, op: Option<Op>, left: Labels, right: Labels) -> Labels {
        left.iter().flat_map(|a| right.iter().map(move |b| self.get(op, a, b))).collect()
    }
}

/// The work of finding the rows of a cell that may hold `ops`.
struct Derivation<'a> {
    vocabulary: &'a Vocabulary,
    when_full: &'a [Labels],
    ops: OpSet,
}

impl Derivation<'_> {
    fn run(&self, rules: &Rules, candidates: Labels) -> Rows {
        let labels = self.vocabulary.labels();
        let width = labels.len();
        let mut rows =
            Rows { width, labels: vec![Labels::NONE; (Op::ALL.len() + 1) * width * width] };
        let pairs = || (0..width).flat_map(|a| (0..width).map(move |b| (a, b)));
        // Rows lean only on rows with the same operator, except that those without one lean on all.
        for op in self.ops.iter().map(Some).chain([None]) {
            // Many labels have the same ends.
            let mut by_ends = FxHashMap::default();
            for (a, b) in pairs() {
                let (left, right) = (labels[a].ends, labels[b].ends);
                let allowed = by_ends.entry((left, right)).or_insert_with(|| match op {
                    Some(op) => ending(self.vocabulary, left.apply(op, right, rules.powers())),
                    None => Labels::ALL,
                });
                rows.set(op, a, b, candidates & *allowed);
            }
            let mut struck = true;
            while std::mem::take(&mut struck) {
                for (a, b) in pairs() {
                    if !rows.get(op, a, b).is_empty() {
                        let kept = self.surviving(&rows, op, a, b);
                        struck |= rows.set(op, a, b, kept);
                    }
                }
            }
        }
        rows
    }

    /// The labels of one row whose promises follow from the table as it stands.
    fn surviving(&self, rows: &Rows, op: Option<Op>, a: usize, b: usize) -> Labels {
        let (left, right) = (&self.vocabulary.labels()[a], &self.vocabulary.labels()[b]);
        let fillings = || self.ops.iter().filter(|_| op.is_none()).map(Some);

        let mut reached = Labels::ALL;
        for on_left in self.states(a).into_iter().flatten() {
            for on_right in self.states(b).into_iter().flatten() {
                if op.is_none() || !on_left.full || !on_right.full {
                    let here = fillings().map(|op| rows.join(op, on_left.bears, on_right.bears));
                    let below = rows.join(op, on_left.moves, on_right.bears)
                        | rows.join(op, on_left.bears, on_right.moves);
                    reached = reached & (below | here.collect());
                }
            }
        }

        let is_foreseen = |child: &Label| child.finished || !child.drifts.is_empty();
        let after = (is_foreseen(left) && is_foreseen(right)).then(|| {
            (fillings().map(|op| rows.get(op, a, b)))
                .chain(left.drifts.iter().map(|a| rows.get(op, a, b)))
                .chain(right.drifts.iter().map(|b| rows.get(op, a, b)))
                .collect::<SmallVec<[Labels; 32]>>()
        });
        keeping(self.vocabulary, rows.get(op, a, b), reached, after.as_deref())
    }

    /// A child with this label as it is if unfinished, and if full, so far as each is possible.
    fn states(&self, place: usize) -> [Option<Child>; 2] {
        let label = &self.vocabulary.labels()[place];
        let unfinished = Child { full: false, bears: Labels::only(place), moves: label.moves };
        let full = Child { full: true, bears: self.when_full[place], moves: Labels::NONE };
        [(!label.finished).then_some(unfinished), (!label.ends.is_empty()).then_some(full)]
    }
}

#[derive(Clone, Copy)]
struct Child {
    full: bool,
    bears: Labels,
    moves: Labels,
}
