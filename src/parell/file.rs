//! A solution in a container, and checking one by solving it again. `docs/parell.md` has the format.

use std::path::{Path, PathBuf};

use super::sheet::Sheet;
use super::{MAX_BOUND, Parity, Rules, Solution};
use crate::memory::{self, Shortage};
use crate::support::container::{Block, Decode, Encode, FileError, Kind, Reader, Writer};
use crate::{Control, Stopped};

const VERSION: u32 = 1;
const BLOCK_COLUMNS: usize = 1 << 20;
const ZSTD_LEVEL: i32 = 3;
/// Stands for the start of a cycle that was not found.
const NO_CYCLE: u64 = u64::MAX;

#[derive(Encode, Decode)]
struct Header {
    takes: String,
    goal: String,
    leftover: String,
    /// By the parity of the starting pile.
    extents: [Extent; 2],
}

#[derive(Encode, Decode)]
struct Extent {
    columns: u64,
    cycle_start: u64,
}

/// Where a stored solution differs from a fresh one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Discrepancy {
    /// The table for starting piles of this parity has a wrong value at this pile.
    #[error("the table for {0} starting piles is wrong at pile {1}")]
    Value(Parity, u64),
    /// The table for starting piles of this parity does not repeat as it says.
    #[error("the table for {0} starting piles has a wrong period")]
    Period(Parity),
}

impl Header {
    fn rules(&self) -> Option<Rules> {
        let rules = Rules::new(self.takes.parse().ok()?).with_goal(self.goal.parse().ok()?);
        Some(rules.with_leftover(self.leftover.parse().ok()?))
    }
}

/// A saved solution of which only the header has been read, so that its size can be weighed first.
pub struct Saved {
    reader: Reader,
    rules: Rules,
    extents: [Extent; 2],
}

/// Why a saved solution was not read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file is damaged or cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The file is too large.
    #[error("{}: {}", .0.display(), .1)]
    Memory(PathBuf, Shortage),
}

impl Saved {
    /// Opens a saved solution and checks its header.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or holds something else.
    pub fn open(path: impl AsRef<Path>) -> Result<Saved, FileError> {
        let reader = Reader::open(path.as_ref(), Kind::Parell, VERSION)?;
        let header: Header = reader.header()?;
        let rules = header.rules().ok_or_else(|| reader.damaged("its rules cannot be read"))?;
        let blocks =
            header.extents.each_ref().map(|sheet| sheet.columns.div_ceil(BLOCK_COLUMNS as u64));
        if blocks[0] + blocks[1] != reader.block_count() as u64 {
            return Err(reader.damaged("its blocks do not add up to its tables"));
        }
        Ok(Saved { reader, rules, extents: header.extents })
    }

    /// The rules that were solved.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Reads the tables, at a byte a pile each.
    ///
    /// # Errors
    /// If they are damaged, or need more than `memory` bytes or than the system allows.
    pub fn load(self, memory: Option<u64>) -> Result<Solution, LoadError> {
        self.load_beside(0, memory)
    }

    /// The same, with room for the table that [`Solution::recheck`] solves.
    ///
    /// # Errors
    /// As [`Saved::load`].
    pub fn load_to_recheck(self, memory: Option<u64>) -> Result<Solution, LoadError> {
        let longer = self.extents[0].columns.max(self.extents[1].columns);
        self.load_beside(longer, memory)
    }

    fn load_beside(self, other_bytes: u64, memory: Option<u64>) -> Result<Solution, LoadError> {
        let needed = self.extents[0].columns + self.extents[1].columns + other_bytes;
        match memory::spare_after(needed, memory) {
            Ok(_) => Ok(self.read()?),
            Err(shortage) => Err(LoadError::Memory(self.reader.path().to_owned(), shortage)),
        }
    }

    fn read(self) -> Result<Solution, FileError> {
        let mut blocks = 0..self.reader.block_count();
        let mut read = |parity: Parity| {
            read_sheet(&self.reader, &mut blocks, parity, &self.extents[parity as usize])
        };
        let sheets = [read(Parity::Even)?, read(Parity::Odd)?];
        Ok(Solution { rules: self.rules, sheets })
    }
}

