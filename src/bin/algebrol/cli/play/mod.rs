//! `algebrol play`.

mod command;
mod history;
mod session;
mod words;

use std::io::{self, IsTerminal};
use std::time::Duration;

use algebrol::game::{Board, Position, Roles, Seat, Side, Turn};

use super::args::{LimitArgs, RuleArgs};
use super::databases::{DATABASE_HINT, DatabaseArgs};
use super::output;
use super::status::{Failure, Status};
use crate::input::values::{parse_board, parse_height, parse_shape};
use algebrol::solver::is_tabled;
use history::History;
use session::Session;

const EXAMPLES: &str = "\
Examples:
  algebrol play
  algebrol play --as negative --roles negative-first
  algebrol play --as second --roles open --height 2
  algebrol play '((2+6)?(8^_))-((0/9)+(_*3))'";

/// The time for each search on boards where one might never end.
const TALL_TIME_LIMIT: Duration = Duration::from_secs(3);

/// Play against the engine in the terminal
///
/// Up to height 3 the engine plays perfectly, and among equal moves prefers those that leave you
/// the fewest good replies. On taller boards, other shapes, and under a supply or a target, it
/// searches for 3 seconds, and says when its move is not proven. After the game it shows the move
/// that lost it. --time-limit holds for each move.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Start from this position instead of an empty board
    position: Option<String>,
    /// The height of the empty board
    #[arg(long, default_value = "3", value_parser = parse_height, conflicts_with = "position")]
    height: u32,
    /// Any binary tree in place of --height, with empty cells, such as '(_?_)?_'
    #[arg(long, value_name = "TREE", value_parser = parse_shape)]
    #[arg(conflicts_with_all = ["position", "height"])]
    shape: Option<Board>,
    /// Accept a position on a tree that is not complete
    #[arg(long, requires = "position")]
    any_shape: bool,
    /// How the players get their signs: positive-first, negative-first or open
    #[arg(long, default_value = "positive-first")]
    roles: Roles,
    /// The side to move in the position, if it does not follow from --roles
    #[arg(long, value_name = "SIDE", requires = "position")]
    to_move: Option<Side>,
    /// Who you are [default: whoever is to move]
    #[arg(long = "as", value_name = "PLAYER", ignore_case = true)]
    player: Option<Player>,
    #[command(flatten)]
    database: DatabaseArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Player {
    First,
    Second,
    Positive,
    Negative,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules()?;
    let board = match (&args.position, &args.shape) {
        (Some(text), _) => parse_board(text.trim(), &rules, args.any_shape)
            .map_err(|error| Failure::bad_input(format!("{error}\n{}", error.excerpt())))?,
        (None, Some(shape)) => shape.clone(),
        (None, None) => Board::empty(args.height).map_err(Failure::bad_input)?,
    };
    rules.check_supply(&board).map_err(Failure::bad_input)?;
    if board.is_full() {
        return Err(Failure::bad_input("the board is full; `algebrol eval` gives its value"));
    }
    let (height, is_tabled) = (board.height(), is_tabled(&board, &rules));
    let position = Position::described(board, args.roles, args.to_move);
    let player_starts = match args.player {
        Some(who) => who.moves_in(&position, args.roles)?,
        None => true,
    };
    args.limits.start_threads()?;
    // What the engine proves for one move serves it for the next.
    let (solver, shelf) = args.database.attach(args.limits.solver(rules), true)?;
    shelf.load_for(position.board()).map_err(Failure::failed)?;
    if is_tabled {
        // The time limit is for thinking about a move.
        solver.prepare(height, &algebrol::Control::default())?;
    }
    if io::stdin().is_terminal() && args.database.is_missed_for(position.board(), &rules) {
        output::note(DATABASE_HINT);
    }
    let time_limit = args.limits.time_limit.or((!is_tabled).then_some(TALL_TIME_LIMIT));
    Session::new(solver, History::new(position, player_starts), time_limit).run()
}

impl Player {
    /// Whether this player is the one to move.
    fn moves_in(self, position: &Position, roles: Roles) -> Result<bool, Failure> {
        let first_moves = match (position.turn(), roles) {
            (Turn::Unclaimed(seat), _) => seat == Seat::First,
            (Turn::Signed(side), Roles::PositiveFirst) => side == Side::Positive,
            (Turn::Signed(side), Roles::NegativeFirst) => side == Side::Negative,
            // The claim took a move of its own.
            (Turn::Signed(_), Roles::Open) => {
                position.board().cells().iter().flatten().count() % 2 == 1
            }
        };
        match (self, position.turn()) {
            (Player::First, _) => Ok(first_moves),
            (Player::Second, _) => Ok(!first_moves),
            (Player::Positive, Turn::Signed(side)) => Ok(side == Side::Positive),
            (Player::Negative, Turn::Signed(side)) => Ok(side == Side::Negative),
            _ => {
                Err(Failure::bad_input("nobody has a sign yet; use `--as first` or `--as second`"))
            }
        }
    }
}
