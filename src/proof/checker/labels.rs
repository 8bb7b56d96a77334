//! A table of labels, and the labels that it gives to a tree.
//!
//! A label promises of every subtree that bears it:
//!
//! - **End.** If the subtree is full, its value is in one of the zones in `ends`.
//! - **Move.** If it is not, then for each label in `moves` some move gives it that label.
//! - **Drift.** If `drifts` is not empty, every move gives it one of those labels.
//!
//! A *finished* label promises too that the subtree is full. A full subtree bears every finished
//! label that allows all the ends of a label which it bears already, since that promises no more.
//!
//! `promises` checks that a table keeps its promises.

use std::collections::BTreeMap;
use std::ops::BitOr;

use super::statement::Stance;
use super::zones::Zone;
use crate::game::{Board, Digit, Rules, Side, Symbol};
use crate::number::Op;

/// A set of labels, each known by its place in the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::proof) struct Set(u64);

impl Set {
    pub const CAPACITY: usize = 64;
    pub const EMPTY: Set = Set(0);

    pub fn only(label: usize) -> Set {
        Set(1 << label)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let end = (u64::BITS - self.0.leading_zeros()) as usize;
        (0..end).filter(move |&label| self.meets(Set::only(label)))
    }

    pub fn is_empty(self) -> bool {
        self == Set::EMPTY
    }

    pub fn meets(self, other: Set) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Set) -> Set {
        Set(self.0 & !other.0)
    }
}

impl BitOr for Set {
    type Output = Set;

    fn bitor(self, other: Set) -> Set {
        Set(self.0 | other.0)
    }
}

/// The union.
impl FromIterator<Set> for Set {
    fn from_iter<I: IntoIterator<Item = Set>>(sets: I) -> Set {
        sets.into_iter().fold(Set::EMPTY, Set::bitor)
    }
}

#[derive(Clone, Debug)]
pub(in crate::proof) struct Label {
    pub name: String,
    pub ends: Vec<Zone>,
    pub finished: bool,
    pub moves: Set,
    pub drifts: Set,
}

impl Label {
    /// Whether End allows all of these zones.
    pub fn allows(&self, zones: &[Zone]) -> bool {
        zones.iter().all(|zone| self.ends.contains(zone))
    }
}

/// An inner cell, by its operator (if it has one) and a label of each child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::proof) struct Row {
    /// The root has rows of its own if it has fewer operators than other cells.
    pub at_root: bool,
    pub op: Option<Op>,
    pub left: usize,
    pub right: usize,
}

/// What a line of the table gives labels to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::proof) enum Line {
    /// A leaf with this content bears them.
    Leaf(Option<Digit>),
    /// Such an inner cell bears them.
    Row(Row),
    /// With one of them on the whole tree, the player reaches the target.
    Safe(Stance),
}

/// One label on the right of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::proof) struct Entry {
    pub line: Line,
    pub label: usize,
}

/// All that a table sees of a subtree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::proof) struct Subtree {
    pub labels: Set,
    pub full: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::proof) struct Children {
    pub left: Subtree,
    pub right: Subtree,
}

#[derive(Clone, Debug, Default)]
pub(in crate::proof) struct Table {
    pub labels: Vec<Label>,
    pub lines: BTreeMap<Line, Set>,
}

impl Table {
    pub fn get(&self, line: Line) -> Set {
        self.lines.get(&line).copied().unwrap_or_default()
    }

    pub fn holds(&self, entry: Entry) -> bool {
        self.get(entry.line).meets(Set::only(entry.label))
    }

    /// What a subtree with these labels bears if it is full.
    pub fn when_full(&self, labels: Set) -> Set {
        let mut borne = labels;
        for (index, other) in self.labels.iter().enumerate() {
            if other.finished && labels.iter().any(|label| other.allows(&self.labels[label].ends)) {
                borne = borne | Set::only(index);
            }
        }
        borne
    }

    /// Whether any of `labels` is listed as safe.
    pub fn is_safe(&self, labels: Set, stance: Stance) -> bool {
        self.get(Line::Safe(stance)).meets(labels)
    }

    /// Whether a tree with these labels is safe as it is, or after a claim that the player may make.
    pub fn serves(&self, labels: Set, stance: Stance) -> bool {
        self.is_safe(labels, stance) || (stance == Stance::moving(None) && self.may_claim(labels))
    }

    /// Whether a claim, which leaves the tree as it is, is safe for one of the signs.
    fn may_claim(&self, labels: Set) -> bool {
        Side::ALL.iter().any(|&side| self.is_safe(labels, Stance::waiting(Some(side))))
    }

    /// The subtree under `cell`.
    pub fn of(&self, board: &Board, cell: usize, rules: &Rules) -> Subtree {
        let children = board.children(cell).map(|(left, right)| Children {
            left: self.of(board, left, rules),
            right: self.of(board, right, rules),
        });
        self.above(cell == 0, board.cells()[cell], children, rules)
    }

    /// The subtree under a cell with this content, and these children unless it is a leaf.
    pub fn above(
        &self,
        is_root: bool,
        content: Option<Symbol>,
        children: Option<Children>,
        rules: &Rules,
    ) -> Subtree {
        let (digit, op) = match content {
            Some(Symbol::Digit(digit)) => (Some(digit), None),
            Some(Symbol::Op(op)) => (None, Some(op)),
            None => (None, None),
        };
        let mut labels = Set::EMPTY;
        let mut full = content.is_some();
        if let Some(children) = children {
            let at_root = is_root && rules.root_ops() != rules.ops();
            for left in children.left.labels.iter() {
                for right in children.right.labels.iter() {
                    labels = labels | self.get(Line::Row(Row { at_root, op, left, right }));
                }
            }
            full &= children.left.full && children.right.full;
        } else {
            labels = self.get(Line::Leaf(digit));
        }
        Subtree { labels: if full { self.when_full(labels) } else { labels }, full }
    }

    /// The least height from which every empty board serves a player.
    pub fn serves_from(&self, rules: &Rules, stance: Stance) -> Option<u32> {
        let boards = self.empty_boards(rules)?;
        let served = boards.iter().rev().take_while(|&&labels| self.serves(labels, stance)).count();
        (served > 0).then_some((boards.len() - served) as u32)
    }

    /// The labels of the empty board at each height from 0, up to where they stay the same for ever.
    /// There is no list if they are still changing at a height far above any board's.
    fn empty_boards(&self, rules: &Rules) -> Option<Vec<Set>> {
        let mut subtree = self.above(false, None, None, rules);
        let mut boards = vec![subtree.labels];
        while boards.len() < 64 {
            let children = Some(Children { left: subtree, right: subtree });
            boards.push(self.above(true, None, children, rules).labels);
            let taller = self.above(false, None, children, rules);
            if taller == subtree {
                return Some(boards);
            }
            subtree = taller;
        }
        None
    }

    /// A line as a certificate writes it, up to its colon.
    pub fn heading(&self, line: Line) -> String {
        match line {
            Line::Leaf(None) => "leaf _".to_owned(),
            Line::Leaf(Some(digit)) => format!("leaf {}", digit.value()),
            Line::Row(Row { at_root, op, left, right }) => {
                let word = if at_root { "root" } else { "row" };
                let (left, right) = (&self.labels[left].name, &self.labels[right].name);
                format!("{word} {} {left} {right}", op.map_or('?', Op::to_char))
            }
            Line::Safe(Stance { player, moving }) => {
                let player = player.map_or("unclaimed", Side::name);
                format!("safe {player} {}", if moving { "moving" } else { "waiting" })
            }
        }
    }
}
