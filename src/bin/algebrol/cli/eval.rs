//! `algebrol eval`.

use algebrol::evaluation::{Evaluation, evaluate};
use algebrol::game::{Award, Board, Rules, Target};
use algebrol::number::Sign;
use console::style;
use serde::Serialize;

use super::args::{LimitArgs, RuleArgs};
use super::input::{Format, InputArgs, Question};
use super::status::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  algebrol eval '((2+6)+(8^1))-((0/9)+(9*3))'
  algebrol eval -+++^/*26810993 '(9^9)^(9^9)' --json
  algebrol eval '(0-8)^(1/3)' --negative-base odd-roots
  algebrol eval --file games.csv --csv > values.csv";

const HEADINGS: [&str; 7] = ["sign", "value", "magnitude", "winner", "possible", "fault", "cause"];

/// Evaluate full boards exactly
///
/// Prints the sign, the exact value where it is short, its magnitude, and for an undefined value
/// the part at fault. Up to height 3 the sign is always found. Above, it is proven or `unknown`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("positions", |arg| arg.value_name("EXPRESSION")))]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Record<'a> {
    expression: String,
    height: u32,
    #[serde(flatten)]
    evaluation: &'a Evaluation,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
    winner: &'static str,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules()?;
    let control = args.limits.start()?;
    let format = args.input.format(&HEADINGS);
    args.input.try_stream(&rules, format, &control, &|| None, |Question { board, rules, entry }| {
        let evaluation = evaluate(&board, &rules)
            .map_err(|error| format!("{error}; `algebrol query` takes unfinished games"))?;
        let (target, award) = (rules.target(), evaluation.award(&rules));
        let text = match format {
            Format::Text if target == Target::ZERO => describe(&board, &evaluation),
            Format::Text => {
                let winner = award.map_or("unknown", Award::name);
                format!("{}; winner at target {target}: {winner}", describe(&board, &evaluation))
            }
            Format::Json => entry.json(&Record::new(&board, &evaluation, &rules)),
            Format::Csv(_) => entry.csv(&Record::new(&board, &evaluation, &rules).cells(), ""),
        };
        Ok((text, evaluation.sign().and(award).map_or(Status::Unknown, |_| Status::Answered)))
    })
}

impl<'a> Record<'a> {
    fn new(board: &Board, evaluation: &'a Evaluation, rules: &Rules) -> Record<'a> {
        Record {
            expression: board.to_string(),
            height: board.height(),
            evaluation,
            fault: evaluation.fault().map(|fault| board.subtree(fault.cell()).to_string()),
            winner: evaluation.award(rules).map_or("unknown", Award::name),
        }
    }

    /// The cells under [`HEADINGS`].
    fn cells(self) -> [String; HEADINGS.len()] {
        let (sign, value) = (self.evaluation.sign(), self.evaluation.value());
        let possible: Vec<&str> = value.possible_signs().map(Sign::name).collect();
        [
            sign.map_or("unknown", Sign::name).to_owned(),
            value.exact().unwrap_or_default(),
            value.magnitude().unwrap_or_default(),
            self.winner.to_owned(),
            if sign.is_none() { possible.join("; ") } else { String::new() },
            self.fault.unwrap_or_default(),
            self.evaluation.fault().map(|fault| fault.to_string()).unwrap_or_default(),
        ]
    }
}

fn describe(board: &Board, evaluation: &Evaluation) -> String {
    let value = evaluation.value();
    let sign = match evaluation.sign() {
        Some(Sign::Positive) => style("positive").green(),
        Some(Sign::Negative) => style("negative").red(),
        Some(other) => style(other.name()).cyan(),
        None => style("unknown").yellow(),
    };
    if let Some(fault) = evaluation.fault() {
        let part = board.subtree(fault.cell());
        return format!("{board} is {sign}: {part}, at cell {}, is {fault}", fault.cell());
    }
    if evaluation.sign().is_none() {
        let possible: Vec<&str> = value.possible_signs().map(Sign::name).collect();
        return format!("{board} has an {sign} sign: it may be {}", possible.join(" or "));
    }
    let exact = value.exact();
    let is_integer = |text: &str| text.bytes().all(|byte| byte == b'-' || byte.is_ascii_digit());
    let plain = exact.as_deref().is_some_and(|exact| exact.len() <= 12 && is_integer(exact));
    let about = if plain { None } else { value.magnitude() };
    match (exact, about) {
        (None, None) => format!("{board} is {sign}"),
        (Some(exact), None) => format!("{board} = {exact} ({sign})"),
        (None, Some(about)) => format!("{board} ≈ {about} ({sign})"),
        (Some(exact), Some(about)) => format!("{board} = {exact} ≈ {about} ({sign})"),
    }
}
