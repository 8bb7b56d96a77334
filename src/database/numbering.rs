//! The class of every half, as a file carries it. A look-up reads a few blocks of this table, where
//! sorting the halves again would take a hundred times as long.

use std::ops::Range;
use std::sync::OnceLock;

use super::layout::{BLOCK_MEMBERS, Layout};
use crate::game::Board;
use crate::short::classes::{Class, Classes, EXCLUDED, member_count, member_number};
use crate::support::container::{FileError, Reader};

/// The table of one open file, decoded block by block.
pub struct Numbering {
    /// By height, the number of classes one level down.
    widths: Vec<u32>,
    /// The number of classes of halves with 0, 1, 2, ... empty cells.
    layers: Vec<u32>,
    blocks: Range<usize>,
    decoded: Vec<OnceLock<Vec<Class>>>,
}

impl Numbering {
    /// A file of version 1 has none, and neither has one of height 0.
    pub fn of(layout: &Layout) -> Option<Numbering> {
        let (widths, blocks) = (layout.widths.clone(), layout.class_blocks());
        let decoded = blocks.clone().map(|_| OnceLock::new()).collect();
        (!widths.is_empty()).then(|| Numbering {
            widths,
            layers: layout.layers.clone(),
            blocks,
            decoded,
        })
    }

    /// The blocks that store `classes`, before compression.
    ///
    /// Most members have the class after that of their neighbour, so the steps are what is stored.
    pub fn encode(classes: &Classes) -> Vec<Vec<u8>> {
        let members: Vec<Class> = classes.members().collect();
        let encode = |block: &[Class]| {
            let before = [0].iter().chain(block);
            block.iter().zip(before).flat_map(|(c, &b)| c.wrapping_sub(b).to_le_bytes()).collect()
        };
        members.chunks(BLOCK_MEMBERS).map(encode).collect()
    }

    /// The classes of the two halves of `board`, unless one holds a symbol that the rules exclude.
    pub fn halves(
        &self,
        reader: &Reader,
        board: &Board,
    ) -> Result<Option<(Class, Class)>, FileError> {
        let halves = self.children(reader, board, 0, self.widths.len() - 1)?;
        let count: u32 = self.layers.iter().sum();
        match halves {
            Some((left, right)) if left.max(right) >= count => Err(impossible(reader)),
            _ => Ok(halves),
        }
    }

    /// The classes of the children of `cell`, which have this `height`.
    fn children(
        &self,
        reader: &Reader,
        board: &Board,
        cell: usize,
        height: usize,
    ) -> Result<Option<(Class, Class)>, FileError> {
        let (left, right) = board.children(cell).expect("an inner cell");
        let class = |child| self.class(reader, board, child, height);
        Ok(class(left)?.zip(class(right)?))
    }

    fn class(
        &self,
        reader: &Reader,
        board: &Board,
        cell: usize,
        height: usize,
    ) -> Result<Option<Class>, FileError> {
        let width = self.widths[height];
        let children = match height.checked_sub(1) {
            None => None,
            Some(below) => match self.children(reader, board, cell, below)? {
                None => return Ok(None),
                Some((left, right)) if left.max(right) >= width => return Err(impossible(reader)),
                children => children,
            },
        };
        let number = self.members_below(height)
            + member_number(width as usize, board.cells()[cell], children);
        let class = self.block(reader, number / BLOCK_MEMBERS)?[number % BLOCK_MEMBERS];
        Ok((class != EXCLUDED).then_some(class))
    }

    fn members_below(&self, height: usize) -> usize {
        self.widths[..height].iter().map(|&width| member_count(width as usize)).sum()
    }

    /// The members' classes in one block, counted from the first of this table.
    fn block(&self, reader: &Reader, index: usize) -> Result<&[Class], FileError> {
        if let Some(classes) = self.decoded[index].get() {
            return Ok(classes);
        }
        let number = self.blocks.start + index;
        let bytes = reader.block(number)?;
        let members = self.members_below(self.widths.len()) - index * BLOCK_MEMBERS;
        if bytes.len() != members.min(BLOCK_MEMBERS) * size_of::<Class>() {
            return Err(reader.damaged(format_args!("block {number} cannot hold its classes")));
        }
        let mut class: Class = 0;
        let step = |&bytes| {
            class = class.wrapping_add(Class::from_le_bytes(bytes));
            class
        };
        let classes = bytes.as_chunks().0.iter().map(step).collect();
        Ok(self.decoded[index].get_or_init(|| classes))
    }

    /// Every member's class, from the leaves up.
    pub fn members(&self, reader: &Reader) -> Result<Vec<Class>, FileError> {
        let mut members = Vec::new();
        for index in 0..self.blocks.len() {
            members.extend(self.block(reader, index)?);
        }
        Ok(members)
    }
}

fn impossible(reader: &Reader) -> FileError {
    reader.damaged("its table of classes is impossible")
}
