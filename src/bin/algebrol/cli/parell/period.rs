//! `algebrol parell period`, and the rule on residues that `solve` also prints.

use algebrol::Control;
use algebrol::parell::{
    Advice, Clause, Parity, Period, Position, Solution, Strategy, StrategyError, Value, Winner,
};
use serde_json::json;

use super::args::{RuleArgs, SearchArgs};
use super::words;
use crate::cli::output::{self, grouped};
use crate::cli::status::{Failure, Status};

/// A longer rule is no shorter than the table itself.
const MAX_CLAUSES: usize = 100_000;
/// The most residues that a sentence lists for one winner.
const MAX_RESIDUES: usize = 12;
/// Piles between two looks at the control.
const PILES_PER_CHECK: usize = 1 << 16;

const EXAMPLES: &str = "\
Examples:
  algebrol parell period --takes 1-3
  algebrol parell period --takes 5001-10000 --goal odd
  algebrol parell period --takes 2-4 --leftover stop --start even --json";

/// Prove that the game repeats, and give best play as a rule on residues
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The parity of the starting pile: odd or even
    #[arg(long, value_name = "PARITY", default_value = "odd")]
    start: Parity,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let control = &args.search.limits.start()?;
    let solution = args.search.solve(args.rules.rules(), control);
    let period = solution.period(args.start);
    if args.json {
        let mut object = json!({ "start": args.start });
        add_fields(&mut object, &solution, args.start);
        let strategy = solution.strategy_until(args.start, MAX_CLAUSES, control);
        object["strategy"] = json!(strategy.as_ref().ok());
        output::json(&object)?;
        Ok(status_of(&strategy))
    } else {
        output::line(words::rules(solution.rules()))?;
        if let Some(period) = period {
            output::line(proof(period, solution.rules().takes().largest().into()))?;
        }
        print(&solution, args.start, MAX_CLAUSES, control)
    }
}

/// That a rule is too long to print is an answer too.
fn status_of(strategy: &Result<Strategy, StrategyError>) -> Status {
    match strategy {
        Ok(_) | Err(StrategyError::TooLong(_)) => Status::Answered,
        Err(_) => Status::Unknown,
    }
}

/// Adds the rules and the period, or the extent of a table without one, to a JSON object.
pub fn add_fields(object: &mut serde_json::Value, solution: &Solution, counters: Parity) {
    let period = solution.period(counters);
    object["preperiod"] = json!(period.map(|period| period.start));
    // The same, under the name that a batch gives it.
    object["pre_period"] = object["preperiod"].clone();
    object["period"] = json!(period.map(|period| period.length));
    if let Some(limit) = solution.limit(counters) {
        object["solved_to"] = json!(limit.solved);
    }
    object["rules"] = json!(solution.rules());
}

/// How the table repeats, or that this is not known, as a sentence.
pub fn summary(solution: &Solution, counters: Parity) -> String {
    let games = format!("Games that start from an {counters} pile");
    match (solution.period(counters), solution.limit(counters)) {
        (Some(Period { start, length, .. }), _) => {
            format!("{games}: period {}, pre-period {}.", grouped(length), grouped(start))
        }
        (_, limit) => format!("{games}: {}.", limit.map(words::no_period).unwrap_or_default()),
    }
}

/// Prints the period and the rule, unless a row of that has more than `max_clauses`.
pub fn print(
    solution: &Solution,
    counters: Parity,
    max_clauses: usize,
    control: &Control,
) -> Result<Status, Failure> {
    output::line(summary(solution, counters))?;
    if let Some(sentence) = fresh_games(solution, counters, control) {
        output::line(sentence)?;
    }
    let strategy = solution.strategy_until(counters, max_clauses, control);
    match &strategy {
        Ok(strategy) => output::line(rule(strategy))?,
        Err(error @ StrategyError::TooLong(_)) => {
            let command = if max_clauses < MAX_CLAUSES { "period" } else { "table" };
            output::line(format!("Best play: {error}; see `algebrol parell {command}`."))?;
        }
        Err(stopped @ StrategyError::Stopped(_)) => output::line(format!("Best play: {stopped}."))?,
        Err(_) => {}
    }
    Ok(status_of(&strategy))
}

