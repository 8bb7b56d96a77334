//! Splits a record into its cells, by the rules of CSV.

use csv_core::{ReadFieldResult, ReaderBuilder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    /// As in a Markdown table.
    Bar,
}

impl Separator {
    /// Where several would do, the first is the least likely to be part of a cell.
    pub const ALL: [Separator; 4] =
        [Separator::Tab, Separator::Semicolon, Separator::Comma, Separator::Bar];

    pub fn to_char(self) -> char {
        match self {
            Separator::Tab => '\t',
            Separator::Semicolon => ';',
            Separator::Comma => ',',
            Separator::Bar => '|',
        }
    }
}

pub struct Split {
    /// At least one.
    pub cells: Vec<String>,
    /// Whether the last cell is in quotes that are still open.
    pub is_open: bool,
}

/// A CSV parser for each separator. They are fed by hand, so that no answer waits for more input.
#[derive(Default)]
pub struct Splitter([Option<csv_core::Reader>; 4]);

impl Splitter {
    /// The cells of `record`, which has line breaks only within quotes.
    pub fn split(&mut self, record: &str, separator: Separator) -> Split {
        let mut record = record.trim_start_matches([' ', '\u{feff}']);
        if separator == Separator::Bar
            && let Some(inner) = record.trim().strip_prefix('|')
        {
            record = inner.strip_suffix('|').unwrap_or(inner);
        }
        let parser = self.0[separator as usize].get_or_insert_with(|| {
            let delimiter = separator.to_char() as u8;
            ReaderBuilder::new().delimiter(delimiter).quoting(separator != Separator::Bar).build()
        });
        parser.reset();
        let line = format!("{record}\n");
        let (mut rest, mut field) = (line.as_bytes(), vec![0; line.len()]);
        let mut cells = Vec::new();
        loop {
            let (result, read, written) = parser.read_field(rest, &mut field);
            rest = &rest[read..];
            cells.push(String::from_utf8_lossy(&field[..written]).into_owned());
            match result {
                ReadFieldResult::Field { record_end: false } => {}
                ReadFieldResult::Field { .. } => return Split { cells, is_open: false },
                _ => return Split { cells, is_open: record.contains('"') },
            }
        }
    }
}
