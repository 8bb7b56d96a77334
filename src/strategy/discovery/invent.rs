//! Inventing labels: the strongest promises that an empty cell keeps over given children.

use super::atoms::{Atoms, ones_and_twos};
use super::pool::{Exits, Id, Pool, Promises, Row, Top};

/// The rows with `top` over any two of `labels`.
pub(super) fn rows(top: Top, labels: &[Id]) -> Vec<Row> {
    let over = |&left: &Id| labels.iter().map(move |&right| Row { top, left, right });
    labels.iter().flat_map(over).collect()
}

/// Adds to the pool labels for an empty tree whose children bear all of `below`.
pub(super) fn above(pool: &mut Pool, atoms: &Atoms, below: &[Id]) {
    let rows = rows(Top::Empty, below);
    for moves in choices_of_moves(pool, atoms, &rows) {
        for order in &atoms.exit_orders {
            // A label is likeliest to reproduce if it falls into what it aims at.
            let mut order = order.clone();
            order.sort_by_key(|exit| moves.contains(exit));
            add_with_fewest_exits(pool, &rows, &moves, &order);
        }
    }
}

/// Those of `labels` that an empty tree bears if its children bear all of `below`.
pub(super) fn borne(pool: &mut Pool, labels: &[Id], below: &[Id]) -> Vec<Id> {
    let rows = rows(Top::Empty, below);
    labels.iter().copied().filter(|&label| rows.iter().any(|&row| pool.bears(row, label))).collect()
}

/// What a new label might promise as its moves. With fewer of them, more opposing moves can be answered.
fn choices_of_moves(pool: &mut Pool, atoms: &Atoms, rows: &[Row]) -> Vec<Vec<Id>> {
    let mut reached = atoms.aims.clone();
    reached.retain(|&aim| rows.iter().any(|&row| pool.reaches(row, aim)));
    let best = strongest(pool, &reached);
    let mut choices = ones_and_twos(&best);
    choices.push(best);
    reached.retain(|&aim| pool.get(aim).waits);
    choices.extend(ones_and_twos(&strongest(pool, &reached)));
    choices.sort();
    choices.dedup();
    choices
}

/// Adds a label with these moves that one of `rows` bears, less each exit in `order` that it can do without.
fn add_with_fewest_exits(pool: &mut Pool, rows: &[Row], moves: &[Id], order: &[Id]) {
    // An owner who aims only at pairings cannot afford to be left with the move.
    let stays = moves.iter().any(|&aim| pool.get(aim).stays);
    let with = |exits| Promises { moves: moves.to_vec(), exits, stays, ..Promises::default() };
    let mut exits = Exits::of(order);
    let mut rows = pool.keeping(rows, with(exits));
    for &exit in order {
        let still = pool.keeping(&rows, with(exits.without(exit)));
        if !still.is_empty() {
            (rows, exits) = (still, exits.without(exit));
        }
    }
    if !rows.is_empty() {
        pool.add(with(exits));
    }
}

/// Those of `labels` that no other implies, with the first of any that imply each other.
pub(super) fn strongest(pool: &mut Pool, labels: &[Id]) -> Vec<Id> {
    let mut kept: Vec<Id> = Vec::new();
    for &label in labels {
        if !kept.iter().any(|&other| pool.implies(other, label)) {
            kept.retain(|&other| !pool.implies(label, other));
            kept.push(label);
        }
    }
    kept.sort_unstable();
    kept
}
