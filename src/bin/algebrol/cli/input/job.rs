//! Answers a run of entries, and gathers what there is to print.

use std::time::{Duration, Instant};

use algebrol::Control;
use algebrol::game::{Board, Rules};
use serde_json::json;

use super::entry::{Entry, Refusal};
use crate::cli::status::Status;

/// How answers are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    /// With the headings of the answer's cells.
    Csv(&'static [&'static str]),
}

/// What a command is asked.
pub struct Question<'a> {
    pub board: Board,
    pub rules: Rules,
    pub entry: &'a Entry,
}

/// The text to print with its status, or why the question is refused.
pub type Reply = Result<(String, Status), String>;

pub enum Task {
    Answer(Entry),
    Remark(String),
}

pub struct Answerer<'a> {
    /// As the flags give them.
    pub rules: &'a Rules,
    pub any_shape: bool,
    pub format: Format,
    pub control: &'a Control,
    /// The file, as messages name it.
    pub name: &'a str,
    pub answer: &'a (dyn Fn(Question) -> Reply + Sync),
}

/// What one job has to print.
#[derive(Default)]
pub struct Answers {
    pub texts: Vec<Text>,
    pub status: Status,
    pub count: u32,
    pub last_line: Option<u64>,
    pub time: Duration,
    /// Whether a stop kept the job from its last tasks.
    pub cut_short: bool,
}

pub enum Text {
    /// The header of the CSV that follows, to be printed unless it is the one in force.
    Header(String),
    Output(String),
    Error(String),
    Remark(String),
}

impl Answerer<'_> {
    pub fn job(&self, tasks: Vec<Task>) -> Answers {
        let started = Instant::now();
        let (mut answers, mut header) = (Answers::default(), String::new());
        for task in tasks {
            let entry = match task {
                Task::Remark(remark) => {
                    answers.texts.push(Text::Remark(format!("note: {}: {remark}", self.name)));
                    continue;
                }
                Task::Answer(Entry::Row(_)) if self.control.is_stopped() => {
                    answers.cut_short = true;
                    break;
                }
                Task::Answer(entry) => entry,
            };
            if let Format::Csv(headings) = self.format {
                let earlier = std::mem::replace(&mut header, entry.csv_header(headings));
                answers.texts.extend((earlier != header).then(|| Text::Header(header.clone())));
            }
            match self.reply(&entry) {
                Ok((text, status)) => answers.print(text, status),
                Err(refusal) => self.refuse(&entry, refusal, &mut answers),
            }
            answers.count += 1;
            if let Entry::Row(row) = entry {
                answers.last_line = Some(row.line);
            }
        }
        Answers { time: started.elapsed(), ..answers }
    }

    fn reply(&self, entry: &Entry) -> Result<(String, Status), Refusal> {
        let (board, rules) = entry.board(self.rules, self.any_shape)?;
        Ok((self.answer)(Question { board, rules, entry })?)
    }

    fn refuse(&self, entry: &Entry, Refusal { cause, excerpt }: Refusal, answers: &mut Answers) {
        let (place, object) = match entry {
            Entry::Argument(number, _) => {
                (format!("argument {number}"), json!({"error": cause, "argument": number}))
            }
            Entry::Row(row) => (
                format!("{}, line {}", self.name, row.line),
                json!({"error": cause, "line": row.line}),
            ),
        };
        match self.format {
            Format::Text => {}
            Format::Json => answers.print(entry.json(&object), Status::BadInput),
            Format::Csv(headings) => {
                let blanks = vec![String::new(); headings.len()];
                answers.print(entry.csv(&blanks, &cause), Status::BadInput);
            }
        }
        let excerpt: String = excerpt.lines().map(|line| format!("\n    {line}")).collect();
        answers.texts.push(Text::Error(format!("{place}: {cause}{excerpt}")));
        answers.status = Status::BadInput;
    }
}

impl Answers {
    /// Joins consecutive answers, so that they take one write.
    fn print(&mut self, text: String, status: Status) {
        self.status = self.status.max(status);
        match self.texts.last_mut() {
            Some(Text::Output(earlier)) => earlier.extend(["\n", &text]),
            _ => self.texts.push(Text::Output(text)),
        }
    }
}
