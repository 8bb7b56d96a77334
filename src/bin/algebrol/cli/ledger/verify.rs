//! Checking a ledger: against itself, and against a search that has never seen it.

use std::path::Path;
use std::time::Duration;

use algebrol::Control;
use algebrol::database::{Ledger, LedgerError};
use algebrol::game::{Bounds, Position};
use algebrol::solver::{Detail, Solver, Verdict};
use serde::Serialize;
use serde_json::json;

use crate::cli::args::LimitArgs;
use crate::cli::output::{self, counted, grouped};
use crate::cli::status::{Failure, Status};
use crate::cli::{describe, progress};

/// Which entries are to be proven again.
pub struct Again {
    /// None for all of them.
    pub sample: Option<u64>,
    pub seed: u64,
    pub time_each: Option<Duration>,
}

#[derive(Serialize)]
struct Coverage {
    sampled: u64,
    /// The others were neither proven in their time nor contradicted.
    proven_again: u64,
}

pub fn verify(
    path: &Path,
    again: Option<Again>,
    json: bool,
    limits: &LimitArgs,
    control: &Control,
) -> Result<Status, Failure> {
    let ledger = Ledger::open(path)?;
    let damaged = |fault| Failure::failed(format!("{}: damaged: {fault}", path.display()));
    let part = &control.child(None);
    let agreement = match progress::watch("verifying", "entries", part, || ledger.verify(part)) {
        Ok(agreement) => agreement,
        Err(LedgerError::Stopped(stopped)) => return Err(stopped.into()),
        Err(error) => return Err(damaged(error.to_string())),
    };
    let entries = ledger.entries();
    let mut object = super::summary(path, ledger.rules(), &entries);
    object["agreement"] = json!(agreement);
    object["checked"] = json!("moves");
    let mut lines = vec![
        format!("{}: every checksum is right.", output::harmless(path.display())),
        format!(
            "The entries agree across {}; {} of them follow from those of their moves.",
            counted(agreement.moves, "move"),
            grouped(agreement.derived)
        ),
    ];
    let mut status = Status::Answered;
    if let Some(again) = again {
        let (solver, part) = (limits.solver(*ledger.rules()), &control.child(None));
        let work = || again.prove(&entries, &solver, part, damaged);
        let coverage = progress::watch("proving again", "entries", part, work)?;
        let Coverage { sampled, proven_again } = coverage;
        lines.push(format!(
            "A search from scratch proves {} of {} entries again, and contradicts none{}.",
            grouped(proven_again),
            grouped(sampled),
            again.sample.map_or(String::new(), |_| format!(" (a sample, seed {})", again.seed))
        ));
        if proven_again < sampled {
            lines.push("The others need more time, which --time-each gives.".to_owned());
            // A sample may well hold a few entries that took hours.
            if again.sample.is_none() || proven_again == 0 {
                status = Status::Unknown;
            }
        }
        object["checked"] = json!(if again.sample.is_some() { "deep" } else { "rebuild" });
        object["coverage"] = json!(coverage);
        object["seed"] = json!(again.seed);
    }
    if json {
        object["ok"] = json!(status == Status::Answered);
        output::json(&object)?;
    } else {
        lines.push(super::describe(ledger.rules(), &entries));
        lines.iter().try_for_each(output::line)?;
    }
    Ok(status)
}

impl Again {
    fn prove(
        &self,
        entries: &[(Position, Bounds)],
        solver: &Solver,
        control: &Control,
        damaged: impl Fn(String) -> Failure,
    ) -> Result<Coverage, Failure> {
        let mut chosen: Vec<_> = entries.iter().collect();
        fastrand::Rng::with_seed(self.seed).shuffle(&mut chosen);
        chosen.truncate(self.sample.map_or(usize::MAX, |sample| sample as usize));
        let mut coverage = Coverage { sampled: chosen.len() as u64, proven_again: 0 };
        control.announce(coverage.sampled);
        for (position, stored) in chosen {
            // Under --time-limit alone, one hard entry would take the time of all the others.
            let time = self.time_each.or_else(|| {
                let sharers = coverage.sampled - control.progress().done;
                control.time_left().map(|left| left.div_f64(sharers as f64 + 1.0))
            });
            let found = solver.solve(position, Detail::Winner, &control.child(time))?.verdict;
            let (worst, best) = (found.bounds().worst(), found.bounds().best());
            if worst > stored.best() || best < stored.worst() {
                let (board, turn) = (position.board(), position.turn());
                let words = |verdict| describe::verdict(verdict, turn);
                let fault = format!(
                    "of `{board}` with {} to move it says \"{}\", and the search \"{}\"",
                    describe::player(turn),
                    words(Verdict::new(turn, *stored)),
                    words(found)
                );
                return Err(damaged(console::strip_ansi_codes(&fault).into_owned()));
            }
            control.check()?;
            coverage.proven_again += u64::from(stored.contains(worst) && stored.contains(best));
            control.advance(1);
        }
        Ok(coverage)
    }
}
