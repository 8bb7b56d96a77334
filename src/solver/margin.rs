//! The best defined value that each side can force.
//!
//! Each step asks whether a side can force a defined value beyond a threshold. Small integers are
//! tried first. After that the side can beat one threshold and cannot reach another, so a game in
//! which both players keep to those proofs ends between them. Its value is the next threshold. A
//! board has finitely many values, so this ends at the exact one, rational or not.

use std::fmt;
use std::time::{Duration, Instant};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::engine::{self, Engine};
use super::quest::Quest;
use super::{Shortfall, SolveError, Solver};
use crate::Control;
use crate::evaluation::evaluate;
use crate::game::{Board, Position, Rules, Side, Turn};
use crate::number::{Number, Sign, Signs};
use crate::tall::{Effort, Stakes, Threshold};

/// Beyond this, the values of games are too sparse for integers to be good guesses.
const LARGEST_GUESS: i64 = 1 << 10;

/// An exact value. It prints as `eval` writes it, or as a full board if it has no short form.
#[derive(Clone, Debug)]
pub struct Value {
    threshold: Threshold,
    text: String,
}

impl Value {
    fn whole(whole: i64) -> Value {
        let number = Number::quotient(whole, 1).expect("a small integer");
        Value { threshold: Threshold::fraction(number), text: whole.to_string() }
    }

    /// The value as a number.
    pub fn number(&self) -> &Number {
        &self.threshold.value
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// The best defined value that one side can force: the highest for Positive, the lowest for Negative.
#[derive(Clone, Debug)]
pub enum Limit {
    /// It can force this value or a better one, and no more.
    Exactly(Value),
    /// The opponent can force an undefined value.
    Undefined,
    /// The search did not finish.
    Unknown {
        /// It can force this value or a better one.
        reached: Option<Box<Value>>,
        /// It cannot force that for this value.
        missed: Option<Box<Value>>,
        /// Why no more is known.
        shortfall: Shortfall,
    },
}

/// The targets that each side can beat. It serialises as the object of `margin --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Margin {
    /// The position that was asked about.
    pub position: Position,
    /// The rules. Their target and their awards make no difference.
    pub rules: Rules,
    /// Positive wins the targets below it.
    pub floor: Limit,
    /// Negative wins the targets above it.
    pub ceiling: Limit,
    /// The positions that were looked at.
    pub nodes: u64,
    /// How long it took.
    pub time: Duration,
}

impl Margin {
    /// Why the floor or the ceiling is unknown, if one is.
    pub fn shortfall(&self) -> Option<Shortfall> {
        [&self.floor, &self.ceiling].into_iter().find_map(|limit| match limit {
            Limit::Unknown { shortfall, .. } => Some(*shortfall),
            _ => None,
        })
    }
}

impl Solver {
    /// The best defined value that each side can force from `position`, or what is proven of it
    /// before `control` stops.
    ///
    /// # Errors
    /// If the board breaks the rules, or no sign is claimed yet.
    pub fn margin(&self, position: &Position, control: &Control) -> Result<Margin, SolveError> {
        let started = Instant::now();
        self.check_board(position.board())?;
        if let Turn::Unclaimed(_) = position.turn() {
            return Err(SolveError::Unclaimed);
        }
        let own = &control.child(None);
        let mut hunts =
            [Side::Positive, Side::Negative].map(|side| Hunt::new(self, position, side));
        // The floor first gets half of the time, and then whatever the ceiling has left.
        let mut floor = hunts[0].run(&own.child(own.time_left().map(|left| left / 2)));
        let ceiling = hunts[1].run(own);
        if matches!(floor, Limit::Unknown { shortfall: Shortfall::Time, .. }) {
            floor = hunts[0].run(own);
        }
        let (position, rules, nodes) = (position.clone(), self.rules, own.progress().nodes);
        Ok(Margin { position, rules, floor, ceiling, nodes, time: started.elapsed() })
    }
}

/// The search for one side's limit.
struct Hunt<'a> {
    solver: &'a Solver,
    position: &'a Position,
    side: Side,
    /// The best value that it is proven to reach, and whether it is proven to beat that too.
    reached: Option<Value>,
    is_beaten: bool,
    /// The worst value that it is proven not to reach.
    missed: Option<Value>,
    /// The same two among the integers, counted in the side's own direction.
    whole_reached: Option<i64>,
    whole_missed: Option<i64>,
}

