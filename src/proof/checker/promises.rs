//! The table lemma: a finite table, checked line by line, is a strategy for every height.
//!
//! A row is checked on the assumption that the children keep their promises. That is the step of
//! an induction on height, and the leaves are its base, so no row can lean on itself.

use super::labels::{Entry, Label, Line, Row, Set, Table};
use super::statement::{Stance, Statement};
use super::zones::{Zone, may_give};
use crate::game::{Rules, Side};
use crate::number::Op;

/// Why a line may not give a label.
type Fault = &'static str;

const BREAKS_END: Fault = "the value can have a sign that the label excludes, or lie outside it";
const BREAKS_MOVE: Fault = "a move that the label promises is missing";
const BREAKS_DRIFT: Fault = "an opposing move leads to no label allowed";
const BREAKS_FULL: Fault = "only a digit may be given a finished label";

/// Something that an entry leans on: the table must hold one of these entries.
pub(in crate::proof) struct Need {
    pub any_of: Vec<Entry>,
    fault: Fault,
}

impl Need {
    /// One of `lines` must give one of `labels`.
    fn new(lines: &[Line], labels: Set, fault: Fault) -> Need {
        let entries = |&line| labels.iter().map(move |label| Entry { line, label });
        Need { any_of: lines.iter().flat_map(entries).collect(), fault }
    }
}

fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

impl Table {
    /// # Errors
    /// Names the first line that fails.
    pub fn check(&self, statement: &Statement) -> Result<(), String> {
        for (&line, labels) in &self.lines {
            let values = self.values(line, statement.rules());
            for label in labels.iter() {
                if let Err(fault) = self.check_entry(Entry { line, label }, &values, statement) {
                    let (heading, name) = (self.heading(line), &self.labels[label].name);
                    return Err(format!("`{heading} : {name}` fails: {fault}"));
                }
            }
        }
        Ok(())
    }

    /// # Errors
    /// If `entry` is wrong, though all others be right. `values` are those of its line.
    pub fn check_entry(
        &self,
        entry: Entry,
        values: &[Zone],
        statement: &Statement,
    ) -> Result<(), Fault> {
        require(self.labels[entry.label].allows(values), BREAKS_END)?;
        for need in self.needs(entry, statement)? {
            require(need.any_of.iter().any(|&other| self.holds(other)), need.fault)?;
        }
        Ok(())
    }

    /// For End: where the value of a full subtree that this line labels may lie.
    pub fn values(&self, line: Line, rules: &Rules) -> Vec<Zone> {
        match line {
            Line::Leaf(Some(digit)) => vec![Zone::of(digit)],
            Line::Row(Row { op: Some(op), left, right, .. }) => {
                let (xs, ys) = (&self.labels[left].ends, &self.labels[right].ends);
                let from =
                    |x, result| ys.iter().any(|&y| may_give(op, x, y, result, rules.powers()));
                Zone::all().filter(|&result| xs.iter().any(|&x| from(x, result))).collect()
            }
            Line::Leaf(None) | Line::Row(Row { op: None, .. }) | Line::Safe(_) => Vec::new(),
        }
    }

    /// What an entry needs of the rest of the table.
    ///
    /// # Errors
    /// If no other entries could make it right.
    pub fn needs(&self, entry: Entry, statement: &Statement) -> Result<Vec<Need>, Fault> {
        let (label, rules) = (&self.labels[entry.label], statement.rules());
        match entry.line {
            Line::Safe(stance) => self.safety_needs(stance, entry.label, statement),
            Line::Leaf(Some(_)) => Ok(Vec::new()),
            Line::Leaf(None) | Line::Row(_) if label.finished => Err(BREAKS_FULL),
            Line::Leaf(None) => {
                let digits = rules.digits().iter().map(|digit| Line::Leaf(Some(digit)));
                let after: Vec<Line> = digits.collect();
                Ok(label.move_needs(&after).chain(label.drift_needs(&after)).collect())
            }
            Line::Row(row) => self.row_needs(row, label, rules),
        }
    }

