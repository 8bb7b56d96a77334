//! `algebrol solve`.

use std::sync::Arc;
use std::time::Duration;

use algebrol::Control;
use algebrol::database::Ledger;
use algebrol::game::{Position, Roles};
use algebrol::solver::{Answer, Detail, Request, Shortfall, Solver, is_tabled};
use serde::Serialize;

use super::args::{BoardArgs, LimitArgs, RuleArgs};
use super::effort::EffortArgs;
use super::status::{Failure, Status};
use super::{describe, output, progress, proven, shortfall};

const EXAMPLES: &str = "\
Examples:
  algebrol solve                                 the blog's board, all three role variants
  algebrol solve --roles positive-first --moves  who wins after each opening
  algebrol solve --height 12                     the tallest board, by theorem
  algebrol solve --digits 1-9 --root-ops '+*/^' --json
  algebrol solve --shape '(_?_)?_' --target 1/2
  algebrol solve --height 2 --supply digits=1    each digit at most once
  algebrol solve --height 4 --ops=-^ --time-each 10m --save work.agdb";

/// Where tall games share a time limit, each is first tried for this fraction of its share.
const FIRST_TRY: u32 = 10;

/// Say who wins from the empty board, and with which opening
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs,
    /// positive-first, negative-first or open [default: all three]
    #[arg(long, value_name = "R", value_delimiter = ',')]
    roles: Vec<Roles>,
    /// Also say who wins after every legal move
    #[arg(long)]
    moves: bool,
    /// Find only the winner, which is quicker than with a line of best play
    #[arg(long, conflicts_with = "moves")]
    brief: bool,
    /// Also count the moves until the winner can no longer change, and play the line to match
    #[arg(long)]
    distance: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

/// The JSON object of `solve` and `query`.
#[derive(Serialize)]
pub struct Object<'a> {
    roles: Roles,
    #[serde(flatten)]
    answer: &'a Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    remedy: Option<&'static str>,
}

impl Object<'_> {
    pub fn new(roles: Roles, answer: &Answer) -> Object<'_> {
        Object { roles, answer, remedy: shortfall::remedy(answer) }
    }
}

/// One empty board in one role variant.
struct Game {
    start: Position,
    roles: Roles,
    /// Whether tables solve it, so that it needs no share of the time.
    is_tabled: bool,
    answer: Option<Answer>,
    /// Whether it is to be searched, or searched again.
    is_due: bool,
}

impl Game {
    fn height(&self) -> u32 {
        self.start.board().height()
    }
}

struct Solve<'a> {
    args: &'a Args,
    solver: Solver,
    /// The solver's.
    ledger: Option<&'a Ledger>,
    control: Control,
    games: Vec<Game>,
    /// How many games have their heading printed, and how many their answer too.
    introduced: usize,
    printed: usize,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules()?;
    let control = args.limits.start()?;
    let mut games = Vec::new();
    for board in args.boards.boards(&rules)? {
        let is_tabled = is_tabled(&board, &rules);
        for &roles in if args.roles.is_empty() { Roles::ALL } else { &args.roles } {
            let start = Position::new(board.clone(), roles);
            games.push(Game { start, roles, is_tabled, answer: None, is_due: true });
        }
    }
    let (mut solver, ledger) = (args.limits.solver(rules), Arc::new(Ledger::new(rules)));
    // With a fixed effort, no answer may depend on the roles that came before it.
    let keeps = args.effort.is_long(&args.limits);
    if keeps {
        solver = solver.with_ledger(Arc::clone(&ledger)).map_err(Failure::failed)?;
    }
    let kept = keeps.then_some(&*ledger);
    let solve =
        Solve { args: &args, solver, ledger: kept, control, games, introduced: 0, printed: 0 };
    args.effort.saving(&ledger, || solve.run())
}

