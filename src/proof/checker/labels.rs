//! A table of labels, and the labels that it gives to a tree.
//!
//! A label promises of every subtree that bears it:
//!
//! - **End.** If the subtree is full, its sign is in `ends`.
//! - **Move.** If it is not, then for each label in `moves` some move gives it that label.
//! - **Drift.** If `drifts` is not empty, every move gives it one of those labels.
//!
//! `promises` checks that a table keeps them.

use std::collections::BTreeMap;
use std::ops::BitOr;

use super::statement::Stance;
use crate::game::{Board, Digit, Rules, Side, Symbol};
use crate::number::{Op, Sign};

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
    pub ends: Vec<Sign>,
    pub moves: Set,
    pub drifts: Set,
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

/// The labels of the two children of a cell.
#[derive(Clone, Copy, Debug)]
pub(in crate::proof) struct Children {
    pub left: Set,
    pub right: Set,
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

    /// Whether any of `labels` is listed as safe.
    pub fn is_safe(&self, labels: Set, stance: Stance) -> bool {
        self.get(Line::Safe(stance)).meets(labels)
    }

    /// Whether a tree with these labels is safe as it is, or after a claim that the player may make.
    pub fn serves(&self, labels: Set, stance: Stance) -> bool {
        self.is_safe(labels, stance) || (stance == Stance::moving(None) && self.may_claim(labels))
    }

    /// Whether a claim, which leaves the tree as it is, is safe for one of the signs.
    pub fn may_claim(&self, labels: Set) -> bool {
        Side::ALL.iter().any(|&side| self.is_safe(labels, Stance::waiting(Some(side))))
    }

    /// The labels of the subtree under `cell`.
    pub fn of(&self, board: &Board, cell: usize, rules: &Rules) -> Set {
        let children = board.children(cell).map(|(left, right)| Children {
            left: self.of(board, left, rules),
            right: self.of(board, right, rules),
        });
        self.above(cell == 0, board.cells()[cell], children, rules)
    }

    /// The labels of a cell with this content, and these children unless it is a leaf.
    pub fn above(
        &self,
        is_root: bool,
        content: Option<Symbol>,
        children: Option<Children>,
        rules: &Rules,
    ) -> Set {
        let (digit, op) = match content {
            Some(Symbol::Digit(digit)) => (Some(digit), None),
            Some(Symbol::Op(op)) => (None, Some(op)),
            None => (None, None),
        };
        let Some(children) = children else { return self.get(Line::Leaf(digit)) };
        let at_root = is_root && rules.root_ops() != rules.ops();
        let mut labels = Set::EMPTY;
        for left in children.left.iter() {
            for right in children.right.iter() {
                labels = labels | self.get(Line::Row(Row { at_root, op, left, right }));
            }
        }
        labels
    }

    /// The labels of the empty board at each height from 0, up to where they stay the same for ever.
    /// There is no list if they are still changing at a height far above any board's.
    pub fn empty_boards(&self, rules: &Rules) -> Option<Vec<Set>> {
        let mut subtree = self.get(Line::Leaf(None));
        let mut boards = vec![subtree];
        while boards.len() < 64 {
            let children = Some(Children { left: subtree, right: subtree });
            boards.push(self.above(true, None, children, rules));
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