/// The least even multiple of the period, over which the pile's parity repeats too.
fn cycle(period: Period) -> u64 {
    period.length << (period.length % 2)
}

fn proof(period: Period, window: u64) -> String {
    let piles = |first: u64| format!("{} to {}", grouped(first), grouped(first + window - 1));
    format!(
        "Piles {} have the values and parities of piles {}. No take looks further back, so the \
         table repeats for ever.",
        piles(period.start + cycle(period)),
        piles(period.start)
    )
}

/// Who wins from the start, by the residue of N, if a sentence can say it.
fn fresh_games(solution: &Solution, counters: Parity, control: &Control) -> Option<String> {
    let period = solution.period(counters)?;
    let modulus = cycle(period);
    let least = period.start + (period.start + counters as u64) % 2;
    let mut residues = Winner::ALL.iter().map(|winner| (*winner, Vec::new())).collect::<Vec<_>>();
    for (step, pile) in (least..least + modulus).step_by(2).enumerate() {
        if step % PILES_PER_CHECK == PILES_PER_CHECK - 1 {
            control.check().ok()?;
        }
        let winner = solution.winner(&Position::start(pile).ok()?).ok()?;
        let found = &mut residues[winner as usize].1;
        if found.len() <= MAX_RESIDUES {
            found.push(pile % modulus);
        }
    }
    residues.retain(|(_, found)| !found.is_empty());
    residues.sort_by_key(|(winner, found)| (found.len(), *winner == Winner::First));
    let (commonest, _) = residues.pop()?;
    let mut cases = String::new();
    for (winner, mut found) in residues {
        if found.len() > MAX_RESIDUES {
            return None;
        }
        found.sort_unstable();
        let found = words::either(&found.iter().map(u64::to_string).collect::<Vec<_>>());
        cases += &format!("{} when N mod {modulus} = {found}; ", words::result(winner));
    }
    let scope = if least > 1 { format!(" of {} or more", grouped(least)) } else { String::new() };
    let rest = if cases.is_empty() { "always" } else { "otherwise" };
    Some(format!("From an {counters} N{scope}: {cases}{rest} {}.", words::result(commonest)))
}

fn rule(strategy: &Strategy) -> String {
    let title = format!("Best play from a pile of {} on", grouped(strategy.from_pile));
    if let [only @ Clause { advice: Some(Advice::Take(_)), .. }] = &strategy.opponent_odd[..]
        && strategy.opponent_odd == strategy.opponent_even
    {
        return format!("{title}: {}.", action(only));
    }
    let mut text = format!("{title}, with r = pile mod {}:", strategy.modulus);
    let width = 2 * strategy.modulus.to_string().len() + " to ".len();
    for (name, clauses) in
        [("odd (O)", &strategy.opponent_odd), ("even (E)", &strategy.opponent_even)]
    {
        text += &format!("\n  opponent's total {name}");
        for clause in clauses {
            let residues = match (clause.from, clause.to) {
                (from, to) if from == to => from.to_string(),
                (from, to) => format!("{from} to {to}"),
            };
            text += &format!("\n    r = {residues:width$}  {}", action(clause));
        }
    }
    text
}

fn action(clause: &Clause) -> String {
    let amount = match clause.advice {
        None => return "lost".to_owned(),
        Some(Advice::Take(take)) => take.to_string(),
        Some(Advice::TakeResiduePlus(0)) => "r".to_owned(),
        Some(Advice::TakeResiduePlus(offset @ ..0)) => format!("r - {}", -offset),
        Some(Advice::TakeResiduePlus(offset)) => format!("r + {offset}"),
    };
    format!("take {amount}{}", if clause.value == Value::Drawn { " to draw" } else { "" })
}
