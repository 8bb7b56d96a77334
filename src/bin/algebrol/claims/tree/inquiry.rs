//! The solver as the claims use it, and the words in which they report it.

use std::fmt::Display;
use std::sync::Arc;

use algebrol::Control;
use algebrol::database::Database;
use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Move, Outcome, Position, Roles, Rules, Side, Winner};
use algebrol::number::Sign;
use algebrol::solver::{Answer, Copying, Detail, Existence, Solver};
use rustc_hash::FxHashMap;

/// The height of the post's board.
pub const POST_HEIGHT: u32 = 3;

/// Why a claim has no verdict.
#[derive(Debug)]
pub struct Undecided(pub String);

impl<E: std::error::Error> From<E> for Undecided {
    fn from(error: E) -> Undecided {
        Undecided(format!("Not decided: {error}."))
    }
}

/// The result of best play from an empty board.
#[derive(Clone, Copy)]
pub struct Value {
    pub winner: Winner,
    /// What that means for the first player.
    pub outcome: Outcome,
}

pub struct Inquiry {
    pub rules: Rules,
    pub memory: Option<u64>,
    pub control: Control,
    /// The post's board under these rules, if it has been built. Only its census is used.
    pub database: Option<Arc<Database>>,
    solver: Solver,
    values: FxHashMap<(u32, Roles), Value>,
}

impl Inquiry {
    pub fn new(rules: Rules, memory: Option<u64>, control: Control) -> Inquiry {
        let mut solver = Solver::new(rules);
        if let Some(bytes) = memory {
            solver = solver.with_memory(bytes);
        }
        Inquiry { rules, memory, control, database: None, solver, values: FxHashMap::default() }
    }

    /// An inquiry into other rules, under the same limits.
    pub fn under(&self, rules: Rules) -> Inquiry {
        Inquiry::new(rules, self.memory, self.control.clone())
    }

    /// Solves an empty board, and fails unless every part of the answer is known.
    pub fn solve(
        &mut self,
        height: u32,
        roles: Roles,
        detail: Detail,
    ) -> Result<Answer, Undecided> {
        let answer = self.solver.solve(&start(height, roles), detail, &self.control)?;
        let known = answer.verdict.winner().zip(answer.verdict.bounds().value());
        let Some((winner, outcome)) = known.filter(|_| !self.control.is_stopped()) else {
            return Err(Undecided(format!("Height {height}, {roles}, was not solved in time.")));
        };
        self.values.insert((height, roles), Value { winner, outcome });
        Ok(answer)
    }

    pub fn value(&mut self, height: u32, roles: Roles) -> Result<Value, Undecided> {
        if !self.values.contains_key(&(height, roles)) {
            self.solve(height, roles, Detail::Winner)?;
        }
        Ok(self.values[&(height, roles)])
    }

    /// Whether `first` has a copying strategy on the empty board, unless that stays unknown.
    pub fn copying(&self, height: u32, first: Side) -> Result<Copying, Undecided> {
        let copying = self.solver.copying(&Board::empty(height)?, first, &self.control)?;
        match copying.existence {
            Existence::Unknown(_) => {
                Err(Undecided(format!("Copying at height {height} was not decided.")))
            }
            _ => Ok(copying),
        }
    }

    /// Such as `positive-first is won by Positive and open is a draw`.
    pub fn results(&mut self, height: u32, variants: &[Roles]) -> Result<String, Undecided> {
        let result =
            |&roles| Ok(format!("{roles} is {}", result(self.value(height, roles)?.winner)));
        Ok(list(variants.iter().map(result).collect::<Result<Vec<_>, Undecided>>()?))
    }

    /// Plays `line` out, and gives the full board with the sign of its value.
    pub fn play(&self, from: &Position, line: &[Move]) -> Result<(Board, Sign), Undecided> {
        let end = line.iter().try_fold(from.clone(), |at, next| at.play(*next, &self.rules))?;
        let sign = evaluate(end.board(), &self.rules)?.sign();
        let sign =
            sign.ok_or_else(|| Undecided(format!("The sign of {} is unknown.", end.board())))?;
        Ok((end.board().clone(), sign))
    }

    /// A command line for these rules.
    pub fn command(&self, words: impl Display) -> String {
        let flag = |(switch, value): (_, String)| match value.contains(['+', '*', '/', '^']) {
            true => format!(" --{switch} '{value}'"),
            false => format!(" --{switch} {value}"),
        };
        format!(
            "algebrol {words}{}",
            self.rules.changes().into_iter().map(flag).collect::<String>()
        )
    }
}

pub fn start(height: u32, roles: Roles) -> Position {
    Position::new(Board::empty(height).expect("a height within the limit"), roles)
}

/// Ends the sentence "the game is ...".
pub fn result(winner: Winner) -> &'static str {
    match winner {
        Winner::Positive => "won by Positive",
        Winner::Negative => "won by Negative",
        Winner::First => "won by the first player",
        Winner::Second => "won by the second player",
        Winner::Draw => "a draw",
    }
}

pub fn spell(step: &Move) -> String {
    match step {
        Move::Write { cell: 0, symbol } => format!("`{symbol}` at the root"),
        Move::Write { cell, symbol } => format!("`{symbol}` in cell {cell}"),
        Move::Claim(_) => step.to_string(),
    }
}

pub fn spell_line(line: &[Move]) -> String {
    line.iter().map(spell).collect::<Vec<_>>().join(", ")
}

/// Such as `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => "none".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}
