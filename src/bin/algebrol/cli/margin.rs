//! `algebrol margin`.

use algebrol::game::{Board, Position, Roles, Side};
use algebrol::solver::{Limit, Margin};
use serde::Serialize;

use super::args::{BoardArgs, LimitArgs, RuleArgs};
use super::status::{Failure, Status};
use super::{describe, output, progress, shortfall};
use crate::input::values::parse_board;

const EXAMPLES: &str = "\
Examples:
  algebrol margin --height 2                     the empty board, with either side starting
  algebrol margin '(2^_)-(_?3)' --to-move negative --json
  algebrol margin --shape '(_?_)?_' --supply digits=1";

/// Find the targets that each side can beat
///
/// The floor is the greatest v such that Positive can force a defined value of at least v, and the
/// ceiling the least v such that Negative can force one of at most v. So Positive wins the targets
/// below the floor, and Negative those above the ceiling.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Boards in infix or compact notation, in place of an empty one
    #[arg(value_name = "POSITION", conflicts_with_all = ["height", "shape"])]
    positions: Vec<String>,
    /// Accept a position on a tree that is not complete
    #[arg(long)]
    any_shape: bool,
    #[command(flatten)]
    boards: BoardArgs,
    /// positive-first or negative-first [default: both on an empty board, and else the first]
    #[arg(long, value_name = "R", value_delimiter = ',')]
    roles: Vec<Roles>,
    /// Say outright who is to move: positive or negative
    #[arg(long, value_name = "SIDE")]
    to_move: Option<Side>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Serialize)]
struct Object<'a> {
    roles: Roles,
    #[serde(flatten)]
    margin: &'a Margin,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules()?;
    if args.roles.contains(&Roles::Open) && args.to_move.is_none() {
        return Err(Failure::bad_input("a margin needs fixed roles, or --to-move after a claim"));
    }
    let read = |text: &String| {
        parse_board(text.trim(), &rules, args.any_shape)
            .map_err(|error| Failure::bad_input(format!("{error}\n{}", error.excerpt())))
    };
    let boards: Vec<Board> = match args.positions.is_empty() {
        true => args.boards.boards(&rules)?,
        false => args.positions.iter().map(read).collect::<Result<_, _>>()?,
    };
    let roles: &[Roles] = match (&args.roles[..], args.to_move) {
        ([], None) if args.positions.is_empty() => &[Roles::PositiveFirst, Roles::NegativeFirst],
        ([], Some(Side::Negative)) if args.positions.is_empty() => &[Roles::NegativeFirst],
        ([], _) => &[Roles::PositiveFirst],
        (given, _) => given,
    };
    let (control, solver) = (args.limits.start()?, args.limits.solver(rules));
    let (mut status, mut left) = (Status::Answered, boards.len() * roles.len());
    for board in boards {
        for &roles in roles {
            let position = Position::described(board.clone(), roles, args.to_move);
            let part = control.child(control.time_left().map(|time| time / left as u32));
            let margin =
                progress::watch("margin", "steps", &part, || solver.margin(&position, &part))?;
            match args.json {
                true => output::json(&Object { roles, margin: &margin })?,
                false => output::line(words(&margin))?,
            }
            status = status.max(margin.shortfall().map_or(Status::Answered, |_| Status::Unknown));
            left -= 1;
        }
    }
    Ok(status)
}

fn words(Margin { position, floor, ceiling, .. }: &Margin) -> String {
    format!(
        "{}, with {} to move\n  floor    {}\n  ceiling  {}",
        position.board(),
        describe::player(position.turn()),
        limit(floor, Side::Positive),
        limit(ceiling, Side::Negative),
    )
}

fn limit(limit: &Limit, side: Side) -> String {
    let (own, other, wins, at_least, short_of) = match side {
        Side::Positive => ("Positive", "Negative", "below", "at least", "below"),
        Side::Negative => ("Negative", "Positive", "above", "at most", "above"),
    };
    match limit {
        Limit::Exactly(value) => format!("{value}: {own} wins the targets {wins} it"),
        Limit::Undefined => format!("none: {other} can force an undefined value"),
        Limit::Unknown { reached, missed, shortfall } => {
            let reached =
                reached.as_ref().map_or(String::new(), |value| format!(", {at_least} {value}"));
            let or_none = if reached.is_empty() { " or none" } else { "" };
            let missed = missed
                .as_ref()
                .map_or(String::new(), |value| format!(", {short_of} {value}{or_none}"));
            format!("unknown{reached}{missed} ({})", shortfall::cause(*shortfall))
        }
    }
}
