//! Flags that the commands of Parell guanya share.

use algebrol::Control;
use algebrol::parell::{
    Leftover, MAX_BOUND, OutOfReach, Parity, Player, Position, Rules, Solution, Takes, parse_pile,
};
use clap::Args;

use super::words;
use crate::cli::args::LimitArgs;
use crate::cli::progress;
use crate::cli::status::{Failure, Status};
use crate::input::values::{Numbers, parse_piles};

/// The pile of the classic game.
const CLASSIC_COUNTERS: u64 = 27;
/// As many piles as a plan may have jobs.
const MAX_RANGE: u64 = 1_000_000;
/// A byte in each of the two tables.
const BYTES_PER_PILE: u64 = 2;

/// The rule switches.
#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// What a player may take, such as 1-4, 2-4 or 1,4,5 [default: 1-4]
    #[arg(long, value_name = "SET")]
    takes: Option<Takes>,
    /// The total that wins: even (default) or odd
    #[arg(long, value_name = "PARITY")]
    goal: Option<Parity>,
    /// A remainder too small for any take: sweep (default; the mover takes it) or stop (nobody's)
    #[arg(long, value_name = "RULE")]
    leftover: Option<Leftover>,
}

impl RuleArgs {
    /// The rule set that the flags describe.
    pub fn rules(&self) -> Rules {
        let rules = self.takes.clone().map_or_else(Rules::default, Rules::new);
        let goal = self.goal.unwrap_or(rules.goal());
        let leftover = self.leftover.unwrap_or(rules.leftover());
        rules.with_goal(goal).with_leftover(leftover)
    }

    /// Whether any of the flags was given.
    pub fn are_given(&self) -> bool {
        self.takes.is_some() || self.goal.is_some() || self.leftover.is_some()
    }
}

/// A fresh game or any position, and the takes played from it.
#[derive(Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// The pile of a fresh game, up to 10^18; `solve` also takes a range, such as 1-30 [default: 27]
    #[arg(long, value_name = "N", value_parser = parse_piles, conflicts_with = "pile")]
    counters: Option<Numbers>,
    /// The pile of a game under way
    #[arg(long, value_name = "N", value_parser = parse_pile, requires = "totals")]
    pile: Option<u64>,
    /// With --pile: what the first and the second player hold, such as 2,3 or even,odd
    #[arg(long, value_name = "FIRST,SECOND", value_parser = parse_totals, requires = "pile")]
    #[arg(conflicts_with = "counters")]
    totals: Option<Totals>,
    /// With --pile: whose turn it is, first (default) or second
    #[arg(long, value_name = "PLAYER", requires = "pile", conflicts_with = "counters")]
    to_move: Option<Player>,
    /// Takes to play before anything else, such as 2,3
    #[arg(long, value_name = "TAKES", value_delimiter = ',', value_parser = parse_take)]
    after: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Totals {
    counts: [u64; 2],
    /// Whether a count only stands for a parity.
    by_parity: bool,
}

impl PositionArgs {
    /// The position that the flags describe.
    pub fn position(&self, rules: &Rules) -> Result<Position, Failure> {
        let counters = self.counters.map(Numbers::only).transpose();
        let counters =
            counters.map_err(|error| Failure::bad_input(format!("--counters: {error}")))?;
        self.starting_from(self.pile.or(counters).unwrap_or(CLASSIC_COUNTERS), rules)
    }

    /// The same for each pile of a range: at least one position.
    pub fn positions(&self, rules: &Rules) -> Result<Vec<Position>, Failure> {
        match self.counters {
            None => Ok(vec![self.position(rules)?]),
            Some(piles) if piles.count() > MAX_RANGE => {
                Err(Failure::bad_input("--counters: a range has at most 1,000,000 piles"))
            }
            Some(piles) => piles.iter().map(|pile| self.starting_from(pile, rules)).collect(),
        }
    }

    fn starting_from(&self, pile: u64, rules: &Rules) -> Result<Position, Failure> {
        let totals = self.totals.map_or([0, 0], |totals| totals.counts);
        let given = Position::new(pile, totals, self.to_move.unwrap_or(Player::First));
        let play = |position, take: &u32| rules.play(&position, *take);
        let position = self.after.iter().try_fold(given.map_err(Failure::bad_input)?, play);
        position.map_err(|error| Failure::bad_input(format!("--after: {error}")))
    }

    /// Whether the totals are real counts, rather than 0 for even and 1 for odd.
    pub fn has_counts(&self) -> bool {
        self.totals.is_none_or(|totals| !totals.by_parity)
    }
}

fn parse_take(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().map_err(|_| "takes are whole numbers with commas between, such as 2,3")
}

fn parse_totals(text: &str) -> Result<Totals, String> {
    let usage = "give two totals, each a number, `even` or `odd`, such as 2,3 or even,odd";
    let parts: Vec<_> = text.split(',').collect();
    let parts: [&str; 2] = parts.try_into().map_err(|_| usage)?;
    let mut totals = Totals { counts: [0, 0], by_parity: false };
    for (count, part) in totals.counts.iter_mut().zip(parts) {
        let parity = part.parse::<Parity>();
        totals.by_parity |= parity.is_ok();
        *count = match parity {
            Ok(parity) => parity as u64,
            Err(_) => parse_pile(part).map_err(|error| format!("{error}; {usage}"))?,
        };
    }
    Ok(totals)
}

/// How far to look for a period.
#[derive(Args)]
pub struct SearchArgs {
    #[command(flatten)]
    pub limits: LimitArgs,
    /// The largest pile to solve while no period is found, up to 10^9 [default: 10^8, or less
    /// for a set with many gaps]
    #[arg(long, value_name = "N", value_parser = parse_bound, help_heading = "Limits")]
    bound: Option<u64>,
}

fn parse_bound(text: &str) -> Result<u64, String> {
    let bound = parse_pile(text).map_err(|error| error.to_string())?;
    if bound <= MAX_BOUND { Ok(bound) } else { Err("the bound is at most 10^9".to_owned()) }
}

impl SearchArgs {
    /// Solves until the tables repeat or a limit is met.
    pub fn solve(&self, rules: Rules, control: &Control) -> Solution {
        self.solve_to(rules, MAX_BOUND, control)
    }

    /// The same, but no further than `pile`, for a command that has no use for the period.
    pub fn solve_to(&self, rules: Rules, pile: u64, control: &Control) -> Solution {
        let bound = self.bound.unwrap_or_else(|| Solution::default_bound(&rules)).min(pile);
        let bound = self.limits.memory.map_or(bound, |bytes| bound.min(bytes / BYTES_PER_PILE));
        progress::watch("solving", "piles", control, || Solution::up_to(rules, bound, control))
    }

    /// The same for a command that goes on long after solving, which Ctrl-C should simply end.
    pub fn solve_for(&self, rules: Rules, pile: u64) -> Solution {
        let limit = self.limits.time_limit;
        self.solve_to(rules, pile, &limit.map_or_else(Control::default, Control::with_time_limit))
    }
}

impl From<OutOfReach> for Failure {
    fn from(limit: OutOfReach) -> Failure {
        Failure::new(Status::Unknown, words::no_period(limit))
    }
}
