//! The header of a database file: its layout and its census.

use super::MAX_DATABASE_HEIGHT;
use super::census::{self, Count};
use super::layout::Layout;
use crate::game::{Rules, RulesError};
use crate::support::container::{Cause, Decode, Encode, FileError, Reader};

/// Version 1 lacks the table of classes.
pub const VERSION: u32 = 2;
/// No layer of any rules comes near this.
const MAX_LAYER: u32 = 1 << 20;
/// Nor do the classes below the halves come near this.
const MAX_WIDTH: u32 = 1 << 10;

/// The fields, in the order of the file.
#[derive(Encode, Decode)]
pub struct Header {
    common: Common,
    widths: Vec<u32>,
}

/// The fields that version 1 has too.
#[derive(Encode, Decode)]
struct Common {
    rules: Vec<(String, String)>,
    height: u8,
    open: bool,
    floor: u8,
    layers: Vec<u32>,
    digest: u128,
    block_entries: u32,
    /// Losses, draws and wins for the mover, in the order of [`census::keys`].
    census: Vec<[u64; 3]>,
}

impl Header {
    pub fn new(layout: &Layout, census: &[Count]) -> Header {
        let common = Common {
            rules: written_rules(&layout.rules),
            height: layout.height as u8,
            open: layout.open,
            floor: layout.floor as u8,
            layers: layout.layers.clone(),
            digest: layout.digest,
            block_entries: layout.block_entries as u32,
            census: census.iter().map(|count| count.boards).collect(),
        };
        Header { common, widths: layout.widths.clone() }
    }
}

/// Reads the header, and checks that it makes sense and fits the file.
pub fn read(reader: &Reader) -> Result<(Layout, Vec<Count>), FileError> {
    let Header { common: header, widths } = match reader.version() {
        1 => Header { common: reader.header()?, widths: Vec::new() },
        _ => reader.header()?,
    };
    let rules = read_rules(&header.rules, reader)?.plain();
    let rules =
        rules.map_err(|switch| reader.damaged(format_args!("no database has a {switch}")))?;
    let (height, floor) = (u32::from(header.height), usize::from(header.floor));
    let possible = height <= MAX_DATABASE_HEIGHT
        && header.layers.len() == 1 << height
        && header.layers.iter().all(|&classes| (1..MAX_LAYER).contains(&classes))
        && floor <= 2 * (header.layers.len() - 1)
        && header.block_entries > 0
        && (reader.version() == 1 || widths.len() == height as usize)
        && widths.iter().take(1).all(|&below_leaves| below_leaves == 0)
        && widths.iter().skip(1).all(|width| (1..MAX_WIDTH).contains(width));
    if !possible {
        return Err(reader.damaged("its header is impossible"));
    }
    let layout = Layout {
        widths,
        block_entries: header.block_entries as usize,
        ..Layout::of(rules, height, header.open, floor, header.layers, header.digest)
    };
    if layout.class_blocks().end != reader.block_count() {
        return Err(reader.damaged("its blocks do not match its header"));
    }
    let census = census::read(&layout, &header.census)
        .ok_or_else(|| reader.damaged("its census does not add up"))?;
    Ok((layout, census))
}

pub fn written_rules(rules: &Rules) -> Vec<(String, String)> {
    rules.settings().into_iter().map(|(switch, value)| (switch.name().to_owned(), value)).collect()
}

pub fn read_rules(written: &[(String, String)], reader: &Reader) -> Result<Rules, FileError> {
    let settings = written.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    Rules::from_settings(settings).map_err(|error| match error {
        RulesError::UnknownSwitch(_) => {
            FileError::new(reader.path(), Cause::Newer(error.to_string()))
        }
        _ => reader.damaged(format_args!("its rules are not valid: {error}")),
    })
}
