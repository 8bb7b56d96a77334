//! The table lemma: a finite table, checked row by row, is a strategy for every height.
//!
//! A label promises of every subtree that bears it:
//!
//! - **End.** If the subtree is full, its sign is in `ends`.
//! - **Move.** If it is not, then for each label in `moves` some move gives it that label.
//! - **Drift.** If `drifts` is not empty, every move gives it one of those labels.
//!
//! A row is checked on the assumption that the children keep their promises. That is the step of
//! an induction on height, and the leaves are its base, so no row can lean on itself.

use std::collections::BTreeMap;

use super::{Player, signs};
use crate::game::{Board, Digit, Outcome, Rules, Side, Symbol};
use crate::number::{Op, Sign};

/// A set of labels: bit `i` is the `i`th label declared.
pub(in crate::proof) type Set = u64;

/// Whether the row is for the root, its operator, and the labels of the two children.
pub(in crate::proof) type Row = (bool, Option<Op>, usize, usize);

pub(in crate::proof) fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..(Set::BITS - set.leading_zeros()) as usize).filter(move |label| set >> label & 1 == 1)
}

#[derive(Clone, Debug)]
pub(in crate::proof) struct Label {
    pub name: String,
    pub ends: Vec<Sign>,
    pub moves: Set,
    pub drifts: Set,
}

#[derive(Clone, Debug, Default)]
pub(in crate::proof) struct Table {
    pub labels: Vec<Label>,
    pub leaves: BTreeMap<Option<Digit>, Set>,
    pub rows: BTreeMap<Row, Set>,
    /// The labels of the whole tree that reach the target, by player and by whether they move.
    pub safe: BTreeMap<(Player, bool), Set>,
}

