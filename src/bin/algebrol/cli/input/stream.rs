//! The pipeline: a thread that reads, rayon jobs that answer, and this thread, which writes.
//!
//! The reader and the jobs report on one channel, so a finished answer is written at once even
//! while the input is silent. Memory is bounded because the reader waits for leave before each
//! chunk, and only so many jobs may run ahead of the output.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use algebrol::Control;

use super::entry::Entry;
use super::job::{Answerer, Answers, Task, Text};
use super::source;
use crate::cli::output;
use crate::cli::status::{Failure, Status};
use crate::input::table::{ColumnName, Item, Table};

/// Jobs are sized to take about this long: short for the user, long beside their overhead.
const JOB_TIME: Duration = Duration::from_millis(4);
const MAX_JOB_TASKS: usize = 512;
/// How many jobs may be started, for each thread, beyond the first that is not yet written.
const JOBS_AHEAD: usize = 64;
/// How often a silent input is interrupted to look at the control.
const POLL: Duration = Duration::from_millis(20);

pub struct Stream<'a> {
    pub answerer: Answerer<'a>,
    /// Counts the positions answered.
    pub counter: &'a Control,
}

/// A file of positions that is still to be opened.
pub struct File {
    pub path: PathBuf,
    pub column: Option<ColumnName>,
}

enum Event {
    Read(Vec<Task>),
    Ended(io::Result<()>),
    Answered(usize, thread::Result<Answers>),
}

/// What has been written so far.
#[derive(Default)]
struct Total {
    status: Status,
    last_line: Option<u64>,
    header: String,
    cut_short: bool,
}

impl Stream<'_> {
    pub fn run(&self, arguments: VecDeque<Task>, file: Option<File>) -> Result<Status, Failure> {
        let (report, events) = mpsc::channel();
        let (leave, permits) = mpsc::channel();
        let mut ended = file.is_none().then_some(Ok(()));
        if let Some(file) = file {
            let report = report.clone();
            // Never joined: it may be blocked on a silent pipe when the command ends.
            thread::spawn(move || report.send(Event::Ended(read(file, &report, &permits))));
        }
        let threads = rayon::current_num_threads();
        let (mut waiting, mut asked) = (arguments, false);
        // The jobs that are not yet written, of which the first has the number `written`.
        let mut jobs: VecDeque<Option<Answers>> = VecDeque::new();
        let (mut written, mut running, mut job_size) = (0, 0, 1);
        let mut total = Total::default();
        rayon::in_place_scope(|scope| {
            loop {
                while !waiting.is_empty()
                    && !total.cut_short
                    && running < 2 * threads
                    && jobs.len() < JOBS_AHEAD * threads
                {
                    let size = job_size.min(waiting.len().div_ceil(threads));
                    let tasks: Vec<Task> = waiting.drain(..size).collect();
                    let (number, report) = (written + jobs.len(), report.clone());
                    scope.spawn(move |_| {
                        let answers =
                            panic::catch_unwind(AssertUnwindSafe(|| self.answerer.job(tasks)));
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
                    Ok(Event::Read(tasks)) => {
                        // An endless supply of comments must not outlast a stop.
                        total.cut_short = idle && self.answerer.control.is_stopped();
                        waiting.extend(tasks);
                        asked = false;
                    }
                    Ok(Event::Ended(result)) => ended = Some(result),
                    Ok(Event::Answered(number, answers)) => {
                        let answers = answers.unwrap_or_else(|cause| panic::resume_unwind(cause));
                        let each = answers.time / answers.count.max(1);
                        let fitting = JOB_TIME.as_nanos() / each.as_nanos().max(1);
                        job_size = (fitting as usize).clamp(1, MAX_JOB_TASKS.min(2 * job_size));
                        jobs[number - written] = Some(answers);
                        running -= 1;
                    }
                    Err(_) => total.cut_short = idle && self.answerer.control.is_stopped(),
                }
                while !total.cut_short
                    && let Some(answers) = jobs.pop_front_if(|job| job.is_some()).flatten()
                {
                    written += 1;
                    // Nobody is left to read what the other jobs would find.
                    self.write(answers, &mut total)
                        .inspect_err(|_| self.answerer.control.stop())?;
                }
            }
        })
        .map_err(|error: io::Error| Failure::from(error))?;
        self.conclude(&total, ended)
    }

    fn conclude(&self, total: &Total, ended: Option<io::Result<()>>) -> Result<Status, Failure> {
        let name = self.answerer.name;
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

    fn write(&self, answers: Answers, total: &mut Total) -> io::Result<()> {
        for text in answers.texts {
            match text {
                Text::Header(header) if header == total.header => {}
                Text::Header(header) => {
                    output::line(&header)?;
                    total.header = header;
                }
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
}

/// Reads one chunk for each permit, until the input ends or nobody listens.
fn read(file: File, report: &Sender<Event>, permits: &Receiver<()>) -> io::Result<()> {
    let mut table = Table::new(source::open(&file.path)?, file.column)?;
    while let Some(items) = table.next() {
        let tasks = items?.into_iter().map(|item| match item {
            Item::Row(row) => Task::Answer(Entry::Row(row)),
            Item::Remark(remark) => Task::Remark(remark),
        });
        let tasks: Vec<Task> = tasks.collect();
        // The end of the input is no reason to report a stop, so it is not sent as a chunk.
        if tasks.is_empty() && table.is_finished() {
            continue;
        }
        if permits.recv().is_err() || report.send(Event::Read(tasks)).is_err() {
            break;
        }
    }
    Ok(())
}
