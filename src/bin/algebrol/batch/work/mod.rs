//! Doing jobs, one after another. Only the tables of the latest rule set are kept.

mod kept;
mod pile;
mod site;
mod tree;

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use algebrol::Control;
use algebrol::database::Ledger;

use super::folder::Folder;
use super::job::{Job, SYSTEM_MEMORY, Start};
use super::plan::Plan;
use super::record::{Attempt, Finding, Question, Record, State};
use super::variant::Variant;
use site::{Halt, Site, failed};

pub struct Worker<'a> {
    site: Site<'a>,
    trees: tree::Tables,
    piles: pile::Tables,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan, folder: &'a Folder) -> Worker<'a> {
        LazyLock::force(&SYSTEM_MEMORY);
        Worker { site: Site { plan, folder }, trees: tree::Tables::default(), piles: None }
    }

    /// An empty ledger for `job` to work in, if it is on a tall board.
    pub fn ledger_for(job: Job) -> Option<Arc<Ledger>> {
        match job.variant {
            Variant::Algebrol(rules) if job.is_tall() => Some(Arc::new(Ledger::new(*rules))),
            _ => None,
        }
    }

    /// Runs `job` until it ends or `control` stops it, which is recorded as a timeout.
    pub fn perform(&mut self, job: Job, ledger: Option<&Arc<Ledger>>, control: &Control) -> Record {
        let started = Instant::now();
        let work = AssertUnwindSafe(|| match (job.variant, job.start) {
            _ if control.is_stopped() => Ok(Finding::unknown(State::Timeout, job)),
            (Variant::Algebrol(rules), Start::Tree { height, roles }) => {
                let task = tree::Task { job, rules: *rules, height, roles, ledger, control };
                task.perform(&mut self.trees, self.site)
            }
            (Variant::Parell(rules), Start::Pile { counters }) => {
                pile::perform(job, rules, counters, &mut self.piles, self.site, control)
            }
            _ => unreachable!("a plan is about one game"),
        });
        // One faulty job must not cost the night. Its tables are not to be trusted afterwards.
        let result = panic::catch_unwind(work).unwrap_or_else(|cause| {
            (self.trees, self.piles) = Default::default();
            let message = cause.downcast_ref::<String>().map(String::as_str);
            let message = message.or(cause.downcast_ref::<&str>().copied()).unwrap_or_default();
            Err(failed(format_args!("internal error: {message}")))
        });
        let mut attempt = Attempt::new(job.limits, control.progress().nodes, started.elapsed());
        let finding = result.unwrap_or_else(|Halt(status, error)| Finding {
            error: Some(error),
            ..Finding::unknown(status, job)
        });
        if finding.status == State::OutOfMemory {
            attempt.memory_available = *SYSTEM_MEMORY;
        }
        // A file that cannot be read back gets no digest, and so fails its next check.
        attempt.file_xxh3 =
            finding.file.as_ref().and_then(|name| self.site.folder.digest(name).ok());
        Record { question: Question::of(job), finding, attempt: Some(attempt) }
    }
}
