//! `algebrol solve`.

use algebrol::Control;
use algebrol::game::{Board, Position, Roles};
use algebrol::solver::{Answer, Detail, Solver};
use serde::Serialize;

use super::args::{LimitArgs, RuleArgs};
use super::status::{Failure, Status};
use super::{describe, output, progress};
use crate::input::values::{Numbers, parse_heights};

const EXAMPLES: &str = "\
Examples:
  algebrol solve                                 the blog's board, all three role variants
  algebrol solve --roles positive-first --moves  who wins after each opening
  algebrol solve --height 12                     the tallest board, by theorem
  algebrol solve --digits 1-9 --root-ops '+*/^' --json";

/// Say who wins from the empty board, and with which opening
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Levels below the root; the blog's board has 3. A range such as 1-3 solves each in turn
    #[arg(long, value_name = "H", default_value = "3", value_parser = parse_heights)]
    height: Numbers,
    /// positive-first, negative-first or open [default: all three]
    #[arg(long, value_name = "R", value_delimiter = ',')]
    roles: Vec<Roles>,
    /// Also say who wins after every legal move
    #[arg(long)]
    moves: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The JSON object of `solve` and `query`.
#[derive(Serialize)]
pub struct Object<'a> {
    pub roles: Roles,
    #[serde(flatten)]
    pub answer: &'a Answer,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules()?;
    let control = args.limits.start()?;
    let solver = args.limits.solver(rules);
    let mut status = Status::Answered;
    for (index, height) in args.height.iter().enumerate() {
        if index > 0 && !args.json {
            output::line("")?;
        }
        status = status.max(solve_height(height as u32, &args, &solver, &control)?);
    }
    Ok(status)
}

fn solve_height(
    height: u32,
    args: &Args,
    solver: &Solver,
    control: &Control,
) -> Result<Status, Failure> {
    let (board, rules) = (Board::empty(height).map_err(Failure::bad_input)?, solver.rules());
    let detail = if args.moves { Detail::Moves } else { Detail::Line };
    if !args.json {
        let cells = output::grouped(board.cells().len() as u64);
        let plural = if height == 0 { "" } else { "s" };
        output::line(format_args!("Height {height} ({cells} cell{plural}), rules: {rules}"))?;
        if let Some(picture) = describe::picture(&board) {
            output::line(format_args!("\n{}", picture.trim_end()))?;
        }
    }
    let (mut status, mut incomplete) = (Status::Answered, false);
    for &roles in if args.roles.is_empty() { Roles::ALL } else { &args.roles } {
        let (position, part) = (Position::new(board.clone(), roles), control.child(None));
        let solve = || solver.solve(&position, detail, &part);
        let answer = progress::watch(roles.name(), "moves", &part, solve)?;
        status = status.max(Status::of(&answer));
        incomplete |= !answer.is_decided() || answer.best_move.is_none();
        if args.json {
            output::json(&Object { roles, answer: &answer })?;
        } else {
            output::line(format_args!("\n{}", describe::fully(&format!("{roles}:"), &answer)))?;
        }
    }
    if incomplete && control.is_stopped() {
        output::note("Stopped early; the answers hold what was proven by then.");
    }
    Ok(status)
}
