//! `algebrol parell table`.

mod formats;
mod sequence;

use algebrol::parell::{Layout, MAX_PILE, Parity, Rules, Table, TableError, parse_pile};
use serde::Serialize;

use super::args::{RuleArgs, SearchArgs};
use super::words;
use crate::cli::output;
use crate::cli::status::{Failure, Status};
use formats::Page;
use sequence::Term;

/// The width of the post's tables.
const DEFAULT_COLUMNS: u64 = 19;

const EXAMPLES: &str = "\
Examples:
  algebrol parell table --takes 1-4
  algebrol parell table --takes 1-3 --rows four --to 17
  algebrol parell table --takes 1-3 --blank --format svg > worksheet.svg
  algebrol parell table --takes 2-4 --leftover stop --format csv
  algebrol parell table --takes 1-4 --to 1000 --format bfile --term least-take";

/// Show the best takes for each pile and parity, or a blank table to fill in
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// two (by the opponent's parity) or four (by the parities of the pile and the mover's total)
    #[arg(long, value_name = "ROWS", default_value = "two", value_parser = parse_layout)]
    rows: Layout,
    /// The first pile
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_pile)]
    from: u64,
    /// The last pile [default: the 19th]
    #[arg(long, value_name = "N", value_parser = parse_pile)]
    to: Option<u64>,
    /// The parity of the starting pile: odd or even
    #[arg(long, value_name = "PARITY", default_value = "odd")]
    start: Parity,
    /// The table for a game of N counters: sets --to and --start
    #[arg(long, value_name = "N", value_parser = parse_pile, conflicts_with_all = ["to", "start"])]
    counters: Option<u64>,
    /// Leave the cells empty, for pupils to fill in
    #[arg(long, conflicts_with = "json")]
    blank: bool,
    /// How to write the table
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// What a b-file lists [default: value]
    #[arg(long, value_enum, ignore_case = true)]
    term: Option<Term>,
    /// The row that a b-file lists [default: that of a fresh game]
    #[arg(long, value_name = "NAME")]
    row: Option<String>,
    /// Print one JSON object
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    #[value(alias = "md")]
    Markdown,
    Svg,
    #[value(alias = "tex")]
    Latex,
    /// One row as a sequence, for the OEIS
    #[value(aliases = ["b-file", "oeis"])]
    Bfile,
}

#[derive(Serialize)]
struct Object<'a> {
    start: Parity,
    #[serde(flatten)]
    table: Table,
    rules: &'a Rules,
}

fn parse_layout(text: &str) -> Result<Layout, algebrol::UnknownName> {
    match text.trim() {
        "2" => Ok(Layout::TwoRows),
        "4" => Ok(Layout::FourRows),
        name => name.parse(),
    }
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let is_bfile = matches!(args.format, Format::Bfile);
    if !is_bfile && (args.term.is_some() || args.row.is_some()) {
        return Err(Failure::bad_input("--term and --row need --format bfile"));
    }
    if is_bfile && args.blank {
        return Err(Failure::bad_input("a b-file cannot be --blank"));
    }
    let last = args.counters.or(args.to).unwrap_or(MAX_PILE.min(args.from + DEFAULT_COLUMNS - 1));
    let start = args.counters.map_or(args.start, Parity::of);
    let solution = args.search.solve_for(args.rules.rules(), last);
    let table =
        solution.table(args.rows, start, args.from..=last).map_err(|error| match error {
            TableError::OutOfReach(limit) => limit.into(),
            other => Failure::bad_input(other),
        })?;
    if args.json {
        output::json(&Object { start, table, rules: solution.rules() })?;
        return Ok(Status::Answered);
    }
    let title = format!("{} The game starts from an {start} pile.", words::rules(solution.rules()));
    let page = Page { table, title, is_blank: args.blank };
    output::line(match args.format {
        Format::Text => page.text(),
        Format::Csv => page.csv().map_err(Failure::failed)?,
        Format::Markdown => page.markdown(),
        Format::Svg => page.svg(),
        Format::Latex => page.latex(),
        Format::Bfile => {
            let (row, term) = (args.row.as_deref(), args.term.unwrap_or(Term::Value));
            sequence::write(&page, start, row, term).map_err(Failure::bad_input)?
        }
    })?;
    Ok(Status::Answered)
}
