//! The boards of a pattern, in sets that share a root and the classes of both halves.
//!
//! The boards of a set have the same winner and distance, for either mover. They need not have
//! equally many good moves, since a class does not know how many moves lead to each other class.
//! Where that matters, halves are only alike if those numbers agree too.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::pattern::Pattern;
use super::space::Space;
use crate::game::{Board, Rules, Symbol};
use crate::number::Op;
use crate::short::classes::Class;
use crate::short::search::Search;
use crate::{Control, Stopped};

/// The moves of more halves than this are not counted, and each half is then a group by itself.
const MOST_COUNTED: u128 = 200_000;

/// What a root needs to know of a half. Each view splits the groups of those before it.
#[derive(Clone, Copy)]
enum View {
    Signs,
    Kinds,
    Values,
}

/// By [`View`], a number that is equal for halves that are alike.
type Likeness = [u32; 3];

/// The ways to write one half with some number of empty cells.
struct Layer {
    /// Their numbers in the half's pattern, sorted so that every view's groups are stretches.
    members: Vec<u32>,
    /// By view, where each group starts, and where the last ends.
    starts: [Vec<u32>; 3],
}

struct Half {
    pattern: Pattern,
    /// 0 for the left half, and 1 for the right.
    side: usize,
    /// By empty cells; only those that are needed.
    layers: BTreeMap<usize, Layer>,
}

/// The sets with one root and one layer in each half.
struct Block {
    root: Option<Symbol>,
    empties: [usize; 2],
    /// The number of its first set.
    first: u64,
}

pub struct Groups {
    halves: [Half; 2],
    blocks: Vec<Block>,
    len: u64,
}

/// How halves are compared.
pub struct Sorter<'a> {
    pub rules: &'a Rules,
    pub search: &'a Search,
    pub counts_moves: bool,
}

impl Groups {
    pub fn new(pattern: &Pattern, sorter: &Sorter, control: &Control) -> Result<Groups, Stopped> {
        let half = |side| Half {
            pattern: pattern.part(|cell| Board::half_of(cell) == Some(side)),
            side,
            layers: BTreeMap::new(),
        };
        let mut groups = Groups { halves: [half(0), half(1)], blocks: Vec::new(), len: 0 };
        let roots = pattern.part(|cell| cell == 0);
        for empties in pattern.layers() {
            for root in (0..roots.count()).map(|number| roots.board(number).cells()[0]) {
                let Some(below) = empties.checked_sub(usize::from(root.is_none())) else {
                    continue;
                };
                for left in 0..=below {
                    control.check()?;
                    groups.add(root, [left, below - left], sorter);
                }
            }
        }
        Ok(groups)
    }

    fn add(&mut self, root: Option<Symbol>, empties: [usize; 2], sorter: &Sorter) {
        if self.halves.iter().any(|half| half.pattern.count_with(empties[half.side]) == 0) {
            return;
        }
        for half in &mut self.halves {
            let empties = empties[half.side];
            if !half.layers.contains_key(&empties) {
                half.layers.insert(empties, Layer::new(sorter.likenesses(half, empties)));
            }
        }
        let block = Block { root, empties, first: self.len };
        let [lefts, rights] = self.halves.each_ref().map(|half| half.starts(&block).len() - 1);
        self.len += lefts as u64 * rights as u64;
        self.blocks.push(block);
    }

    /// The block of `set`, and its stretch of the members of each half.
    fn locate(&self, set: u64) -> (&Block, [Range<u32>; 2]) {
        let block = &self.blocks[self.blocks.partition_point(|block| block.first <= set) - 1];
        let [lefts, rights] = self.halves.each_ref().map(|half| half.starts(block));
        let (index, width) = ((set - block.first) as usize, rights.len() - 1);
        let (left, right) = (index / width, index % width);
        (block, [lefts[left]..lefts[left + 1], rights[right]..rights[right + 1]])
    }
}

impl Space for Groups {
    fn len(&self) -> u64 {
        self.len
    }

    fn size(&self, set: u64) -> u64 {
        self.locate(set).1.iter().map(|stretch| stretch.len() as u64).product()
    }

    fn member(&self, set: u64, member: u64) -> Board {
        let (block, [lefts, rights]) = self.locate(set);
        let width = rights.len() as u64;
        let places =
            [u64::from(lefts.start) + member / width, u64::from(rights.start) + member % width];
        let mut board = self.halves[0].pattern.start().clone();
        board.set(0, block.root);
        for (half, place) in self.halves.iter().zip(places) {
            let empties = block.empties[half.side];
            let number = half.layers[&empties].members[place as usize];
            half.pattern.write(&mut board, empties, number.into());
        }
        board
    }
}

impl Half {
    fn starts(&self, block: &Block) -> &[u32] {
        let view = match (block.root, self.side) {
            (Some(Symbol::Op(Op::Pow)), 1) => View::Kinds,
            (Some(Symbol::Op(Op::Mul | Op::Div | Op::Pow)), _) => View::Signs,
            _ => View::Values,
        };
        &self.layers[&block.empties[self.side]].starts[view as usize]
    }
}

impl Layer {
    fn new(likenesses: Vec<Likeness>) -> Layer {
        let mut sorted: Vec<(Likeness, u32)> = likenesses.into_iter().zip(0..).collect();
        sorted.par_sort_unstable();
        let starts = std::array::from_fn(|view| {
            let mut starts = vec![0];
            for group in sorted.chunk_by(|a, b| a.0[..=view] == b.0[..=view]) {
                starts.push(starts[starts.len() - 1] + group.len() as u32);
            }
            starts
        });
        Layer { members: sorted.into_iter().map(|(_, number)| number).collect(), starts }
    }
}

impl Sorter<'_> {
    fn likenesses(&self, half: &Half, empties: usize) -> Vec<Likeness> {
        let (count, start) = (half.pattern.count_with(empties), half.pattern.start());
        if !self.counts_moves || empties == 0 {
            let classes = |board: &mut Board, number| {
                half.pattern.write(board, empties, number);
                self.classes(board, half.side)
            };
            return (0..count).into_par_iter().map_init(|| start.clone(), classes).collect();
        }
        if count > MOST_COUNTED {
            return (0..count as u32).map(|number| [number; 3]).collect();
        }
        let mut board = start.clone();
        let mut numbers: [FxHashMap<Vec<Class>, u32>; 3] = Default::default();
        let likeness = |number| {
            half.pattern.write(&mut board, empties, number);
            let mut moves = Vec::new();
            let note = |next: &Board| moves.push(self.classes(next, half.side));
            half.pattern.for_each_move(&mut board, self.rules, note);
            std::array::from_fn(|view| {
                let mut classes: Vec<Class> = moves.iter().map(|views| views[view]).collect();
                classes.sort_unstable();
                let next = numbers[view].len() as u32;
                *numbers[view].entry(classes).or_insert(next)
            })
        };
        (0..count).map(likeness).collect()
    }

    fn classes(&self, board: &Board, side: usize) -> Likeness {
        let halves = board.complete().and_then(|board| self.search.classes().halves(board));
        let (left, right) = halves.expect("the search serves the pattern");
        let (class, coarse) = ([left, right][side], self.search.coarse());
        [coarse.signs.classes[class as usize], coarse.kinds.classes[class as usize], class]
    }
}
