//! The flags of `solve` and `query` for long searches: the time for each, and a file to keep them in.

use std::path::PathBuf;
use std::time::Duration;

use algebrol::database::Ledger;
use clap::Args;

use super::args::LimitArgs;
use super::destination::Destination;
use super::output;
use super::status::{Failure, Status};
use crate::input::values::parse_time;
use crate::keeper::keeping;

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Long searches")]
pub struct EffortArgs {
    /// The time for each position or role, such as 30s or 2h [default: a share of --time-limit;
    /// with neither, a fixed effort above height 3]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_each: Option<Duration>,
    /// Carry on from this file, and keep in it what is proven above height 3, on other shapes,
    /// or under a supply or a target
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

impl EffortArgs {
    /// Whether there is a time limit or a file, so that answers need not be those of a fixed effort.
    pub fn is_long(&self, limits: &LimitArgs) -> bool {
        self.save.is_some() || self.time_each.or(limits.time_limit).is_some()
    }

    /// Runs `work` with the file of `--save`, if there is one, read into `ledger` and kept current.
    pub fn saving(
        &self,
        ledger: &Ledger,
        work: impl FnOnce() -> Result<Status, Failure>,
    ) -> Result<Status, Failure> {
        let Some(path) = &self.save else { return work() };
        let _folder = Destination::prepare(path)?;
        // A file that cannot be used is refused before any work.
        ledger.save(path)?;
        let complain = |error| output::note(format_args!("note: not saved for now: {error}"));
        let result = keeping(ledger, path, complain, work);
        match ledger.save(path) {
            Ok(()) => result,
            Err(error) => {
                let status = result.unwrap_or_else(Failure::report);
                Ok(status.max(Failure::failed(error).report()))
            }
        }
    }
}
