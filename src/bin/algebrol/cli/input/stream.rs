//! The pipeline: a thread that reads, rayon jobs that answer, and this thread, which writes.
//!
//! The reader and the jobs report on one channel, so a finished answer is written at once even
//! while the input is silent. Memory is bounded because the reader waits for leave before each
//! chunk, and only so many jobs may run ahead of the output.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use algebrol::Control;
use algebrol::game::{Board, Rules};
use serde_json::json;

use super::item::{Item, Place};
use super::lines::{Lines, TooLong};
use super::source::Source;
use super::table::Table;
use crate::cli::output;
use crate::cli::status::{Failure, Status};

/// Jobs are sized to take about this long: short for the user, long beside their overhead.
const JOB_TIME: Duration = Duration::from_millis(4);
const MAX_JOB_ITEMS: usize = 512;
/// How many jobs may be started, for each thread, beyond the first that is not yet written.
const JOBS_AHEAD: usize = 64;
/// How often a silent input is interrupted to look at the control.
const POLL: Duration = Duration::from_millis(20);

pub struct Stream<'a> {
    pub rules: &'a Rules,
    pub json: bool,
    pub control: &'a Control,
    /// Counts the positions answered.
    pub counter: &'a Control,
    /// The file, as messages name it.
    pub name: &'a str,
    pub answer: &'a (dyn Fn(Board) -> Result<(String, Status), String> + Sync),
}

enum Event {
    Read(Vec<Item>),
    Ended(io::Result<()>),
    Answered(usize, thread::Result<Answers>),
}

/// What one job has to print.
#[derive(Default)]
struct Answers {
    texts: Vec<Text>,
    status: Status,
    count: u32,
    last_line: Option<u64>,
    time: Duration,
    /// Whether a stop kept the job from its last items.
    cut_short: bool,
}

enum Text {
    Output(String),
    Error(String),
    Remark(String),
}

