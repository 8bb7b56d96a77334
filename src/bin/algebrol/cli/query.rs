//! `algebrol query`.

use std::path::PathBuf;
use std::sync::{Once, OnceLock};
use std::time::Duration;

use algebrol::game::{Position, Roles, Side};
use algebrol::solver::{Answer, Detail, SolveError};

use super::args::{LimitArgs, RuleArgs};
use super::databases::{DATABASE_HINT, DatabaseArgs};
use super::input::InputArgs;
use super::solve::Object;
use super::status::{Failure, Status};
use super::{check, describe, output};

const EXAMPLES: &str = "\
Examples:
  algebrol query '((2+6)?(8^_))-((0/9)+(_*3))'
  algebrol query -.+............ --roles open --moves --db results/height3.agdb
  algebrol query '(_-_)?(3?_)' --to-move negative --json
  algebrol query +.............................. --proof win.cert
  algebrol query --file positions.csv --brief --json";

/// A search this long is worth a word about the database.
const SLOW: Duration = Duration::from_secs(1);

/// Say who wins from given positions, and how
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// positive-first, negative-first or open; with the filled cells, this says who is to move
    #[arg(long, value_name = "R", default_value = "positive-first")]
    roles: Roles,
    /// Say outright who is to move: positive or negative, also for an open game after its claim
    #[arg(long, value_name = "SIDE")]
    to_move: Option<Side>,
    /// Also say who wins after every legal move
    #[arg(long)]
    moves: bool,
    /// Find only the winner, which is quicker than with a line of best play
    #[arg(long, conflicts_with = "moves")]
    brief: bool,
    #[command(flatten)]
    database: DatabaseArgs,
    /// Check this certificate, then answer from it wherever its strategy applies
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules()?;
    let control = args.limits.start()?;
    let mut solver = args.database.attach(args.limits.solver(rules))?;
    if let Some(path) = &args.proof {
        let unfit =
            |error| Failure::bad_input(format!("{}: {error}; give its rule flags", path.display()));
        solver = solver.with_proof(check::load(path, &control)?).map_err(unfit)?;
    }
    let detail = match (args.moves, args.brief) {
        (true, _) => Detail::Moves,
        (_, true) => Detail::Winner,
        // A list for people shows only the first move of the line.
        _ if !args.json && !args.input.is_single() => Detail::BestMove,
        _ => Detail::Line,
    };
    let (damage, hint) = (OnceLock::new(), Once::new());
    let status = args.input.try_stream(&rules, args.json, &control, |board| {
        let position = Position::described(board, args.roles, args.to_move);
        match solver.solve(&position, detail, &control) {
            Ok(answer) => {
                if answer.time > SLOW && args.database.is_missed_for(position.board(), &rules) {
                    hint.call_once(|| output::note(DATABASE_HINT));
                }
                Ok((args.render(&answer), Status::of(&answer)))
            }
            // The position is not at fault, and others may lie in sound blocks.
            Err(SolveError::Database(error)) => {
                let text = args.render_failure(&position, &error);
                damage.get_or_init(|| error);
                Ok((text, Status::Failed))
            }
            Err(error) => Err(error.to_string()),
        }
    });
    damage.get().into_iter().for_each(output::error);
    status
}

impl Args {
    fn render_failure(&self, position: &Position, error: &impl ToString) -> String {
        let board = position.board().to_string();
        match self.json {
            true => serde_json::json!({"position": board, "error": error.to_string()}).to_string(),
            false => format!("{board}  no answer: the database cannot be read"),
        }
    }

    fn render(&self, answer: &Answer) -> String {
        if self.json {
            let object = Object { roles: self.roles, answer };
            return serde_json::to_string(&object).expect("an answer is a map with text keys");
        }
        if !self.input.is_single() {
            return describe::briefly(answer);
        }
        let (board, turn) = (answer.position.board(), answer.position.turn());
        let title = match board.is_full() {
            true => "The board is full:".to_owned(),
            false => format!("With {} to move:", describe::player(turn)),
        };
        let picture = describe::picture(board).map_or(String::new(), |tree| tree + "\n");
        format!("{board}\n\n{picture}{}", describe::fully(&title, answer))
    }
}
