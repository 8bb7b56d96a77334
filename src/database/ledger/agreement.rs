//! Checking entries against each other: a position is worth the best of its moves.
//!
//! A position has hundreds of moves, but only as many predecessors as filled cells. So each entry
//! is handed up to the entries that it follows from.

use std::collections::BTreeMap;

use serde::Serialize;

use super::key::Key;
use super::layers::Entries;
use crate::Control;
use crate::game::{Bounds, Outcome, Rules, Side};

/// How much of a ledger its own entries bear out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// The moves from one entry to another. None is better than the position that it starts from.
    pub moves: u64,
    /// The entries that follow from those of their moves.
    pub derived: u64,
}

/// The moves of one position that have an entry.
struct Known {
    count: usize,
    /// What they offer the mover.
    offer: Bounds,
}

/// The agreement, as far as `control` lets it be checked, or an entry that its moves contradict.
pub fn check<'a>(
    entries: &'a Entries,
    rules: &Rules,
    control: &Control,
) -> Result<Agreement, &'a Key> {
    let mut known: BTreeMap<&Key, Known> = BTreeMap::new();
    control.announce(entries.len() as u64);
    for (key, bounds) in entries.iter().take_while(|_| !control.is_stopped()) {
        for_each_predecessor(key, |before| {
            if let Some((before, _)) = entries.get_key_value(before) {
                let none = Known { count: 0, offer: Bounds::exactly(Outcome::Loss) };
                let moves = known.entry(before).or_insert(none);
                moves.count += 1;
                moves.offer = moves.offer.or(bounds.reversed());
            }
        });
        control.advance(1);
    }
    let mut agreement = Agreement::default();
    for (key, Known { count, offer }) in known {
        let is_complete = count == key.position().moves(rules).len();
        let follows = if is_complete { offer } else { Bounds::at_least(offer.worst()) };
        let both = entries[key].checked_and(follows).ok_or(key)?;
        agreement.moves += count as u64;
        agreement.derived += u64::from(both == follows);
    }
    Ok(agreement)
}

fn for_each_predecessor(key: &Key, mut visit: impl FnMut(&Key)) {
    let mut before = Key::new(key.board().clone(), key.mover.map(Side::opponent));
    for (cell, &content) in key.board().cells().iter().enumerate() {
        if content.is_some() {
            before.set(cell, None);
            visit(&before);
            before.set(cell, content);
        }
    }
    // The last move may have been a claim.
    if key.mover.is_some() && !key.board().is_full() {
        before.mover = None;
        visit(&before);
    }
}
