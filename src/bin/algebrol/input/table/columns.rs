//! Which column holds the positions: as the user says, or else from the header and the content.

use std::str::FromStr;

use algebrol::game::Board;

use super::cell::{Likeness, position_text, unwrapped};
use super::heading::{Meaning, key};

/// A column as the user names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnName {
    /// Counted from 0, though written from 1.
    Index(usize),
    Heading(String),
}

impl FromStr for ColumnName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ColumnName, Self::Err> {
        match text.trim().parse::<u16>() {
            Ok(0) => Err("columns are counted from 1"),
            Ok(number) => Ok(ColumnName::Index(usize::from(number) - 1)),
            Err(_) if key(text).is_empty() => Err("give a column's heading or its number"),
            Err(_) => Ok(ColumnName::Heading(text.to_owned())),
        }
    }
}

impl ColumnName {
    /// Its index under these headings.
    pub(super) fn find(&self, headings: &[String]) -> Option<usize> {
        match self {
            ColumnName::Index(index) => Some(*index),
            ColumnName::Heading(name) => headings.iter().position(|found| key(found) == key(name)),
        }
    }
}

/// What the choice of a column rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ground {
    User,
    /// Its heading, and a first row that bears that out.
    Both,
    Heading,
    Content,
}

/// The columns of a table.
#[derive(Debug)]
pub struct Columns {
    /// As in the header, or made up if there is none.
    pub headings: Vec<String>,
    /// The index of the positions.
    pub position: usize,
    pub(super) meanings: Vec<Meaning>,
    ground: Ground,
}

impl Columns {
    /// A table of nothing but positions.
    pub fn lone() -> Columns {
        let (headings, meanings) = (vec!["position".to_owned()], vec![Meaning::Position]);
        Columns { headings, position: 0, meanings, ground: Ground::User }
    }

    /// Chooses from the header, if there is one, and the first row.
    ///
    /// # Errors
    /// If two readings are possible, or the column that the user wants is not there.
    pub(super) fn choose(
        header: Option<&[String]>,
        row: &[String],
        wanted: Option<&ColumnName>,
    ) -> Result<Columns, String> {
        let mut headings: Vec<String> =
            header.into_iter().flatten().map(|heading| unwrapped(heading).to_owned()).collect();
        headings.resize(header.unwrap_or(row).len(), String::new());
        let meanings = headings.iter().map(|heading| Meaning::of(heading)).collect();
        let mut columns = Columns { headings, position: 0, meanings, ground: Ground::User };
        match wanted {
            None => columns.guess(row)?,
            Some(name) => {
                let index = name.find(&columns.headings);
                let index = index.filter(|index| *index < row.len().max(columns.headings.len()));
                columns.position = index.ok_or("the table has no such column as --column names")?;
            }
        }
        if header.is_none() {
            columns.headings = (1..=row.len()).map(|number| format!("column_{number}")).collect();
            columns.headings[columns.position] = "position".to_owned();
        }
        Ok(columns)
    }

    fn guess(&mut self, row: &[String]) -> Result<(), String> {
        let is_named = |index: &usize| self.meanings[*index] == Meaning::Position;
        let named: Vec<usize> = (0..self.meanings.len()).filter(is_named).collect();
        let candidates = if named.is_empty() { self.free(row).collect() } else { named.clone() };
        let best = candidates.iter().map(|&index| likeness(row, index)).max();
        let best = best.unwrap_or(Likeness::None);
        let leader = candidates.iter().find(|&&index| likeness(row, index) == best);
        self.position = leader.copied().unwrap_or(0);
        self.ground = match best {
            _ if named.is_empty() => Ground::Content,
            Likeness::Digit => Ground::Heading,
            _ => Ground::Both,
        };
        if !best.is_readable() {
            return Ok(());
        }
        let board = |index: usize| position_text(row.get(index)?).parse::<Board>().ok();
        let is_contender = |index: usize| match likeness(row, index) {
            // A lone digit beats nothing: it may be a row number beside a position that is missing,
            // or that a spreadsheet has turned into a number or a date.
            _ if best == Likeness::Digit => true,
            // Before a board it may be a label or the position. After one it is a value or a score.
            Likeness::Number if index < self.position => true,
            other => other == best,
        };
        // The product itself writes each board twice, as `position` and `compact`.
        let differs = |index: usize| board(index) != board(self.position);
        let contender = candidates.into_iter().find(|&index| is_contender(index) && differs(index));
        match contender.or(self.rival(row)) {
            Some(other) => Err(self.doubt(other)),
            None => Ok(()),
        }
    }

    /// The columns of `row` that may hold a position.
    fn free(&self, row: &[String]) -> impl Iterator<Item = usize> {
        (0..row.len()).filter(|&index| !self.meanings.get(index).is_some_and(|m| m.is_setting()))
    }

    /// Whether `row` gives any reason to trust the choice for the rows after it.
    pub(super) fn is_borne_out_by(&self, row: &[String]) -> bool {
        self.ground == Ground::User || likeness(row, self.position).is_readable()
    }

    /// Another column of `row` that looks more like its position than the chosen one does.
    pub(super) fn rival(&self, row: &[String]) -> Option<usize> {
        let is_shifted = row.len() != self.headings.len();
        if row.len() == 1
            || self.ground == Ground::User
            || self.ground == Ground::Both && !is_shifted
        {
            return None;
        }
        let own = likeness(row, self.position);
        self.free(row).filter(|&index| index != self.position).find(|&index| {
            match (own, likeness(row, index)) {
                (Likeness::Digit, Likeness::Number | Likeness::Board) => true,
                (Likeness::Digit, Likeness::Attempt) | (Likeness::Number, Likeness::Board) => {
                    self.ground == Ground::Content
                }
                _ => false,
            }
        })
    }

    /// The complaint that the position may also be in column `other`.
    pub(super) fn doubt(&self, other: usize) -> String {
        let (low, high) = (self.position.min(other) + 1, self.position.max(other) + 1);
        format!("the position may be in column {low} or in column {high}; say which with --column")
    }
}

fn likeness(row: &[String], index: usize) -> Likeness {
    row.get(index).map_or(Likeness::None, |cell| Likeness::of(cell))
}
