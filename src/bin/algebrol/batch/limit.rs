//! The floor or the ceiling that a `margin` job found.

use algebrol::solver;
use serde::{Deserialize, Deserializer, Serialize};

/// In JSON it is as `margin --json` has it: a value, `null` or `"unknown"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Unknown,
    #[serde(untagged)]
    Exactly(String),
    /// The opponent can force an undefined value.
    #[serde(untagged)]
    Undefined,
}

impl Limit {
    pub(super) fn of(limit: &solver::Limit) -> Limit {
        match limit {
            solver::Limit::Exactly(value) => Limit::Exactly(value.to_string()),
            solver::Limit::Undefined => Limit::Undefined,
            solver::Limit::Unknown { .. } => Limit::Unknown,
        }
    }

    /// Reads a field that is there, so that `null` is not taken for its absence.
    pub(super) fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Limit>, D::Error> {
        Limit::deserialize(field).map(Some)
    }

    /// For a table, with a value between `open` and `close`.
    pub(super) fn cell(&self, open: char, close: char) -> String {
        match self {
            Limit::Exactly(value) => format!("{open}{value}{close}"),
            Limit::Undefined => "none".to_owned(),
            Limit::Unknown => "unknown".to_owned(),
        }
    }

    pub(super) fn contradicts(&self, other: &Limit) -> bool {
        // Only a fraction has just one spelling.
        let is_fraction = |text: &str| {
            text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit() || byte == b'/')
        };
        match (self, other) {
            (Limit::Unknown, _) | (_, Limit::Unknown) => false,
            (Limit::Exactly(own), Limit::Exactly(other)) => {
                own != other && is_fraction(own) && is_fraction(other)
            }
            _ => self != other,
        }
    }
}
