//! Choosing a certificate's table: the theorem that does most, cut down to the lines it needs.

use super::checker::labels::{Label, Row, Set, Table, members};
use super::checker::{Argument, Player, player};
use super::play::settling_move;
use crate::game::{Digit, MAX_HEIGHT, Seat, Side, Turn};
use crate::strategy::{self, Labels, Safety, Theorem, VOCABULARY};
use crate::{Control, Stopped};

/// Gives `argument` a table for as many of `players` as any table serves. Each is named by whether
/// they move first.
pub(super) fn choose(
    argument: &mut Argument,
    players: &[bool],
    control: &Control,
) -> Result<(), Stopped> {
    let everything = Labels::of(Theorem::SignLabels);
    argument.table = export(argument, everything);
    let served: Vec<bool> = players
        .iter()
        .copied()
        .filter(|&moving| serves(argument, moving) & own_height(argument) != 0)
        .collect();
    if served.is_empty() {
        argument.table = Table::default();
        return Ok(());
    }
    let heights =
        |argument: &Argument| served.iter().fold(!0, |all, &moving| all & serves(argument, moving));

    // Every height that can be served is kept, so that one certificate speaks for them all.
    let wanted = heights(argument) & (!1 | own_height(argument));
    let suffices = |argument: &mut Argument, labels| {
        argument.table = export(argument, labels);
        heights(argument) & wanted == wanted
    };
    let named = Theorem::ALL.iter().map(|&theorem| Labels::of(theorem));
    let mut labels =
        named.into_iter().find(|&labels| suffices(argument, labels)).unwrap_or(everything);
    if labels == everything {
        for label in (0..VOCABULARY.len()).rev() {
            control.check()?;
            let fewer = labels.without(Labels::only(label));
            labels = if suffices(argument, fewer) { fewer } else { labels };
        }
        argument.table = export(argument, labels);
    }

    let wanted = heights(argument);
    let opening =
        served.contains(&true).then(|| settling_move(argument, &argument.start)).flatten();
    let opened = opening.map(|opening| argument.start.after(opening));
    let enough = |argument: &Argument| {
        heights(argument) == wanted
            && opened.as_ref().is_none_or(|next| argument.settles(next, false))
    };
    let entries = entries(&argument.table);
    prune(argument, &entries, &enough, control)
}

fn own_height(argument: &Argument) -> u32 {
    1 << argument.start.board().height()
}

/// The heights, as bits, at which the table gives a player the target on the empty board.
pub(super) fn serves(argument: &Argument, moving: bool) -> u32 {
    let Argument { table, rules, start, .. } = argument;
    let (mut below, mut heights) = (None, 0);
    for height in 0..=MAX_HEIGHT {
        let [root, inner] = [0, 1].map(|cell| table.above(cell, None, below, rules));
        heights |=
            u32::from(argument.by_table(root, player(start.turn(), moving), moving)) << height;
        below = Some([inner; 2]);
    }
    heights
}

/// The strategy module's table for these labels, in the checker's terms.
pub(super) fn export(argument: &Argument, labels: Labels) -> Table {
    let rules = &argument.rules;
    let derived = strategy::Table::derive(rules, labels);
    let set = |some: Labels| -> Set {
        let places =
            labels.iter().enumerate().filter(|&(_, label)| some.meets(Labels::only(label)));
        places.map(|(place, _)| 1 << place).sum()
    };
    let mut table = Table::default();
    table.labels.extend(labels.iter().map(|label| &VOCABULARY[label]).map(|label| Label {
        name: label.name.clone(),
        ends: label.ends.iter().collect(),
        moves: set(label.moves),
        drifts: set(label.drifts),
    }));
    let leaves = rules.digits().iter().map(Some).chain([None]);
    table.leaves.extend(leaves.map(|digit| (digit, set(derived.leaf(digit)))));
    let own_root = (rules.root_ops() != rules.ops()).then_some((true, rules.root_ops()));
    for (root, ops) in [(false, rules.ops())].into_iter().chain(own_root) {
        for op in ops.iter().map(Some).chain([None]) {
            for (left, a) in labels.iter().enumerate() {
                let rows = labels.iter().map(|b| set(derived.rows(root).get(op, a, b))).enumerate();
                table.rows.extend(rows.map(|(right, set)| ((root, op, left, right), set)));
            }
        }
    }
    for side in [Some(Side::Positive), Some(Side::Negative), None] {
        let turn = side.map_or(Turn::Unclaimed(Seat::First), Turn::Signed);
        let Safety { moving, waiting } = Safety::of(rules, labels, turn, argument.target);
        table.safe.extend([((side, true), set(moving)), ((side, false), set(waiting))]);
    }
    table
}

/// A line of a table.
#[derive(Clone, Copy)]
enum Line {
    Leaf(Option<Digit>),
    Row(Row),
    Safe((Player, bool)),
}

/// Every label on the right of a line.
fn entries(table: &Table) -> Vec<(Line, usize)> {
    let lines = (table.safe.iter().map(|(&case, &set)| (Line::Safe(case), set)))
        .chain(table.rows.iter().map(|(&row, &set)| (Line::Row(row), set)))
        .chain(table.leaves.iter().map(|(&digit, &set)| (Line::Leaf(digit), set)));
    lines.flat_map(|(line, set)| members(set).map(move |label| (line, label))).collect()
}

/// Removes these entries, and says whether any of them was still there.
fn strike(table: &mut Table, entries: &[(Line, usize)]) -> bool {
    let mut struck = false;
    for &(line, label) in entries {
        let set = match line {
            Line::Leaf(digit) => table.leaves.get_mut(&digit),
            Line::Row(row) => table.rows.get_mut(&row),
            Line::Safe(case) => table.safe.get_mut(&case),
        };
        if let Some(set) = set {
            struck |= *set >> label & 1 == 1;
            *set &= !(1 << label);
        }
    }
    table.rows.retain(|_, set| *set != 0);
    struck
}

/// Removes as many of `doubtful` as leave `enough`, each with all that leans on it. It tries them
/// all at once, then half by half.
fn prune(
    argument: &mut Argument,
    doubtful: &[(Line, usize)],
    enough: &impl Fn(&Argument) -> bool,
    control: &Control,
) -> Result<(), Stopped> {
    control.check()?;
    let (before, rules, target) = (argument.table.clone(), argument.rules, argument.target);
    let mut failing = doubtful.to_vec();
    while strike(&mut argument.table, &failing) {
        if !enough(argument) {
            argument.table = before;
            if doubtful.len() > 1 {
                let (first, second) = doubtful.split_at(doubtful.len() / 2);
                prune(argument, first, enough, control)?;
                prune(argument, second, enough, control)?;
            }
            break;
        }
        let table = &argument.table;
        failing = entries(table);
        failing.retain(|&(line, label)| match line {
            Line::Leaf(digit) => table.leaf_fault(digit, label, &rules).is_some(),
            Line::Row(row) => table.row_fault(row, label, &rules).is_some(),
            Line::Safe(case) => table.safe_fault(case, label, &rules, target).is_some(),
        });
    }
    Ok(())
}
