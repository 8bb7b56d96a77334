//! Gathers lines into records. A record is one line, unless a cell in quotes goes on past it.

use std::cmp::Reverse;
use std::io;

use super::cell::{Likeness, is_words};
use super::heading::Meaning;
use super::lines::MAX_LINE;
use super::split::{Separator, Split, Splitter};
use crate::input::text::is_code_fence;

#[derive(Clone, Debug)]
pub struct Record {
    /// The line that it starts on.
    pub line: u64,
    /// At least one.
    pub cells: Vec<String>,
    pub separator: Separator,
}

/// A record whose quotes are open.
struct Unfinished {
    line: u64,
    text: String,
    /// Unknown while it is in its first cell, unless the table has one.
    separator: Option<Separator>,
}

impl Unfinished {
    fn never_closed(&self) -> io::Error {
        io::Error::other(format!(
            "line {}: a cell opens with a quote that is not closed, so the rest is not read",
            self.line
        ))
    }
}

#[derive(Default)]
pub struct Records {
    /// Once the table has one. Until then, and in a plain list, each line shows its own.
    pub separator: Option<Separator>,
    splitter: Splitter,
    unfinished: Option<Unfinished>,
}

impl Records {
    /// The record that line `number` completes, unless there is nothing in it.
    ///
    /// # Errors
    /// If open quotes have gathered more than a line may hold.
    pub fn add(&mut self, number: u64, line: &str) -> io::Result<Option<Record>> {
        if let Some(open) = self.unfinished.take() {
            return self.resume(open, line);
        }
        let (separator, Split { cells, is_open }) = self.split(line, self.separator);
        if is_open && !self.is_prose(line) {
            let separator = self.separator.or((cells.len() > 1).then_some(separator));
            self.unfinished = Some(Unfinished { line: number, text: line.to_owned(), separator });
            return Ok(None);
        }
        Ok((!is_filler(line)).then_some(Record { line: number, cells, separator }))
    }

    /// Whether `line` is a comment, whose quotes mean nothing. In a table, `#final` may be a label.
    fn is_prose(&self, line: &str) -> bool {
        let Some(text) = line.trim_start().strip_prefix('#') else { return false };
        text.starts_with(' ') || self.separator.is_none() && text.starts_with(char::is_alphabetic)
    }

    fn resume(&mut self, mut open: Unfinished, line: &str) -> io::Result<Option<Record>> {
        open.text.extend(["\n", line]);
        if open.text.len() > MAX_LINE {
            return Err(open.never_closed());
        }
        // The new line is enough to tell whether the record ends, given the quote that is open.
        let (separator, last) = self.split(&format!("\"{line}"), open.separator);
        if last.is_open {
            open.separator = open.separator.or((last.cells.len() > 1).then_some(separator));
            self.unfinished = Some(open);
            return Ok(None);
        }
        let cells = self.splitter.split(&open.text, separator).cells;
        Ok((!is_filler(&open.text)).then_some(Record { line: open.line, cells, separator }))
    }

    /// # Errors
    /// If quotes are open. No row after them can be told from their text.
    pub fn require_closed(&self) -> io::Result<()> {
        match &self.unfinished {
            None => Ok(()),
            Some(open) => Err(open.never_closed()),
        }
    }

    fn split(&mut self, line: &str, separator: Option<Separator>) -> (Separator, Split) {
        match separator {
            Some(separator) => (separator, self.splitter.split(line, separator)),
            None => self.sniff(line),
        }
    }

    /// Splits `line` at the separator that brings out a known heading or the clearest position.
    fn sniff(&mut self, line: &str) -> (Separator, Split) {
        // What follows a position and a `#` is a comment, with separators or without.
        let is_position = |text: &str| {
            !text.contains(Separator::ALL.map(Separator::to_char))
                && Likeness::of(text).is_readable()
        };
        let line = match line.split_once('#') {
            Some((before, _)) if is_position(before) => before,
            _ => line,
        };
        let present = Separator::ALL.into_iter().filter(|found| line.contains(found.to_char()));
        let mut splits: Vec<_> =
            present.map(|separator| (separator, self.splitter.split(line, separator))).collect();
        if splits.len() > 1 {
            splits.sort_by_cached_key(|(_, split)| Reverse(Merit::of(&split.cells)));
        }
        let first = splits.into_iter().next();
        first.unwrap_or_else(|| (Separator::Comma, self.splitter.split(line, Separator::Comma)))
    }
}

/// How well a line was split. Each field counts only where those before it are equal.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    clearest_position: Option<Likeness>,
    known_headings: usize,
    /// The wrong separator leaves the quotes of the right one within the cells.
    stray_quotes: Reverse<usize>,
    is_split: bool,
}

impl Merit {
    fn of(cells: &[String]) -> Merit {
        let likenesses = cells.iter().map(|cell| Likeness::of(cell));
        let is_known =
            |cell: &&String| is_words(cell.trim()) && Meaning::of(cell) != Meaning::Other;
        Merit {
            clearest_position: likenesses.filter(|likeness| likeness.is_readable()).max(),
            known_headings: cells.iter().filter(is_known).count(),
            stray_quotes: Reverse(cells.iter().map(|cell| cell.matches('"').count()).sum()),
            is_split: cells.len() > 1,
        }
    }
}

/// Whether `text` is a blank row, or only there for another program to read the table by.
fn is_filler(text: &str) -> bool {
    let text = text.trim();
    let is_made_of = |marks: &str| text.chars().all(|c| c.is_whitespace() || marks.contains(c));
    is_made_of(",;\"|\u{1a}")
        || text.contains("--") && text.contains('|') && is_made_of("|-:+")
        || text.trim_matches('"').strip_prefix("sep=").is_some_and(|rest| rest.len() <= 1)
        || is_code_fence(text)
}
