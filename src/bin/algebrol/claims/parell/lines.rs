//! Claims about single positions, named by a starting pile or a cell and the takes played since.

use std::fmt;

use algebrol::parell::{Parity, Player, Position, Value};

use super::solved::{SolvedGame, name_of, start};
use super::{Finding, Verdict, joined};

/// A position, and the way to it.
#[derive(Clone)]
pub struct Line {
    origin: Position,
    is_fresh: bool,
    pub takes: Vec<u32>,
}

/// What is claimed of a position.
pub enum Says {
    /// The mover loses.
    Lost,
    /// Neither player wins.
    Drawn,
    /// The mover wins.
    Won,
    /// This take wins.
    Take(u32),
    /// This take leads to the same cell as that line.
    Gives(u32, Line),
}

/// A fresh game.
pub fn pile(counters: u64) -> Line {
    Line { origin: start(counters), is_fresh: true, takes: Vec::new() }
}

/// The cell with the post's name for it, such as `4-Ps`.
pub fn cell(name: &str) -> Line {
    let (pile, _) = name.split_once('-').expect("a cell's name");
    let pile = pile.parse().expect("a cell's pile");
    let rows = Parity::ALL.iter().flat_map(|row| Position::of_cell(pile, *row, Parity::Odd));
    Line::from(rows.into_iter().find(|cell| name_of(cell) == name).expect("a cell's row"))
}

impl From<Position> for Line {
    fn from(origin: Position) -> Line {
        Line { origin, is_fresh: false, takes: Vec::new() }
    }
}

impl Line {
    /// This line, continued by legal takes.
    pub fn then(&self, takes: &[u32]) -> Line {
        Line { takes: [&self.takes, takes].concat(), ..*self }
    }

    pub fn position(&self, game: &SolvedGame) -> Position {
        let play = |position, take: &u32| game.rules().play(&position, *take);
        self.takes.iter().try_fold(self.origin, play).expect("a legal line")
    }

    /// The command that solves this position.
    pub fn replay(&self, game: &SolvedGame) -> String {
        let (pile, parity) = (self.origin.pile(), |player| Parity::of(self.origin.total(player)));
        let mut words = if self.is_fresh {
            format!("solve --counters {pile}")
        } else {
            format!(
                "solve --pile {pile} --totals {},{}",
                parity(Player::First),
                parity(Player::Second)
            )
        };
        if !self.takes.is_empty() {
            words += &format!(" --after {}", joined(&self.takes, ","));
        }
        game.command(&words)
    }

    /// Who wins from here, and with which takes, as a sentence.
    pub fn describe(&self, game: &SolvedGame) -> String {
        let position = self.position(game);
        let winner = match game.value(&position) {
            Value::Drawn => "a draw".to_owned(),
            _ if self.is_fresh => format!("the {} player wins", game.winner(&position)),
            value => format!("{value} for the mover"),
        };
        match game.winning(&position)[..] {
            [] => format!("{self}: {winner}."),
            [only] => format!("{self}: {winner}, only by taking {only}."),
            ref takes => format!("{self}: {winner}, by taking {}.", joined(takes, " or ")),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_fresh {
            write!(f, "N={}", self.origin.pile())?;
        } else {
            f.write_str(&name_of(&self.origin))?;
        }
        if self.takes.is_empty() {
            Ok(())
        } else {
            write!(f, " after {}", joined(&self.takes, ","))
        }
    }
}

impl Says {
    pub fn holds(&self, game: &SolvedGame, line: &Line) -> bool {
        let position = line.position(game);
        match self {
            Says::Lost => game.value(&position) == Value::Lost,
            Says::Drawn => game.value(&position) == Value::Drawn,
            Says::Won => game.value(&position) == Value::Won,
            Says::Take(take) => game.winning(&position).contains(take),
            Says::Gives(take, other) => {
                name_of(&line.then(&[*take]).position(game)) == name_of(&other.position(game))
            }
        }
    }

    fn evidence(&self, game: &SolvedGame, line: &Line) -> (String, String) {
        let Says::Gives(take, other) = self else {
            return (line.describe(game), line.replay(game));
        };
        let next = line.then(&[*take]);
        let reached = name_of(&next.position(game));
        let likeness = match (other.is_fresh, self.holds(game, line)) {
            (true, true) => format!(", as {other} is"),
            (false, true) => String::new(),
            (_, false) => format!(", not {other}"),
        };
        let sentence = format!("{next} is {reached}{likeness}. {}", cell(&reached).describe(game));
        (sentence, next.replay(game))
    }
}

/// Confirms the statements if all of them hold, and describes each position that they name.
pub fn check(game: &SolvedGame, statements: &[(Line, Says)]) -> Finding {
    let holds = statements.iter().all(|(line, says)| says.holds(game, line));
    let (sentences, replay): (Vec<_>, _) =
        statements.iter().map(|(line, says)| says.evidence(game, line)).unzip();
    Finding { verdict: Verdict::of(holds), evidence: sentences.join(" "), replay }
}

/// Checks what `says` states of each odd starting pile, if anything, up to the horizon.
///
/// The statement must repeat with the game's period, so that it then holds for every pile.
pub fn check_starts(game: &SolvedGame, says: impl Fn(u64) -> Option<Says>) -> Finding {
    let piles = (1..=game.horizon()).step_by(2);
    let statements: Vec<_> = piles.filter_map(|n| Some((pile(n), says(n)?))).collect();
    if let Some(wrong) = statements.iter().find(|(line, says)| !says.holds(game, line)) {
        return check(game, std::slice::from_ref(wrong));
    }
    let is_alone = |line: &Line| game.winning(&line.position(game)).len() == 1;
    let mut named = statements.iter().filter(|(_, says)| matches!(says, Says::Take(_))).peekable();
    let only = named.peek().is_some() && named.all(|(line, _)| is_alone(line));
    let evidence = format!(
        "True for each such N up to {}{}. The table has period {}, so it is true for every N.",
        game.horizon(),
        if only { ", and no other take wins" } else { "" },
        game.period().length
    );
    Finding::new(Verdict::Confirmed, evidence).replay(game.command("period"))
}
