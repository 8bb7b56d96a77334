//! The largest table that gives labels to a cell, from its symbol and its children's labels,
//! without breaking a promise.
//!
//! A row says: under this operator (or none), a left child labelled `a` and a right child labelled
//! `b` make a subtree labelled `L`. Whether the row keeps the promises of `L` depends only on the
//! promises of `a` and `b` and on other rows, so a table whose rows all pass is right at every
//! height, by induction. We start from every row that keeps the End promise and strike out rows
//! that fail until none does. A theorem's conditions on the rules are thus never assumed: where
//! they fail, the rows that need them are gone.

use super::signs;
use super::vocabulary::{CAPACITY, Label, Labels, VOCABULARY};
use crate::game::{Digit, OpSet, Rules};
use crate::number::{Op, Signs};

/// The labels of leaves, of inner cells and of the root, for one rule set.
#[derive(Debug)]
pub(crate) struct Table {
    labels: Labels,
    empty_leaf: Labels,
    inner: Rows,
    /// Only where the root has fewer operators than other cells.
    root: Option<Rows>,
}

impl Table {
    /// The table that uses only `labels`. Their promises lose whatever mentions another label.
    pub(crate) fn derive(rules: &Rules, labels: Labels) -> Table {
        let digits = rules.digits().iter().map(|digit| ending(labels, digit_sign(digit)));
        let digits: Vec<Labels> = digits.collect();
        let reached = digits.iter().copied().collect();
        let rows = |ops| Rows::derive(rules, ops, labels);
        Table {
            labels,
            empty_leaf: keeping(labels, labels, reached, Some(&digits)),
            inner: rows(rules.ops()),
            root: (rules.root_ops() != rules.ops()).then(|| rows(rules.root_ops())),
        }
    }

    /// The labels of a leaf.
    pub(crate) fn leaf(&self, digit: Option<Digit>) -> Labels {
        digit.map_or(self.empty_leaf, |digit| self.full(digit_sign(digit)))
    }

    /// The labels of a full subtree with one of these signs: only End says anything of it.
    pub(super) fn full(&self, signs: Signs) -> Labels {
        ending(self.labels, signs)
    }

    /// The rows for the root, or for the other inner cells.
    pub(crate) fn rows(&self, at_root: bool) -> &Rows {
        self.root.as_ref().filter(|_| at_root).unwrap_or(&self.inner)
    }
}

fn digit_sign(digit: Digit) -> Signs {
    signs::of_digit(digit).into()
}

/// Those of `labels` whose End promise allows all of `signs`.
fn ending(labels: Labels, signs: Signs) -> Labels {
    labels.such_that(|label| signs.within(label.ends))
}

/// Those `candidates` whose Move and Drift promises hold, given the labels that some move is sure
/// to reach and, if they are known, the labels after each kind of move.
fn keeping(all: Labels, candidates: Labels, reached: Labels, after: Option<&[Labels]>) -> Labels {
    candidates.such_that(|label| {
        let drifts = label.drifts & all;
        let contained = |after: &[Labels]| after.iter().all(|labels| labels.meets(drifts));
        (label.moves & all).within(reached) && (drifts.is_empty() || after.is_some_and(contained))
    })
}

/// The labels for each operator (or none), left label and right label.
#[derive(Debug)]
pub(crate) struct Rows(Vec<Labels>);

impl Rows {
    fn derive(rules: &Rules, ops: OpSet, labels: Labels) -> Rows {
        let mut rows = Rows(vec![Labels::NONE; (Op::ALL.len() + 1) * CAPACITY * CAPACITY]);
        let pairs = || labels.iter().flat_map(|a| labels.iter().map(move |b| (a, b)));
        let keys = || {
            let ops = ops.iter().map(Some).chain([None]);
            ops.flat_map(|op| pairs().map(move |(a, b)| (op, a, b)))
        };
        for (op, a, b) in keys() {
            let (left, right) = (VOCABULARY[a].ends, VOCABULARY[b].ends);
            let ends = op.map_or(Signs::NONE, |op| left.apply(op, right, rules.powers()));
            rows.0[Rows::index(op, a, b)] = ending(labels, ends);
        }
        let mut struck = true;
        while std::mem::take(&mut struck) {
            for (op, a, b) in keys() {
                let kept = rows.surviving(op, a, b, ops, labels);
                struck |= std::mem::replace(&mut rows.0[Rows::index(op, a, b)], kept) != kept;
            }
        }
        rows
    }

    fn index(op: Option<Op>, a: usize, b: usize) -> usize {
        (op.map_or(Op::ALL.len(), |op| op as usize) * CAPACITY + a) * CAPACITY + b
    }

    pub(crate) fn get(&self, op: Option<Op>, a: usize, b: usize) -> Labels {
        self.0[Rows::index(op, a, b)]
    }

    /// The labels of a cell whose children bear all of `left` and `right`.
    pub(crate) fn join(&self, op: Option<Op>, left: Labels, right: Labels) -> Labels {
        left.iter().flat_map(|a| right.iter().map(move |b| self.get(op, a, b))).collect()
    }

    /// The labels of one row whose promises follow from the table as it stands.
    fn surviving(&self, op: Option<Op>, a: usize, b: usize, ops: OpSet, all: Labels) -> Labels {
        let (left, right) = (&VOCABULARY[a], &VOCABULARY[b]);
        let here = || ops.iter().filter(|_| op.is_none()).map(|op| self.get(Some(op), a, b));
        let on_left = |labels: Labels| (labels & all).iter().map(|a| self.get(op, a, b));
        let on_right = |labels: Labels| (labels & all).iter().map(|b| self.get(op, a, b));

        let by_op: Labels = here().collect();
        let by_left: Labels = on_left(left.moves).collect();
        let by_right: Labels = on_right(right.moves).collect();
        // A child that may be full may have no move to offer.
        let may_be_full = |label: &Label| !label.ends.is_empty();
        let cases = [
            (true, by_left | by_right),
            (may_be_full(right), by_left),
            (may_be_full(left), by_right),
            (may_be_full(left) && may_be_full(right) && op.is_none(), Labels::NONE),
        ];
        let possible = cases.into_iter().filter(|(possible, _)| *possible);
        let reached = by_op | possible.fold(Labels::ALL, |sure, (_, labels)| sure & labels);

        let after = (left.drifts.meets(all) && right.drifts.meets(all)).then(|| {
            let after = here().chain(on_left(left.drifts)).chain(on_right(right.drifts));
            after.collect::<smallvec::SmallVec<[Labels; 16]>>()
        });
        keeping(all, self.get(op, a, b), reached, after.as_deref())
    }
}
