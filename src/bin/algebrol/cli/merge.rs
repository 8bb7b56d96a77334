//! `algebrol merge`.

use std::path::PathBuf;

use super::batch::{conclude, read_plan};
use super::output;
use super::status::{Failure, Status};
use crate::batch::{self, Folder, Limits, Shard, State};

const EXAMPLES: &str = "\
Examples:
  algebrol merge plan.toml --out /shared/night
  algebrol merge plan.toml --out all --from laptop --from cluster";

/// How many jobs without an answer are named. The reports have them all.
const JOBS_NAMED: usize = 20;

/// Gather the shards of a batch, and report what is missing or in conflict
///
/// The exit status is 0 if every job is done, 1 if one failed or two records contradict each
/// other, and otherwise 3.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The TOML file that describes the jobs
    plan: PathBuf,
    /// The folder of the batch, where the results are written
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Copy in the journals and files of another folder first; may be repeated
    #[arg(long, value_name = "DIR")]
    from: Vec<PathBuf>,
    /// Print one JSON object for each job
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let plan = read_plan(&args.plan, Limits::default())?;
    let others: Result<Vec<_>, _> = args.from.iter().map(|path| Folder::existing(path)).collect();
    let others = others?;
    let folder =
        if others.is_empty() { Folder::existing(&args.out)? } else { Folder::create(&args.out)? };
    for remark in batch::import(&plan, &folder, &others)? {
        output::note(remark);
    }
    let (status, register) = conclude(&plan, Shard::WHOLE, &folder, args.json)?;
    if args.json {
        return Ok(status);
    }
    let mut unanswered = plan.jobs().filter(|job| register.state(*job) != State::Done);
    for job in unanswered.by_ref().take(JOBS_NAMED) {
        output::line(format_args!("{}: {job}", register.state(job)))?;
    }
    if let more @ 1.. = unanswered.count() {
        output::line(format_args!("... and {more} more, which results.csv lists"))?;
    }
    if let foreign @ 1.. = register.foreign() {
        output::line(format_args!("Records kept for jobs that are not in this plan: {foreign}"))?;
    }
    Ok(status)
}
