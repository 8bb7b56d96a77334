//! The labels that invented ones are built from: the exact leaves, and the ways to hold a set of signs.

use super::super::zones::Zones;
use super::pool::{ANY, Exits, Id, Pool, Promises};
use crate::game::Rules;
use crate::number::{Sign, Signs};

pub(super) struct Atoms {
    /// The exact label of an empty leaf.
    pub(super) empty_leaf: Id,
    /// What a move may aim at.
    pub(super) aims: Vec<Id>,
    /// Every possible exit, in two orders from weak to strong.
    pub(super) exit_orders: [Vec<Id>; 2],
}

/// The owner keeps the sign among `signs`, by answering every move.
fn held(pool: &mut Pool, signs: Signs) -> Id {
    pool.add(Promises { ends: signs.into(), moves: vec![ANY], ..Promises::default() })
}

/// The same, and the owner can always wait.
fn stable(pool: &mut Pool, signs: Signs) -> Id {
    pool.add(Promises { ends: signs.into(), waits: true, stays: true, ..Promises::default() })
}

/// Held, until it may become stable: all that a player who waits needs of a whole board.
pub(super) fn safe(pool: &mut Pool, signs: Signs) -> Id {
    let exits = Exits::of(&[stable(pool, signs)]);
    pool.add(Promises { ends: signs.into(), exits, ..Promises::default() })
}

/// Unfinished, with a move to `label`.
pub(super) fn short_of(pool: &mut Pool, label: Id) -> Id {
    pool.add(Promises { moves: vec![label], exits: Exits::of(&[ANY]), ..Promises::default() })
}

/// Every set of signs but the empty and the whole, the largest first.
fn sign_sets() -> Vec<Signs> {
    let mut sets: Vec<Signs> = Vec::new();
    for bits in 1..15 {
        let chosen = Sign::ALL.iter().enumerate().filter(|(place, _)| bits >> place & 1 == 1);
        sets.push(chosen.map(|(_, &sign)| sign).collect());
    }
    sets.sort_by_key(|set| std::cmp::Reverse(set.iter().count()));
    sets
}

/// Each of `labels` alone, and each two of them.
pub(super) fn ones_and_twos(labels: &[Id]) -> Vec<Vec<Id>> {
    let mut choices: Vec<Vec<Id>> = labels.iter().map(|&label| vec![label]).collect();
    for (place, &second) in labels.iter().enumerate() {
        choices.extend(labels[..place].iter().map(|&first| vec![first, second]));
    }
    choices
}

impl Atoms {
    pub(super) fn new(pool: &mut Pool, rules: &Rules) -> Atoms {
        let mut digits = Vec::new();
        for digit in rules.digits().iter() {
            let ends = Zones::exactly(digit.value());
            digits.push(pool.add(Promises { ends, finished: true, ..Promises::default() }));
        }
        let exits = Exits::of(&digits);
        let empty_leaf = pool.add(Promises { moves: digits, exits, ..Promises::default() });

        let (mut aims, mut by_size, mut shorts) = (Vec::new(), vec![ANY], vec![ANY]);
        for sets in sign_sets().chunk_by(|one, other| one.iter().count() == other.iter().count()) {
            let mut labels: Vec<Id> = sets.iter().map(|&signs| held(pool, signs)).collect();
            labels.extend(sets.iter().map(|&signs| stable(pool, signs)));
            let short: Vec<Id> = labels.iter().map(|&label| short_of(pool, label)).collect();
            by_size.extend(short.iter().chain(&labels));
            shorts.extend(short);
            aims.extend(labels);
        }
        let exit_orders = [by_size, [&shorts[..], &aims].concat()];
        // These are exits of a goal, so they must be among the oldest labels.
        for signs in sign_sets() {
            safe(pool, signs);
        }

        // Between held and stable: an owner who must move has to let in one more sign.
        for signs in sign_sets() {
            let is_wider = |wider: &Signs| {
                signs.within(*wider) && wider.iter().count() == signs.iter().count() + 1
            };
            let tips: Vec<Id> =
                sign_sets().into_iter().filter(is_wider).map(|wider| stable(pool, wider)).collect();
            for moves in ones_and_twos(&tips) {
                let ends = signs.into();
                aims.push(pool.add(Promises { ends, moves, stays: true, ..Promises::default() }));
            }
        }
        Atoms { empty_leaf, aims, exit_orders }
    }
}