impl Table {
    /// Checks every line, or names the first that fails.
    pub fn check(&self, rules: &Rules, target: Outcome) -> Result<(), String> {
        let check =
            |set, line: &dyn Fn() -> String, fault: &dyn Fn(usize) -> Option<&'static str>| {
                members(set).try_for_each(|label| match fault(label) {
                    Some(why) => {
                        Err(format!("`{} : {}` fails: {why}", line(), self.labels[label].name))
                    }
                    None => Ok(()),
                })
            };
        for (&digit, &set) in &self.leaves {
            check(set, &|| leaf_line(digit), &|label| self.leaf_fault(digit, label, rules))?;
        }
        for (&row, &set) in &self.rows {
            check(set, &|| self.row_line(row), &|label| self.row_fault(row, label, rules))?;
        }
        self.safe.iter().try_for_each(|(&case, &set)| {
            check(set, &|| safe_line(case), &|label| self.safe_fault(case, label, rules, target))
        })
    }

    pub fn leaf_fault(
        &self,
        digit: Option<Digit>,
        label: usize,
        rules: &Rules,
    ) -> Option<&'static str> {
        let label = &self.labels[label];
        if let Some(digit) = digit {
            return (!label.ends.contains(&signs::of_digit(digit.value()))).then_some(BREAKS_END);
        }
        let after: Vec<Set> = rules.digits().iter().map(|digit| self.leaf(Some(digit))).collect();
        label.fault(&[after.iter().fold(0, |all, set| all | set)], Some(&after))
    }

    pub fn row_fault(&self, row: Row, label: usize, rules: &Rules) -> Option<&'static str> {
        let (root, op, a, b) = row;
        let (label, left, right) = (&self.labels[label], &self.labels[a], &self.labels[b]);
        let ends = op.map(|op| signs::all_results(op, &left.ends, &right.ends, rules.powers()));
        if ends.is_some_and(|ends| ends.iter().any(|sign| !label.ends.contains(sign))) {
            return Some(BREAKS_END);
        }
        let ops = if root { rules.root_ops() } else { rules.ops() };
        let here = ops.iter().filter(|_| op.is_none()).map(|op| self.row((root, Some(op), a, b)));
        let on_left = |set| members(set).map(|a| self.row((root, op, a, b)));
        let on_right = |set| members(set).map(|b| self.row((root, op, a, b)));

        // Each child may be unfinished, and may be full if it has an ending. A full one has no move.
        let may_be = |child: &Label, full: bool| !full || !child.ends.is_empty();
        let mut reached = Vec::new();
        for (left_full, right_full) in [(false, false), (false, true), (true, false), (true, true)]
        {
            let unfinished = op.is_none() || !left_full || !right_full;
            if unfinished && may_be(left, left_full) && may_be(right, right_full) {
                let moves = (here.clone())
                    .chain(on_left(if left_full { 0 } else { left.moves }))
                    .chain(on_right(if right_full { 0 } else { right.moves }));
                reached.push(moves.fold(0, |all, set| all | set));
            }
        }
        let after: Vec<Set> =
            here.chain(on_left(left.drifts)).chain(on_right(right.drifts)).collect();
        label.fault(&reached, (left.drifts != 0 && right.drifts != 0).then_some(&after))
    }

    /// Why play might leave the safe labels from this one, or end badly in it.
    pub fn safe_fault(
        &self,
        (player, moving): (Player, bool),
        index: usize,
        rules: &Rules,
        target: Outcome,
    ) -> Option<&'static str> {
        let label = &self.labels[index];
        // A tree that fills up unclaimed is a draw.
        let outcome = |&sign| player.map_or(Outcome::Draw, |side| rules.outcome(sign, side));
        let signed = |moving| {
            Side::ALL.iter().map(move |&side| self.is_safe(1 << index, Some(side), moving))
        };
        if label.ends.iter().any(|sign| outcome(sign) < target) {
            Some("the game can end badly")
        } else if moving {
            let claims = player.is_none() && signed(false).any(|safe| safe);
            (!claims && !self.is_safe(label.moves, player, false)).then_some("no move is safe")
        } else if player.is_none() && !signed(true).all(|safe| safe) {
            Some("a claim by the opponent has no answer")
        } else {
            let answered = members(label.drifts).all(|next| self.is_safe(1 << next, player, true));
            (label.drifts == 0 || !answered).then_some("an opposing move has no answer")
        }
    }

    /// Whether any of `labels` is listed as safe.
    pub fn is_safe(&self, labels: Set, player: Player, moving: bool) -> bool {
        self.safe.get(&(player, moving)).is_some_and(|safe| safe & labels != 0)
    }

    /// The labels of the subtree under `cell`.
    pub fn of(&self, board: &Board, cell: usize, rules: &Rules) -> Set {
        let below = board.children(cell).map(|(a, b)| [a, b].map(|at| self.of(board, at, rules)));
        self.above(cell, board.cells()[cell], below, rules)
    }

    /// The labels of a cell with this content, whose children, if it has any, bear these labels.
    pub fn above(
        &self,
        cell: usize,
        content: Option<Symbol>,
        below: Option<[Set; 2]>,
        rules: &Rules,
    ) -> Set {
        let (digit, op) = match content {
            Some(Symbol::Digit(digit)) => (Some(digit), None),
            Some(Symbol::Op(op)) => (None, Some(op)),
            None => (None, None),
        };
        let Some([left, right]) = below else { return self.leaf(digit) };
        let root = cell == 0 && rules.root_ops() != rules.ops();
        let rows = members(left).flat_map(|a| members(right).map(move |b| (root, op, a, b)));
        rows.fold(0, |all, row| all | self.row(row))
    }

    fn leaf(&self, digit: Option<Digit>) -> Set {
        self.leaves.get(&digit).copied().unwrap_or(0)
    }

    fn row(&self, row: Row) -> Set {
        self.rows.get(&row).copied().unwrap_or(0)
    }

    pub fn row_line(&self, (root, op, a, b): Row) -> String {
        let (word, op) = (if root { "root" } else { "row" }, op.map_or('?', Op::to_char));
        format!("{word} {op} {} {}", self.labels[a].name, self.labels[b].name)
    }
}

pub(in crate::proof) fn leaf_line(digit: Option<Digit>) -> String {
    format!("leaf {}", digit.map_or('_', |digit| Symbol::Digit(digit).to_char()))
}

pub(in crate::proof) fn safe_line((player, moving): (Player, bool)) -> String {
    let player = player.map_or("unclaimed", Side::name);
    format!("safe {player} {}", if moving { "moving" } else { "waiting" })
}

const BREAKS_END: &str = "the value can have a sign that the label excludes";

impl Label {
    /// Checks Move against the labels within reach in each case, and Drift against the labels
    /// after each kind of move, if those are known.
    fn fault(&self, reached: &[Set], after: Option<&[Set]>) -> Option<&'static str> {
        if reached.iter().any(|reached| self.moves & !reached != 0) {
            return Some("a move that the label promises is missing");
        }
        let contained = after.is_some_and(|after| after.iter().all(|set| set & self.drifts != 0));
        (self.drifts != 0 && !contained).then_some("an opposing move leads to no label allowed")
    }
}
