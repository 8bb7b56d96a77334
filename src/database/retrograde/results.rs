//! What the passes leave: a count of all boards, and the answers for the emptier ones.

use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;

use super::axis::Axis;
use super::kernel::Weighed;
use super::pairs::Pairs;
use super::pass::{ROOTS, Root, is_product, root_index};
use super::question::{Duel, QUESTIONS};
use super::tables::Tables;
use crate::short::classes::Class;
use crate::support::container::{Decode, Encode};

/// One more than the cells of the tallest board.
const EMPTIES: usize = 16;

/// The boards whose mover is thwarted, by root, by empty cells in the halves, and by question.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Tally([[[u64; QUESTIONS]; EMPTIES]; ROOTS]);

impl Tally {
    pub fn count(&mut self, root: Root, empties: usize, question: usize, boards: u64) {
        self.0[root_index(root)][empties][question] += boards;
    }

    pub fn add(&mut self, other: &Tally) {
        let others = other.0.as_flattened().as_flattened();
        let counts = self.0.as_flattened_mut().as_flattened_mut();
        counts.iter_mut().zip(others).for_each(|(count, other)| *count += other);
    }
}

/// Splits the weights of a strip's lanes into few terms.
pub fn weigh_lanes(axis: Axis, rows: &[Class]) -> Vec<Weighed> {
    let mut terms = Vec::new();
    for (part, rows) in rows.chunks(64).enumerate() {
        let weights: Vec<u64> = rows.iter().map(|&row| axis.sizes[row as usize]).collect();
        let term = |weight, has: &dyn Fn(u64) -> bool| {
            let lanes = weights.iter().rfold(0, |lanes, &each| lanes << 1 | u64::from(has(each)));
            Weighed { part, lanes, weight }
        };
        let mut distinct = weights.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let used = distinct.iter().fold(0, |used, weight| used | weight);
        if distinct.len() <= used.count_ones() as usize {
            terms.extend(distinct.iter().map(|&weight| term(weight, &|each| each == weight)));
        } else {
            let bits = (0..u64::BITS).map(|bit| 1 << bit).filter(|bit| used & bit != 0);
            terms.extend(bits.map(|bit| term(bit, &|each| each & bit != 0)));
        }
    }
    terms
}

/// For each root and each pair that is kept, one bit for each question.
pub struct Kept {
    floor: usize,
    tables: Vec<(Pairs, Mutex<Vec<u8>>)>,
}

impl Kept {
    pub fn new(tables: &Tables, floor: usize) -> Kept {
        let mut kept: Vec<_> = (0..ROOTS).map(|_| (Pairs::default(), Mutex::default())).collect();
        for root in tables.roots() {
            let pairs = tables.pairs(root, floor);
            kept[root_index(root)] = (pairs.clone(), Mutex::new(vec![0; pairs.len()]));
        }
        Kept { floor, tables: kept }
    }

    pub fn table(&self, root: Root) -> (&Pairs, MutexGuard<'_, Vec<u8>>) {
        let (pairs, bits) = &self.tables[root_index(root)];
        (pairs, bits.lock().expect("no worker panics"))
    }
}

/// A solved game.
pub struct Solution<'a> {
    pub(super) tables: &'a Tables,
    pub(super) tally: Tally,
    pub(super) kept: Kept,
}

impl Solution<'_> {
    /// How many boards the maker of `duel`, on the move, loses, draws and wins.
    ///
    /// They are those with this root and with `empties` empty cells in the halves.
    pub fn census(&self, root: Root, empties: usize, duel: Duel) -> [u64; 3] {
        let axis = self.tables.exact();
        let rest = |left| empties.checked_sub(left).filter(|right| axis.layers().contains(right));
        let boards = |left| Some(axis.subtrees(left) * axis.subtrees(rest(left)?));
        let boards: u64 = axis.layers().filter_map(boards).sum();
        let [unwon, lost] = duel.deciders().map(|q| self.tally.0[root_index(root)][empties][q]);
        [lost, unwon - lost, boards - unwon]
    }

    /// The bits that [`Duel::outcome`] reads, for the kept [`Pairs`] of exact classes.
    pub fn answers(&self, root: Root) -> Vec<u8> {
        let (pairs, bits) = self.kept.table(root);
        if !is_product(root) {
            return bits.clone();
        }
        let (coarse, bits) = (&self.tables.coarse, &bits[..]);
        let exact = self.tables.pairs(None, self.kept.floor);
        let mut answers = vec![0; exact.len()];
        let mut rest = &mut answers[..];
        let row = |left| rest.split_off_mut(..exact.row(left).1.len()).expect("room for each row");
        let rows: Vec<_> = (0..coarse.signs.classes.len() as Class).map(row).collect();
        rows.into_par_iter().enumerate().for_each(|(left, row)| {
            let (start, kinds) = pairs.row(coarse.signs.classes[left]);
            for (answer, right) in row.iter_mut().zip(exact.row(left as Class).1) {
                let kind = coarse.kinds.classes[right as usize];
                *answer = bits[start + (kind - kinds.start) as usize];
            }
        });
        answers
    }
}
