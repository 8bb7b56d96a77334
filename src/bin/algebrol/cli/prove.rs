//! `algebrol prove`.

use std::path::PathBuf;

use algebrol::game::Roles;
use algebrol::proof::{Certificate, ProveError};
use algebrol::solver;

use super::args::{LimitArgs, RuleArgs};
use super::destination::Destination;
use super::status::{Failure, Status};
use super::{check, progress, stop};
use crate::input::values::parse_height;

const EXAMPLES: &str = "\
Examples:
  algebrol prove --height 4 --roles positive-first --out win.cert
  algebrol prove --height 2 --roles open --digits 1-9 --out no-zero.cert
  algebrol check win.cert

Exit status: 0 written; 2 bad input; 3 no certificate was found within the limits.";

/// Write a certificate of who wins, which `algebrol check` verifies
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Levels below the root; the blog's board has 3
    #[arg(long, value_name = "H", default_value = "3", value_parser = parse_height)]
    height: u32,
    /// positive-first, negative-first or open
    #[arg(long, value_name = "R", default_value = "positive-first")]
    roles: Roles,
    /// Where to write it; only an older certificate is replaced
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.plain_rules("prove")?;
    let unwritable = |error| format!("cannot write {}: {error}", args.out.display());
    let _destination = Destination::prepare(&args.out)?;
    Certificate::can_save(&args.out).map_err(|error| Failure::bad_input(unwritable(error)))?;
    let control = args.limits.start()?;

    let (height, roles, memory) = (args.height, args.roles, args.limits.memory);
    let prove = || {
        stop::promptly(&control, move |control| {
            solver::prove(&rules, height, roles, memory, control)
        })?
    };
    let certificate = progress::watch("proving", "replies", &control, prove).map_err(|error| {
        let (status, remedy) = match error {
            ProveError::Memory(_) => (Status::Unknown, "; raise --memory"),
            ProveError::Shortage(_) => (Status::BadInput, ""),
            ProveError::Rejected(_) | ProveError::Oracle(_) => (Status::Failed, ""),
            _ => (Status::Unknown, ""),
        };
        Failure::new(status, format_args!("no certificate was written: {error}{remedy}"))
    })?;
    certificate.save(&args.out).map_err(|error| Failure::failed(unwritable(error)))?;
    check::report(&args.out, certificate.proof(), args.json)?;
    Ok(Status::Answered)
}
