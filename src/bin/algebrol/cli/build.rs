//! `algebrol build`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use algebrol::database::{Build, BuildError, Bytes, Database, Notice};
use algebrol::game::Roles;

use super::args::{LimitArgs, RuleArgs};
use super::destination::Destination;
use super::status::{Failure, Status};
use super::{output, progress, stats};
use crate::input::values::parse_height;

const EXAMPLES: &str = "\
Examples:
  algebrol build --height 2 --out height2.agdb
  algebrol build --height 3 --out height3.agdb --memory 8G
  algebrol build --height 3 --out no-zero.agdb --digits 1-9 --roles positive-first

A build that is stopped or killed carries on when the same command is run again.
Its checkpoints are in a folder beside FILE, named FILE.building.";

/// Solve every position of one height, and write a database
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Levels below the root, from 0 to 3
    #[arg(long, value_name = "H", value_parser = parse_height)]
    height: u32,
    /// The database to write; only another database is ever replaced
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Leave out `open` unless it is named; the two fixed roles always come together [default: all]
    #[arg(long, value_name = "R", value_delimiter = ',')]
    roles: Vec<Roles>,
    /// Store the positions with at least N empty cells below the root [default: by size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=14))]
    store_from: Option<u8>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let fixed = !args.roles.is_empty() && !args.roles.contains(&Roles::Open);
    let mut build =
        Build::new(args.rules.plain_rules("build")?, args.height).fixed_roles_only(fixed);
    if let Some(bytes) = args.limits.memory {
        build = build.with_memory(bytes);
    }
    if let Some(empties) = args.store_from {
        build = build.store_from(empties.into());
    }
    let _destination = Destination::prepare(&args.out)?;
    let (control, started) = (args.limits.start()?, Instant::now());
    let work = || build.run_reporting(&args.out, &control, log);
    let built = match progress::watch("building", "strips", &control, work) {
        Err(BuildError::Stopped(_)) => {
            output::note("Stopped early. The same command carries on from the last checkpoint.");
            return Ok(Status::Unknown);
        }
        built => built?,
    };
    let (database, seconds) = (Database::open(&args.out)?, started.elapsed().as_secs_f64());
    if args.json {
        let mut object = stats::summary(&database);
        object["seconds"] = seconds.into();
        output::json(&object)?;
    } else {
        let (path, size) = (output::harmless(args.out.display()), Bytes(built.file_bytes));
        output::line(format_args!("Wrote {path} ({size}) in {seconds:.1} s."))?;
        output::line(stats::describe(&database))?;
    }
    Ok(Status::Answered)
}

/// Writes a notice to standard error, unless it is of a pass too quick to wait for.
pub fn log(notice: Notice) {
    if !matches!(notice, Notice::Finished(_, time) if time < Duration::from_secs(1)) {
        output::note(notice);
    }
}
