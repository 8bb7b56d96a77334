//! The set of amounts that a player may take.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Serialize, Serializer};

/// The largest take that a set may hold.
pub const MAX_TAKE: u32 = 10_000;

/// A non-empty set of takes, written as `1-4`, `1,4,5` or `1,3-5`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Takes {
    /// Rising, with a gap between neighbours, so that equal sets compare equal.
    runs: Vec<RangeInclusive<u32>>,
}

/// A text or a list that is no set of takes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TakesError {
    /// The set is empty.
    #[error("at least one take is needed, such as 1-4 or 1,4,5")]
    Empty,
    /// The set holds 0.
    #[error("a take of 0 is not allowed, since the game would never end")]
    Zero,
    /// A range runs downwards.
    #[error("the range {0}-{1} is reversed; write {1}-{0}")]
    Reversed(u32, u32),
    /// A take is above [`MAX_TAKE`].
    #[error("the take {0} is above the limit of {MAX_TAKE}")]
    TooLarge(String),
    /// A part is neither a number nor a range.
    #[error("`{0}` is not a positive whole number or a range; write for example 1-4 or 1,4,5")]
    Unreadable(String),
}

impl Takes {
    /// The set of the given takes, in any order.
    ///
    /// # Errors
    /// If there is none, or one is 0 or above [`MAX_TAKE`].
    pub fn new(takes: impl IntoIterator<Item = u32>) -> Result<Takes, TakesError> {
        let runs = takes.into_iter().map(|take| checked(take).map(|take| take..=take));
        Takes::from_runs(runs.collect::<Result<_, _>>()?)
    }

    fn from_runs(mut given: Vec<RangeInclusive<u32>>) -> Result<Takes, TakesError> {
        given.sort_by_key(|run| *run.start());
        let mut runs: Vec<RangeInclusive<u32>> = Vec::new();
        for run in given {
            match runs.last_mut() {
                Some(last) if *run.start() <= last.end() + 1 => {
                    *last = *last.start()..=*last.end().max(run.end());
                }
                _ => runs.push(run),
            }
        }
        if runs.is_empty() { Err(TakesError::Empty) } else { Ok(Takes { runs }) }
    }

    /// The smallest take.
    pub fn smallest(&self) -> u32 {
        *self.runs[0].start()
    }

    /// The largest take.
    pub fn largest(&self) -> u32 {
        *self.runs[self.runs.len() - 1].end()
    }

    /// Whether `take` is in the set.
    pub fn contains(&self, take: u32) -> bool {
        let index = self.runs.partition_point(|run| *run.end() < take);
        self.runs.get(index).is_some_and(|run| run.contains(&take))
    }

    /// The takes in rising order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u32> + '_ {
        self.runs.iter().cloned().flatten()
    }

    /// The longest stretches of consecutive takes, in rising order.
    pub(super) fn runs(&self) -> &[RangeInclusive<u32>] {
        &self.runs
    }
}

fn checked(take: u32) -> Result<u32, TakesError> {
    match take {
        0 => Err(TakesError::Zero),
        1..=MAX_TAKE => Ok(take),
        _ => Err(TakesError::TooLarge(take.to_string())),
    }
}

/// As much of a user's text as an error should repeat.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).flat_map(char::escape_debug).collect()
}

fn parse_run(part: &str) -> Result<RangeInclusive<u32>, TakesError> {
    let number = |digits: &str| {
        // The end of `1,050` or `10,000` is no take of its own.
        let is_thousands = digits.len() == 3 && digits.starts_with('0');
        if digits.is_empty() || is_thousands || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(TakesError::Unreadable(excerpt(part)));
        }
        checked(digits.parse().map_err(|_| TakesError::TooLarge(excerpt(digits)))?)
    };
    let (low, high) = part.split_once('-').unwrap_or((part, part));
    match (number(low)?, number(high)?) {
        (low, high) if low > high => Err(TakesError::Reversed(low, high)),
        (low, high) => Ok(low..=high),
    }
}

impl FromStr for Takes {
    type Err = TakesError;

    /// Also reads sets as they are printed in books: `{1, 4, 5}`, `1 – 4`, `1..4`.
    fn from_str(text: &str) -> Result<Takes, TakesError> {
        let text = text.trim().trim_start_matches('{').trim_end_matches('}');
        let text = text.replace("..", "-").replace(['–', '−'], "-");
        let text = text.split('-').map(str::trim).collect::<Vec<_>>().join("-");
        let parts = text.split(|c: char| c == ',' || c == ';' || c.is_whitespace());
        let runs = parts.filter(|part| !part.is_empty()).map(parse_run);
        Takes::from_runs(runs.collect::<Result<_, _>>()?)
    }
}

impl fmt::Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = self.runs.iter().map(|run| match (run.start(), run.end()) {
            (low, high) if low == high => low.to_string(),
            (low, high) => format!("{low}-{high}"),
        });
        f.pad(&written.collect::<Vec<_>>().join(","))
    }
}

impl Serialize for Takes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