impl Solution {
    /// Writes the solution to `path`, replacing only an earlier one. Gives the size in bytes.
    ///
    /// # Errors
    /// If `path` holds something else, or cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<u64, FileError> {
        let mut writer = Writer::create(path.as_ref(), Kind::Parell, VERSION)?;
        for rows in self.sheets.iter().flat_map(|sheet| sheet.rows(BLOCK_COLUMNS)) {
            writer.push(&Block::compress(&rows, ZSTD_LEVEL))?;
        }
        writer.finish(&Header {
            takes: self.rules.takes().to_string(),
            goal: self.rules.goal().to_string(),
            leftover: self.rules.leftover().to_string(),
            extents: self.sheets.each_ref().map(|sheet| Extent {
                columns: sheet.len() as u64,
                cycle_start: sheet.cycle_start().map_or(NO_CYCLE, |start| start as u64),
            }),
        })
    }

    /// Reads a saved solution, and checks every checksum.
    ///
    /// # Errors
    /// If the file cannot be read, is of another kind, is damaged, or is from a later release.
    pub fn open(path: impl AsRef<Path>) -> Result<Solution, FileError> {
        Saved::open(path)?.read()
    }

    /// Solves the rules again, and gives the first difference from this solution.
    ///
    /// # Errors
    /// If `control` stops it.
    pub fn recheck(&self, control: &Control) -> Result<Option<Discrepancy>, Stopped> {
        let takes = self.rules.takes();
        for (&parity, sheet) in Parity::ALL.iter().zip(&self.sheets) {
            let window = sheet.period().map_or(0, |_| takes.largest() as usize);
            let mut fresh = Sheet::opening(&self.rules, parity);
            fresh.grow(takes, sheet.len() + window, control)?;
            let differs = |pile: &u64| {
                Parity::ALL.iter().any(|row| sheet.value(*pile, *row) != fresh.value(*pile, *row))
            };
            if let Some(pile) = (0..sheet.len() as u64).find(differs) {
                return Ok(Some(Discrepancy::Value(parity, pile)));
            }
            if sheet.period().is_some() {
                fresh.seek_period(takes);
                if fresh != *sheet {
                    return Ok(Some(Discrepancy::Period(parity)));
                }
            }
        }
        Ok(None)
    }
}

fn read_sheet(
    reader: &Reader,
    blocks: &mut impl Iterator<Item = usize>,
    counters: Parity,
    extent: &Extent,
) -> Result<Sheet, FileError> {
    let malformed = || reader.damaged(format!("its table for {counters} piles is malformed"));
    if extent.columns > MAX_BOUND + 1 {
        return Err(malformed());
    }
    // Growing with the blocks, rather than trusting the count, keeps a false count cheap.
    let mut columns = Vec::new();
    while columns.len() < extent.columns as usize {
        let block = reader.block(blocks.next().ok_or_else(malformed)?)?;
        if block.len() != BLOCK_COLUMNS.min(extent.columns as usize - columns.len()) {
            return Err(malformed());
        }
        columns.extend(block);
    }
    let cycle_start = (extent.cycle_start != NO_CYCLE).then_some(extent.cycle_start as usize);
    Sheet::from_rows(counters, columns, cycle_start).ok_or_else(malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saves and reopens the classic game with its odd table changed, so with good checksums.
    fn forged(change: impl Fn(&mut Vec<u8>, &mut Option<usize>)) -> Solution {
        let mut solution = Solution::new(Rules::default(), &Control::default());
        let mut rows = solution.sheets[1].rows(BLOCK_COLUMNS).next().unwrap();
        let mut start = solution.sheets[1].cycle_start();
        change(&mut rows, &mut start);
        solution.sheets[1] = Sheet::from_rows(Parity::Odd, rows, start).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        solution.save(file.path()).unwrap();
        Solution::open(file.path()).unwrap()
    }

    fn recheck(solution: Solution) -> Option<Discrepancy> {
        solution.recheck(&Control::default()).unwrap()
    }

    #[test]
    fn solving_again_catches_what_checksums_cannot() {
        assert_eq!(recheck(forged(|_, _| ())), None);
        for pile in 0..6 {
            for row in [0b0011, 0b1100] {
                let found = recheck(forged(|rows, _| rows[pile] ^= row));
                assert_eq!(found, Some(Discrepancy::Value(Parity::Odd, pile as u64)));
            }
        }
        let wrong_period = Some(Discrepancy::Period(Parity::Odd));
        assert_eq!(recheck(forged(|_, start| *start = Some(2))), wrong_period);
        assert_eq!(recheck(forged(|rows, _| rows.truncate(4))), wrong_period);
        assert_eq!(recheck(forged(|rows, _| rows.extend(rows.clone()))), wrong_period);
    }

    #[test]
    fn a_malformed_table_is_refused() {
        let open = |columns: u64, cycle_start: u64, blocks: &[&[u8]]| {
            let file = tempfile::NamedTempFile::new().unwrap();
            let mut writer = Writer::create(file.path(), Kind::Parell, VERSION).unwrap();
            for block in [&[5_u8, 5][..]].iter().chain(blocks) {
                writer.push(&Block::compress(block, 1)).unwrap();
            }
            let extents = [Extent { columns: 2, cycle_start: 0 }, Extent { columns, cycle_start }];
            let [takes, goal, leftover] = ["1-4", "even", "sweep"].map(String::from);
            writer.finish(&Header { takes, goal, leftover, extents }).unwrap();
            Solution::open(file.path())
        };
        assert!(open(2, 0, &[&[0, 3]]).is_ok());
        for (columns, cycle_start, blocks) in [
            (0, NO_CYCLE, &[][..]),
            (2, 0, &[]),
            (2, 1, &[&[0_u8, 3][..]]),
            (2, 2, &[&[0, 3]]),
            (2, 4, &[&[0, 3]]),
            (2, 0, &[&[0, 2]]),
            (2, 0, &[&[0, 16]]),
            (2, 0, &[&[0, 3], &[0]]),
            (MAX_BOUND, 0, &[&[0, 3]]),
            (u64::MAX, 0, &[&[0, 3]]),
        ] {
            assert!(open(columns, cycle_start, blocks).is_err(), "{columns} {cycle_start}");
        }
    }
}
