//! Who wins, or who still might.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::game::{Bounds, Outcome, Turn, Winner};

/// What is proven about the winner of a position. It prints as the winner or as `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    turn: Turn,
    bounds: Bounds,
}

impl Verdict {
    /// The verdict where `bounds` hold for the player whose `turn` it is.
    pub fn new(turn: Turn, bounds: Bounds) -> Verdict {
        Verdict { turn, bounds }
    }

    /// The winner with best play, if that is proven.
    pub fn winner(self) -> Option<Winner> {
        self.bounds.value().map(|outcome| self.turn.winner(outcome))
    }

    /// The winners that are not excluded, in the order of [`Winner::ALL`].
    pub fn possible(self) -> Vec<Winner> {
        let outcomes = Outcome::ALL.into_iter().filter(|&outcome| self.bounds.contains(outcome));
        let mut winners: Vec<_> = outcomes.map(|outcome| self.turn.winner(outcome)).collect();
        winners.sort();
        winners
    }

    /// The same knowledge, as the player to move in the position that was asked about sees it.
    pub fn bounds(self) -> Bounds {
        self.bounds
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.winner().map_or("unknown", Winner::name))
    }
}

/// `{"winner": "draw"}` or `{"winner": "unknown", "possible": ["positive", "draw"]}`.
impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match self.winner() {
            Some(winner) => map.serialize_entry("winner", &winner)?,
            None => {
                map.serialize_entry("winner", "unknown")?;
                map.serialize_entry("possible", &self.possible())?;
            }
        }
        map.end()
    }
}
