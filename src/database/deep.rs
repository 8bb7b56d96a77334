//! Checking the entries of a database against each other, the search and the census.

use std::ops::Range;

use rayon::prelude::*;

use super::entry::{self, Entry};
use super::members::Members;
use super::retrograde::Duel;
use super::{BuildError, Database};
use crate::game::{Bounds, Outcome, Position, Roles, Turn};
use crate::short::classes::{Class, Classes, Graph};
use crate::short::search::Search;
use crate::support::container::FileError;
use crate::tall::{Effort, FIXED_STEPS, Inquiry, Library};
use crate::{Control, Stopped};

/// The search's own table. The sampled positions have little in common.
pub const SEARCH_MEMORY: u64 = 16 << 20;

/// About this many entries are checked against their successors in the time of one search.
const CHECKS_PER_SEARCH: usize = 1000;

pub struct Deep<'a> {
    database: &'a Database,
    classes: Option<&'a Classes>,
    members: Members,
    /// Of each class.
    empties: Vec<usize>,
    tables: Vec<Vec<u8>>,
    control: &'a Control,
}

impl<'a> Deep<'a> {
    /// Reads all of a database whose classes have been checked.
    pub fn new(database: &'a Database, control: &'a Control) -> Result<Deep<'a>, FileError> {
        let (layout, classes) = (&database.layout, database.classes());
        let tables = (0..layout.roots.len()).into_par_iter().map(|table| database.table(table));
        let fewest = layout.floor.saturating_sub(layout.half_cells() / 2);
        let empties = |graph: &Graph| (0..graph.len() as Class).map(|c| graph.empties(c)).collect();
        Ok(Deep {
            database,
            classes,
            members: Members::new(&layout.rules, layout.height, classes, fewest),
            empties: classes.map(Classes::graph).map_or(vec![0], empties),
            tables: tables.collect::<Result<_, _>>()?,
            control,
        })
    }

    fn entry(&self, table: usize, left: Class, right: Class) -> Entry {
        let pair = self.database.layout.pairs.index(left, right).expect("a stored pair");
        Entry(self.tables[table][pair])
    }

    /// The classes that are stored with `left`: those of the lowest layer, and the others.
    fn rights(&self, left: Class) -> [Range<Class>; 2] {
        let layout = &self.database.layout;
        let (_, rights) = layout.pairs.row(left);
        let is_lowest = |&right: &usize| self.empties[left as usize] + right <= layout.floor;
        let middle = rights.start.max(self.empties.partition_point(is_lowest) as Class);
        [rights.start..middle, middle..rights.end]
    }

    /// The progress that checking a row against its successors makes.
    fn steps(&self, left: Class) -> u64 {
        (self.rights(left)[1].len() * self.tables.len() / CHECKS_PER_SEARCH) as u64
    }

    fn wrong(&self, table: usize, left: Class, right: Class, witness: &str) -> BuildError {
        let board = self.members.board(self.database.layout.roots[table], left, right);
        self.database.wrong(format_args!("the value of {board}"), witness)
    }

    /// Gives how many entries were searched, and how many the layer has.
    pub fn check_lowest(&self, sample: u64, seed: u64) -> Result<(u64, u64), BuildError> {
        let (layout, tables) = (&self.database.layout, self.tables.len() as u64);
        let mut ends = Vec::new();
        let mut pairs = 0;
        for left in 0..self.empties.len() as Class {
            pairs += self.rights(left)[0].len() as u64;
            ends.push(pairs);
        }
        let all = pairs * tables;
        let count = if layout.floor == 0 { all } else { sample.min(all) };
        let search = self.classes.map(|_| Search::new(&layout.rules, layout.height, SEARCH_MEMORY));
        self.control.announce(
            count + (0..self.empties.len() as Class).map(|left| self.steps(left)).sum::<u64>(),
        );
        let check = |index: u64| {
            // One entry from each of `count` equal parts, so that none is drawn twice.
            let part = |index| (u128::from(index) * u128::from(all) / u128::from(count)) as u64;
            let mut rng = fastrand::Rng::with_seed(seed.rotate_left(32) ^ index);
            let drawn = rng.u64(part(index)..part(index + 1));
            let (table, pair) = ((drawn / pairs) as usize, drawn % pairs);
            let left = ends.partition_point(|&end| end <= pair);
            let right = self.rights(left as Class)[0].end - (ends[left] - pair) as Class;
            let left = left as Class;
            let board = self.members.board(layout.roots[table], left, right);
            for &duel in layout.duels() {
                let turn = entry::turn_of(duel);
                let bounds = match (&search, turn) {
                    (Some(search), _) => {
                        let state = search
                            .state(board.complete().expect("a database's board"))
                            .expect("the symbols are allowed");
                        search.bounds(state, turn, self.control)
                    }
                    (None, Turn::Signed(side)) => {
                        self.leaf(Position::with_mover(board.clone(), side))
                    }
                    (None, Turn::Unclaimed(_)) => {
                        self.leaf(Position::new(board.clone(), Roles::Open))
                    }
                };
                if bounds.value().ok_or(Stopped)? != self.entry(table, left, right).outcome(duel) {
                    return Err(self.wrong(table, left, right, "the search"));
                }
            }
            self.control.advance(1);
            Ok(self.control.check()?)
        };
        first_error((0..count as usize).into_par_iter().map(|index| check(index as u64)))?;
        Ok((count, all))
    }

    fn leaf(&self, position: Position) -> Bounds {
        let library = Library::new(self.database.layout.rules.into(), u64::MAX);
        let mut inquiry = Inquiry::new(&library, self.control);
        inquiry.judge(&position, Bounds::ANY, Effort::Steps(FIXED_STEPS)).proven
    }

    pub fn check_successors(&self) -> Result<u64, BuildError> {
        let Some(graph) = self.classes.map(Classes::graph) else {
            return Ok(0);
        };
        let (layout, rootless) = (&self.database.layout, self.tables.len() - 1);
        let check = |left: Class| {
            self.control.check()?;
            for (table, right) in
                (0..=rootless).flat_map(|t| self.rights(left)[1].clone().map(move |r| (t, r)))
            {
                let roots = (0..rootless).filter(|_| table == rootless).map(|t| (t, left, right));
                let lefts = graph.moves(left).iter().map(|&left| (table, left, right));
                let rights = graph.moves(right).iter().map(|&right| (table, left, right));
                // A set of entries, of which there are 27.
                let mut successors = 0u32;
                roots
                    .chain(lefts)
                    .chain(rights)
                    .for_each(|(t, l, r)| successors |= 1 << self.entry(t, l, r).0);
                let best = |opponents| {
                    let entries = (0..27).filter(|entry| successors >> entry & 1 == 1).map(Entry);
                    entries
                        .map(|entry| entry.outcome(opponents).reversed())
                        .fold(Outcome::Loss, Outcome::max)
                };
                let (positive, negative) = (best(Duel::Negative), best(Duel::Positive));
                let expected = Entry::new(layout.duels(), |duel| match duel {
                    Duel::Positive => positive,
                    Duel::Negative => negative,
                    Duel::Open => {
                        best(Duel::Open).max(positive.reversed()).max(negative.reversed())
                    }
                });
                if expected != self.entry(table, left, right) {
                    return Err(self.wrong(table, left, right, "its successors"));
                }
            }
            self.control.advance(self.steps(left));
            Ok(())
        };
        let lefts = 0..graph.len() as Class;
        first_error(lefts.clone().into_par_iter().with_max_len(1).map(check))?;
        Ok(lefts.map(|left| (self.rights(left)[1].len() * self.tables.len()) as u64).sum())
    }

    pub fn check_census(&self) -> Result<u64, BuildError> {
        let Database { layout, census, .. } = self.database;
        let sizes = self.classes.map_or(vec![1], Classes::sizes);
        let count = |entries: &Vec<u8>| {
            let mut boards = vec![[0; 27]; layout.half_cells() + 1];
            for left in 0..sizes.len() {
                let (start, rights) = layout.pairs.row(left as Class);
                for (right, &entry) in
                    (rights.start as usize..rights.end as usize).zip(&entries[start..])
                {
                    let empties = self.empties[left] + self.empties[right];
                    boards[empties][usize::from(entry)] += sizes[left] * sizes[right];
                }
            }
            boards
        };
        let boards: Vec<_> = self.tables.par_iter().map(count).collect();
        let stored = census.iter().filter(|count| count.key.empties >= layout.floor);
        for count in stored.clone() {
            let table = layout.table_of(count.key.root).expect("a root of the layout");
            let mut counted = [0; 3];
            for (entry, boards) in (0..).map(Entry).zip(boards[table][count.key.empties]) {
                counted[entry.outcome(count.key.duel) as usize] += boards;
            }
            if counted != count.boards {
                return Err(self.database.wrong(count.key, "the stored values"));
            }
        }
        Ok(stored.count() as u64)
    }
}

/// The first fault in order, however the threads run.
pub fn first_error<E: Send>(checks: impl ParallelIterator<Item = Result<(), E>>) -> Result<(), E> {
    match checks.find_map_first(Result::err) {
        Some(error) => Err(error),
        None => Ok(()),
    }
}