    fn row_needs(&self, row: Row, label: &Label, rules: &Rules) -> Result<Vec<Need>, Fault> {
        let (left, right) = (&self.labels[row.left], &self.labels[row.right]);
        let mut needs = Vec::new();
        for left_full in [false, true] {
            for right_full in [false, true] {
                let unfinished = row.op.is_none() || !left_full || !right_full;
                if unfinished && left.may_be(left_full) && right.may_be(right_full) {
                    let reached = self.within_reach(row, left_full, right_full, rules);
                    needs.extend(label.move_needs(&reached));
                }
            }
        }

        if !label.drifts.is_empty() {
            let is_foreseen = |child: &Label| child.finished || !child.drifts.is_empty();
            require(is_foreseen(left) && is_foreseen(right), BREAKS_DRIFT)?;
            let after = (fillings(row, rules).map(|op| Row { op: Some(op), ..row }))
                .chain(left.drifts.iter().map(|left| Row { left, ..row }))
                .chain(right.drifts.iter().map(|right| Row { right, ..row }));
            let after: Vec<Line> = after.map(Line::Row).collect();
            needs.extend(label.drift_needs(&after));
        }
        Ok(needs)
    }

    /// The rows that some move is sure to reach from `row`. A full child has no move, but it bears
    /// finished labels besides its own.
    fn within_reach(
        &self,
        row: Row,
        left_full: bool,
        right_full: bool,
        rules: &Rules,
    ) -> Vec<Line> {
        let borne =
            |label, full| if full { self.when_full(Set::only(label)) } else { Set::only(label) };
        let (lefts, rights) = (borne(row.left, left_full), borne(row.right, right_full));
        let mut reached = Vec::new();
        let mut add = |op, lefts: Set, rights: Set| {
            for left in lefts.iter() {
                reached
                    .extend(rights.iter().map(|right| Line::Row(Row { op, left, right, ..row })));
            }
        };
        for op in fillings(row, rules) {
            add(Some(op), lefts, rights);
        }
        if !left_full {
            add(row.op, self.labels[row.left].moves, rights);
        }
        if !right_full {
            add(row.op, lefts, self.labels[row.right].moves);
        }
        reached
    }

    /// Play must not leave the safe labels from this one, nor end badly in it.
    fn safety_needs(
        &self,
        stance: Stance,
        index: usize,
        statement: &Statement,
    ) -> Result<Vec<Need>, Fault> {
        let (label, itself, player) = (&self.labels[index], Set::only(index), stance.player);
        let ends_well = |player| label.ends.iter().all(|end| statement.is_good(end.sign(), player));
        let safe = |stance, labels, fault| Need::new(&[Line::Safe(stance)], labels, fault);
        require(ends_well(player), "the game can end badly")?;
        let sides = if player.is_none() { Side::ALL } else { &[] };

        if stance.moving {
            let mut need = safe(Stance::waiting(player), label.moves, "no move is safe");
            for &claim in sides {
                let line = Line::Safe(Stance::waiting(Some(claim)));
                need.any_of.push(Entry { line, label: index });
            }
            return Ok(vec![need]);
        }

        let mut needs = Vec::new();
        for side in sides.iter().copied().map(Some) {
            let fault = "a claim by the opponent has no answer";
            // Nothing is claimed on a full tree, so a label with a bad ending needs only a move.
            needs.push(if ends_well(side) {
                safe(Stance::moving(side), itself, fault)
            } else {
                safe(Stance::waiting(side), label.moves, fault)
            });
        }
        let fault = "an opposing move has no answer";
        require(!label.drifts.is_empty(), fault)?;
        for next in label.drifts.iter() {
            needs.push(safe(Stance::moving(player), Set::only(next), fault));
        }
        Ok(needs)
    }
}

impl Label {
    /// Whether a subtree with this label may be full or, without `full`, unfinished.
    fn may_be(&self, full: bool) -> bool {
        if full { !self.ends.is_empty() } else { !self.finished }
    }

    /// Move: each label promised is given by one of the lines within reach.
    fn move_needs(&self, reached: &[Line]) -> impl Iterator<Item = Need> {
        self.moves.iter().map(|label| Need::new(reached, Set::only(label), BREAKS_MOVE))
    }

    /// Drift, if it is promised: each line that a move can lead to gives one of the labels allowed.
    fn drift_needs(&self, after: &[Line]) -> impl Iterator<Item = Need> {
        let after = if self.drifts.is_empty() { &[] } else { after };
        after.iter().map(|&line| Need::new(&[line], self.drifts, BREAKS_DRIFT))
    }
}

/// The operators that can still be written in the row's own cell.
fn fillings(row: Row, rules: &Rules) -> impl Iterator<Item = Op> {
    let ops = if row.at_root { rules.root_ops() } else { rules.ops() };
    ops.iter().filter(move |_| row.op.is_none())
}
