//! The jobs of Parell guanya.

use algebrol::Control;
use algebrol::parell::{Parity, Position, Rules, Solution};

use super::site::{Halt, Site, clear, failed};
use crate::batch::job::{Job, Kind, Limits};
use crate::batch::record::{Finding, Opening, State};

const BYTES_PER_PILE: u64 = 2;

/// The solution that all the piles of a rule set share.
pub type Tables = Option<Solved>;

pub struct Solved {
    solution: Solution,
    limits: Limits,
    /// What ended the search, if it has found no period.
    shortfall: State,
    is_saved: bool,
}

impl Solved {
    fn new(rules: &Rules, limits: Limits, control: &Control) -> Solved {
        let usual = Solution::default_bound(rules);
        let bound = limits.memory.map_or(usual, |bytes| usual.min(bytes / BYTES_PER_PILE));
        let solution = Solution::up_to(rules.clone(), bound, control);
        let mut limits_met = Parity::ALL.iter().filter_map(|&parity| solution.limit(parity));
        let shortfall = match control.is_stopped() {
            true => State::Timeout,
            false if limits_met.any(|limit| limit.solved < usual) => State::OutOfMemory,
            false => State::Undecided,
        };
        Solved { solution, limits, shortfall, is_saved: false }
    }
}

pub fn perform(
    job: Job,
    rules: &Rules,
    counters: u64,
    tables: &mut Tables,
    site: Site,
    control: &Control,
) -> Result<Finding, Halt> {
    tables.take_if(|held| held.solution.rules() != rules || held.limits != job.limits);
    let Solved { solution, shortfall, is_saved, .. } =
        tables.get_or_insert_with(|| Solved::new(rules, job.limits, control));
    let Ok(answer) = solution.answer(&Position::start(counters).map_err(failed)?) else {
        return Ok(Finding::unknown(*shortfall, job));
    };
    let mut finding = Finding::done(answer.winner);
    finding.best_moves = answer.takes.into_iter().map(|take| Opening::Take { take }).collect();
    match solution.period(Parity::of(counters)) {
        Some(period) => {
            (finding.pre_period, finding.period) = (Some(period.start), Some(period.length))
        }
        None => finding.status = *shortfall,
    }
    if job.kind == Kind::Build && finding.status == State::Done {
        let (name, path) = site.file(job, "parell", "agdb")?;
        if !*is_saved {
            clear(&path)?;
            solution.save(&path).map_err(failed)?;
            *is_saved = true;
        }
        finding.file = Some(name);
    }
    Ok(finding)
}