impl Solve<'_> {
    fn run(mut self) -> Result<Status, Failure> {
        for round in 0..=self.games.len() {
            for index in 0..self.games.len() {
                // After a stop, a first search still gives what the theorems and the file say.
                if self.games[index].is_due && (round == 0 || !self.control.is_stopped()) {
                    self.introduce()?;
                    self.search(index, round == 0)?;
                    self.print_finished()?;
                }
            }
        }
        self.games.iter_mut().for_each(|game| game.is_due = false);
        self.print_finished()?;
        let answers = || self.games.iter().filter_map(|game| game.answer.as_ref());
        if self.control.is_stopped() && answers().any(|answer| answer.shortfall.is_some()) {
            output::note("Stopped early; the answers hold what was proven by then.");
        }
        Ok(answers().map(Status::of).max().unwrap_or_default())
    }

    /// The part of `--time-limit` for one game, if it has to share that with other tall ones.
    ///
    /// A short first try finishes the easy games, so that the hard ones share all that is left.
    fn share(&self, index: usize, is_first_try: bool) -> Option<Duration> {
        let left = self.control.time_left().filter(|_| self.args.effort.time_each.is_none())?;
        let sharers = |games: &[Game]| {
            games.iter().filter(|game| game.is_due && !game.is_tabled).count() as u32
        };
        if self.games[index].is_tabled || sharers(&self.games) == 1 {
            None
        } else if is_first_try {
            Some(left / sharers(&self.games) / FIRST_TRY)
        } else {
            Some(left / sharers(&self.games[index..]))
        }
    }

    fn search(&mut self, index: usize, is_first_try: bool) -> Result<(), Failure> {
        let detail = match self.args {
            Args { moves: true, .. } => Detail::Moves,
            Args { brief: true, .. } => Detail::Winner,
            _ => Detail::Line,
        };
        let request = Request::from(detail).with_best_play();
        let request = if self.args.distance { request.with_distance() } else { request };
        let (share, time_each) = (self.share(index, is_first_try), self.args.effort.time_each);
        let game = &mut self.games[index];
        if time_each.is_some() && game.is_tabled {
            // The tables serve every role, so the first does not pay for them.
            self.solver.prepare(game.height(), &self.control)?;
        }
        let part = self.control.child(time_each.or(share));
        let proven = || proven::so_far(self.ledger?, &game.start);
        let solve = || self.solver.answer(&game.start, request, &part);
        let mut answer = progress::watch_with(game.roles.name(), "moves", &part, &proven, solve)?;
        if let Some(earlier) = game.answer.take() {
            (answer.nodes, answer.time) =
                (answer.nodes + earlier.nodes, answer.time + earlier.time);
            // The ledger only repeats what the earlier try found.
            if earlier.verdict == answer.verdict {
                (answer.source, answer.theorems) = (earlier.source, earlier.theorems);
            }
        }
        let ran_out = part.is_stopped() || answer.shortfall == Some(Shortfall::Time);
        (game.answer, game.is_due) = (Some(answer), share.is_some() && ran_out);
        Ok(())
    }

    /// Prints the heading of the game whose answer comes next, if it is the first on its board.
    fn introduce(&mut self) -> Result<(), Failure> {
        if self.args.json || self.introduced > self.printed {
            return Ok(());
        }
        self.introduced += 1;
        let (board, rules) = (self.games[self.printed].start.board(), self.solver.rules());
        match self.games[..self.printed].last() {
            Some(previous) if previous.start.board() == board => return Ok(()),
            Some(_) => output::line("")?,
            None => {}
        }
        let cells = output::counted(board.cell_count() as u64, "cell");
        let tree = match board.is_complete() {
            true => format!("Height {}", board.height()),
            false => format!("Shape {board}"),
        };
        output::line(format_args!("{tree} ({cells}), rules: {rules}"))?;
        if let Some(picture) = describe::picture(board) {
            output::line(format_args!("\n{}", picture.trim_end()))?;
        }
        Ok(())
    }

    /// Prints the answers that are final, as far as that keeps their order.
    fn print_finished(&mut self) -> Result<(), Failure> {
        while self.games.get(self.printed).is_some_and(|game| !game.is_due) {
            self.introduce()?;
            let Game { roles, answer, .. } = &self.games[self.printed];
            let answer = answer.as_ref().expect("the first round searches every game");
            if self.args.json {
                output::json(&Object::new(*roles, answer))?;
            } else {
                output::line(format_args!("\n{}", describe::fully(&format!("{roles}:"), answer)))?;
            }
            self.printed += 1;
        }
        Ok(())
    }
}
