//! A growing stock of labels, and whether a cell over two labelled children keeps a label's promises.
//!
//! Every label here is *answered*: an opposing move may leave it, if a reply restores it. So only
//! its *exits* are listed, the labels for the moves that have no such reply. A label mentions only
//! older ones, or waits in itself. Hence one row can be decided by plain recursion, with no need
//! for the whole table that `Table::derive` builds.

use std::iter;

use rustc_hash::FxHashMap;

use super::super::signs;
use super::super::zones::Zones;
use crate::Control;
use crate::game::Rules;
use crate::number::{Op, Signs};

/// The rows that one pool may decide. Each is remembered at most once, so this bounds memory too.
const MAX_STEPS: u32 = 2_000_000;
/// Profiles only save time, and are large.
const MAX_PROFILES: usize = 200_000;
const STEPS_BETWEEN_POLLS: u32 = 4096;

/// A label, by its place in the pool.
pub(super) type Id = u16;

/// The label of any tree at all.
pub(super) const ANY: Id = 0;

/// A set of labels among the oldest 128.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Exits(u128);

impl Exits {
    pub(super) fn of(labels: &[Id]) -> Exits {
        Exits(labels.iter().fold(0, |set, &label| set | 1 << label))
    }

    pub(super) fn without(self, label: Id) -> Exits {
        Exits(self.0 & !(1 << label))
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = Id> {
        iter::from_fn(move || {
            let label = (self.0 != 0).then(|| self.0.trailing_zeros() as Id)?;
            self = self.without(label);
            Some(label)
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Promises {
    pub(super) ends: Zones,
    pub(super) finished: bool,
    /// Whether an unfinished tree has a move that keeps this very label.
    pub(super) waits: bool,
    /// Whether an opposing move may keep this very label, and so leave the owner to move in it.
    pub(super) stays: bool,
    pub(super) moves: Vec<Id>,
    pub(super) exits: Exits,
}

/// What stands over the children of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Top {
    Written(Op),
    Empty,
    EmptyRoot,
    /// Nothing: the tree is the left child alone. This compares one label with another.
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Row {
    pub(super) top: Top,
    pub(super) left: Id,
    pub(super) right: Id,
}

/// The exits that were asked of a row, and those of them that it bears.
#[derive(Clone, Copy, Default)]
struct Profile {
    asked: u128,
    borne: u128,
}

pub(super) struct Pool<'a> {
    rules: Rules,
    control: &'a Control,
    labels: Vec<Promises>,
    /// For each label, the rows decided so far.
    decided: Vec<FxHashMap<Row, bool>>,
    profiles: FxHashMap<Row, Profile>,
    steps_left: u32,
}

impl<'a> Pool<'a> {
    /// A pool that holds only [`ANY`].
    pub(super) fn new(rules: Rules, control: &'a Control) -> Pool<'a> {
        let (labels, decided, profiles) = Default::default();
        let mut pool = Pool { rules, control, labels, decided, profiles, steps_left: MAX_STEPS };
        // There are four signs, so taller trees have no others.
        let signs = (0..=4).flat_map(|height| signs::of_subtrees(&rules, height).iter());
        let ends = signs.collect::<Signs>().into();
        pool.add(Promises { ends, waits: true, stays: true, ..Promises::default() });
        pool
    }

    pub(super) fn get(&self, label: Id) -> &Promises {
        &self.labels[usize::from(label)]
    }

    /// The label with these promises, which is new unless the pool has it.
    pub(super) fn add(&mut self, promises: Promises) -> Id {
        match self.labels.iter().position(|known| *known == promises) {
            Some(place) => place as Id,
            None => self.push(promises),
        }
    }

    /// Every label so far.
    pub(super) fn all(&self) -> Vec<Id> {
        (0..self.labels.len() as Id).collect()
    }

    fn push(&mut self, promises: Promises) -> Id {
        self.labels.push(promises);
        self.decided.push(FxHashMap::default());
        (self.labels.len() - 1) as Id
    }

    /// Those of `rows` that keep `promises`, which are then forgotten.
    pub(super) fn keeping(&mut self, rows: &[Row], promises: Promises) -> Vec<Row> {
        let label = self.push(promises);
        let kept = rows.iter().copied().filter(|&row| self.bears(row, label)).collect();
        self.labels.pop();
        self.decided.pop();
        kept
    }

    /// Whether the steps are used up or `control` has stopped. No new row passes after that.
    pub(super) fn is_spent(&self) -> bool {
        self.steps_left == 0
    }

    /// Whether every tree that keeps the promises of `stronger` keeps those of `weaker`.
    pub(super) fn implies(&mut self, stronger: Id, weaker: Id) -> bool {
        self.bears(Row { top: Top::Absent, left: stronger, right: ANY }, weaker)
    }

    /// Whether `row` keeps the promises of `label`.
    pub(super) fn bears(&mut self, row: Row, label: Id) -> bool {
        if label == ANY || (row.top == Top::Absent && row.left == label) {
            return true;
        }
        if let Some(&known) = self.decided[usize::from(label)].get(&row) {
            return known;
        }
        if self.steps_left.is_multiple_of(STEPS_BETWEEN_POLLS) && self.control.is_stopped() {
            self.steps_left = 0;
        }
        if self.is_spent() {
            return false;
        }
        self.steps_left -= 1;
        let bears = self.keeps_end(row, label)
            && self.keeps_moves(row, label)
            && self.keeps_drift(row, label);
        self.decided[usize::from(label)].insert(row, bears);
        bears
    }

    fn keeps_end(&self, row: Row, label: Id) -> bool {
        let (left, right) = (self.get(row.left).ends, self.get(row.right).ends);
        let ends = match row.top {
            Top::Written(op) => left.apply(op, right, self.rules.powers()),
            Top::Empty | Top::EmptyRoot => Zones::NONE,
            Top::Absent => left,
        };
        ends.within(self.get(label).ends) && !self.get(label).finished
    }

    fn keeps_moves(&mut self, row: Row, label: Id) -> bool {
        let moves = self.get(label).moves.len();
        (0..moves).all(|at| self.reaches(row, self.get(label).moves[at]))
            && (!self.get(label).waits || self.has_move(row, label, true))
    }

    fn keeps_drift(&mut self, row: Row, label: Id) -> bool {
        let Promises { exits, stays, .. } = *self.get(label);
        let row_stays =
            self.get(row.left).stays || (row.top != Top::Absent && self.get(row.right).stays);
        if row_stays && !stays && !self.bears_one_of(row, exits) {
            let is_answered = !self.may_be_full(row) && self.has_move(row, label, true);
            if !is_answered {
                return false;
            }
        }
        let lefts = self.get(row.left).exits.iter().map(|left| Row { left, ..row });
        let rights = self.get(row.right).exits.iter().map(|right| Row { right, ..row });
        self.fillings(row).chain(lefts).chain(rights).all(|after| {
            self.bears_one_of(after, exits)
                || (stays && self.bears(after, label))
                || (!self.may_be_full(after) && self.reaches(after, label))
        })
    }

    fn bears_one_of(&mut self, row: Row, exits: Exits) -> bool {
        if exits == Exits::default() {
            return false;
        }
        let mut profile = self.profiles.get(&row).copied().unwrap_or_default();
        for exit in Exits(exits.0 & !profile.asked).iter() {
            if profile.borne & exits.0 != 0 {
                break;
            }
            profile.asked |= 1 << exit;
            profile.borne |= u128::from(self.bears(row, exit)) << exit;
            if self.profiles.len() < MAX_PROFILES {
                self.profiles.insert(row, profile);
            }
        }
        profile.borne & exits.0 != 0
    }

    /// Whether `row`, if it is unfinished, has a move to `label`.
    pub(super) fn reaches(&mut self, row: Row, label: Id) -> bool {
        self.has_move(row, label, false)
    }

    /// With `is_assumed`, it is this row that is being decided for `label`, so a wait keeps it.
    fn has_move(&mut self, row: Row, label: Id, is_assumed: bool) -> bool {
        if self.fillings(row).any(|after| self.bears(after, label)) {
            return true;
        }
        let mut within = |child: Id, with: &dyn Fn(Id) -> Row| {
            let moves = self.get(child).moves.len();
            (self.get(child).waits && (is_assumed || self.bears(row, label)))
                || (0..moves).any(|at| self.bears(with(self.get(child).moves[at]), label))
        };
        let on_left = within(row.left, &|left| Row { left, ..row });
        if row.top == Top::Absent {
            return on_left || self.get(row.left).finished;
        }
        let on_right = within(row.right, &|right| Row { right, ..row });
        let (left, right) = (self.get(row.left), self.get(row.right));
        // The cases: neither child is full, only the right is, only the left is, and both are.
        (on_left || on_right || left.finished || right.finished)
            && (on_left || left.finished || right.ends.is_empty())
            && (on_right || right.finished || left.ends.is_empty())
            && (matches!(row.top, Top::Written(_)) || left.ends.is_empty() || right.ends.is_empty())
    }

    fn may_be_full(&self, row: Row) -> bool {
        matches!(row.top, Top::Written(_) | Top::Absent)
            && !self.get(row.left).ends.is_empty()
            && !self.get(row.right).ends.is_empty()
    }

    fn fillings(&self, row: Row) -> impl Iterator<Item = Row> + use<> {
        let ops = match row.top {
            Top::Empty => Some(self.rules.ops()),
            Top::EmptyRoot => Some(self.rules.root_ops()),
            Top::Written(_) | Top::Absent => None,
        };
        let allowed = move |op: &Op| ops.is_some_and(|ops| ops.contains(*op));
        Op::ALL.into_iter().filter(allowed).map(move |op| Row { top: Top::Written(op), ..row })
    }
}
