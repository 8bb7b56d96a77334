//! Doing jobs, one after another. Only the tables of the latest rule set are kept.

mod pile;
mod tree;

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::time::Instant;

use algebrol::Control;
use xxhash_rust::xxh3::xxh3_64;

use super::folder::{FILES, Folder};
use super::job::{Job, Start};
use super::plan::Plan;
use super::record::{Attempt, Finding, Question, Record, State};
use super::variant::Variant;

pub struct Worker<'a> {
    site: Site<'a>,
    trees: tree::Tables,
    piles: pile::Tables,
}

/// The batch that a job belongs to.
#[derive(Clone, Copy)]
struct Site<'a> {
    plan: &'a Plan,
    folder: &'a Folder,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan, folder: &'a Folder) -> Worker<'a> {
        Worker { site: Site { plan, folder }, trees: None, piles: None }
    }

    /// Runs `job` until it ends or `control` stops it, which is recorded as a timeout.
    pub fn perform(&mut self, job: Job, control: &Control) -> Record {
        let started = Instant::now();
        let work = AssertUnwindSafe(|| match (job.variant, job.start) {
            _ if control.is_stopped() => Ok(Finding::unknown(State::Timeout, job)),
            (Variant::Algebrol(rules), Start::Tree { height, roles }) => {
                let task = tree::Task { job, rules: *rules, height, roles, control };
                task.perform(&mut self.trees, self.site)
            }
            (Variant::Parell(rules), Start::Pile { counters }) => {
                pile::perform(job, rules, counters, &mut self.piles, self.site, control)
            }
            _ => unreachable!("a plan is about one game"),
        });
        // One faulty job must not cost the night. Its tables are not to be trusted afterwards.
        let result = panic::catch_unwind(work).unwrap_or_else(|cause| {
            (self.trees, self.piles) = (None, None);
            let message = cause.downcast_ref::<String>().map(String::as_str);
            let message = message.or(cause.downcast_ref::<&str>().copied()).unwrap_or_default();
            Err(failed(format_args!("internal error: {message}")))
        });
        let attempt = Attempt::new(job.limits, control.progress().nodes, started.elapsed());
        let finding = result.unwrap_or_else(|Halt(status, error)| Finding {
            error: Some(error),
            ..Finding::unknown(status, job)
        });
        Record { question: Question::of(job), finding, attempt: Some(attempt) }
    }
}

/// Why a job ended with nothing.
struct Halt(State, String);

fn failed(error: impl std::fmt::Display) -> Halt {
    Halt(State::Failed, error.to_string())
}

impl Site<'_> {
    /// Where `job` puts a file: its name in the records, and its path.
    ///
    /// Rules hold characters that no file name should, so a digest stands for them.
    fn file(&self, job: Job, stem: &str, extension: &str) -> Result<(String, PathBuf), Halt> {
        let folder = self.folder.path(FILES);
        fs::create_dir_all(&folder)
            .map_err(|error| failed(format_args!("{}: {error}", folder.display())))?;
        let rules = match job.variant.changes().join(" ") {
            changes if changes.is_empty() => "default".to_owned(),
            changes => format!("{:016x}", xxh3_64(changes.as_bytes())),
        };
        let name = format!("{FILES}/{stem}-{rules}.{extension}");
        let path = self.folder.path(&name);
        Ok((name, path))
    }
}
