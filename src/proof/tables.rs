//! Choosing a certificate's table: the theorem that does most, cut down to the lines it needs.

use super::checker::Argument;
use super::checker::labels::{Children, Label, Line, Row, Set, Table};
use super::checker::statement::{Stance, Statement};
use super::play::settling_move;
use crate::game::{MAX_HEIGHT, Seat, Side, Turn};
use crate::strategy::{self, Labels, Safety, Theorem, VOCABULARY};
use crate::{Control, Stopped};

/// A set of heights: bit `h` stands for height `h`.
pub(super) type Heights = u32;

/// Gives `argument` a table for as many of its players as any table serves.
pub(super) fn choose(argument: &mut Argument, control: &Control) -> Result<(), Stopped> {
    let own_height: Heights = 1 << argument.statement().height();
    let everything = Labels::of(Theorem::SignLabels);
    argument.table = export(argument.statement(), everything);
    let mut served = argument.statement().players();
    served.retain(|&stance| serves(argument, stance) & own_height != 0);
    if served.is_empty() {
        argument.table = Table::default();
        return Ok(());
    }
    let heights =
        |argument: &Argument| served.iter().fold(!0, |all, &stance| all & serves(argument, stance));

    // Every height that can be served is kept, so that one certificate speaks for them all.
    let wanted = heights(argument) & (!1 | own_height);
    let suffices = |argument: &mut Argument, labels| {
        argument.table = export(argument.statement(), labels);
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
        argument.table = export(argument.statement(), labels);
    }

    let wanted = heights(argument);
    let start = argument.statement().start();
    let opens = served.iter().any(|stance| stance.moving);
    let opening = if opens { settling_move(argument, start) } else { None };
    let opened = opening.map(|opening| start.after(opening));
    let enough = |argument: &Argument| {
        heights(argument) == wanted
            && opened.as_ref().is_none_or(|next| argument.settles(next, false))
    };
    let entries = entries(&argument.table);
    prune(argument, &entries, &enough, control)
}

/// The heights at which the table gives a player the target on the empty board.
pub(super) fn serves(argument: &Argument, stance: Stance) -> Heights {
    let (table, rules) = (&argument.table, argument.rules());
    let (mut children, mut heights) = (None, 0);
    for height in 0..=MAX_HEIGHT {
        let root = table.above(true, None, children, rules);
        heights |= Heights::from(table.serves(root, stance)) << height;
        let inner = table.above(false, None, children, rules);
        children = Some(Children { left: inner, right: inner });
    }
    heights
}

/// The strategy module's table for these labels, in the checker's terms.
pub(super) fn export(statement: &Statement, labels: Labels) -> Table {
    let rules = statement.rules();
    let derived = strategy::Table::derive(rules, labels);
    let set = |some: Labels| -> Set {
        let places =
            labels.iter().enumerate().filter(|&(_, label)| some.meets(Labels::only(label)));
        places.map(|(place, _)| Set::only(place)).collect()
    };
    let mut table = Table::default();
    table.labels.extend(labels.iter().map(|label| &VOCABULARY[label]).map(|label| Label {
        name: label.name.clone(),
        ends: label.ends.iter().collect(),
        moves: set(label.moves),
        drifts: set(label.drifts),
    }));
    for digit in rules.digits().iter().map(Some).chain([None]) {
        table.lines.insert(Line::Leaf(digit), set(derived.leaf(digit)));
    }
    let own_root = (rules.root_ops() != rules.ops()).then_some((true, rules.root_ops()));
    for (at_root, ops) in [(false, rules.ops())].into_iter().chain(own_root) {
        for op in ops.iter().map(Some).chain([None]) {
            for (left, a) in labels.iter().enumerate() {
                for (right, b) in labels.iter().enumerate() {
                    let given = set(derived.rows(at_root).get(op, a, b));
                    table.lines.insert(Line::Row(Row { at_root, op, left, right }), given);
                }
            }
        }
    }
    for player in [Some(Side::Positive), Some(Side::Negative), None] {
        let turn = player.map_or(Turn::Unclaimed(Seat::First), Turn::Signed);
        let Safety { moving, waiting } = Safety::of(rules, labels, turn, statement.target());
        table.lines.insert(Line::Safe(Stance::moving(player)), set(moving));
        table.lines.insert(Line::Safe(Stance::waiting(player)), set(waiting));
    }
    table
}

/// One label on the right of a line.
#[derive(Clone, Copy)]
struct Entry {
    line: Line,
    label: usize,
}

/// Every entry, in the order in which to try without them.
fn entries(table: &Table) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (&line, labels) in &table.lines {
        entries.extend(labels.iter().map(|label| Entry { line, label }));
    }
    entries.sort_by_key(|entry| match entry.line {
        Line::Safe(_) => 0,
        Line::Row(_) => 1,
        Line::Leaf(_) => 2,
    });
    entries
}

/// Removes these entries, and says whether any of them was still there.
fn strike(table: &mut Table, entries: &[Entry]) -> bool {
    let mut struck = false;
    for &Entry { line, label } in entries {
        if let Some(labels) = table.lines.get_mut(&line) {
            struck |= labels.meets(Set::only(label));
            *labels = labels.without(Set::only(label));
        }
    }
    table.lines.retain(|_, labels| !labels.is_empty());
    struck
}

/// Removes as many of `doubtful` as leave `enough`, each with all that leans on it. It tries them
/// all at once, then half by half.
fn prune(
    argument: &mut Argument,
    doubtful: &[Entry],
    enough: &impl Fn(&Argument) -> bool,
    control: &Control,
) -> Result<(), Stopped> {
    control.check()?;
    let before = argument.table.clone();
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
        let (table, statement) = (&argument.table, argument.statement());
        failing = entries(table);
        failing.retain(|entry| table.check_entry(entry.line, entry.label, statement).is_err());
    }
    Ok(())
}
