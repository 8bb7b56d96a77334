//! The ledger of a job on a tall board, from which its next attempt carries on.

use std::fs;
use std::path::Path;
use std::time::Instant;

use algebrol::container::Cause;
use algebrol::database::Ledger;

use super::site::{Halt, clear, failed};
use crate::batch::job::{Job, Kind};
use crate::batch::record::{Finding, State};
use crate::keeper::{FIRST_WAIT, keeping};

/// Runs `solve` with the file at `path` read into `ledger` and kept current.
pub fn carry_on(
    job: Job,
    ledger: &Ledger,
    path: &Path,
    solve: impl FnOnce() -> Result<Finding, Halt>,
) -> Result<Finding, Halt> {
    let folder = path.parent().expect("it is in the folder of ledgers");
    fs::create_dir_all(folder).map_err(|error| failed(format!("{}: {error}", folder.display())))?;
    if path.exists()
        && let Err(error) = ledger.load(path)
    {
        match error.cause() {
            // These may well be sound.
            Cause::Unreadable(_) | Cause::Newer(_) => return Err(failed(error)),
            // A merge may be mending it at this moment.
            Cause::Foreign | Cause::Truncated { .. } | Cause::Damaged(_) => {
                ledger.save_over_damage(path).map_err(failed)?;
            }
            _ => clear(path)?,
        }
    }
    let started = Instant::now();
    // A fault that lasts shows at the last save.
    let result = keeping(ledger, path, drop, solve);
    let is_done = matches!(result, Ok(Finding { status: State::Done, .. }));
    let knows_more_than_record = job.given.is_some() && (!is_done || job.kind == Kind::Moves);
    if (knows_more_than_record || started.elapsed() >= FIRST_WAIT) && !ledger.is_empty() {
        ledger.save(path).map_err(failed)?;
    }
    result
}
