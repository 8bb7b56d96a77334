//! `algebrol find`.

use std::num::NonZeroU64;

use algebrol::find::{Coverage, Find, FindError, Found, Kind, MAX_LISTED, Method, Specimen, Total};
use algebrol::game::{Board, Roles, Rules, Side, Winner};
use serde::Serialize;

use super::args::{LimitArgs, RuleArgs};
use super::databases::DatabaseArgs;
use super::output::{self, counted, grouped};
use super::status::{Failure, Status};
use super::{describe, progress};
use crate::input::values::{Numbers, parse_board, parse_cell_counts, parse_height};

const EXAMPLES: &str = "\
Examples:
  algebrol find --height 2 --kind zugzwang --count
  algebrol find --height 2 --kind only-move --longest       the best puzzles
  algebrol find '((_-_)*(_-_))*((2-_)^(_+1))' --empty 3-4 --winner negative
  algebrol find --height 3 --kind zugzwang --sample 100000 --seed 7 --json";

/// List or count the positions that have some property
///
/// It looks at every board that can follow the pattern, if that is affordable, as it always is up
/// to height 2. Otherwise it looks at a seeded sample, and gives an estimate with an interval.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A board whose filled cells stay; each empty cell may be empty or hold anything
    pattern: Option<String>,
    /// In place of a pattern: the empty board of this height
    #[arg(long, value_name = "H", default_value = "3", value_parser = parse_height, conflicts_with = "pattern")]
    height: u32,
    /// Accept a pattern that is not a complete tree, such as '(_?_)?_'
    #[arg(long, requires = "pattern")]
    any_shape: bool,
    /// Only boards with so many empty cells, such as 4 or 2-6
    #[arg(long, value_name = "N", value_parser = parse_cell_counts)]
    empty: Option<Numbers>,
    /// Only boards on which these cells are empty, such as 0 for the root, or 1,2
    #[arg(long, value_name = "CELLS", value_delimiter = ',')]
    leave: Vec<usize>,
    /// Only positions with this winner: positive, negative or draw; under open roles first or second
    #[arg(long, value_name = "WHO")]
    winner: Option<Winner>,
    /// Only positions of this kind: zugzwang or only-move
    #[arg(long, value_name = "KIND")]
    kind: Option<Kind>,
    /// Only won positions: count them by distance, and list those that last longest
    #[arg(long)]
    longest: bool,
    /// positive-first, negative-first or open; with the filled cells, this says who is to move
    #[arg(long, value_name = "R", default_value = "positive-first")]
    roles: Roles,
    /// Say outright who is to move on every board: positive or negative
    #[arg(long, value_name = "SIDE")]
    to_move: Option<Side>,
    /// List at most this many positions
    #[arg(long, value_name = "N", default_value = "10")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=MAX_LISTED as i64))]
    limit: u32,
    /// Count only, and list none
    #[arg(long, conflicts_with = "limit")]
    count: bool,
    /// Look at every board, however long that takes
    #[arg(long, conflicts_with_all = ["sample", "seed"])]
    exhaustive: bool,
    /// Look at this many boards, drawn at random
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroU64>,
    /// The seed of a sample
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    database: DatabaseArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Object<'a> {
    pattern: String,
    roles: Roles,
    rules: &'a Rules,
    #[serde(flatten)]
    found: &'a Found,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules()?;
    let pattern = match &args.pattern {
        Some(text) => parse_board(text.trim(), &rules, args.any_shape).map_err(|error| {
            Failure::bad_input(format!("the pattern: {error}\n{}", error.excerpt()))
        })?,
        None => Board::empty(args.height).map_err(Failure::bad_input)?,
    };
    let control = args.limits.start()?;
    let (solver, shelf) = args.database.attach(args.limits.solver(rules), false)?;
    shelf.load_for(&pattern).map_err(Failure::failed)?;
    let find = args.question(pattern.clone());
    let found = progress::watch("finding", "positions", &control, || find.run(&solver, &control))?;
    if args.json {
        let pattern = pattern.to_string();
        output::json(&Object { pattern, roles: args.roles, rules: &rules, found: &found })?;
    } else {
        found.positions.iter().map(specimen).try_for_each(output::line)?;
        let gap = if found.positions.is_empty() { "" } else { "\n" };
        output::line(format_args!("{gap}{}", summary(&found)))?;
    }
    Ok(if found.is_finished && found.unknown == 0 { Status::Answered } else { Status::Unknown })
}

impl Args {
    fn question(&self, pattern: Board) -> Find {
        let coverage = match self.sample {
            Some(size) => Coverage::Sample(size),
            None if self.exhaustive => Coverage::All,
            None => Coverage::Affordable,
        };
        Find::new(pattern)
            .seated(self.roles, self.to_move)
            .leaving_empty(self.leave.iter().copied())
            .with_empties(self.empty.iter().flat_map(|counts| counts.iter()).map(|n| n as usize))
            .won_by(self.winner)
            .of_kind(self.kind)
            .longest(self.longest)
            .listing(if self.count { 0 } else { self.limit as usize })
            .covering(coverage, self.seed)
    }
}

fn specimen(Specimen { position, winner, only_move, distance, .. }: &Specimen) -> String {
    let mut parts = vec![format!("{}  {}", position.board(), describe::winner(*winner))];
    if !position.board().is_full() {
        parts.push(format!("{} to move", describe::player(position.turn())));
    }
    parts.extend(only_move.map(|only| format!("only move: {}", describe::choice(only))));
    parts.extend(distance.map(|moves| format!("distance {moves}")));
    parts.join("; ")
}

fn summary(found: &Found) -> String {
    let (boards, examined) = (counted(found.boards, "board"), grouped(found.examined));
    let mut lines = vec![match found.total {
        Total::Exact(count) => format!("Exactly {} of {boards}.", grouped(count)),
        Total::Between { low, high } => {
            format!(
                "From {} to {} of {boards}; {examined} were looked at.",
                grouped(low),
                grouped(high)
            )
        }
        Total::Estimate { likely, low, high } => format!(
            "About {} of {boards}: {} to {}, with 95% confidence.\n\
             This is an estimate, from {} in a sample of {examined} with seed {}.",
            grouped(likely),
            grouped(low),
            grouped(high),
            grouped(found.matches()),
            found.seed,
        ),
    }];
    if found.method == Method::Census {
        lines
            .push("The count is from the database's census; any list is from a sample.".to_owned());
    }
    let among = if matches!(found.total, Total::Exact(_)) { "" } else { " among those looked at" };
    if let Some((longest, &count)) = found.by_distance.last_key_value() {
        let boards = counted(count, "board");
        lines.push(format!("The longest distance{among} is {longest}, on {boards}."));
    }
    if found.illegal > 0 {
        lines.push(format!("The rules do not allow {}{among}.", counted(found.illegal, "board")));
    }
    if found.unknown > 0 {
        lines.push(format!("The solver gave up on {}.", counted(found.unknown, "board")));
    }
    if !found.is_finished {
        lines.push("It was stopped early; give it more with --time-limit.".to_owned());
    }
    lines.join("\n")
}

impl From<FindError> for Failure {
    fn from(error: FindError) -> Failure {
        match error {
            FindError::Solve(error) => error.into(),
            _ => Failure::bad_input(error),
        }
    }
}
