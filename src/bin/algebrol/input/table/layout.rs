//! Tells comments, titles, the header and rows apart.
//!
//! Invariant: a record that holds a position, or a mistyped one, becomes a row or is named in a
//! remark. Only a comment goes without a word, and only if it cannot be a row.

use std::io;
use std::sync::Arc;

use algebrol::game::Switch;

use super::cell::{Likeness, is_spreadsheet_error, is_words, unwrapped};
use super::columns::{ColumnName, Columns};
use super::heading::Meaning;
use super::lines::TooLong;
use super::records::{Record, Records};
use super::row::Row;
use super::split::Separator;
use super::target::{has_decimal_comma, may_have_thousands};

/// More lines of words than this, above any position, are errors and no titles.
const MAX_TITLES: usize = 8;

/// One piece of a file.
#[derive(Debug)]
pub enum Item {
    Row(Row),
    /// Something that the user should know about how the file is read.
    Remark(String),
}

#[derive(Default)]
pub struct Layout {
    /// What has been read and not yet taken.
    pub items: Vec<Item>,
    wanted: Option<ColumnName>,
    records: Records,
    /// A record with a known heading.
    header: Option<Record>,
    /// The last title or comment, which is the header if it is as wide as the first row.
    title: Option<Record>,
    title_lines: Vec<u64>,
    /// Settled by the first row with a position.
    columns: Option<Arc<Columns>>,
    has_rows: bool,
    has_decimal_commas: bool,
    /// The first line whose target, such as `1.500`, was read with a decimal point.
    doubtful_point: Option<u64>,
}

impl Layout {
    pub fn new(wanted: Option<ColumnName>) -> Layout {
        Layout { wanted, ..Layout::default() }
    }

    /// # Errors
    /// If the rest of the file cannot be read without a guess.
    pub fn add(&mut self, number: u64, line: Result<&str, TooLong>) -> io::Result<()> {
        let Ok(line) = line else {
            self.records.require_closed()?;
            self.refuse(number, "the line is longer than 1 MiB");
            return Ok(());
        };
        let Some(record) = self.records.add(number, line)? else { return Ok(()) };
        let line = record.line;
        self.sort(record).map_err(|cause| io::Error::other(format!("line {line}: {cause}")))
    }

    /// Has a last word on a file that gave nothing to answer.
    ///
    /// # Errors
    /// If the file ends within quotes.
    pub fn finish(&mut self) -> io::Result<()> {
        self.records.require_closed()?;
        match self.title_lines.last() {
            _ if self.has_rows => {}
            Some(&line) if self.header.is_none() => {
                self.refuse(line, "these words are no position")
            }
            _ => self.remark("there is no position in it".to_owned()),
        }
        Ok(())
    }

    fn sort(&mut self, record: Record) -> Result<(), String> {
        let line = record.line;
        if self.is_comment(&record.cells) {
            self.comment(record);
        } else if self.columns.is_none() && self.is_header(&record.cells) {
            self.records.separator = (record.cells.len() > 1).then_some(record.separator);
            self.header = Some(record);
        } else if self.header.as_ref().is_some_and(|header| header.cells == record.cells) {
            self.remark(format!("line {line} repeats the header"));
        } else if record.cells.len() > 1
            && self.is_header(&record.cells)
            && are_all_words(&record.cells)
        {
            return Err("another header starts here; give each table a file of its own".to_owned());
        } else if self.is_title(&record.cells) {
            self.remark(format!("line {line} is taken for a header"));
            self.title_lines.push(line);
            self.title = Some(record);
        } else {
            self.row(record)?;
        }
        Ok(())
    }

    /// A `#` may also start a row's label, as in `#1,+12`, or a spreadsheet's `#NAME?`.
    fn is_comment(&self, cells: &[String]) -> bool {
        let first = unwrapped(&cells[0]);
        let Some(label) = first.strip_prefix('#') else { return false };
        if is_spreadsheet_error(first) || sets_the_game(cells) {
            return false;
        }
        let is_number = label.parse::<u64>().is_ok();
        let starts_with_labels = match (&self.columns, &self.header) {
            (Some(columns), _) => columns.position > 0,
            (None, Some(header)) => Meaning::of(&header.cells[0]) != Meaning::Position,
            (None, None) => is_number || self.title.as_ref().is_some_and(|t| t.cells.len() > 1),
        };
        !(starts_with_labels && cells.len() > 1 && (is_number || has_position(&cells[1..])))
    }

    fn comment(&mut self, record: Record) {
        if record.cells.len() == 1 {
            return;
        }
        let is_prose = record.cells[0].trim_start().starts_with("# ");
        if self.records.separator.is_some() && !is_prose || has_position(&record.cells[1..]) {
            self.remark(format!("line {} is taken for a comment", record.line));
        } else if record.cells[0].trim() == "#" || self.is_header(&record.cells) {
            // As in `#,position`, or `# id,position`, which NumPy writes.
            self.title = Some(record);
        }
    }

    fn is_header(&self, cells: &[String]) -> bool {
        let is_known = |cell: &String| match Meaning::of(cell) {
            Meaning::Other => false,
            meaning => meaning == Meaning::Position || cells.len() > 1,
        };
        let is_wanted = matches!(&self.wanted,
            Some(name @ ColumnName::Heading(_)) if name.find(cells).is_some());
        let has_letters = |cell: &String| cell.contains(char::is_alphabetic);
        let is_heading = |cell: &String| match Likeness::of(cell) {
            Likeness::None => true,
            Likeness::Attempt => has_letters(cell) && !is_spreadsheet_error(unwrapped(cell)),
            Likeness::Digit => is_wanted,
            Likeness::Number | Likeness::Board => false,
        };
        cells.iter().any(has_letters)
            && (is_wanted || cells.iter().any(is_known))
            && (cells.iter().all(is_heading) || sets_the_game(cells))
    }

