//! The table lemma: a finite table, checked line by line, is a strategy for every height.
//!
//! A row is checked on the assumption that the children keep their promises. That is the step of
//! an induction on height, and the leaves are its base, so no row can lean on itself.

use super::labels::{Label, Line, Row, Set, Table};
use super::signs;
use super::statement::{Stance, Statement};
use crate::game::{Digit, Rules, Side};
use crate::number::Op;

/// Why a line may not give a label.
type Fault = &'static str;

const BREAKS_END: Fault = "the value can have a sign that the label excludes";
const BREAKS_MOVE: Fault = "a move that the label promises is missing";
const BREAKS_DRIFT: Fault = "an opposing move leads to no label allowed";

fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

impl Table {
    /// # Errors
    /// Names the first line that fails.
    pub fn check(&self, statement: &Statement) -> Result<(), String> {
        for (&line, labels) in &self.lines {
            for label in labels.iter() {
                if let Err(fault) = self.check_entry(line, label, statement) {
                    let (heading, name) = (self.heading(line), &self.labels[label].name);
                    return Err(format!("`{heading} : {name}` fails: {fault}"));
                }
            }
        }
        Ok(())
    }

    /// # Errors
    /// If `line` may not give `label`, though all the other lines be right.
    pub fn check_entry(
        &self,
        line: Line,
        label: usize,
        statement: &Statement,
    ) -> Result<(), Fault> {
        match line {
            Line::Leaf(digit) => self.check_leaf(digit, &self.labels[label], statement.rules()),
            Line::Row(row) => self.check_row(row, &self.labels[label], statement.rules()),
            Line::Safe(stance) => self.check_safe(stance, label, statement),
        }
    }

    fn check_leaf(&self, digit: Option<Digit>, label: &Label, rules: &Rules) -> Result<(), Fault> {
        if let Some(digit) = digit {
            return require(label.ends.contains(&signs::of_digit(digit)), BREAKS_END);
        }
        let after: Vec<Set> =
            rules.digits().iter().map(|digit| self.get(Line::Leaf(Some(digit)))).collect();
        require(label.moves.without(after.iter().copied().collect()).is_empty(), BREAKS_MOVE)?;
        let contained = after.iter().all(|labels| labels.meets(label.drifts));
        require(label.drifts.is_empty() || contained, BREAKS_DRIFT)
    }

    fn check_row(&self, row: Row, label: &Label, rules: &Rules) -> Result<(), Fault> {
        let (left, right) = (&self.labels[row.left], &self.labels[row.right]);
        if let Some(op) = row.op {
            let ends = signs::all_results(op, &left.ends, &right.ends, rules.powers());
            require(ends.iter().all(|sign| label.ends.contains(sign)), BREAKS_END)?;
        }

        for left_full in [false, true] {
            for right_full in [false, true] {
                let unfinished = row.op.is_none() || !left_full || !right_full;
                if unfinished && left.may_be(left_full) && right.may_be(right_full) {
                    let reached = self.within_reach(row, left_full, right_full, rules);
                    require(label.moves.without(reached).is_empty(), BREAKS_MOVE)?;
                }
            }
        }

        if !label.drifts.is_empty() {
            require(!left.drifts.is_empty() && !right.drifts.is_empty(), BREAKS_DRIFT)?;
            let after = (fillings(row, rules).map(|op| Row { op: Some(op), ..row }))
                .chain(left.drifts.iter().map(|left| Row { left, ..row }))
                .chain(right.drifts.iter().map(|right| Row { right, ..row }));
            for next in after {
                require(self.get(Line::Row(next)).meets(label.drifts), BREAKS_DRIFT)?;
            }
        }
        Ok(())
    }

    /// The labels that some move is sure to reach from `row`. A full child has no move.
    fn within_reach(&self, row: Row, left_full: bool, right_full: bool, rules: &Rules) -> Set {
        let mut after: Vec<Row> = Vec::new();
        after.extend(fillings(row, rules).map(|op| Row { op: Some(op), ..row }));
        if !left_full {
            after.extend(self.labels[row.left].moves.iter().map(|left| Row { left, ..row }));
        }
        if !right_full {
            after.extend(self.labels[row.right].moves.iter().map(|right| Row { right, ..row }));
        }
        after.into_iter().map(|next| self.get(Line::Row(next))).collect()
    }

    /// Play must not leave the safe labels from this one, nor end badly in it.
    fn check_safe(&self, stance: Stance, index: usize, statement: &Statement) -> Result<(), Fault> {
        let (label, player) = (&self.labels[index], stance.player);
        let ends_well = label.ends.iter().all(|&sign| statement.is_good(sign, player));
        require(ends_well, "the game can end badly")?;
        if stance.moving {
            let claims = player.is_none() && self.may_claim(Set::only(index));
            let writes = self.is_safe(label.moves, Stance::waiting(player));
            return require(claims || writes, "no move is safe");
        }
        if player.is_none() {
            for &side in Side::ALL {
                let answered = self.is_safe(Set::only(index), Stance::moving(Some(side)));
                require(answered, "a claim by the opponent has no answer")?;
            }
        }
        let unanswered = label.drifts.without(self.get(Line::Safe(Stance::moving(player))));
        require(!label.drifts.is_empty() && unanswered.is_empty(), "an opposing move has no answer")
    }
}

impl Label {
    /// Whether a subtree with this label may be full or, without `full`, unfinished.
    fn may_be(&self, full: bool) -> bool {
        !full || !self.ends.is_empty()
    }
}

/// The operators that can still be written in the row's own cell.
fn fillings(row: Row, rules: &Rules) -> impl Iterator<Item = Op> {
    let ops = if row.at_root { rules.root_ops() } else { rules.ops() };
    ops.iter().filter(move |_| row.op.is_none())
}
