//! Listing and counting the positions that have some property.
//!
//! ```
//! use algebrol::Control;
//! use algebrol::find::{Find, Kind, Total};
//! use algebrol::game::{Board, Rules};
//! use algebrol::solver::Solver;
//!
//! let find = Find::new("(1?_)*(1?_)".parse()?).of_kind(Some(Kind::Zugzwang)).listing(3);
//! let found = find.run(&Solver::new(Rules::default()), &Control::default())?;
//! assert!(matches!(found.total, Total::Exact(1..)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The solver judges every position. What saves time is judging one board for all that play alike.

mod found;
mod groups;
mod judge;
mod pattern;
mod shares;
mod space;

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::Control;
use crate::game::{Board, Outcome, Position, Roles, Side, Winner};
use crate::solver::{SOLVED_HEIGHT, SolveError, Solver, is_tabled};
pub use found::{Found, Method, Specimen, Total};
use groups::{Groups, Sorter};
pub use judge::Kind;
use judge::{Judge, Ruling};
use pattern::Pattern;
use space::{Sample, Space};

/// The most positions that can be listed.
pub const MAX_LISTED: usize = 100_000;
/// Fewer boards are judged sooner than they are sorted into classes.
const LEAST_GROUPED: u64 = 10_000;
/// Positions that are judged together, between two looks at the clock.
const CHUNK: u64 = 2_048;

/// Boards by empty cells, then winner.
type Counts = BTreeMap<usize, BTreeMap<Winner, u64>>;

/// Why a [`Find`] could not be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// At least 2^128 boards follow the pattern. The empty board of height 4 has fewer.
    #[error("too many boards follow the pattern to number them; fill more of its cells")]
    TooMany,
    /// A cell that is to stay empty is filled, or is not on the board.
    #[error("cell {0} cannot stay empty, since the pattern has no such empty cell")]
    NotEmpty(usize),
    /// The winner is a seat where the signs are settled, or a side where they are not.
    #[error("no winner is `{0}` under these roles: it is `{1}`, `draw` or `{2}`")]
    NoSuchWinner(Winner, Winner, Winner),
    /// The solver failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// How many of the boards are looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// All if that is affordable, as it always is up to height 2. Otherwise a database's census
    /// gives the counts if it has them, and else a sample does.
    #[default]
    Affordable,
    /// All, however long that takes.
    All,
    /// So many, drawn at random with replacement.
    Sample(std::num::NonZeroU64),
}

/// A question about all the boards that can follow a pattern, itself included.
///
/// Each board is one position, whose mover follows from the roles unless one is named.
#[derive(Clone, Debug)]
pub struct Find {
    pattern: Board,
    left_empty: Vec<usize>,
    empties: Vec<usize>,
    roles: Roles,
    mover: Option<Side>,
    winner: Option<Winner>,
    kind: Option<Kind>,
    longest: bool,
    listed: usize,
    coverage: Coverage,
    seed: u64,
}

impl Find {
    /// Counts the boards that agree with every filled cell of `pattern`, with Positive starting.
    pub fn new(pattern: Board) -> Find {
        Find {
            pattern,
            left_empty: Vec::new(),
            empties: Vec::new(),
            roles: Roles::PositiveFirst,
            mover: None,
            winner: None,
            kind: None,
            longest: false,
            listed: 0,
            coverage: Coverage::Affordable,
            seed: 0,
        }
    }

    /// Says who is to move, as [`Position::described`] does.
    pub fn seated(self, roles: Roles, mover: Option<Side>) -> Find {
        Find { roles, mover, ..self }
    }

    /// Only boards on which these cells are empty.
    pub fn leaving_empty(self, cells: impl IntoIterator<Item = usize>) -> Find {
        Find { left_empty: cells.into_iter().collect(), ..self }
    }

    /// Only boards with one of these numbers of empty cells, if any are given.
    pub fn with_empties(self, counts: impl IntoIterator<Item = usize>) -> Find {
        Find { empties: counts.into_iter().collect(), ..self }
    }

    /// Only positions with this winner, if one is given.
    pub fn won_by(self, winner: Option<Winner>) -> Find {
        Find { winner, ..self }
    }

    /// Only positions of this kind, if one is given.
    pub fn of_kind(self, kind: Option<Kind>) -> Find {
        Find { kind, ..self }
    }

    /// Whether to take only won positions, count them by distance, and list those that last longest.
    pub fn longest(self, longest: bool) -> Find {
        Find { longest, ..self }
    }

    /// Lists the first `most` positions, or [`MAX_LISTED`]. Fuller ones come first, except in a sample.
    pub fn listing(self, most: usize) -> Find {
        Find { listed: most.min(MAX_LISTED), ..self }
    }

    /// Sets how many boards are looked at, and the seed of any sample.
    pub fn covering(self, coverage: Coverage, seed: u64) -> Find {
        Find { coverage, seed, ..self }
    }

