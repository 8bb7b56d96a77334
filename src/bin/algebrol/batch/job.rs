//! One unit of work, and the limits that it runs under.

use std::fmt;
use std::sync::LazyLock;
use std::time::Duration;

use algebrol::game::{Board, Position, Roles, Side, Turn};
use algebrol::solver::is_tabled;
use serde::{Deserialize, Serialize};

use super::variant::{Game, Variant};

/// The memory that the system allowed when this was first asked, which is before any job.
pub static SYSTEM_MEMORY: LazyLock<Option<u64>> = LazyLock::new(algebrol::memory::available);
/// That figure varies a little between runs under one limit.
const MEMORY_JITTER: u64 = 8 << 20;

/// What a job does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Finds the winner and a best opening.
    Solve,
    /// Finds the winner and every best opening.
    Moves,
    /// Writes a database.
    Build,
    /// Writes a certificate.
    Prove,
    /// Finds the winner alone.
    Winner,
    /// Counts the boards that each player wins.
    Census,
    /// Finds the winner, and whether a copying strategy achieves that.
    Copying,
    /// Finds the winner, and the best value that each side can force.
    Margin,
}

impl Kind {
    /// The kinds of job that `game` has.
    pub fn all(game: Game) -> &'static [Kind] {
        match game {
            Game::Algebrol => &[
                Kind::Solve,
                Kind::Moves,
                Kind::Build,
                Kind::Prove,
                Kind::Winner,
                Kind::Census,
                Kind::Copying,
                Kind::Margin,
            ],
            Game::Parell => &[Kind::Solve, Kind::Build],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Kind::Solve => "solve",
            Kind::Moves => "moves",
            Kind::Build => "build",
            Kind::Prove => "prove",
            Kind::Winner => "winner",
            Kind::Census => "census",
            Kind::Copying => "copying",
            Kind::Margin => "margin",
        }
    }

    /// Whether it solves a whole game at once, and not by a search from one position.
    pub fn needs_tables(self) -> bool {
        matches!(self, Kind::Build | Kind::Prove | Kind::Census)
    }
}

/// The position that a game starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    /// An Álgebrol board, which is empty unless the job is given one.
    Tree { height: u32, roles: Roles },
    /// A Parell guanya pile.
    Pile { counters: u64 },
}

/// The board of a job that does not start from the empty one.
#[derive(Clone, Copy, Debug)]
pub struct Given<'plan> {
    pub board: &'plan Board,
    /// There is none while no sign is claimed.
    pub mover: Option<Side>,
}

/// The side to move in `position`, if the signs are settled.
pub fn mover(position: &Position) -> Option<Side> {
    match position.turn() {
        Turn::Signed(side) => Some(side),
        Turn::Unclaimed(_) => None,
    }
}

/// The side to move in `position`, if its board and `roles` would give another turn.
pub fn named_mover(position: &Position, roles: Roles) -> Option<Side> {
    mover(position).filter(|_| *position != Position::new(position.board().clone(), roles))
}

/// What one job may use. `None` is no limit on time, and the solver's own choice of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

impl Limits {
    /// These limits, with `fallback` wherever they give none.
    pub fn or(self, fallback: Limits) -> Limits {
        Limits { time: self.time.or(fallback.time), memory: self.memory.or(fallback.memory) }
    }

    pub fn has_more_time_than(self, other: Limits) -> bool {
        self.time.unwrap_or(Duration::MAX) > other.time.unwrap_or(Duration::MAX)
    }

    /// The solver's own choice may lie on either side of a figure, so it counts as a change.
    pub fn may_have_more_memory_than(self, other: Limits) -> bool {
        match (self.memory, other.memory) {
            (Some(now), Some(before)) => now > before,
            (now, before) => now != before,
        }
    }

    /// Whether a job gains from what the system allows now, when it allowed `before` last time.
    pub fn system_has_more_than(self, before: Option<u64>) -> bool {
        // A record that does not say is given one more try, after which it does.
        let Some(before) = before else { return SYSTEM_MEMORY.is_some() };
        let now = self.memory.into_iter().chain(*SYSTEM_MEMORY).min();
        now.is_some_and(|now| now > before.saturating_add(MEMORY_JITTER))
    }
}

/// One job of a plan.
#[derive(Clone, Copy, Debug)]
pub struct Job<'plan> {
    /// Its place in the plan's order.
    pub(super) index: usize,
    pub(super) variant: &'plan Variant,
    pub(super) kind: Kind,
    pub(super) start: Start,
    pub(super) given: Option<Given<'plan>>,
    pub limits: Limits,
}

impl Job<'_> {
    /// The position that a job of Álgebrol is about.
    pub fn position(&self) -> Option<Position> {
        let Start::Tree { height, roles } = self.start else { return None };
        Some(match self.given {
            Some(Given { board, mover }) => Position::described(board.clone(), roles, mover),
            None => Position::new(Board::empty(height).ok()?, roles),
        })
    }

    /// Whether no table solves it, as on a tall board, so that it keeps a ledger.
    pub(super) fn is_tall(&self) -> bool {
        let Variant::Algebrol(rules) = self.variant else { return false };
        self.position().is_some_and(|position| !is_tabled(position.board(), rules))
    }

    /// The side to move, if the board and the roles would give another turn.
    pub(super) fn named_mover(&self) -> Option<Side> {
        let Start::Tree { roles, .. } = self.start else { return None };
        named_mover(&self.given.and_then(|_| self.position())?, roles)
    }
}

/// Such as `solve height=3 roles=open digits=1-9`.
impl fmt::Display for Job<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        match (self.start, self.given) {
            (Start::Tree { roles, .. }, Some(Given { board, .. })) if !board.is_complete() => {
                write!(f, " position={board} roles={roles}")?;
            }
            (Start::Tree { roles, .. }, Some(Given { board, .. })) => {
                write!(f, " position={} roles={roles}", board.compact())?;
            }
            (Start::Tree { height, roles }, None) => write!(f, " height={height} roles={roles}")?,
            (Start::Pile { counters }, _) => write!(f, " counters={counters}")?,
        }
        if let Some(side) = self.named_mover() {
            write!(f, " to-move={side}")?;
        }
        self.variant.changes().iter().try_for_each(|change| write!(f, " {change}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_higher_limit_counts_as_more() {
        let limits = |seconds: Option<u64>, memory| Limits {
            time: seconds.map(Duration::from_secs),
            memory,
        };
        let (low, high, none) =
            (limits(Some(1), Some(1)), limits(Some(2), Some(2)), limits(None, None));
        for (now, before, time, memory) in [
            (high, low, true, true),
            (low, high, false, false),
            (low, low, false, false),
            (none, high, true, true),
            (high, none, false, true),
            (none, none, false, false),
        ] {
            assert_eq!(now.has_more_time_than(before), time, "{now:?} {before:?}");
            assert_eq!(now.may_have_more_memory_than(before), memory, "{now:?} {before:?}");
        }
    }
}
