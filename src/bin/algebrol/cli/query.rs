//! `algebrol query`.

use std::path::PathBuf;
use std::sync::{Once, OnceLock};
use std::time::Duration;

use algebrol::game::{Position, Roles, Side};
use algebrol::solver::{Answer, Detail, SolveError};

use super::args::{LimitArgs, RuleArgs};
use super::databases::{DATABASE_HINT, DatabaseArgs};
use super::input::{Entry, Format, InputArgs, Question, source};
use super::solve::Object;
use super::solvers::Solvers;
use super::status::{Failure, Status};
use super::{check, describe, output};
use crate::input::table::Seating;

const EXAMPLES: &str = "\
Examples:
  algebrol query '((2+6)?(8^_))-((0/9)+(_*3))'
  algebrol query -.+............ --roles open --moves --db results/height3.agdb
  algebrol query '(_-_)?(3?_)' --to-move negative --json
  algebrol query +.............................. --proof win.cert
  algebrol query --file positions.csv --brief --json
  algebrol query --file games.csv --column board --csv > answers.csv";

/// The cells of an answer in CSV. The last is there only with `--moves`.
const HEADINGS: [&str; 7] =
    ["to_move", "winner", "possible", "best_move", "source", "rules", "moves"];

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
        if source::is_stdin(path) && args.input.reads_stdin() {
            return Err(Failure::bad_input("--proof and --file cannot both be standard input"));
        }
        let unfit =
            |error| Failure::bad_input(format!("{}: {error}; give its rule flags", path.display()));
        solver = solver.with_proof(check::load(path, &control)?).map_err(unfit)?;
    }
    let solvers = Solvers::new(solver, &args.database, &args.limits);
    let format = args.input.format(&HEADINGS[..HEADINGS.len() - usize::from(!args.moves)]);
    let detail = match format {
        _ if args.moves => Detail::Moves,
        _ if args.brief => Detail::Winner,
        Format::Json => Detail::Line,
        Format::Text if args.input.is_single() => Detail::Line,
        // A list shows only the first move of the line.
        Format::Text | Format::Csv(_) => Detail::BestMove,
    };
    let flags = Seating { roles: args.roles, mover: args.to_move };
    let (damage, hint) = (OnceLock::new(), Once::new());
    let status = args.input.try_stream(&rules, format, &control, |question| {
        let Question { board, rules, entry } = question;
        let Seating { roles, mover } = entry.seating(flags)?;
        let position = Position::described(board, roles, mover);
        match solvers.get(rules).solve(&position, detail, &control) {
            Ok(answer) => {
                if answer.time > SLOW && args.database.is_missed_for(position.board(), &rules) {
                    hint.call_once(|| output::note(DATABASE_HINT));
                }
                let text = match format {
                    Format::Text => args.describe(&answer),
                    Format::Json => entry.json(&Object { roles, answer: &answer }),
                    Format::Csv(_) => entry.csv(&cells(&answer), ""),
                };
                Ok((text, Status::of(&answer)))
            }
            // The position is not at fault, and others may lie in sound blocks.
            Err(SolveError::Database(error)) => {
                let text = unanswered(entry, &position, &error.to_string(), format);
                damage.get_or_init(|| error);
                Ok((text, Status::Failed))
            }
            Err(error) => Err(error.to_string()),
        }
    });
    damage.get().into_iter().for_each(output::error);
    status
}

fn unanswered(entry: &Entry, position: &Position, error: &str, format: Format) -> String {
    let board = position.board().to_string();
    match format {
        Format::Text => format!("{board}  no answer: the database cannot be read"),
        Format::Json => entry.json(&serde_json::json!({"position": board, "error": error})),
        Format::Csv(headings) => entry.csv(&vec![String::new(); headings.len()], error),
    }
}

/// The cells under [`HEADINGS`].
fn cells(answer: &Answer) -> Vec<String> {
    let possible: Vec<&str> = answer.verdict.possible().iter().map(|who| who.name()).collect();
    let mut cells = vec![
        answer.position.turn().name().to_owned(),
        answer.verdict.to_string(),
        if answer.verdict.winner().is_none() { possible.join("; ") } else { String::new() },
        answer.best_move.map(|best| best.to_string()).unwrap_or_default(),
        answer.source.to_string(),
        answer.rules.to_string(),
    ];
    if let Some(moves) = &answer.moves {
        let judged = moves.iter().map(|(choice, verdict)| format!("{choice}: {verdict}"));
        cells.push(judged.collect::<Vec<_>>().join("; "));
    }
    cells
}

impl Args {
    fn describe(&self, answer: &Answer) -> String {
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
