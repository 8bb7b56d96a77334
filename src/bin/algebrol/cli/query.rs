//! `algebrol query`.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Mutex, Once, OnceLock, PoisonError};
use std::time::Duration;

use algebrol::Control;
use algebrol::game::{Position, Roles, Side};
use algebrol::solver::{Answer, Detail, Distance, Request, SolveError, is_tabled};

use super::args::{LimitArgs, RuleArgs};
use super::databases::{DATABASE_HINT, DatabaseArgs};
use super::effort::EffortArgs;
use super::input::{Entry, Format, InputArgs, Question, source};
use super::pace::Pace;
use super::shelf::Shelf;
use super::solve::Object;
use super::solvers::Solvers;
use super::status::{Failure, Status};
use super::{check, describe, output, proven, shortfall};
use crate::input::table::Seating;

const EXAMPLES: &str = "\
Examples:
  algebrol query '((2+6)?(8^_))-((0/9)+(_*3))'
  algebrol query -.+............ --roles open --moves --db results/height3.agdb
  algebrol query '(_+_)/(4?_)' --distance
  algebrol query '(_-_)?(3?_)' --to-move negative --json
  algebrol query +.............................. --proof win.cert
  algebrol query --file positions.csv --brief --json
  algebrol query --file games.csv --column board --csv > answers.csv
  algebrol query --file tall.txt --time-each 10m --save work.agdb";

/// The cells of an answer in CSV. The last two are there only with their flags.
const HEADINGS: [&str; 8] =
    ["to_move", "winner", "possible", "best_move", "source", "rules", "moves", "distance"];
/// The same without `--moves`.
const DISTANCE_HEADINGS: [&str; 7] =
    ["to_move", "winner", "possible", "best_move", "source", "rules", "distance"];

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
    /// Also count the moves until the winner can no longer change, and play the line to match
    #[arg(long)]
    distance: bool,
    #[command(flatten)]
    database: DatabaseArgs,
    /// Check this certificate, then answer from it wherever its strategy applies
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules()?;
    let control = args.limits.start()?;
    // A list may be endless, and without a time limit its answers must not depend on their order.
    let keeps =
        args.effort.save.is_some() || args.input.is_single() && args.effort.is_long(&args.limits);
    let (mut solver, shelf) = args.database.attach(args.limits.solver(rules), keeps)?;
    if let Some(path) = &args.proof {
        if source::is_stdin(path) && args.input.reads_stdin() {
            return Err(Failure::bad_input("--proof and --file cannot both be standard input"));
        }
        let unfit =
            |error| Failure::bad_input(format!("{}: {error}; give its rule flags", path.display()));
        solver = solver.with_proof(check::load(path, &control)?).map_err(unfit)?;
    }
    let shared = args.limits.memory.filter(|_| args.input.has_file());
    let solvers = Solvers::new(solver, &args.database, shared);
    args.effort.saving(shelf.ledger(), || answer_all(&args, &solvers, &shelf, &control))
}

fn answer_all(
    args: &Args,
    solvers: &Solvers,
    shelf: &Shelf,
    control: &Control,
) -> Result<Status, Failure> {
    let usual = *shelf.ledger().rules();
    let format = args.input.format(match (args.moves, args.distance) {
        (false, false) => &HEADINGS[..6],
        (true, false) => &HEADINGS[..7],
        (false, true) => &DISTANCE_HEADINGS,
        (true, true) => &HEADINGS,
    });
    let flags = Seating { roles: args.roles, mover: args.to_move };
    let (damage, hint) = (OnceLock::new(), Once::new());
    let remarks = Mutex::new(BTreeSet::new());
    let remark = |text| remarks.lock().unwrap_or_else(PoisonError::into_inner).insert(text);
    let pace = Pace::new(&args.input, args.effort.time_each, control);
    let news = || {
        let (position, rules) = pace.current()?;
        let is_kept = args.input.is_single() || args.effort.save.is_some();
        proven::so_far(shelf.ledger(), &position).filter(|_| is_kept && rules == usual)
    };
    let status = args.input.try_stream(&usual, format, control, &news, |question| {
        let Question { board, rules, entry } = question;
        let Seating { roles, mover } = entry.seating(flags)?;
        let position = Position::described(board, roles, mover);
        // The position is not at fault, and others may lie in sound parts.
        let damaged = |error: &dyn Display| {
            damage.get_or_init(|| error.to_string());
            Ok((unanswered(entry, &position, &error.to_string(), format), Status::Failed))
        };
        if rules == usual {
            if let Err(error) = shelf.load_for(position.board()) {
                return damaged(error);
            }
        } else if args.effort.save.is_some() && !is_tabled(position.board(), &rules) {
            remark("note: rows under other rules than those of the flags are not saved".to_owned());
        }
        let request = args.request(format, is_tabled(position.board(), &rules));
        match pace.solve(&solvers.get(rules), &position, request) {
            Ok(answer) => {
                // The other formats have a place for it in the answer.
                if let Some((why, remedy)) = answer.shortfall.zip(shortfall::remedy(&answer))
                    && format != Format::Json
                    && !(format == Format::Text && args.input.is_single())
                {
                    remark(format!("note: for some answers, {}: {remedy}", shortfall::cause(why)));
                }
                if answer.time > SLOW && args.database.is_missed_for(position.board(), &rules) {
                    hint.call_once(|| output::note(DATABASE_HINT));
                }
                let text = match format {
                    Format::Text => args.describe(&answer),
                    Format::Json => entry.json(&Object::new(roles, &answer)),
                    Format::Csv(_) => entry.csv(&cells(&answer, args.distance), ""),
                };
                Ok((text, Status::of(&answer)))
            }
            Err(error @ (SolveError::Database(_) | SolveError::Ledger(_))) => damaged(&error),
            Err(error) => Err(error.to_string()),
        }
    });
    remarks.into_inner().unwrap_or_default().iter().for_each(output::note);
    if let Some(error) = damage.get() {
        output::error(error);
    }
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
fn cells(answer: &Answer, with_distance: bool) -> Vec<String> {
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
    if with_distance {
        cells.push(match answer.distance {
            Some(Distance::Moves(moves)) => moves.to_string(),
            Some(Distance::Unknown) => "unknown".to_owned(),
            None => String::new(),
        });
    }
    cells
}

impl Args {
    /// No more than `format` shows.
    fn request(&self, format: Format, is_tabled: bool) -> Request {
        // A list in text or CSV shows only the first move.
        let shows_play = format == Format::Json || format == Format::Text && self.input.is_single();
        let mut request = Request::from(match format {
            _ if self.moves => Detail::Moves,
            _ if self.brief => Detail::Winner,
            Format::Json => Detail::Line,
            // Without tables, the best play may be the line itself.
            _ if shows_play && !is_tabled => Detail::Line,
            _ => Detail::BestMove,
        });
        if shows_play {
            request = request.with_best_play();
        }
        if self.distance { request.with_distance() } else { request }
    }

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
