//! From labels of the pool to a vocabulary, in which each answer is a label of its own.

use std::collections::BTreeSet;

use super::super::labels::Labels;
use super::super::vocabulary::{Label, Vocabulary};
use super::atoms::short_of;
use super::pool::{ANY, Exits, Id, Pool};

/// The vocabulary of `needed` and of all that they mention, if it fits in a table.
pub(super) fn vocabulary(pool: &mut Pool, needed: &[Id]) -> Option<Vocabulary> {
    let (mut all, mut pending) = (BTreeSet::new(), needed.to_vec());
    while let Some(label) = pending.pop() {
        if all.insert(label) {
            pending.extend(moves(pool, label));
            pending.extend(drifts(pool, label));
        }
    }
    if all.len() > Labels::CAPACITY {
        return None;
    }
    let set = |labels: Vec<Id>| -> Labels {
        labels.iter().map(|label| Labels::only(all.range(..label).count())).collect()
    };
    let mut labels = Vec::new();
    for (place, &label) in all.iter().enumerate() {
        labels.push(Label {
            name: format!("L{place}"),
            ends: pool.get(label).ends,
            finished: pool.get(label).finished,
            moves: set(moves(pool, label)),
            drifts: set(drifts(pool, label)),
        });
    }
    Some(Vocabulary::new(labels))
}

fn moves(pool: &Pool, label: Id) -> Vec<Id> {
    let promises = pool.get(label);
    promises.moves.iter().copied().chain(promises.waits.then_some(label)).collect()
}

fn drifts(pool: &mut Pool, label: Id) -> Vec<Id> {
    let exits = pool.get(label).exits;
    if pool.get(label).finished {
        Vec::new()
    } else if label == ANY || exits == Exits::of(&[ANY]) {
        vec![ANY]
    } else {
        let itself = pool.get(label).stays.then_some(label);
        exits.iter().chain(itself).chain([short_of(pool, label)]).collect()
    }
}
