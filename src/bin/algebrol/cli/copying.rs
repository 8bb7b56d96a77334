//! `algebrol copying`.

use std::collections::BTreeMap;

use algebrol::game::{Move, Roles, Side};
use algebrol::solver::{Copying, CopyingStrategy, Existence};
use serde::Serialize;

use super::args::{BoardArgs, LimitArgs, RuleArgs};
use super::status::{Failure, Status};
use super::{describe, output, progress, shortfall};

const EXAMPLES: &str = "\
Examples:
  algebrol copying                               the blog's board, with either side starting
  algebrol copying --height 2 --target 2
  algebrol copying --shape '(_?_)?_' --supply digits=1 --json";

/// Say whether the first player can do as well as best play by copying
///
/// In a copying strategy the cells that the opening leaves are split into fixed pairs. A move in
/// one cell of a pair is answered in the other, with a symbol that depends on that move alone.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs,
    /// positive-first or negative-first
    #[arg(
        long,
        value_name = "R",
        value_delimiter = ',',
        default_value = "positive-first,negative-first"
    )]
    roles: Vec<Roles>,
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
    copying: &'a Copying,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules()?;
    if args.roles.contains(&Roles::Open) {
        return Err(Failure::bad_input(
            "a copying strategy needs fixed roles: no pair answers a claim",
        ));
    }
    let boards = args.boards.boards(&rules)?;
    let (control, solver) = (args.limits.start()?, args.limits.solver(rules));
    let (mut status, mut left) = (Status::Answered, boards.len() * args.roles.len());
    for board in boards {
        for &roles in &args.roles {
            let first = if roles == Roles::PositiveFirst { Side::Positive } else { Side::Negative };
            let part = control.child(control.time_left().map(|time| time / left as u32));
            let copying = progress::watch(roles.name(), "steps", &part, || {
                solver.copying(&board, first, &part)
            })?;
            match args.json {
                true => output::json(&Object { roles, copying: &copying })?,
                false => output::line(words(roles, &copying))?,
            }
            if copying.verdict.winner().is_none()
                || matches!(copying.existence, Existence::Unknown(_))
            {
                status = Status::Unknown;
            }
            left -= 1;
        }
    }
    Ok(status)
}

fn words(roles: Roles, Copying { start, verdict, existence, .. }: &Copying) -> String {
    let finding = match existence {
        Existence::Found(strategy) => {
            format!("A copying strategy achieves that.\n{}", table(strategy))
        }
        Existence::Impossible if verdict.winner().is_none() => {
            "No copying strategy is even legal, whoever wins.".to_owned()
        }
        Existence::Impossible => "No copying strategy achieves that.".to_owned(),
        Existence::Lost => "So the first player has nothing to achieve by copying.".to_owned(),
        Existence::Unknown(why) => {
            format!("Whether copying works is unknown: {}.", shortfall::cause(*why))
        }
    };
    format!(
        "{}, {roles}: {}\n  {finding}",
        start.board(),
        describe::verdict(*verdict, start.turn())
    )
}

/// A line for each cell: the symbols that the opponent may write, over the replies to them.
fn table(strategy: &CopyingStrategy) -> String {
    let mut cells: BTreeMap<(usize, usize), [String; 2]> = BTreeMap::new();
    for (attack, reply) in strategy.replies() {
        if let (Move::Write { cell, symbol }, Move::Write { cell: partner, symbol: answer }) =
            (attack, reply)
        {
            let [symbols, answers] = cells.entry((cell, partner)).or_default();
            symbols.push(symbol.to_char());
            answers.push(answer.to_char());
        }
    }
    let mut text = format!(
        "  Open with {}. Then answer each symbol with the one at its place:",
        strategy.opening()
    );
    for ((cell, partner), [symbols, answers]) in cells {
        text +=
            &format!("\n    {symbols:10} in cell {cell:<2}  with {answers:10} in cell {partner}");
    }
    text
}
