//! Positions from arguments and from a file, answered in parallel and printed in order.

mod item;
mod lines;
mod source;
mod stream;
mod table;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use algebrol::Control;
use algebrol::game::{Board, Rules};

use super::progress;
use super::status::{Failure, Status};
use item::{Item, Place};
use source::{is_stdin, open};
use stream::Stream;

/// Where the positions come from.
#[derive(clap::Args, Clone, Debug)]
pub struct InputArgs {
    /// Boards in infix or compact notation, such as '(2+6)-(8^1)' or -+^2681
    #[arg(value_name = "POSITION", required_unless_present = "file")]
    positions: Vec<String>,
    /// Read one board from each line of this file, or of standard input for -
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
}

impl InputArgs {
    /// Whether the input is just one argument.
    pub fn is_single(&self) -> bool {
        self.positions.len() == 1 && self.file.is_none()
    }

    /// Prints the text that `answer` gives for each board, and a newline, in input order. If
    /// `answer` refuses a board, its reason is reported with the board's place.
    ///
    /// Once `control` is stopped no further line of the file is started. Arguments are always
    /// answered, so that `answer` can say what it has proven.
    pub fn try_stream(
        &self,
        rules: &Rules,
        json: bool,
        control: &Control,
        answer: impl Fn(Board) -> Result<(String, Status), String> + Sync,
    ) -> Result<Status, Failure> {
        let source = self.file.as_deref().map(open).transpose()?;
        let name = match &self.file {
            Some(path) if !is_stdin(path) => path.display().to_string(),
            _ => "standard input".to_owned(),
        };
        let arguments = self.positions.iter().enumerate();
        let arguments = arguments.map(|(index, text)| {
            Item::Position(Place::Argument(index + 1), text.trim().to_owned())
        });
        let counter = control.child(None);
        if source.is_none() {
            counter.announce(self.positions.len() as u64);
        }
        let stream =
            Stream { rules, json, control, counter: &counter, name: &name, answer: &answer };
        let run = || stream.run(arguments.collect(), source);
        if self.file.as_deref().is_some_and(is_stdin) && io::stdin().is_terminal() {
            // A bar would be drawn over what the user is typing.
            run()
        } else if self.is_single() {
            progress::watch("searching", "steps", control, run)
        } else {
            progress::watch("answering", "positions", &counter, run)
        }
    }
}