    fn is_title(&self, cells: &[String]) -> bool {
        let is_plain = |cell: &str| is_words(cell) || !cell.contains(|c: char| c.is_ascii_digit());
        (self.columns.is_none() && self.header.is_none() && self.title_lines.len() < MAX_TITLES)
            && cells.iter().any(|cell| is_words(unwrapped(cell)))
            && cells.iter().all(|cell| is_plain(unwrapped(cell)))
            && !has_position(cells)
    }

    fn row(&mut self, mut record: Record) -> Result<(), String> {
        if self.header.is_none() {
            let shape = |record: &Record| (record.separator, record.cells.len());
            let title = self.title.take().filter(|_| self.columns.is_none());
            self.header = title.filter(|title| shape(title) == shape(&record));
        }
        let is_list = self.records.separator.is_none()
            && self.header.as_ref().is_none_or(|header| header.cells.len() == 1);
        if is_list && record.separator == Separator::Tab && self.wanted.is_none() {
            // In a plain list, tabs before a position are only its indentation.
            let indent = record.cells.iter().position(|cell| !cell.trim().is_empty());
            record.cells.drain(..indent.unwrap_or(0));
        }
        let columns = match &self.columns {
            Some(columns) => Arc::clone(columns),
            None => self.settle(&record)?,
        };
        if hides_row(&record, columns.position) {
            let line = record.line;
            self.remark(format!("line {line}: a cell in quotes holds lines that look like rows"));
        }
        let fault = columns.rival(&record.cells).map(|other| columns.doubt(other));
        self.weigh_target(&record, &columns);
        let among_decimal_commas = self.has_decimal_commas;
        self.push(Row {
            line: record.line,
            cells: record.cells,
            columns,
            fault,
            among_decimal_commas,
        });
        Ok(())
    }

    /// Learns from `record` whether the file writes decimals with a comma.
    fn weigh_target(&mut self, record: &Record, columns: &Columns) {
        let mut cells = columns.meanings.iter().zip(&record.cells);
        let target = cells.find(|(meaning, _)| **meaning == Meaning::Switch(Switch::Target));
        let target = target.map_or("", |(_, cell)| unwrapped(cell));
        self.has_decimal_commas |=
            record.separator == Separator::Semicolon || has_decimal_comma(target);
        if !self.has_decimal_commas && may_have_thousands(target) {
            self.doubtful_point.get_or_insert(record.line);
        } else if let Some(first) = self.doubtful_point.take_if(|_| self.has_decimal_commas) {
            let line = record.line;
            self.remark(format!(
                "line {line} has a decimal comma, but the target of line {first} was read with a \
                 decimal point"
            ));
        }
    }

    /// The columns as `record` shows them. They are kept if it holds a position.
    fn settle(&mut self, record: &Record) -> Result<Arc<Columns>, String> {
        let header = self.header.as_ref().map(|header| &header.cells[..]);
        let columns = Arc::new(Columns::choose(header, &record.cells, self.wanted.as_ref())?);
        if columns.is_borne_out_by(&record.cells) {
            if columns.position > 0 || header.is_some_and(|header| header.len() > 1) {
                self.records.separator = Some(record.separator);
            }
            if columns.position > 0 && self.wanted.is_none() {
                self.remark(format!(
                    "the positions are taken from column {}",
                    columns.position + 1
                ));
            }
            self.columns = Some(Arc::clone(&columns));
        }
        Ok(columns)
    }

    /// Adds a row whose cells could not be looked at.
    fn refuse(&mut self, line: u64, cause: &str) {
        let columns = self.columns.clone().unwrap_or_else(|| Arc::new(Columns::lone()));
        let fault = Some(cause.to_owned());
        self.push(Row { line, cells: Vec::new(), columns, fault, among_decimal_commas: false });
    }

    fn push(&mut self, row: Row) {
        self.has_rows = true;
        self.items.push(Item::Row(row));
    }

    fn remark(&mut self, text: String) {
        self.items.push(Item::Remark(text));
    }
}

fn has_position(cells: &[String]) -> bool {
    cells.iter().any(|cell| Likeness::of(cell) != Likeness::None)
}

/// Whether these are the headings of positions and of a setting. To miss such a header would give
/// the answers to other questions, so it counts whatever else it holds.
fn sets_the_game(cells: &[String]) -> bool {
    let meanings = || cells.iter().map(|cell| Meaning::of(cell));
    meanings().any(|meaning| meaning == Meaning::Position) && meanings().any(Meaning::is_setting)
}

fn are_all_words(cells: &[String]) -> bool {
    cells.iter().all(|cell| cell.contains(char::is_alphabetic))
}

/// Whether stray quotes, such as ditto marks, may have made one cell out of several rows.
fn hides_row(record: &Record, column: usize) -> bool {
    let separator = record.separator.to_char();
    let mut later_lines = record.cells.iter().flat_map(|cell| cell.lines().skip(1));
    later_lines.any(|line| {
        let cell = line.split(separator).nth(column).filter(|_| line.contains(separator));
        cell.is_some_and(|cell| Likeness::of(cell).is_readable())
    })
}
