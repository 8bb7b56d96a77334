//! Positions from arguments and from a file, answered in parallel and printed in order.

mod entry;
mod job;
pub mod source;
mod spreadsheet;
mod stream;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use algebrol::Control;
use algebrol::game::Rules;

use super::progress::{self, News};
use super::status::{Failure, Status};
use crate::input::table::{ColumnName, Item, Table};
pub use entry::Entry;
use job::{Answerer, Task};
pub use job::{Format, Question, Reply};
use stream::{File, Stream};

/// Where the positions come from, and how their answers are printed.
#[derive(clap::Args, Clone, Debug)]
pub struct InputArgs {
    /// Boards in infix or compact notation, such as '(2+6)-(8^1)' or -+^2681
    #[arg(value_name = "POSITION", required_unless_present = "file")]
    positions: Vec<String>,
    /// Read boards from this list or table, or from standard input for -
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The file's column of boards: its heading, or its number from 1 [default: found by itself]
    #[arg(long, value_name = "COLUMN", requires = "file")]
    column: Option<ColumnName>,
    /// Accept a tree that is not complete, such as '(1+2)*_'
    #[arg(long)]
    any_shape: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Print CSV: the file's own columns, and then the answer
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl InputArgs {
    /// Whether the input is just one argument.
    pub fn is_single(&self) -> bool {
        self.positions.len() == 1 && self.file.is_none()
    }

    /// Whether there is a file, whose rows may say how they are to be played.
    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// Whether positions come from standard input.
    pub fn reads_stdin(&self) -> bool {
        self.file.as_deref().is_some_and(source::is_stdin)
    }

    /// How many positions there are, counted no further than about `most`. A pipe cannot tell.
    pub fn count(&self, most: u32, control: &Control) -> Option<u32> {
        let mut count = self.positions.len() as u32;
        let Some(path) = &self.file else { return Some(count) };
        if source::is_stdin(path) || path.starts_with("/dev") || !path.is_file() {
            return None;
        }
        let table = Table::new(source::open(path).ok()?, self.column.clone()).ok()?;
        for items in table.map_while(Result::ok) {
            let rows = items.iter().filter(|item| matches!(item, Item::Row(_))).count();
            count = count.saturating_add(rows as u32);
            if count > most || control.is_stopped() {
                break;
            }
        }
        Some(count)
    }

    /// The format that the flags ask for, given the headings that an answer has in CSV.
    pub fn format(&self, headings: &'static [&'static str]) -> Format {
        match (self.json, self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv(headings),
            _ => Format::Text,
        }
    }

    /// Prints the text that `answer` gives for each board, and a newline, in input order. If
    /// `answer` refuses a board, its reason is reported with the board's place.
    ///
    /// Once `control` is stopped no further line of the file is started. Arguments are always
    /// answered, so that `answer` can say what it has proven.
    pub fn try_stream(
        &self,
        rules: &Rules,
        format: Format,
        control: &Control,
        news: News,
        answer: impl Fn(Question) -> Reply + Sync,
    ) -> Result<Status, Failure> {
        let name = self.file.as_deref().map(source::name).unwrap_or_default();
        let counter = control.child(None);
        match &self.file {
            None => counter.announce(self.positions.len() as u64),
            Some(_) if self.csv && !self.positions.is_empty() => {
                return Err(Failure::bad_input("--csv makes one table: give arguments or --file"));
            }
            Some(path) => source::require_readable(path)
                .map_err(|cause| Failure::bad_input(format!("cannot read {name}: {cause}")))?,
        }
        let arguments = (1..).zip(&self.positions);
        let arguments = arguments
            .map(|(number, text)| Task::Answer(Entry::Argument(number, text.trim().to_owned())));
        let file = self.file.clone().map(|path| File { path, column: self.column.clone() });
        let answerer = Answerer {
            rules,
            any_shape: self.any_shape,
            format,
            control,
            name: &name,
            answer: &answer,
        };
        let run = || Stream { answerer, counter: &counter }.run(arguments.collect(), file);
        if self.reads_stdin() && io::stdin().is_terminal() {
            // A bar would be drawn over what the user is typing.
            run()
        } else if self.is_single() {
            progress::watch_with("searching", "steps", control, news, run)
        } else {
            progress::watch_with("answering", "positions", &counter, news, run)
        }
    }
}
