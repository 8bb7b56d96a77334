//! Exit statuses, and the failures that end a command early.

use std::fmt::Display;
use std::io;

use algebrol::Stopped;
use algebrol::solver::{Answer, Distance, SolveError};

use super::output;

/// How a command ended. Where several apply, the greatest is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Everything was answered.
    #[default]
    Answered,
    /// Some answer is `unknown`, or the work was stopped early.
    Unknown,
    /// A check failed or a file is damaged.
    Failed,
    /// Bad input or usage.
    BadInput,
}

impl Status {
    /// Whether every winner in `answer` is known, and any distance.
    pub fn of(answer: &Answer) -> Status {
        let is_whole = answer.is_decided() && answer.distance != Some(Distance::Unknown);
        if is_whole { Status::Answered } else { Status::Unknown }
    }

    /// The process's exit status.
    pub fn code(self) -> u8 {
        match self {
            Status::Answered => 0,
            Status::Failed => 1,
            Status::BadInput => 2,
            Status::Unknown => 3,
        }
    }
}

/// What ends a command before its work is done.
#[derive(Debug)]
pub struct Failure {
    status: Status,
    message: Option<String>,
}

impl Failure {
    /// A failure that prints `message` and exits with `status`.
    pub fn new(status: Status, message: impl Display) -> Failure {
        Failure { status, message: Some(message.to_string()) }
    }

    /// Bad input or usage.
    pub fn bad_input(message: impl Display) -> Failure {
        Failure::new(Status::BadInput, message)
    }

    /// A failed check or a damaged file.
    pub fn failed(message: impl Display) -> Failure {
        Failure::new(Status::Failed, message)
    }

    /// Prints the message and gives the status to exit with.
    pub fn report(self) -> Status {
        if let Some(message) = self.message {
            output::error(message);
        }
        self.status
    }
}

/// Only for writes to standard output: an error on a file must name the file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if output::means_no_reader(&error) {
            return Failure { status: Status::Unknown, message: None };
        }
        Failure::failed(format!("cannot write the output: {error}"))
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Failure {
        Failure::new(Status::Unknown, stopped)
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Failure {
        match error {
            SolveError::Excluded(..) | SolveError::Supply(_) | SolveError::Memory(_) => {
                Failure::bad_input(error)
            }
            _ => Failure::failed(error),
        }
    }
}
