//! A plan: lists in a TOML file, whose product is the work.
//!
//! Jobs are ordered by rule set, as the plan first names them, and then by kind, board and start. So
//! jobs that can share tables are neighbours, and a job that two sweeps name is there once.

mod document;
mod entry;
mod error;
mod positions;
mod size;
mod sweep;

use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

use algebrol::game::{Board, Position, Roles, Side};
use algebrol::solver::{SOLVED_HEIGHT, is_tabled};
use rustc_hash::{FxHashMap, FxHashSet};

use super::job::{self, Given, Job, Kind, Limits, Start};
use super::shard::Shard;
use super::variant::{Game, Variant};
use crate::input::text::is_code_fence;
use error::{Mistake, PlanError};
use positions::Listed;
pub use size::MAX_PLAN_BYTES;
use size::{MAX_JOBS, too_many};
use sweep::Sweep;

/// A lower game is solved in seconds, and a taller one has thousands of openings.
const SPLIT_HEIGHTS: RangeInclusive<u32> = SOLVED_HEIGHT + 1..=6;

/// What identifies a job, in the order by which jobs are sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    variant: u32,
    kind: Kind,
    /// The index of a board that is given.
    board: Option<u32>,
    start: Start,
    /// Who moves on that board.
    mover: Option<Side>,
}

/// A game whose openings are jobs.
#[derive(Debug)]
pub struct Split {
    pub(super) variant: Variant,
    roles: Roles,
    pub start: Position,
}

/// Such as `height=4 roles=open digits=1-9`.
impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.start.board();
        match board.cells().iter().all(Option::is_none) {
            true if !board.is_complete() => write!(f, "shape={board}")?,
            true => write!(f, "height={}", board.height())?,
            false => write!(f, "position={}", board.compact())?,
        }
        write!(f, " roles={}", self.roles)?;
        if let Some(side) = job::named_mover(&self.start, self.roles) {
            write!(f, " to-move={side}")?;
        }
        self.variant.changes().iter().try_for_each(|change| write!(f, " {change}"))
    }
}

#[derive(Debug)]
pub struct Plan {
    game: Game,
    variants: Vec<Variant>,
    variant_indices: FxHashMap<Variant, u32>,
    boards: Vec<Board>,
    board_indices: FxHashMap<Board, u32>,
    splits: Vec<Split>,
    /// Sorted, each with the sweep that gives its limits.
    jobs: Vec<(Key, u16)>,
    limits: Vec<Limits>,
    misfits: usize,
    remarks: Vec<String>,
}

impl Plan {
    /// Reads and checks a whole plan. The limits in `overrides` replace its own.
    ///
    /// The files that it names are looked for from `folder`.
    pub fn parse(text: &str, folder: &Path, overrides: Limits) -> Result<Plan, PlanError> {
        // Fences are blanked, so that lines keep their numbers. TOML knows only the plain space.
        let lines = text.lines().map(|line| if is_code_fence(line) { "" } else { line });
        let text = lines.collect::<Vec<_>>().join("\n").replace('\u{a0}', " ");
        Plan::read(&text, folder, overrides).map_err(|mistake| mistake.locate(&text))
    }

    fn read(text: &str, folder: &Path, overrides: Limits) -> Result<Plan, Mistake> {
        let (game, sections) = document::read(text)?;
        let (mut sweeps, mut count) = (Vec::new(), 0u128);
        for section in &sections {
            let sweep = Sweep::read(section, game, folder)?;
            count = count.saturating_add(sweep.count());
            if count > MAX_JOBS as u128 {
                return Err(Mistake::overall(too_many(count)));
            }
            sweeps.push(sweep);
        }
        let mut plan = Plan {
            game,
            variants: Vec::new(),
            variant_indices: FxHashMap::default(),
            boards: Vec::new(),
            board_indices: FxHashMap::default(),
            splits: Vec::new(),
            jobs: Vec::with_capacity(count as usize),
            limits: sweeps.iter().map(|sweep| overrides.or(sweep.limits)).collect(),
            misfits: sweeps.iter().map(|sweep| sweep.misfits).sum(),
            remarks: Vec::new(),
        };
        for (number, sweep) in sweeps.iter().enumerate() {
            plan.remarks.extend(sweep.remark.clone().filter(|new| !plan.remarks.contains(new)));
            for variant in sweep.variants() {
                plan.add(sweep, number as u16, variant)?;
            }
        }
        // The last sweep to name a job sets its limits.
        plan.jobs.sort_unstable_by_key(|&(key, sweep)| (key, std::cmp::Reverse(sweep)));
        plan.jobs.dedup_by_key(|(key, _)| *key);
        let mut seen = FxHashSet::default();
        plan.splits
            .retain(|split| seen.insert((split.variant.clone(), split.roles, split.start.clone())));
        Ok(plan)
    }

