//! `algebrol verify`.

use std::path::PathBuf;
use std::sync::Arc;

use algebrol::Control;
use algebrol::container::{self, Kind};
use algebrol::database::{Coverage, Database};
use serde_json::json;

use super::args::LimitArgs;
use super::output::{self, grouped};
use super::status::{Failure, Status};
use super::{build, parell, progress, stats, stop};

const EXAMPLES: &str = "\
Examples:
  algebrol verify results/height3.agdb
  algebrol verify results/height3.agdb --deep --sample 100000 --seed 7
  algebrol verify results/height2.agdb --rebuild";

/// Check a database: its checksums, and on request its values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A database, or a table of Parell guanya
    file: PathBuf,
    /// Also check each value against its successors, and a sample of the lowest layer by search
    #[arg(long)]
    deep: bool,
    /// Solve the game again, and compare every value and the census
    #[arg(long, conflicts_with = "deep")]
    rebuild: bool,
    /// The entries of the lowest layer that --deep searches
    #[arg(long, value_name = "N", default_value = "10000", requires = "deep")]
    sample: u64,
    /// Chooses those entries
    #[arg(long, value_name = "N", default_value = "1", requires = "deep")]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let (control, memory) = (&args.limits.start()?, args.limits.memory);
    if container::kind_of(&args.file)? == Kind::Parell {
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
        let work =
            move |control: &Control| checked.verify_deep(args.sample, args.seed, memory, control);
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
