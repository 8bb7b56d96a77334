//! Saved tables: `algebrol parell build`, and what `stats` and `verify` do with its files.

use std::path::{Path, PathBuf};

use algebrol::Control;
use algebrol::parell::{LoadError, Parity, Position, Saved, Solution};
use serde::Serialize;
use serde_json::json;

use super::args::{RuleArgs, SearchArgs};
use super::{period, words};
use crate::cli::destination::Destination;
use crate::cli::output::{self, grouped};
use crate::cli::progress;
use crate::cli::status::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  algebrol parell build --takes 1,4,5 --out game.agdb
  algebrol parell solve --db game.agdb --counters 1001
  algebrol verify game.agdb --deep";

/// Save a solved table, for `parell solve --db`, `stats` and `verify`
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write; only an earlier table is replaced
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Print one JSON object for each parity of the starting pile
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// The games of the post come first.
const STARTS: [Parity; 2] = [Parity::Odd, Parity::Even];

pub fn build(args: Args) -> Result<Status, Failure> {
    let _destination = Destination::prepare(&args.out)?;
    let control = args.search.limits.start()?;
    let solution = args.search.solve(args.rules.rules(), &control);
    let repeats = STARTS.iter().all(|start| solution.period(*start).is_some());
    if control.is_stopped() && !repeats {
        let message = "stopped before a period or the bound was reached; nothing was written";
        return Err(Failure::new(Status::Unknown, message));
    }
    let bytes = solution.save(&args.out)?;
    if !args.json {
        output::line(format!(
            "Wrote {} ({} bytes).",
            output::harmless(args.out.display()),
            grouped(bytes)
        ))?;
        describe(&solution)?;
    }
    for start in STARTS.into_iter().filter(|_| args.json) {
        let mut object =
            json!({ "file": args.out.to_string_lossy(), "bytes": bytes, "start": start });
        period::add_fields(&mut object, &solution, start);
        output::json(&object)?;
    }
    Ok(if repeats { Status::Answered } else { Status::Unknown })
}

fn describe(solution: &Solution) -> Result<(), Failure> {
    output::line(words::rules(solution.rules()))?;
    for start in STARTS {
        output::line(period::summary(solution, start))?;
    }
    Ok(())
}

/// The cells of one row, over the pre-period and one period, or over all the piles solved.
#[derive(Serialize)]
struct Census {
    start: Parity,
    opponent: Parity,
    piles: u64,
    won: u64,
    drawn: u64,
    lost: u64,
}

impl Census {
    fn of(solution: &Solution, start: Parity, opponent: Parity) -> Result<Census, Failure> {
        let piles = distinct_piles(solution, start);
        let mut counts = [0; 3];
        for pile in 0..piles {
            let position = Position::of_cell(pile, opponent, start).map_err(Failure::failed)?;
            counts[solution.value(&position)? as usize] += 1;
        }
        let [lost, drawn, won] = counts;
        Ok(Census { start, opponent, piles, won, drawn, lost })
    }

    fn fields(&self, count: impl Fn(u64) -> String) -> [String; 6] {
        let [piles, won, drawn, lost] = [self.piles, self.won, self.drawn, self.lost].map(count);
        [self.start.to_string(), self.opponent.to_string(), piles, won, drawn, lost]
    }
}

fn distinct_piles(solution: &Solution, start: Parity) -> u64 {
    let solved = solution.limit(start).map(|limit| limit.solved + 1);
    solved.or(solution.period(start).map(|period| period.start + period.length)).unwrap_or(0)
}

/// Prints how many cells of each row of a saved table the mover wins, draws and loses.
pub fn stats(path: &Path, json: bool, csv: bool) -> Result<Status, Failure> {
    let solution = Saved::open(path)?.load(None)?;
    let header = ["start", "opponent", "piles", "won", "drawn", "lost"].map(String::from);
    let aligned = |fields: [String; 6]| fields.map(|field| format!("{field:>14}")).concat();
    if csv {
        output::line(header.join(","))?;
    } else if !json {
        describe(&solution)?;
        output::line(format!("Cells by what they are worth to the mover:\n{}", aligned(header)))?;
    }
    for start in STARTS {
        for opponent in [Parity::Odd, Parity::Even] {
            let census = Census::of(&solution, start, opponent)?;
            if json {
                let mut object = json!(census);
                period::add_fields(&mut object, &solution, start);
                output::json(&object)?;
            } else if csv {
                output::line(census.fields(|count| count.to_string()).join(","))?;
            } else {
                output::line(aligned(census.fields(grouped)))?;
            }
        }
    }
    Ok(Status::Answered)
}

/// Checks every checksum of a saved table, and if `deep` also its values and periods.
pub fn verify(
    path: &Path,
    deep: bool,
    json: bool,
    memory: Option<u64>,
    control: &Control,
) -> Result<Status, Failure> {
    let saved = Saved::open(path)?;
    let solution = if deep { saved.load_to_recheck(memory) } else { saved.load(memory) }?;
    if deep {
        let found = progress::watch("verifying", "piles", control, || solution.recheck(control));
        if let Some(fault) = found? {
            let path = path.display();
            return Err(Failure::failed(format!("{path}: damaged: {fault}; build it again")));
        }
    }
    let piles: u64 = STARTS.iter().map(|start| distinct_piles(&solution, *start)).sum();
    let solved_again = if deep { 2 * piles } else { 0 };
    if json {
        output::json(&json!({
            "file": path.to_string_lossy(),
            "ok": true,
            "cells_solved_again": solved_again,
            "rules": solution.rules(),
        }))?;
    } else {
        let depth = match solved_again {
            0 => String::new(),
            cells => format!(", and solving again gives the same {} cells", grouped(cells)),
        };
        output::line(format!(
            "{}: every checksum is right{depth}.",
            output::harmless(path.display())
        ))?;
        describe(&solution)?;
    }
    Ok(Status::Answered)
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        match error {
            LoadError::File(error) => error.into(),
            _ => Failure::bad_input(error),
        }
    }
}