impl<'a> Hunt<'a> {
    fn new(solver: &'a Solver, position: &'a Position, side: Side) -> Hunt<'a> {
        let (reached, missed, whole_reached, whole_missed) = Default::default();
        Hunt {
            solver,
            position,
            side,
            reached,
            is_beaten: false,
            missed,
            whole_reached,
            whole_missed,
        }
    }

    /// After a stop, another run carries on.
    fn run(&mut self, control: &Control) -> Limit {
        self.narrow(control).unwrap_or_else(|shortfall| Limit::Unknown {
            reached: self.reached.clone().map(Box::new),
            missed: self.missed.clone().map(Box::new),
            shortfall,
        })
    }

    fn narrow(&mut self, control: &Control) -> Result<Limit, Shortfall> {
        let forces = |hunt: &Hunt, value: &Value, signs| {
            Quest::new(&hunt.engine(value, signs), hunt.side, control)
                .succeeds(hunt.position, hunt.effort(control))
        };
        if self.reached.is_none() && !forces(self, &Value::whole(0), Signs::DEFINED)? {
            return Ok(Limit::Undefined);
        }
        loop {
            if let Some(reached) = self.reached.as_ref().filter(|_| !self.is_beaten) {
                if !forces(self, reached, self.beyond())? {
                    return Ok(Limit::Exactly(reached.clone()));
                }
                self.is_beaten = true;
            }
            let guess = self.guess();
            let value = match guess {
                Some(guess) => {
                    Value::whole(if self.side == Side::Positive { guess } else { -guess })
                }
                None => self.play_between(control)?,
            };
            if forces(self, &value, self.beyond() | Sign::Zero.into())? {
                (self.reached, self.is_beaten) = (Some(value), false);
                self.whole_reached = guess.or(self.whole_reached);
            } else {
                self.missed = Some(value);
                self.whole_missed = guess.or(self.whole_missed);
            }
        }
    }

    /// The sign of a value that is better than the threshold, less the threshold.
    fn beyond(&self) -> Signs {
        if self.side == Side::Positive { Sign::Positive.into() } else { Sign::Negative.into() }
    }

    fn engine(&self, value: &Value, signs: Signs) -> Engine<'a> {
        let stakes = Stakes::for_one(self.side, value.threshold.clone(), signs);
        self.solver.engine(self.position.board(), stakes)
    }

    fn effort(&self, control: &Control) -> Effort {
        match (control.time_left(), engine::fixed_steps(self.position.board())) {
            (Some(_), _) | (_, u64::MAX) => Effort::Unlimited,
            (None, steps) => Effort::Steps(steps),
        }
    }

    /// The next integer to try, until they are used up.
    fn guess(&self) -> Option<i64> {
        let guess = match (self.whole_reached, self.whole_missed) {
            (None, None) => 0,
            (Some(reached), None) => (2 * reached).max(1),
            (None, Some(missed)) => (2 * missed).min(-1),
            (Some(reached), Some(missed)) if missed - reached > 1 => reached.midpoint(missed),
            _ => return None,
        };
        Some(guess).filter(|guess| guess.abs() <= LARGEST_GUESS)
    }

    /// The value of a game that ends beyond what is reached, and short of what is missed.
    fn play_between(&self, control: &Control) -> Result<Value, Shortfall> {
        let own = match &self.reached {
            Some(reached) => self.engine(reached, self.beyond()),
            None => self.engine(&Value::whole(0), Signs::DEFINED),
        };
        let opposing = self
            .missed
            .as_ref()
            .map(|missed| self.engine(missed, self.beyond() | Sign::Zero.into()));
        let mut own = Quest::new(&own, self.side, control);
        let mut opposing = opposing.as_ref().map(|engine| Quest::new(engine, self.side, control));
        let (mut position, effort) = (self.position.clone(), self.effort(control));
        while let Some(&any) = position.moves(&self.solver.rules).first() {
            position = position.after(match &mut opposing {
                _ if position.turn() == Turn::Signed(self.side) => {
                    own.best_move(&position, effort)?
                }
                Some(opposing) => opposing.best_move(&position, effort)?,
                None => any,
            });
        }
        value_of(position.board(), &self.solver.rules).ok_or(Shortfall::Arithmetic)
    }
}

fn value_of(full: &Board, rules: &Rules) -> Option<Value> {
    let number = evaluate(full, rules).ok()?.value().clone();
    let text = number.exact().unwrap_or_else(|| full.to_string());
    Some(Value { threshold: Threshold::of_board(full, number, rules.powers())?, text })
}

impl Serialize for Margin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, board) = (serializer.serialize_map(None)?, self.position.board());
        map.serialize_entry("position", &board.to_string())?;
        map.serialize_entry("compact", &board.compact())?;
        map.serialize_entry("height", &board.height())?;
        map.serialize_entry("to_move", self.position.turn().name())?;
        for (name, limit) in [("floor", &self.floor), ("ceiling", &self.ceiling)] {
            match limit {
                Limit::Exactly(value) => map.serialize_entry(name, &value.text)?,
                Limit::Undefined => map.serialize_entry(name, &None::<&str>)?,
                Limit::Unknown { reached, missed, .. } => {
                    map.serialize_entry(name, "unknown")?;
                    for (suffix, value) in [("reached", reached), ("missed", missed)] {
                        if let Some(value) = value {
                            map.serialize_entry(&format!("{name}_{suffix}"), &value.text)?;
                        }
                    }
                }
            }
        }
        if let Some(shortfall) = self.shortfall() {
            map.serialize_entry("shortfall", &shortfall)?;
        }
        map.serialize_entry("rules", &self.rules)?;
        map.serialize_entry("nodes", &self.nodes)?;
        map.serialize_entry("seconds", &(self.time.as_micros() as f64 / 1e6))?;
        map.end()
    }
}
