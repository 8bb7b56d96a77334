//! A plan: lists in a TOML file, whose product is the work.
//!
//! Jobs are ordered by rule set, as the plan first names them, and then by kind and start. So
//! jobs that can share tables are neighbours, and a job that two sweeps name is there once.

mod document;
mod entry;
mod error;
mod size;
mod sweep;

use algebrol::game::Roles;
use rustc_hash::FxHashMap;

use super::job::{Job, Kind, Limits, Start};
use super::shard::Shard;
use super::variant::{Game, Variant};
use crate::input::text::is_code_fence;
use error::{Mistake, PlanError};
pub use size::MAX_PLAN_BYTES;
use size::{MAX_JOBS, too_many};
use sweep::Sweep;

/// What identifies a job: the index of its variant, its kind and its start.
type Key = (u32, Kind, Start);

#[derive(Debug)]
pub struct Plan {
    game: Game,
    variants: Vec<Variant>,
    variant_indices: FxHashMap<Variant, u32>,
    /// Sorted, each with the sweep that gives its limits.
    jobs: Vec<(Key, u16)>,
    limits: Vec<Limits>,
    misfits: usize,
    remarks: Vec<String>,
}

impl Plan {
    /// Reads and checks a whole plan. The limits in `overrides` replace its own.
    pub fn parse(text: &str, overrides: Limits) -> Result<Plan, PlanError> {
        // Fences are blanked, so that lines keep their numbers. TOML knows only the plain space.
        let lines = text.lines().map(|line| if is_code_fence(line) { "" } else { line });
        let text = lines.collect::<Vec<_>>().join("\n").replace('\u{a0}', " ");
        Plan::read(&text, overrides).map_err(|mistake| mistake.locate(&text))
    }

    fn read(text: &str, overrides: Limits) -> Result<Plan, Mistake> {
        let (game, sections) = document::read(text)?;
        let (mut sweeps, mut count) = (Vec::new(), 0u128);
        for section in &sections {
            let sweep = Sweep::read(section, game)?;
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
            jobs: Vec::with_capacity(count as usize),
            limits: sweeps.iter().map(|sweep| overrides.or(sweep.limits)).collect(),
            misfits: sweeps.iter().map(|sweep| sweep.misfits).sum(),
            remarks: Vec::new(),
        };
        for (number, sweep) in sweeps.iter().enumerate() {
            plan.remarks.extend(sweep.remark.clone().filter(|new| !plan.remarks.contains(new)));
            for variant in sweep.variants() {
                let variant = plan.intern(variant);
                for &kind in &sweep.kinds {
                    let job = |&start| ((variant, kind, start), number as u16);
                    plan.jobs.extend(sweep.starts.iter().map(job));
                }
            }
        }
        // The last sweep to name a job sets its limits.
        plan.jobs.sort_unstable_by_key(|&(key, sweep)| (key, std::cmp::Reverse(sweep)));
        plan.jobs.dedup_by_key(|(key, _)| *key);
        Ok(plan)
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

    pub(super) fn variants(&self) -> &[Variant] {
        &self.variants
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
    pub fn jobs(&self) -> impl ExactSizeIterator<Item = Job<'_>> {
        (0..self.jobs.len()).map(|index| self.job(index))
    }

    /// The jobs of one shard, in order.
    ///
    /// Jobs that share tables are dealt together. Each rule set's deal starts one shard further
    /// on, so that no shard gets all the tall boards.
    pub fn share(&self, shard: Shard) -> impl Iterator<Item = Job<'_>> {
        let (mut previous, mut hand) = (None, 0);
        self.jobs().filter(move |job| {
            let (variant, kind, start) = self.jobs[job.index].0;
            let tables = match start {
                Start::Tree { height, .. } => Some((kind, height)),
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
    pub(super) fn find(&self, variant: &Variant, kind: Kind, start: Start) -> Option<Job<'_>> {
        let key = (*self.variant_indices.get(variant)?, kind, start);
        self.jobs.binary_search_by_key(&key, |(key, _)| *key).ok().map(|index| self.job(index))
    }

    /// Whether the plan has the same job as `job` for open roles.
    pub(super) fn has_open_twin(&self, job: Job) -> bool {
        matches!(job.start, Start::Tree { height, .. }
            if self.find(job.variant, job.kind, Start::Tree { height, roles: Roles::Open }).is_some())
    }

    fn job(&self, index: usize) -> Job<'_> {
        let ((variant, kind, start), sweep) = self.jobs[index];
        let (variant, limits) = (&self.variants[variant as usize], self.limits[usize::from(sweep)]);
        Job { index, variant, kind, start, limits }
    }
}