    /// Adds the jobs of one sweep under one of its rule sets.
    fn add(&mut self, sweep: &Sweep, number: u16, variant: Variant) -> Result<(), Mistake> {
        if let Variant::Algebrol(rules) = &variant {
            sweep.check_supply(rules)?;
        }
        let games = match (&variant, &sweep.positions) {
            (Variant::Algebrol(rules), Some(positions)) => positions.under(rules, &sweep.kinds)?,
            (&Variant::Algebrol(rules), None) if sweep.split.is_some() => {
                let empty = |start: &Start| {
                    let &Start::Tree { height, roles } = start else { return None };
                    let position = Position::new(Board::empty(height).ok()?, roles);
                    Some(Listed { rules, roles, position })
                };
                sweep.starts.iter().filter_map(empty).collect()
            }
            _ => {
                let variant = self.intern(variant);
                for &kind in &sweep.kinds {
                    let job =
                        |&start| (Key { variant, kind, board: None, start, mover: None }, number);
                    self.jobs.extend(sweep.starts.iter().map(job));
                }
                return Ok(());
            }
        };
        for Listed { rules, roles, position } in games {
            let variant = Variant::Algebrol(rules);
            let height = position.board().height();
            let mut starts = vec![position.clone()];
            if let Some(entry) = sweep.split.as_ref().filter(|_| !position.board().is_full()) {
                if is_tabled(position.board(), &rules) || height > *SPLIT_HEIGHTS.end() {
                    let (low, high) = SPLIT_HEIGHTS.into_inner();
                    let why = format!("it is for heights {low} to {high}, and not {height}");
                    return Err(entry.mistake(&entry.words[0], why));
                }
                let openings = position.moves(&rules).into_iter();
                starts = openings.filter_map(|first| position.play(first, &rules).ok()).collect();
                self.splits.push(Split { variant: variant.clone(), roles, start: position });
            }
            let (variant, start) = (self.intern(variant), Start::Tree { height, roles });
            for position in starts {
                let (board, mover) =
                    (Some(self.intern_board(position.board())), job::mover(&position));
                let job = |&kind| (Key { variant, kind, board, start, mover }, number);
                self.jobs.extend(sweep.kinds.iter().map(job));
            }
            if self.jobs.len() > MAX_JOBS {
                return Err(Mistake::overall(too_many(self.jobs.len() as u128)));
            }
        }
        Ok(())
    }

    fn intern_board(&mut self, board: &Board) -> u32 {
        *self.board_indices.entry(board.clone()).or_insert_with(|| {
            self.boards.push(board.clone());
            self.boards.len() as u32 - 1
        })
    }

    fn intern(&mut self, variant: Variant) -> u32 {
        *self.variant_indices.entry(variant).or_insert_with_key(|variant| {
            self.variants.push(variant.clone());
            self.variants.len() as u32 - 1
        })
    }

    pub(super) fn game(&self) -> Game {
        self.game
    }

    /// The switches that its reports name.
    pub(super) fn switches(&self) -> Vec<&'static str> {
        let named: FxHashSet<_> = self.variants.iter().flat_map(Variant::named_switches).collect();
        self.game.switches().into_iter().filter(|switch| named.contains(switch)).collect()
    }

    pub(super) fn splits(&self) -> &[Split] {
        &self.splits
    }

    /// Whether any job starts from a given board.
    pub(super) fn has_positions(&self) -> bool {
        !self.boards.is_empty()
    }

    pub(super) fn has_kind(&self, kind: Kind) -> bool {
        self.jobs.iter().any(|(key, _)| key.kind == kind)
    }

    /// How many pairs of `ops` and `root-ops` were left out because they do not fit.
    pub fn misfits(&self) -> usize {
        self.misfits
    }

    /// What may not be read as the plan's writer meant it.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// Every job, in order.
    pub fn jobs(&self) -> impl ExactSizeIterator<Item = Job<'_>> + Clone {
        (0..self.jobs.len()).map(|index| self.job(index))
    }

    /// The jobs of one shard, in order.
    ///
    /// Jobs that share tables are dealt together. Each rule set's deal starts one shard further
    /// on, so that no shard gets all the tall boards. Positions are dealt one by one.
    pub fn share(&self, shard: Shard) -> impl Iterator<Item = Job<'_>> {
        let (mut previous, mut hand) = (None, 0);
        self.jobs().filter(move |job| {
            let Key { variant, kind, board, start, mover } = self.jobs[job.index].0;
            let tables = match start {
                Start::Tree { height, roles } => {
                    Some((kind, height, board.map(|board| (board, roles, mover))))
                }
                Start::Pile { .. } => None,
            };
            hand = match previous.replace((variant, tables)) {
                Some(same) if same == (variant, tables) => hand,
                Some((same, _)) if same == variant => hand + 1,
                _ => variant,
            };
            shard.takes(hand)
        })
    }

    /// The job that asks this question, if the plan has one.
    pub(super) fn find(
        &self,
        variant: &Variant,
        kind: Kind,
        start: Start,
        given: Option<&Position>,
    ) -> Option<Job<'_>> {
        let board = match given {
            Some(position) => Some(*self.board_indices.get(position.board())?),
            None => None,
        };
        let variant = *self.variant_indices.get(variant)?;
        let key = Key { variant, kind, board, start, mover: given.and_then(job::mover) };
        self.jobs.binary_search_by_key(&key, |(key, _)| *key).ok().map(|index| self.job(index))
    }

    /// Whether the plan has the same job as `job` for open roles.
    pub(super) fn has_open_twin(&self, job: Job) -> bool {
        matches!(job.start, Start::Tree { height, .. }
            if self.find(job.variant, job.kind, Start::Tree { height, roles: Roles::Open }, None).is_some())
    }

    fn job(&self, index: usize) -> Job<'_> {
        let (Key { variant, kind, board, start, mover }, sweep) = self.jobs[index];
        let (variant, limits) = (&self.variants[variant as usize], self.limits[usize::from(sweep)]);
        let given = board.map(|board| Given { board: &self.boards[board as usize], mover });
        Job { index, variant, kind, start, given, limits }
    }
}
