//! The header of a database, and where each entry lies.

use std::ops::Range;

use super::MAX_DATABASE_HEIGHT;
use super::census::{self, Count};
use crate::database::retrograde::{self, Game, Pairs};
use crate::game::{Board, Rules, RulesError, Switch, Symbol};
use crate::short::classes::Classes;
use crate::support::container::{Cause, Decode, Encode, FileError, Reader};

pub const VERSION: u32 = 1;
/// Larger blocks compress better, and make a look-up slower.
const BLOCK_ENTRIES: usize = 1 << 15;
/// No layer of any rules comes near this.
const MAX_LAYER: u32 = 1 << 20;
/// By default a game is stored whole if it has no more pairs than this, as every height 2 has.
const FEW_PAIRS: usize = 1 << 18;
/// Otherwise as many layers are stored as stay within one pair in this many.
const STORED_SHARE: usize = 4096;

/// The fields, in the order of the file.
#[derive(Encode, Decode)]
pub struct Header {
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

/// What a database holds.
#[derive(Clone, Debug)]
pub struct Layout {
    pub rules: Rules,
    pub height: u32,
    pub open: bool,
    /// The fewest empty cells in the halves of a stored board.
    pub floor: usize,
    /// The number of classes with 0, 1, 2, ... empty cells.
    layers: Vec<u32>,
    digest: u128,
    pub block_entries: usize,
    /// The content of the root in each table.
    pub roots: Vec<Option<Symbol>>,
    pub pairs: Pairs,
}

/// A board of height 0 has no halves, so it counts as one pair of one class with no cells.
fn layers_and_digest(classes: Option<&Classes>) -> (Vec<u32>, u128) {
    classes.map_or((vec![1], 0), |c| (retrograde::layer_sizes(c.graph()), c.digest()))
}

impl Layout {
    pub fn new(
        rules: Rules,
        height: u32,
        open: bool,
        floor: Option<usize>,
        classes: Option<&Classes>,
    ) -> Layout {
        let (layers, digest) = layers_and_digest(classes);
        let stored = |floor| Pairs::of_layers(&layers, &layers, floor).len();
        let most = FEW_PAIRS.max(stored(0) / STORED_SHARE);
        let top = 2 * (layers.len() - 1);
        let floor = floor.or_else(|| (0..top).find(|&floor| stored(floor) <= most));
        Layout::of(rules, height, open, floor.map_or(top, |floor| floor.min(top)), layers, digest)
    }

    fn of(
        rules: Rules,
        height: u32,
        open: bool,
        floor: usize,
        layers: Vec<u32>,
        digest: u128,
    ) -> Layout {
        let board = Board::empty(height).expect("a low height");
        let roots = rules.symbols(&board, 0).map(Some).chain([None]).collect();
        let pairs = Pairs::of_layers(&layers, &layers, floor);
        let block_entries = BLOCK_ENTRIES;
        Layout { rules, height, open, floor, layers, digest, block_entries, roots, pairs }
    }

    /// Reads the header, and checks that it makes sense and fits the file.
    pub fn read(reader: &Reader) -> Result<(Layout, Vec<Count>), FileError> {
        let header: Header = reader.header()?;
        let rules = read_rules(&header.rules, reader)?;
        let (height, floor) = (u32::from(header.height), usize::from(header.floor));
        let possible = height <= MAX_DATABASE_HEIGHT
            && header.layers.len() == 1 << height
            && header.layers.iter().all(|&classes| (1..MAX_LAYER).contains(&classes))
            && floor <= 2 * (header.layers.len() - 1)
            && header.block_entries > 0;
        if !possible {
            return Err(reader.damaged("its header is impossible"));
        }
        let layout = Layout {
            block_entries: header.block_entries as usize,
            ..Layout::of(rules, height, header.open, floor, header.layers, header.digest)
        };
        if layout.blocks(layout.roots.len()).start != reader.block_count() {
            return Err(reader.damaged("its blocks do not match its header"));
        }
        let census = census::read(&layout, &header.census)
            .ok_or_else(|| reader.damaged("its census does not add up"))?;
        Ok((layout, census))
    }

    pub fn header(&self, census: &[Count]) -> Header {
        Header {
            rules: written_rules(&self.rules),
            height: self.height as u8,
            open: self.open,
            floor: self.floor as u8,
            layers: self.layers.clone(),
            digest: self.digest,
            block_entries: self.block_entries as u32,
            census: census.iter().map(|count| count.boards).collect(),
        }
    }

    pub fn has_classes(&self, classes: Option<&Classes>) -> bool {
        let (layers, digest) = layers_and_digest(classes);
        layers == self.layers && digest == self.digest
    }

    pub fn games(&self) -> &'static [Game] {
        if self.open { &Game::ALL } else { &Game::SIGNED }
    }

    /// The cells in both halves together.
    pub fn half_cells(&self) -> usize {
        2 * (self.layers.len() - 1)
    }

    pub fn table_of(&self, root: Option<Symbol>) -> Option<usize> {
        self.roots.iter().position(|&known| known == root)
    }

    pub fn blocks(&self, table: usize) -> Range<usize> {
        let count = self.pairs.len().div_ceil(self.block_entries);
        table * count..(table + 1) * count
    }

    pub fn block_len(&self, block: usize) -> usize {
        let before = block % self.blocks(0).len() * self.block_entries;
        self.block_entries.min(self.pairs.len() - before)
    }

    /// The block that holds an entry, and its place there.
    pub fn place(&self, table: usize, pair: usize) -> (usize, usize) {
        (self.blocks(table).start + pair / self.block_entries, pair % self.block_entries)
    }
}

fn written_rules(rules: &Rules) -> Vec<(String, String)> {
    Switch::ALL.iter().map(|&switch| (switch.name().to_owned(), rules.get(switch))).collect()
}

fn read_rules(written: &[(String, String)], reader: &Reader) -> Result<Rules, FileError> {
    let settings = written.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    Rules::from_settings(settings).map_err(|error| match error {
        RulesError::UnknownSwitch(_) => {
            FileError::new(reader.path(), Cause::Newer(error.to_string()))
        }
        _ => reader.damaged(format_args!("its rules are not valid: {error}")),
    })
}
