//! How many boards each player wins.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::entry;
use super::layout::Layout;
use super::retrograde::Duel;
use crate::game::{Outcome, Roles, Side, Symbol, Turn, Winner};

/// The boards with one root and one number of empty cells, for one mover.
///
/// It serialises as an object of `stats --json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub(super) key: Key,
    /// By the mover's [`Outcome`].
    pub(super) boards: [u64; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub root: Option<Symbol>,
    /// In the halves only.
    pub empties: usize,
    pub duel: Duel,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (root, empties) = (self.root.map_or('.', Symbol::to_char), self.empties);
        write!(f, "the census of root `{root}` with {empties} empty cells below it")
    }
}

impl Count {
    /// What the root holds.
    pub fn root(&self) -> Option<Symbol> {
        self.key.root
    }

    /// The number of empty cells, the root among them.
    pub fn empty(&self) -> usize {
        self.key.empties + usize::from(self.key.root.is_none())
    }

    /// The mover's sign, unless nobody has claimed one.
    pub fn mover(&self) -> Option<Side> {
        match entry::turn_of(self.key.duel) {
            Turn::Signed(side) => Some(side),
            Turn::Unclaimed(_) => None,
        }
    }

    /// `positive`, `negative` or `unclaimed`.
    pub fn to_move(&self) -> &'static str {
        entry::turn_of(self.key.duel).name()
    }

    /// The boards that end in `outcome` for the mover.
    pub fn boards(&self, outcome: Outcome) -> u64 {
        self.boards[outcome as usize]
    }

    /// The boards by winner, if their mover is the one that
    /// [`Position::described`](crate::game::Position::described) gives them.
    pub fn winners(&self, roles: Roles, mover: Option<Side>) -> Option<[(Winner, u64); 3]> {
        // Every tree has an odd number of cells, and only the parity matters.
        let turn = mover.map_or(roles.turn_after(self.empty() + 1), Turn::Signed);
        let winners = Outcome::ALL.map(|outcome| (turn.winner(outcome), self.boards(outcome)));
        (turn.name() == self.to_move()).then_some(winners)
    }

    /// The boards by winner: `positive`, `draw`, `negative`, or else `mover`, `draw`, `opponent`.
    pub fn by_winner(&self) -> [(&'static str, u64); 3] {
        let [lost, drawn, won] = self.boards;
        match self.mover() {
            Some(Side::Positive) => [("positive", won), ("draw", drawn), ("negative", lost)],
            Some(Side::Negative) => [("positive", lost), ("draw", drawn), ("negative", won)],
            None => [("mover", won), ("draw", drawn), ("opponent", lost)],
        }
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("root", &self.root().map_or('.', Symbol::to_char))?;
        map.serialize_entry("empty", &self.empty())?;
        map.serialize_entry("to_move", self.to_move())?;
        for (winner, boards) in self.by_winner() {
            map.serialize_entry(winner, &boards)?;
        }
        map.end()
    }
}

/// The rows of a census, in order.
pub fn keys(layout: &Layout) -> impl Iterator<Item = Key> {
    layout.roots.iter().flat_map(move |&root| {
        (0..=layout.half_cells()).flat_map(move |empties| {
            layout.duels().iter().map(move |&duel| Key { root, empties, duel })
        })
    })
}

/// The census with these counts, if every row adds up to the number of its boards.
pub fn read(layout: &Layout, counts: &[[u64; 3]]) -> Option<Vec<Count>> {
    let expected = boards_by_empties(layout);
    let count = |(key, &boards): (Key, &[u64; 3])| {
        let sum = boards.iter().try_fold(0u64, |sum, &boards| sum.checked_add(boards))?;
        (sum == expected[key.empties]).then_some(Count { key, boards })
    };
    if keys(layout).count() != counts.len() {
        return None;
    }
    keys(layout).zip(counts).map(count).collect()
}

/// The ways to leave 0, 1, 2, ... cells below the root empty and to fill the rest.
///
/// They are the coefficients of the product, over those cells, of (the cell's symbols + x).
fn boards_by_empties(layout: &Layout) -> Vec<u64> {
    let (digits, ops) = (layout.rules.digits().iter().count(), layout.rules.ops().iter().count());
    let mut boards = vec![1];
    for cell in 0..layout.half_cells() {
        let symbols = if cell < 1 << layout.height { digits } else { ops } as u64;
        let filled = boards.iter().map(|boards| boards * symbols).chain([0]);
        boards =
            filled.zip([0].iter().chain(&boards)).map(|(filled, empty)| filled + empty).collect();
    }
    boards
}
