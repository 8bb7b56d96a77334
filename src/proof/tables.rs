//! Choosing a certificate's table: the theorem that does most, cut down to the lines it needs.

use super::checker::Argument;
use super::checker::labels::{Children, Label, Line, Row, Set, Table};
use super::checker::statement::{Stance, Statement};
use super::checker::zones::Zone;
use super::play::{Lookahead, settling_move};
use super::prune::prune;
use crate::game::{MAX_HEIGHT, Seat, Side, Turn};
use crate::strategy::{self, Labels, Safety, Theorem, Vocabulary, Zones};
use crate::{Control, Stopped};

/// A set of heights: bit `h` stands for height `h`.
pub(super) type Heights = u32;

/// A vocabulary, and what it does for the players of one statement.
struct Choice {
    vocabulary: Vocabulary,
    /// Those whom it serves at the statement's height.
    served: Vec<Stance>,
    /// Where it serves all of them. Height 0 counts only if it is the statement's.
    heights: Heights,
}

/// Gives `argument` a table for as many of its players as any table serves, from the labels
/// of the theorems or from those `discovered`.
pub(super) fn choose(
    argument: &mut Argument,
    discovered: &[Vocabulary],
    control: &Control,
) -> Result<(), Stopped> {
    let statement = argument.statement();
    let mut others = statement.players();
    let Some(choice) = best(statement, &others, discovered, control)? else { return Ok(()) };
    let Choice { mut vocabulary, mut served, .. } = choice;
    // In a draw, each player may need the labels of another theorem.
    others.retain(|stance| !served.contains(stance));
    if let Some(other) = best(statement, &others, discovered, control)?
        && let Some(both) = vocabulary.beside(&other.vocabulary)
    {
        vocabulary = both;
        served.extend(other.served);
    }
    argument.table = export(statement, &vocabulary);

    // Every height that is served is kept, so that one certificate speaks for them all.
    let wanted = serves_all(argument.statement(), &argument.table, &served);
    let for_ever = argument.every_height_from();
    let opens = served.iter().any(|stance| stance.moving);
    let opening = if opens { settling_move(argument, argument.statement().start()) } else { None };
    let enough = |argument: &Argument| {
        let ahead = || Lookahead::new(argument, argument.statement().start());
        serves_all(argument.statement(), &argument.table, &served) == wanted
            && argument.every_height_from() == for_ever
            && opening.is_none_or(|opening| ahead().settles(opening, false))
    };
    prune(argument, &enough, control)
}

/// The first vocabulary that serves most of `players` at the most heights, less the labels to spare.
fn best(
    statement: &Statement,
    players: &[Stance],
    discovered: &[Vocabulary],
    control: &Control,
) -> Result<Option<Choice>, Stopped> {
    let own_height: Heights = 1 << statement.height();
    let counted = ((2 << MAX_HEIGHT) - 2) | own_height;
    let merit = |choice: &Choice| (choice.served.len(), choice.heights.count_ones());
    let mut best: Option<Choice> = None;
    let rules = statement.rules();
    let written = Theorem::worth_trying(rules).filter_map(|theorem| Vocabulary::of(theorem, rules));
    for vocabulary in written.chain(discovered.iter().cloned()) {
        control.check()?;
        let perfect = (players.len(), counted.count_ones());
        if players.is_empty() || best.as_ref().is_some_and(|best| merit(best) == perfect) {
            break;
        }
        let table = export(statement, &vocabulary);
        let mut served = players.to_vec();
        served.retain(|&stance| serves(statement, &table, stance) & own_height != 0);
        let heights = serves_all(statement, &table, &served) & counted;
        let choice = Choice { vocabulary, served, heights };
        if !choice.served.is_empty()
            && best.as_ref().is_none_or(|best| merit(&choice) > merit(best))
        {
            best = Some(choice);
        }
    }

    let Some(mut choice) = best else { return Ok(None) };
    for label in (0..choice.vocabulary.labels().len()).rev() {
        control.check()?;
        let fewer = choice.vocabulary.without(label);
        let heights = serves_all(statement, &export(statement, &fewer), &choice.served);
        if heights & choice.heights == choice.heights {
            choice.vocabulary = fewer;
        }
    }
    Ok(Some(choice))
}

fn serves_all(statement: &Statement, table: &Table, players: &[Stance]) -> Heights {
    players.iter().fold(!0, |all, &stance| all & serves(statement, table, stance))
}

/// The heights at which a table gives a player the target on the empty board.
pub(super) fn serves(statement: &Statement, table: &Table, stance: Stance) -> Heights {
    let (mut children, mut heights) = (None, 0);
    for height in 0..=MAX_HEIGHT {
        let root = table.above(true, None, children, statement.rules());
        heights |= Heights::from(table.serves(root.labels, stance)) << height;
        let inner = table.above(false, None, children, statement.rules());
        children = Some(Children { left: inner, right: inner });
    }
    heights
}

/// The strategy module's table for these labels, in the checker's terms.
pub(super) fn export(statement: &Statement, vocabulary: &Vocabulary) -> Table {
    let rules = statement.rules();
    let derived = strategy::Table::derive(rules, vocabulary);
    let mut table = Table::default();
    for label in vocabulary.labels() {
        table.labels.push(Label {
            name: label.name.clone(),
            ends: Zone::all().filter(|&zone| zones(zone).within(label.ends)).collect(),
            finished: label.finished,
            moves: set(label.moves),
            drifts: set(label.drifts),
        });
    }

    let mut lines = Vec::new();
    for digit in rules.digits().iter().map(Some).chain([None]) {
        lines.push((Line::Leaf(digit), derived.leaf(digit)));
    }
    let own_root = (rules.root_ops() != rules.ops()).then_some((true, rules.root_ops()));
    for (at_root, ops) in [(false, rules.ops())].into_iter().chain(own_root) {
        for op in ops.iter().map(Some).chain([None]) {
            for left in vocabulary.all().iter() {
                for right in vocabulary.all().iter() {
                    let given = derived.rows(at_root).get(op, left, right);
                    lines.push((Line::Row(Row { at_root, op, left, right }), given));
                }
            }
        }
    }
    for player in [Some(Side::Positive), Some(Side::Negative), None] {
        let turn = player.map_or(Turn::Unclaimed(Seat::First), Turn::Signed);
        let Safety { moving, waiting } = Safety::of(rules, vocabulary, turn, statement.target());
        lines.push((Line::Safe(Stance::moving(player)), moving));
        lines.push((Line::Safe(Stance::waiting(player)), waiting));
    }
    lines.retain(|(_, labels)| !labels.is_empty());
    table.lines = lines.into_iter().map(|(line, labels)| (line, set(labels))).collect();
    table
}

fn set(labels: Labels) -> Set {
    labels.iter().map(Set::only).collect()
}

/// One of the checker's zones, as the strategies know it.
pub(super) fn zones(zone: Zone) -> Zones {
    match zone {
        Zone::BelowZero => Zones::NEGATIVE,
        Zone::Exactly(digit) => Zones::exactly(digit),
        Zone::JustAbove(digit) => Zones::just_above(digit),
        Zone::AboveNine => Zones::just_above(9),
        Zone::Undefined => Zones::UNDEFINED,
    }
}
