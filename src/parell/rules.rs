//! A rule set, and the moves and endings that it gives.

use std::fmt;

use serde::Serialize;

use super::{Parity, Player, Position, Takes, Winner};

named_enum! {
    /// What happens to a remainder that is too small for any take.
    #[non_exhaustive]
    pub enum Leftover {
        /// The mover must take it.
        Sweep = "sweep",
        /// It is nobody's, and the game ends.
        Stop = "stop",
    }
}

/// A complete rule set. The default is the classic game: takes 1 to 4, and an even total wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Rules {
    takes: Takes,
    goal: Parity,
    leftover: Leftover,
}

/// A take that the position does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot take {take} from a pile of {pile}: {}", self.reason())]
pub struct IllegalTake {
    take: u32,
    pile: u64,
    legal: Option<Takes>,
}

impl IllegalTake {
    fn reason(&self) -> String {
        match &self.legal {
            Some(legal) => format!("the choice is {legal}"),
            None => "the game is over".to_owned(),
        }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::new(Takes::new(1..=4).expect("a valid set"))
    }
}

impl Rules {
    /// The game with these takes, in which an even total wins and a leftover is swept.
    pub fn new(takes: Takes) -> Rules {
        Rules { takes, goal: Parity::Even, leftover: Leftover::Sweep }
    }

    /// The same rules, with a total of parity `goal` winning.
    pub fn with_goal(self, goal: Parity) -> Rules {
        Rules { goal, ..self }
    }

    /// The same rules, with another fate for the leftover.
    pub fn with_leftover(self, leftover: Leftover) -> Rules {
        Rules { leftover, ..self }
    }

    /// The amounts that a player may take.
    pub fn takes(&self) -> &Takes {
        &self.takes
    }

    /// The parity of a winning total.
    pub fn goal(&self) -> Parity {
        self.goal
    }

    /// What happens to a remainder that is too small for any take.
    pub fn leftover(&self) -> Leftover {
        self.leftover
    }

    /// The legal takes from `pile`, in rising order. A sweep counts as a take.
    pub fn legal_takes(&self, pile: u64) -> impl Iterator<Item = u32> + '_ {
        let is_swept = self.leftover == Leftover::Sweep
            && (1..u64::from(self.takes.smallest())).contains(&pile);
        let fitting = self.takes.iter().take_while(move |take| u64::from(*take) <= pile);
        is_swept.then_some(pile as u32).into_iter().chain(fitting)
    }

    /// The position after the mover takes `take`.
    ///
    /// # Errors
    /// If `take` is not among [`Rules::legal_takes`].
    pub fn play(&self, position: &Position, take: u32) -> Result<Position, IllegalTake> {
        let pile = position.pile();
        let is_plain = u64::from(take) <= pile && self.takes.contains(take);
        if is_plain || self.legal_takes(pile).next() == Some(take) {
            return Ok(position.after(take));
        }
        Err(IllegalTake { take, pile, legal: Takes::new(self.legal_takes(pile)).ok() })
    }

    /// How the game has ended, or `None` while a take is possible.
    pub fn ending(&self, position: &Position) -> Option<Winner> {
        if self.legal_takes(position.pile()).next().is_some() {
            return None;
        }
        let meets_goal = |player| Parity::of(position.total(player)) == self.goal;
        Some(match (meets_goal(Player::First), meets_goal(Player::Second)) {
            (true, false) => Winner::First,
            (false, true) => Winner::Second,
            _ => Winner::Draw,
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "takes={} goal={} leftover={}", self.takes, self.goal, self.leftover)
    }
}