impl Stream<'_> {
    pub fn run(
        &self,
        arguments: VecDeque<Item>,
        source: Option<Source>,
    ) -> Result<Status, Failure> {
        let (report, events) = mpsc::channel();
        let (leave, permits) = mpsc::channel();
        let mut ended = source.is_none().then_some(Ok(()));
        if let Some(source) = source {
            let report = report.clone();
            // Never joined: it may be blocked on a silent pipe when the command ends.
            thread::spawn(move || report.send(Event::Ended(read(source, &report, &permits))));
        }
        let threads = rayon::current_num_threads();
        let (mut waiting, mut asked) = (arguments, false);
        // The jobs that are not yet written, of which the first has the number `written`.
        let mut jobs: VecDeque<Option<Answers>> = VecDeque::new();
        let (mut written, mut running, mut job_size) = (0, 0, 1);
        let mut total = Answers::default();
        rayon::in_place_scope(|scope| {
            loop {
                while !waiting.is_empty()
                    && !total.cut_short
                    && running < 2 * threads
                    && jobs.len() < JOBS_AHEAD * threads
                {
                    let size = job_size.min(waiting.len().div_ceil(threads));
                    let items: Vec<Item> = waiting.drain(..size).collect();
                    let (number, report) = (written + jobs.len(), report.clone());
                    scope.spawn(move |_| {
                        let answers = panic::catch_unwind(AssertUnwindSafe(|| self.job(items)));
                        let _ = report.send(Event::Answered(number, answers));
                    });
                    jobs.push_back(None);
                    running += 1;
                }
                if !asked && waiting.len() <= 2 * threads * job_size {
                    asked = leave.send(()).is_ok();
                }
                let idle = jobs.is_empty() && waiting.is_empty();
                if total.cut_short || idle && ended.is_some() {
                    return Ok(());
                }
                match events.recv_timeout(POLL) {
                    Ok(Event::Read(items)) => {
                        // An endless supply of comments must not outlast a stop.
                        total.cut_short = idle && self.control.is_stopped();
                        waiting.extend(items);
                        asked = false;
                    }
                    Ok(Event::Ended(result)) => ended = Some(result),
                    Ok(Event::Answered(number, answers)) => {
                        let answers = answers.unwrap_or_else(|cause| panic::resume_unwind(cause));
                        let each = answers.time / answers.count.max(1);
                        let fitting = JOB_TIME.as_nanos() / each.as_nanos().max(1);
                        job_size = (fitting as usize).clamp(1, MAX_JOB_ITEMS.min(2 * job_size));
                        jobs[number - written] = Some(answers);
                        running -= 1;
                    }
                    Err(_) => total.cut_short = idle && self.control.is_stopped(),
                }
                while !total.cut_short
                    && let Some(answers) = jobs.pop_front_if(|job| job.is_some()).flatten()
                {
                    written += 1;
                    // Nobody is left to read what the other jobs would find.
                    self.write(answers, &mut total).inspect_err(|_| self.control.stop())?;
                }
            }
        })
        .map_err(|error: io::Error| Failure::from(error))?;
        self.conclude(&total, ended)
    }

    fn conclude(&self, total: &Answers, ended: Option<io::Result<()>>) -> Result<Status, Failure> {
        let name = self.name;
        if let Some(Err(error)) = ended {
            return Err(Failure::bad_input(format!("cannot read {name}: {error}")));
        }
        if !total.cut_short {
            return Ok(total.status);
        }
        output::note(match total.last_line {
            Some(line) => format!("stopped after line {line} of {name}; the rest is not answered"),
            None => format!("stopped before any line of {name} was answered"),
        });
        Ok(total.status.max(Status::Unknown))
    }

    fn write(&self, answers: Answers, total: &mut Answers) -> io::Result<()> {
        for text in answers.texts {
            match text {
                Text::Output(text) => output::line(text)?,
                Text::Error(text) => output::error(text),
                Text::Remark(text) => output::note(text),
            }
        }
        self.counter.advance(answers.count.into());
        total.status = total.status.max(answers.status);
        total.last_line = answers.last_line.or(total.last_line);
        total.cut_short = answers.cut_short;
        Ok(())
    }

    fn job(&self, items: Vec<Item>) -> Answers {
        let started = Instant::now();
        let mut answers = Answers::default();
        for item in items {
            let (place, result) = match item {
                Item::Remark(remark) => {
                    answers.texts.push(Text::Remark(format!("note: {}: {remark}", self.name)));
                    continue;
                }
                Item::Position(Place::Line(_), _) if self.control.is_stopped() => {
                    answers.cut_short = true;
                    break;
                }
                Item::Unreadable(place, cause) => (place, Err((cause, String::new()))),
                Item::Position(place, text) => match Board::parse(&text, self.rules) {
                    Ok(board) => (place, (self.answer)(board).map_err(|why| (why, String::new()))),
                    Err(error) => (place, Err((error.to_string(), error.excerpt().to_owned()))),
                },
            };
            match result {
                Ok((text, status)) => answers.print(text, status),
                Err((cause, excerpt)) => self.refuse(place, &cause, &excerpt, &mut answers),
            }
            answers.count += 1;
            if let Place::Line(line) = place {
                answers.last_line = Some(line);
            }
        }
        Answers { time: started.elapsed(), ..answers }
    }

    fn refuse(&self, place: Place, cause: &str, excerpt: &str, answers: &mut Answers) {
        let (place, object) = match place {
            Place::Argument(number) => {
                (format!("argument {number}"), json!({"error": cause, "argument": number}))
            }
            Place::Line(number) => {
                (format!("{}, line {number}", self.name), json!({"error": cause, "line": number}))
            }
        };
        if self.json {
            answers.print(object.to_string(), Status::BadInput);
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

/// Reads one chunk for each permit, until the input ends or nobody listens.
fn read(source: Source, report: &Sender<Event>, permits: &Receiver<()>) -> io::Result<()> {
    let mut lines = Lines::new(source()?)?;
    let mut table = Table::default();
    let mut more = true;
    while more && permits.recv().is_ok() {
        let mut items = Vec::new();
        more = lines.read(|number, line| {
            items.extend(match line {
                Ok(line) => table.item(number, line),
                Err(TooLong) => Some(table.unreadable(number, "the line is longer than 1 MiB")),
            });
        })?;
        items.extend(if more { None } else { table.finish() });
        if more || !items.is_empty() {
            let _ = report.send(Event::Read(items));
        }
    }
    Ok(())
}
