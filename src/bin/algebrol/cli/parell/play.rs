//! `algebrol parell play`.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use algebrol::parell::{Player, Position, Solution, Value};
use console::style;

use super::args::{PositionArgs, RuleArgs, SearchArgs};
use super::words;
use crate::cli::output::{self, grouped};
use crate::cli::status::{Failure, Status};

/// No command is this long.
const MAX_LINE: u64 = 200;
/// A larger pile is not drawn counter by counter.
const MAX_DRAWN: u64 = 50;
const HELP: &str = "Type a number to take that many, or hint, undo, help or quit.";

const EXAMPLES: &str = "\
Examples:
  algebrol parell play
  algebrol parell play --counters 15 --takes 1-3 --goal odd --as second
  algebrol parell play --counters 13 --takes 1-3 --hints";

/// Play against a perfect opponent
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Your side: first or second
    #[arg(long = "as", value_name = "PLAYER", default_value = "first")]
    human: Player,
    /// Give a hint before each of your turns
    #[arg(long)]
    hints: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

struct Session {
    solution: Solution,
    human: Player,
    position: Position,
    /// The positions from which the human has moved.
    history: Vec<Position>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let rules = args.rules.rules();
    let position = args.position.position(&rules)?;
    let solution = args.search.solve_for(rules, position.pile());
    solution.winner(&position)?;
    output::line(format!("{} You play {}.", words::rules(solution.rules()), args.human))?;
    output::line(HELP)?;
    let mut game = Session { solution, human: args.human, position, history: Vec::new() };
    loop {
        if let Some(winner) = game.solution.rules().ending(&game.position) {
            game.show()?;
            output::line(
                style(match winner.value_for(game.human) {
                    Value::Won => "You win.",
                    Value::Drawn => "A draw.",
                    Value::Lost => "The computer wins.",
                })
                .bold(),
            )?;
            return Ok(Status::Answered);
        }
        if game.position.to_move() != game.human {
            game.computer_turn()?;
        } else if !game.human_turn(args.hints)? {
            output::line("The game is left unfinished.")?;
            return Ok(Status::Answered);
        }
    }
}

impl Session {
    fn show(&self) -> io::Result<()> {
        let pile = self.position.pile();
        let drawn = if pile <= MAX_DRAWN { pile as usize } else { 0 };
        let counters: String = (0..drawn).map(|i| if i % 5 == 0 { " o" } else { "o" }).collect();
        output::line(format!(
            "\nPile {}{counters}\nYou hold {}, the computer holds {}.",
            grouped(pile),
            grouped(self.position.total(self.human)),
            grouped(self.position.total(self.human.other()))
        ))
    }

    fn computer_turn(&mut self) -> Result<(), Failure> {
        let take = self.solution.choose_take(&self.position).expect("a solved, unfinished game");
        self.position =
            self.solution.rules().play(&self.position, take).map_err(Failure::failed)?;
        Ok(output::line(format!("The computer takes {take}."))?)
    }

    /// Reads commands until the position changes. Gives `false` if the human leaves instead.
    fn human_turn(&mut self, with_hint: bool) -> Result<bool, Failure> {
        self.show()?;
        if with_hint {
            self.hint()?;
        }
        let legal: Vec<_> = self.solution.rules().legal_takes(self.position.pile()).collect();
        while let Some(command) = ask(&format!("Take {}> ", words::choice(&legal)))? {
            match command.as_str() {
                "" => {}
                "q" | "quit" | "exit" => break,
                "h" | "hint" => self.hint()?,
                "u" | "undo" => match self.history.pop() {
                    Some(earlier) => {
                        self.position = earlier;
                        return Ok(true);
                    }
                    None => output::line("There is no take of yours to undo.")?,
                },
                other => match other.trim_start_matches("take").trim().parse() {
                    Ok(take) if self.take(take)? => return Ok(true),
                    Ok(_) => {}
                    Err(_) => output::line(HELP)?,
                },
            }
        }
        Ok(false)
    }

    fn hint(&self) -> Result<(), Failure> {
        let best = words::choice(&self.solution.answer(&self.position)?.takes);
        Ok(output::line(match self.solution.value(&self.position)? {
            Value::Won => format!("Hint: take {best} to win."),
            Value::Drawn => format!("Hint: take {best} to draw."),
            Value::Lost => "Hint: every take loses against best play.".to_owned(),
        })?)
    }

    /// Plays the human's take and says what it cost. Gives `false` if it is not legal.
    fn take(&mut self, take: u32) -> Result<bool, Failure> {
        let next = match self.solution.rules().play(&self.position, take) {
            Ok(next) => next,
            Err(illegal) => {
                output::line(format!("You {illegal}."))?;
                return Ok(false);
            }
        };
        output::line(format!("You take {take}."))?;
        let before = self.solution.answer(&self.position)?;
        if !before.takes.contains(&take) {
            let was_won = before.winner.value_for(self.human) == Value::Won;
            let note = format!(
                "That throws away the {}: taking {} would have kept it.",
                if was_won { "win" } else { "draw" },
                words::choice(&before.takes)
            );
            output::line(style(note).yellow())?;
        }
        self.history.push(std::mem::replace(&mut self.position, next));
        Ok(true)
    }
}

/// The next line in lower case, or `None` at the end of the input.
fn ask(prompt: &str) -> Result<Option<String>, Failure> {
    if output::is_unread() {
        return Ok(None);
    }
    let mut input = io::stdin().lock();
    if input.is_terminal() {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
    }
    let unreadable = |error| Failure::bad_input(format!("cannot read the input: {error}"));
    let mut line = Vec::new();
    let length = (&mut input).take(MAX_LINE).read_until(b'\n', &mut line).map_err(unreadable)?;
    if length as u64 == MAX_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').map_err(unreadable)?;
        return Ok(Some("help".to_owned()));
    }
    let text = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| text.trim_start_matches('\u{feff}').trim().to_lowercase()))
}
