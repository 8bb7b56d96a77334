//! Finds the position in each line of a file: past comments and a header, before other columns.
//!
//! A line that could be a mistyped position is never skipped: it goes on to the parser, which
//! reports it.

use algebrol::game::Symbol;

use super::item::{Item, Place};

const SEPARATORS: [char; 3] = ['\t', ',', ';'];
/// Headings that name the column of positions.
const HEADINGS: [&str; 7] = ["position", "board", "expression", "expr", "compact", "infix", "tree"];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Start,
    /// One line of words has passed, which may have been a title above the header.
    Titled(u64),
    Rows,
}

#[derive(Default)]
pub struct Table {
    stage: Stage,
    /// The column of positions and the separator, if the header puts them after another column.
    column: Option<(usize, char)>,
    /// Whether the last line ended inside a quoted column.
    in_quotes: bool,
    positions: u64,
}

impl Table {
    /// What line `number` adds to the input.
    pub fn item(&mut self, number: u64, line: &str) -> Option<Item> {
        let is_filler = |found: char| found.is_whitespace() || matches!(found, ',' | ';' | '"');
        let first = field(line.trim_start(), &SEPARATORS).0;
        let odd_quotes = line.bytes().filter(|byte| *byte == b'"').count() % 2 == 1;
        if line.chars().all(is_filler) || self.in_quotes && is_words(first) {
            self.in_quotes &= !odd_quotes;
            return None;
        }
        if first.starts_with('#') || is_code_fence(line) {
            return None;
        }
        self.in_quotes = odd_quotes && !self.in_quotes;
        if self.stage != Stage::Rows
            && let Some(remark) = self.header(number, line, first)
        {
            return remark.map(Item::Remark);
        }
        self.stage = Stage::Rows;
        self.positions += 1;
        let text = match self.column {
            None => first,
            Some((index, separator)) => fields(line, &[separator]).nth(index).unwrap_or(""),
        };
        let text = text.split('#').next().unwrap_or(text);
        Some(Item::Position(Place::Line(number), unquoted(text).to_owned()))
    }

    /// A line that could not be looked at.
    pub fn unreadable(&mut self, number: u64, cause: &str) -> Item {
        self.stage = Stage::Rows;
        self.positions += 1;
        Item::Unreadable(Place::Line(number), cause.to_owned())
    }

    /// A last word, for a file that gave nothing to answer.
    pub fn finish(&self) -> Option<Item> {
        match self.stage {
            _ if self.positions > 0 => None,
            Stage::Titled(line) => {
                Some(Item::Unreadable(Place::Line(line), "these words are no position".into()))
            }
            _ => Some(Item::Remark("there is no position in it".into())),
        }
    }

    /// If `line` is a header, whether there is anything to say about it.
    fn header(&mut self, number: u64, line: &str, first: &str) -> Option<Option<String>> {
        if first.starts_with("sep=") {
            return Some(None);
        }
        if is_heading(first) && !line.starts_with('\t') {
            self.stage = Stage::Rows;
            return Some(None);
        }
        if !first.is_empty() && !is_words(first) {
            return None;
        }
        self.column = SEPARATORS.into_iter().find_map(|separator| {
            Some((fields(line, &[separator]).position(is_heading)?, separator))
        });
        if let Some((index, _)) = self.column {
            self.stage = Stage::Rows;
            return Some(Some(format!("the positions are taken from column {}", index + 1)));
        }
        (self.stage == Stage::Start && !first.is_empty()).then(|| {
            self.stage = Stage::Titled(number);
            Some(format!("line {number} is taken for a header"))
        })
    }
}

/// The first field of `line`, out of its quotes, and what follows its separator.
fn field<'a>(line: &'a str, separators: &[char]) -> (&'a str, Option<&'a str>) {
    let mut quoted = false;
    let opens_quote = line.trim_start().starts_with('"');
    let end = line.find(|found| {
        quoted ^= opens_quote && found == '"';
        !quoted && separators.contains(&found)
    });
    (unquoted(&line[..end.unwrap_or(line.len())]), end.map(|end| &line[end + 1..]))
}

fn fields<'a>(line: &'a str, separators: &[char]) -> impl Iterator<Item = &'a str> {
    let rows = std::iter::successors(Some(field(line, separators)), |(_, rest)| {
        Some(field((*rest)?, separators))
    });
    rows.map(|(text, _)| text)
}

/// Also without the `'` or `="..."` that keeps a spreadsheet from taking a board for a formula.
fn unquoted(text: &str) -> &str {
    let is_wrapping = |found: char| found.is_whitespace() || "\"'`“”‘’".contains(found);
    let text = text.trim_matches(is_wrapping);
    text.strip_prefix("=\"").map_or(text, |formula| formula.trim_matches(is_wrapping))
}

/// The line above or below a block that was copied out of Markdown.
fn is_code_fence(line: &str) -> bool {
    line.trim().strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphabetic))
}

fn is_heading(text: &str) -> bool {
    let text = text.to_lowercase();
    HEADINGS.contains(&text.strip_suffix('s').unwrap_or(&text))
}

/// Whether `text` is so much made of letters that it cannot be an attempt at a position.
fn is_words(text: &str) -> bool {
    let is_letter = |found: &char| found.is_alphabetic() && Symbol::from_char(*found).is_none();
    let letters = text.chars().filter(is_letter).count();
    let others = text.chars().filter(|found| !found.is_whitespace()).count() - letters;
    text.starts_with(char::is_alphabetic) && letters >= 2 && letters > others
}
