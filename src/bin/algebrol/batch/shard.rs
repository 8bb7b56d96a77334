//! One machine's share of a plan.

use std::fmt;
use std::str::FromStr;

/// More shards than this is a typing mistake on any cluster.
const MAX_SHARDS: u32 = 100_000;

/// Share `number` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The whole plan.
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };

    /// Whether this shard takes the jobs that the plan deals to `hand`.
    pub(super) fn takes(self, hand: u32) -> bool {
        hand % self.count + 1 == self.number
    }

    pub(super) fn journal_name(self) -> String {
        format!("{}-of-{}.jsonl", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let number = |part: &str| part.trim().parse::<u32>().ok();
        match text.split_once('/').and_then(|(left, right)| number(left).zip(number(right))) {
            Some((_, count)) if !(1..=MAX_SHARDS).contains(&count) => {
                Err(format!("the number of shards is from 1 to {MAX_SHARDS}"))
            }
            Some((number, count)) if (1..=count).contains(&number) => Ok(Shard { number, count }),
            Some((_, count)) => Err(format!("shards run from 1/{count} to {count}/{count}")),
            None => Err("a shard is written I/N, such as 2/8".to_owned()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
