//! The dialogue of a game: prompts, replies and the closing review.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::Duration;

use algebrol::Control;
use algebrol::game::{IllegalMove, Move, Position, Turn};
use algebrol::solver::{Answer, Detail, SolveError, Solver};
use console::style;

use super::command::{Command, HELP};
use super::history::History;
use super::words;
use crate::cli::status::{Failure, Status};
use crate::cli::{describe, output, progress};
use algebrol::solver::{Basis, Choice, Opponent, is_tabled};

/// No command is anywhere near this long.
const MAX_LINE_BYTES: u64 = 1024;

pub struct Session {
    engine: Opponent,
    history: History,
    /// For each search.
    time_limit: Option<Duration>,
    /// What the player was last told of the engine's moves.
    announced: Option<Basis>,
}

impl Session {
    pub fn new(solver: Solver, history: History, time_limit: Option<Duration>) -> Session {
        let solved = is_tabled(history.position().board(), solver.rules());
        Session {
            engine: Opponent::new(solver),
            history,
            time_limit,
            announced: solved.then_some(Basis::Best),
        }
    }

    pub fn run(mut self) -> Result<Status, Failure> {
        let you = describe::player(self.players_turn());
        output::line(format!("You are {you}. Write a move as `CELL SYMBOL`, or type `help`."))?;
        while !self.history.position().board().is_full() {
            if !self.history.is_players_turn() {
                self.engine_moves()?;
                continue;
            }
            self.draw()?;
            if let Some(status) = self.player_acts()? {
                return Ok(status);
            }
        }
        self.draw()?;
        self.review()
    }

    /// Reads commands until the position changes, or the game is left with a status.
    fn player_acts(&mut self) -> Result<Option<Status>, Failure> {
        loop {
            let turn = describe::player(self.history.position().turn());
            let Some(line) = read_line(&format!("{}. You, {turn}> ", self.history.number()))?
            else {
                return Ok(Some(Status::Answered));
            };
            match Command::parse(&line) {
                Some(Command::Play(attempt)) => match self.play(attempt, None) {
                    Ok(()) => return Ok(None),
                    Err(illegal) => output::line(style(illegal).red())?,
                },
                Some(Command::Undo) => match self.history.undo() {
                    Some(undone) => {
                        output::line(format!("Took back {undone}."))?;
                        return Ok(None);
                    }
                    None => output::line("You have no move to take back.")?,
                },
                Some(Command::Hint) => output::line(words::hint(self.choose()?))?,
                Some(Command::Board) => return Ok(None),
                Some(Command::Help) => output::line(HELP)?,
                Some(Command::Resign) => {
                    output::line("You resign.")?;
                    return self.review().map(Some);
                }
                Some(Command::Quit) => return Ok(Some(Status::Answered)),
                None if line.is_empty() => {}
                None => output::line(format!("That is not understood. {HELP}"))?,
            }
        }
    }

    fn engine_moves(&mut self) -> Result<(), Failure> {
        let choice = self.choose()?;
        if self.announced.replace(choice.basis) != Some(choice.basis) {
            output::line(words::basis(choice.basis))?;
        }
        let (number, turn) =
            (self.history.number(), describe::player(self.history.position().turn()));
        output::line(format!("{number}. Engine, {turn}: {}", style(choice.chosen).bold()))?;
        self.play(choice.chosen, Some(choice)).map_err(Failure::failed)
    }

    fn play(&mut self, attempt: Move, choice: Option<Choice>) -> Result<(), IllegalMove> {
        let next = self.history.position().play(attempt, self.engine.solver().rules())?;
        self.history.push(attempt, next, choice);
        Ok(())
    }

    fn review(&self) -> Result<Status, Failure> {
        let position = self.history.position();
        let result = self.history.for_player(self.solve(position)?.verdict.bounds());
        let board = position.board();
        if board.is_full() {
            let ending =
                words::ending(board, self.engine.solver().rules(), self.players_turn(), result);
            output::line(style(ending).bold())?;
        }
        let slips = self.history.slips(result, |before| self.solve(before))?;
        let throughout = result.value().filter(|_| self.history.is_solved_throughout());
        output::line(words::review(&slips, throughout))?;
        let is_unknown = board.is_full() && result.value().is_none();
        Ok(if is_unknown { Status::Unknown } else { Status::Answered })
    }

    fn draw(&self) -> io::Result<()> {
        output::line(format!("\n{}\n", words::board(self.history.position().board())))
    }

    /// The player's side or seat, whoever is to move.
    fn players_turn(&self) -> Turn {
        let turn = self.history.position().turn();
        if self.history.is_players_turn() { turn } else { turn.next() }
    }

    fn choose(&self) -> Result<Choice, SolveError> {
        let position = self.history.position();
        let choice = self.think(|control| self.engine.choose(position, control))?;
        Ok(choice.expect("a board that is not full has a move"))
    }

    fn solve(&self, position: &Position) -> Result<Answer, SolveError> {
        self.think(|control| self.engine.solver().solve(position, Detail::BestMove, control))
    }

    fn think<T>(&self, search: impl FnOnce(&Control) -> T) -> T {
        let control = Control::default().child(self.time_limit);
        progress::watch("thinking", "moves", &control, || search(&control))
    }
}

/// Prompts for a line, and gives `None` at the end of the input.
fn read_line(prompt: &str) -> Result<Option<String>, Failure> {
    let mut stdout = io::stdout();
    stdout.write_all(prompt.as_bytes()).and_then(|()| stdout.flush())?;
    let mut bytes = Vec::new();
    let read = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes);
    let count = read.map_err(|error| Failure::bad_input(format!("cannot read a move: {error}")))?;
    if count as u64 == MAX_LINE_BYTES {
        output::line("")?;
        return Err(Failure::bad_input(format!("a line is {MAX_LINE_BYTES} bytes or longer")));
    }
    let text = String::from_utf8_lossy(&bytes);
    let line: String = text.chars().filter(|c| *c == '\t' || !c.is_control()).collect();
    let line = line.trim_start_matches(['\u{feff}', '\u{fffd}']).trim();
    // Nobody echoes piped input, and a transcript needs it.
    if count == 0 || !io::stdin().is_terminal() {
        output::line(line)?;
    }
    Ok((count > 0).then(|| line.to_owned()))
}