    /// Looks until it is done or `control` stops. A finished result does not depend on threads.
    ///
    /// # Errors
    /// If the question makes no sense, or as [`Solver::solve`]. A stop is no error.
    pub fn run(&self, solver: &Solver, control: &Control) -> Result<Found, FindError> {
        self.check_winner()?;
        solver.check_board(&self.pattern)?;
        let pattern = Pattern::new(&self.pattern, solver.rules(), &self.left_empty)?;
        let pattern = pattern.with_empties(&self.empties);
        let has_tables = is_tabled(&self.pattern, solver.rules());
        if has_tables {
            solver.prepare(self.pattern.height(), control)?;
        }
        let groups = self.groups(&pattern, solver, control);
        let whole: &dyn Space = match &groups {
            Some(groups) => groups,
            None => &pattern,
        };
        let (most, usual_sample) = self.budget(has_tables);
        let size = match self.coverage {
            Coverage::Sample(size) => Some(size.get()),
            Coverage::Affordable if whole.len() > most => Some(usual_sample),
            Coverage::Affordable | Coverage::All => None,
        };
        let sample =
            size.filter(|_| pattern.len() > 0).map(|size| Sample::new(&pattern, size, self.seed));
        let method = if sample.is_some() { Method::Sample } else { Method::Exhaustive };
        let mut found = Found::new(pattern.count(), method, self.seed);
        let may_use_census =
            has_tables && sample.is_some() && self.coverage == Coverage::Affordable;
        let census = may_use_census.then(|| self.census(solver, &pattern)).flatten();
        let space = sample.as_ref().map_or(whole, |sample| sample);
        let is_needless = census.is_some() && self.listed == 0;
        found.is_finished = is_needless || self.survey(space, solver, control, &mut found)?;
        Ok(match census {
            Some(counts) => found.counted_by_census(counts),
            None => found.concluded(),
        })
    }

    /// The counts, if they depend only on the root, the empty cells and the winner, and a database has them.
    fn census(&self, solver: &Solver, pattern: &Pattern) -> Option<Counts> {
        let (root, below) = self.pattern.cells().split_first()?;
        let is_plain = self.kind.is_none() && !self.longest;
        let is_whole = below.iter().all(Option::is_none) && self.left_empty.iter().all(|&n| n == 0);
        let database = solver.database(self.pattern.height()).filter(|_| is_plain && is_whole)?;
        let has_any_root = root.is_none() && self.left_empty.is_empty();
        let (mut counts, mut boards) = (Counts::new(), 0);
        for row in database.census() {
            if (has_any_root || row.root() == *root)
                && pattern.layers().any(|empties| empties == row.empty())
                && let Some(winners) = row.winners(self.roles, self.mover)
            {
                for (winner, count) in winners {
                    boards += u128::from(count);
                    if count > 0 && self.winner.is_none_or(|wanted| wanted == winner) {
                        *counts.entry(row.empty()).or_default().entry(winner).or_default() += count;
                    }
                }
            }
        }
        // A database for fixed roles has no rows for unclaimed signs.
        (boards == pattern.count()).then_some(counts)
    }

    fn check_winner(&self) -> Result<(), FindError> {
        let turn = self.position(self.pattern.clone()).turn();
        let mut possible = Outcome::ALL.map(|outcome| turn.winner(outcome));
        possible.sort();
        match self.winner.filter(|winner| !possible.contains(winner)) {
            Some(winner) => Err(FindError::NoSuchWinner(winner, possible[0], possible[2])),
            None => Ok(()),
        }
    }

    fn position(&self, board: Board) -> Position {
        Position::described(board, self.roles, self.mover)
    }

    /// The most positions that are affordable, and the size of the sample that replaces more.
    fn budget(&self, has_tables: bool) -> (u64, u64) {
        match self.pattern.height() {
            height if height < SOLVED_HEIGHT => (u64::MAX, 0),
            SOLVED_HEIGHT if has_tables && self.longest => (200_000, 10_000),
            SOLVED_HEIGHT if has_tables => (4_000_000, 100_000),
            _ => (20_000, 200),
        }
    }

    fn groups(&self, pattern: &Pattern, solver: &Solver, control: &Control) -> Option<Groups> {
        if matches!(self.coverage, Coverage::Sample(_)) || pattern.len() < LEAST_GROUPED {
            return None;
        }
        let counts_moves = self.kind == Some(Kind::OnlyMove);
        let search = solver.search_of(&self.pattern)?;
        Groups::new(pattern, &Sorter { rules: solver.rules(), search, counts_moves }, control).ok()
    }

    /// Enters the boards of `space`, and says whether it did all that it would without a stop.
    fn survey(
        &self,
        space: &dyn Space,
        solver: &Solver,
        control: &Control,
        found: &mut Found,
    ) -> Result<bool, SolveError> {
        let Find { winner, kind, longest, .. } = *self;
        let judge = Judge { solver, winner, kind, with_distance: longest };
        control.announce(space.len());
        let rule = |index, own: &Control| judge.rule(self.position(space.member(index, 0)), own);
        let mut is_list_cut = false;
        let mut enter = |index, ruling| {
            let boards = space.size(index);
            match ruling {
                Ruling::Illegal => found.illegal += boards,
                Ruling::Unknown | Ruling::Stopped => found.unknown += boards,
                Ruling::Miss => {}
                Ruling::Match(specimen) => {
                    let room = found.enter(&specimen, index, boards, self.listed);
                    for member in 0..boards.min(room as u64) {
                        let position = self.position(space.member(index, member));
                        match judge.twin(&specimen, position, control)? {
                            Some(twin) => found.list(twin, index, self.listed),
                            None => is_list_cut = true,
                        }
                    }
                }
            }
            found.examined += boards;
            Ok(())
        };
        if control.time_left().is_some() && !is_tabled(&self.pattern, solver.rules()) {
            // Without tables a set is one board, so there is no twin to search.
            return shares::rule_all(space.len(), control, rule, enter);
        }
        for first in (0..space.len()).step_by(CHUNK as usize) {
            let indices = first..space.len().min(first + CHUNK);
            let rule = |own: &mut Control, index| rule(index, own);
            let all = indices.clone().into_par_iter().map_init(|| control.child(None), rule);
            let rulings: Vec<_> = all.inspect(|_| control.advance(1)).collect::<Result<_, _>>()?;
            for (index, ruling) in indices.zip(rulings) {
                if matches!(ruling, Ruling::Stopped) {
                    return Ok(false);
                }
                enter(index, ruling)?;
            }
        }
        Ok(!is_list_cut)
    }
}
