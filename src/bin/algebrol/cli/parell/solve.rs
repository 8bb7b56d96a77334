//! `algebrol parell solve`.

use std::path::{Path, PathBuf};

use algebrol::Control;
use algebrol::parell::{
    Leftover, LoadError, Parity, Player, Position, Rules, Saved, Solution, Value, Winner,
};
use serde_json::json;

use super::args::{PositionArgs, RuleArgs, SearchArgs};
use super::{period, words};
use crate::cli::output;
use crate::cli::status::{Failure, Status};

/// A longer rule would bury the answer, and is left to `parell period`.
const MAX_CLAUSES: usize = 12;

const EXAMPLES: &str = "\
Examples:
  algebrol parell solve --counters 27 --takes 1-4
  algebrol parell solve --counters 27 --after 2,3
  algebrol parell solve --pile 13 --totals odd,odd --to-move second --takes 1-3
  algebrol parell solve --counters 999999999999999999 --takes 1,4,5 --goal odd --json";

/// Name the winner and every best take, from the start or from any position
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Answer from a table saved by `parell build`; with no rule flag, under that table's rules
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let control = &args.search.limits.start()?;
    let saved = args.db.as_deref().map(|path| open(path, &args.rules)).transpose()?;
    let rules = saved.as_ref().map_or_else(|| args.rules.rules(), |saved| saved.rules().clone());
    let positions = args.position.positions(&rules)?;
    let decides =
        |solution: &Solution| positions.iter().all(|position| solution.winner(position).is_ok());
    let (solution, source) = match saved.map(|saved| saved.load(args.search.limits.memory)) {
        None => (args.search.solve(rules, control), "search"),
        Some(Ok(solution)) => (solution, "database"),
        // A small pile needs only the start of the table, which is quick to solve again.
        Some(Err(error @ LoadError::Memory(..))) => {
            let solution = args.search.solve(rules, control);
            if !decides(&solution) {
                return Err(error.into());
            }
            output::note(format_args!("note: {error}, so the piles were solved again"));
            (solution, "search")
        }
        Some(Err(error)) => return Err(error.into()),
    };
    if args.json {
        for position in &positions {
            let mut object = object(&solution, position, &args);
            object["source"] = json!(source);
            output::json(&object)?;
        }
    } else {
        print(&solution, &positions, &args, control)?;
    }
    Ok(if decides(&solution) { Status::Answered } else { Status::Unknown })
}

fn open(path: &Path, flags: &RuleArgs) -> Result<Saved, Failure> {
    let (saved, wanted) = (Saved::open(path)?, flags.rules());
    if flags.are_given() && *saved.rules() != wanted {
        return Err(Failure::bad_input(format!(
            "{}: it holds the table for {}, not for {wanted}; leave out --db or the rule flags",
            path.display(),
            saved.rules()
        )));
    }
    Ok(saved)
}

fn print(
    solution: &Solution,
    positions: &[Position],
    args: &Args,
    control: &Control,
) -> Result<(), Failure> {
    output::line(words::rules(solution.rules()))?;
    for position in positions {
        output::line(words::position(position, args.position.has_counts()))?;
        let verdict = match solution.answer(position) {
            Ok(answer) => words::answer(&answer, position.to_move()),
            Err(_) => "The winner is unknown.".to_owned(),
        };
        output::line(format_args!("{}\n", console::style(verdict).bold()))?;
    }
    for &parity in Parity::ALL {
        if positions.iter().any(|position| Parity::of(position.counters()) == parity) {
            period::print(solution, parity, MAX_CLAUSES, control)?;
        }
    }
    Ok(())
}

fn object(solution: &Solution, position: &Position, args: &Args) -> serde_json::Value {
    let totals = [Player::First, Player::Second].map(|player| position.total(player));
    let mut object = json!({ "pile": position.pile(), "pile_text": position.pile().to_string() });
    if args.position.has_counts() {
        object["counters"] = json!(position.counters());
        object["counters_text"] = json!(position.counters().to_string());
        object["totals"] = json!(totals);
    }
    object["parities"] = json!(totals.map(Parity::of));
    object["to_move"] = json!(position.to_move());
    match solution.answer(position) {
        Ok(answer) => {
            let wins = answer.winner.value_for(position.to_move()) == Value::Won;
            object["winner"] = json!(answer.winner);
            object["takes"] = json!(answer.takes);
            object["winning_takes"] = if wins { json!(answer.takes) } else { json!([]) };
        }
        Err(_) => {
            object["winner"] = json!("unknown");
            object["possible"] = json!(possible(solution.rules(), position));
        }
    }
    period::add_fields(&mut object, solution, Parity::of(position.counters()));
    object
}

/// The winners that counting alone does not exclude.
fn possible(rules: &Rules, position: &Position) -> &'static [Winner] {
    let pile_ends_empty = rules.leftover() == Leftover::Sweep || rules.takes().smallest() == 1;
    if pile_ends_empty && Parity::of(position.counters()) == Parity::Odd {
        &[Winner::First, Winner::Second]
    } else {
        Winner::ALL
    }
}
