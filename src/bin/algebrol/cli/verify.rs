//! `algebrol verify`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use algebrol::Control;
use algebrol::container::{self, Kind};
use algebrol::database::{Coverage, Database};
use serde_json::json;

use super::args::LimitArgs;
use super::ledger::Again;
use super::output::{self, grouped};
use super::status::{Failure, Status};
use super::{build, ledger, parell, progress, stats, stop};
use crate::input::values::parse_time;

const EXAMPLES: &str = "\
Examples:
  algebrol verify results/height3.agdb
  algebrol verify results/height3.agdb --deep --sample 100000 --seed 7
  algebrol verify results/height2.agdb --rebuild
  algebrol verify work.agdb --deep --time-each 10s";

const SAMPLE: u64 = 10_000;
/// A tall position may take seconds.
const LEDGER_SAMPLE: u64 = 100;

/// Check a database: its checksums, and on request its values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A database, a ledger of tall boards, or a table of Parell guanya
    file: PathBuf,
    /// Also check each value against its successors, and a sample of the lowest layer by search
    #[arg(long)]
    deep: bool,
    /// Solve the game again, and compare every value and the census
    #[arg(long, conflicts_with = "deep")]
    rebuild: bool,
    /// The entries of the lowest layer that --deep searches [default: 10000; 100 of a ledger]
    #[arg(long, value_name = "N", requires = "deep")]
    sample: Option<u64>,
    /// Chooses those entries
    #[arg(long, value_name = "N", default_value = "1", requires = "deep")]
    seed: u64,
    /// The time to prove each entry of a ledger again [default: a fixed effort]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_each: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let (control, memory) = (&args.limits.start()?, args.limits.memory);
    let kind = container::kind_of(&args.file)?;
    if kind == Kind::Ledger {
        let sample = args.deep.then(|| args.sample.unwrap_or(LEDGER_SAMPLE));
        let again = Again { sample, seed: args.seed, time_each: args.time_each };
        let again = (args.deep || args.rebuild).then_some(again);
        return ledger::verify(&args.file, again, args.json, &args.limits, control);
    }
    if kind == Kind::Parell {
        return parell::verify(&args.file, args.deep || args.rebuild, args.json, memory, control);
    }
    let database = Arc::new(Database::open(&args.file)?);
    let checked = Arc::clone(&database);
    let mut object = stats::summary(&database);
    let mut lines =
        vec![format!("{}: every checksum is right.", output::harmless(args.file.display()))];
    if args.rebuild {
        let work =
            move |control: &Control| checked.verify_by_rebuilding(memory, control, build::log);
        progress::watch("solving again", "strips", control, || stop::promptly(control, work))??;
        let entries = grouped(database.entries());
        lines.push(format!("Solving again gives the same {entries} entries and the same census."));
    } else if args.deep {
        let sample = args.sample.unwrap_or(SAMPLE);
        let work = move |control: &Control| checked.verify_deep(sample, args.seed, memory, control);
        let coverage =
            progress::watch("verifying", "steps", control, || stop::promptly(control, work))??;
        lines.extend(describe(coverage, args.seed, database.census().len() as u64));
        object["coverage"] = json!(coverage);
        object["seed"] = json!(args.seed);
    } else {
        stop::promptly(control, move |control| checked.verify(control))??;
    }
    if args.json {
        let depth =
            [(args.rebuild, "rebuild"), (args.deep, "deep")].into_iter().find(|depth| depth.0);
        object["checked"] = json!(depth.map_or("checksums", |(_, name)| name));
        object["ok"] = json!(true);
        output::json(&object)?;
    } else {
        lines.push(stats::describe(&database));
        lines.iter().try_for_each(output::line)?;
    }
    Ok(Status::Answered)
}

fn describe(coverage: Coverage, seed: u64, census_rows: u64) -> Vec<String> {
    let Coverage { against_successors, against_search, lowest_layer, .. } = coverage;
    let mut lines = vec![
        format!(
            "All {} entries above the lowest layer follow from their successors.",
            grouped(against_successors)
        ),
        format!(
            "The search agrees on {} of the {} entries of the lowest layer ({:.3}%, seed {seed}).",
            grouped(against_search),
            grouped(lowest_layer),
            100.0 * against_search as f64 / lowest_layer as f64
        ),
        format!(
            "The entries give {} of the {census_rows} rows of the census.",
            coverage.census_rows
        ),
    ];
    if against_search < lowest_layer || coverage.census_rows < census_rows {
        lines.push("--rebuild checks the rest.".to_owned());
    }
    lines
}
