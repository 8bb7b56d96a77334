//! Checking a database: its checksums, its values against each other and the search, or everything.

use rayon::prelude::*;

use super::deep::{self, Deep, SEARCH_MEMORY};
use super::members::Members;
use super::{Build, BuildError, Bytes, Database, Notice, machine};
use crate::Control;
use crate::support::container::FileError;

/// The classes, their members and the search's fixed tables.
const MEMORY_PER_CLASS: u64 = 500;

/// What [`Database::verify_deep`] checked. An entry is a root and two classes, for every mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The entries above the lowest stored layer, each checked against all its successors.
    pub against_successors: u64,
    /// The entries of the lowest layer that were checked against the search.
    pub against_search: u64,
    /// All entries of the lowest layer.
    pub lowest_layer: u64,
    /// The rows of the census that were counted again from the entries.
    pub census_rows: u64,
}

impl Database {
    /// The number of stored entries.
    pub fn entries(&self) -> u64 {
        (self.layout.roots.len() * self.layout.pairs.len()) as u64
    }

    /// Checks every block against its checksum and the header.
    ///
    /// # Errors
    /// For the first block that is damaged or cannot be read.
    pub fn check_blocks(&self) -> Result<(), FileError> {
        let blocks = (0..self.layout.class_blocks().start).into_par_iter();
        deep::first_error(blocks.map(|block| self.block(block).map(drop)))?;
        self.numbering.iter().try_for_each(|table| table.members(&self.reader).map(drop))
    }

    /// Checks the blocks, and that the classes are those of the rules.
    ///
    /// # Errors
    /// [`BuildError::File`] for the first fault, or [`BuildError::Stopped`].
    pub fn verify(&self, control: &Control) -> Result<(), BuildError> {
        self.check_blocks()?;
        control.check()?;
        self.check_classes(self.classes())?;
        if let Some((table, classes)) = self.numbering.as_ref().zip(self.classes())
            && (self.layout.widths != classes.widths()
                || !classes.members().eq(table.members(&self.reader)?))
        {
            return Err(self.wrong("its table of classes", "its rules"));
        }
        Ok(())
    }

    /// Also checks every entry against its successors, and the census of the stored layers.
    ///
    /// The lowest layer has no stored successors, so `sample` of its entries, drawn with `seed`,
    /// are searched; all of them if they are no more, or if they are the full boards.
    ///
    /// # Errors
    /// As for [`Database::verify`], or if the check does not fit in `memory` bytes.
    pub fn verify_deep(
        &self,
        sample: u64,
        seed: u64,
        memory: Option<u64>,
        control: &Control,
    ) -> Result<Coverage, BuildError> {
        self.verify(control)?;
        let count = self.classes().map_or(1, |classes| classes.graph().len());
        let needed = self.entries() + count as u64 * MEMORY_PER_CLASS + SEARCH_MEMORY;
        let limit = machine::memory_limit(memory);
        if needed > limit {
            return Err(BuildError::Memory { needed: Bytes(needed), limit: Bytes(limit) });
        }
        let deep = Deep::new(self, control)?;
        let (against_search, lowest_layer) = deep.check_lowest(sample, seed)?;
        let against_successors = deep.check_successors()?;
        let census_rows = deep.check_census()?;
        Ok(Coverage { against_successors, against_search, lowest_layer, census_rows })
    }

    /// Solves the game again, and compares every entry and the whole census.
    ///
    /// # Errors
    /// As for [`Database::verify`] and [`Build::census`].
    pub fn verify_by_rebuilding(
        &self,
        memory: Option<u64>,
        control: &Control,
        mut report: impl FnMut(Notice),
    ) -> Result<(), BuildError> {
        self.verify(control)?;
        let layout = &self.layout;
        let build = Build::new(*layout.rules, layout.height).fixed_roles_only(!layout.open);
        let mut build = build.store_from(layout.floor);
        if let Some(bytes) = memory {
            build = build.with_memory(bytes);
        }
        build.solve(None, control, &mut report, |solved| {
            for (table, &root) in layout.roots.iter().enumerate() {
                let (stored, again) = (self.table(table)?, solved.table(root));
                if let Some(pair) = stored.iter().zip(&again).position(|(a, b)| a != b) {
                    let members = Members::new(&layout.rules, layout.height, self.classes(), 0);
                    let (left, right) = layout.pairs.pair(pair);
                    let board = members.board(root, left, right);
                    return Err(self.wrong(format_args!("the value of {board}"), "solving again"));
                }
            }
            match self.census.iter().zip(solved.census()).find(|(stored, again)| *stored != again) {
                Some((count, _)) => Err(self.wrong(count.key, "solving again")),
                None => Ok(()),
            }
        })
    }
}
