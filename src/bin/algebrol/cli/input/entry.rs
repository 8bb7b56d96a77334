//! One position as it was given, and how its answer is tied back to it.

use std::sync::Once;

use algebrol::game::{Board, Rules};
use serde::Serialize;
use serde_json::{Map, Value};

use super::spreadsheet;
use crate::cli::output;
use crate::input::table::{Columns, Row, Seating};
use crate::input::values::parse_board;

pub enum Entry {
    /// With its number, counted from 1.
    Argument(usize, String),
    Row(Row),
}

/// Why an entry has no answer.
pub struct Refusal {
    pub cause: String,
    /// Lines that show the place in the text, or nothing.
    pub excerpt: String,
}

impl From<String> for Refusal {
    fn from(cause: String) -> Refusal {
        Refusal { cause, excerpt: String::new() }
    }
}

#[derive(Serialize)]
struct Joined<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    line_number: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<Map<String, Value>>,
}

impl Entry {
    /// The board and its rules, which are those of the flags unless its row has its own.
    pub fn board(&self, flags: &Rules, any_shape: bool) -> Result<(Board, Rules), Refusal> {
        let (text, rules) = match self {
            Entry::Argument(_, text) => (text.as_str(), *flags),
            Entry::Row(row) => (row.text()?, row.rules(flags)?),
        };
        if rules != *flags && flags.changes().iter().any(|(flag, set)| rules.get(*flag) != *set) {
            note_overruled_flag();
        }
        match parse_board(text, &rules, any_shape) {
            Ok(board) => Ok((board, rules)),
            Err(error) => {
                Err(Refusal { cause: error.to_string(), excerpt: error.excerpt().into() })
            }
        }
    }

    /// What says who moves: the flags, unless its row has its own.
    pub fn seating(&self, flags: Seating) -> Result<Seating, String> {
        let Entry::Row(row) = self else { return Ok(flags) };
        let seating = row.seating(flags)?;
        let is_given = flags.roles != algebrol::game::Roles::PositiveFirst;
        if is_given && seating.roles != flags.roles
            || flags.mover.is_some() && seating.mover != flags.mover
        {
            note_overruled_flag();
        }
        Ok(seating)
    }

    /// `answer` as a line of JSON, with the number and the cells of its row.
    pub fn json(&self, answer: &impl Serialize) -> String {
        let text = match self {
            Entry::Argument(..) => serde_json::to_string(answer),
            Entry::Row(row) => {
                let cells = (row.cells.len() > 1).then(|| cells_by_heading(row));
                serde_json::to_string(&Joined { answer, line_number: row.line, row: cells })
            }
        };
        text.expect("an answer is a map with text keys")
    }

    /// A line of CSV: the entry's own cells, the answer's, and the error or nothing.
    pub fn csv(&self, answers: &[String], error: &str) -> String {
        match self {
            Entry::Argument(_, text) => {
                spreadsheet::row(&Columns::lone(), std::slice::from_ref(text), answers, error)
            }
            Entry::Row(row) => spreadsheet::row(&row.columns, &row.cells, answers, error),
        }
    }

    /// The header for [`Entry::csv`], given the headings of the answer.
    pub fn csv_header(&self, answers: &[&str]) -> String {
        match self {
            Entry::Argument(..) => spreadsheet::header(&Columns::lone(), answers),
            Entry::Row(row) => spreadsheet::header(&row.columns, answers),
        }
    }
}

/// A cell whose heading is missing, blank or taken goes under the number of its column.
fn cells_by_heading(row: &Row) -> Map<String, Value> {
    let mut cells = Map::new();
    for (index, cell) in row.cells.iter().enumerate() {
        let mut key = row.columns.headings.get(index).cloned().unwrap_or_default();
        if key.is_empty() || cells.contains_key(&key) {
            key = format!("column_{}", index + 1);
        }
        while cells.contains_key(&key) {
            key.push('_');
        }
        cells.insert(key, cell.as_str().into());
    }
    cells
}

fn note_overruled_flag() {
    static NOTED: Once = Once::new();
    NOTED.call_once(|| output::note("note: where a row and a flag differ, the row's cell holds"));
}
