//! Combining what the jobs on tall positions have proven, into one ledger for each rule set.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use algebrol::database::Ledger;
use algebrol::game::{Bounds, Outcome, Position, Turn};
use algebrol::solver::Verdict;

use super::error::FolderError;
use super::folder::Folder;
use super::job::Job;
use super::plan::{Plan, Split};
use super::record::{Finding, Opening, State};
use super::register::Register;
use super::variant::Variant;

#[derive(Default)]
pub struct Gathered<'plan> {
    /// Each file, with its number of entries.
    pub files: Vec<(PathBuf, usize)>,
    pub games: Vec<Game<'plan>>,
    /// The ledgers of jobs that could not be read.
    pub remarks: Vec<String>,
}

/// A game that was split, with what follows from its openings.
pub struct Game<'plan> {
    pub split: &'plan Split,
    pub verdict: Verdict,
    pub openings: usize,
    pub decided: usize,
}

/// Adds to `proven-RULES.agdb` the jobs' records, their ledgers and the winners that follow.
pub fn gather<'plan>(
    plan: &'plan Plan,
    folder: &Folder,
    register: &mut Register,
) -> Result<Gathered<'plan>, FolderError> {
    let mut by_rules: BTreeMap<String, Vec<Job>> = BTreeMap::new();
    for job in plan.jobs().filter(|job| job.given.is_some() && job.is_tall()) {
        by_rules.entry(job.variant.label()).or_default().push(job);
    }
    let mut gathered = Gathered::default();
    for (label, jobs) in by_rules {
        let variant = jobs[0].variant;
        let Variant::Algebrol(rules) = variant else { continue };
        let (ledger, path) = (Ledger::new(*rules), folder.path(&format!("proven-{label}.agdb")));
        // Someone may have carried on in it with `--save`.
        ledger.save(&path)?;
        for job in jobs {
            if register.state(job) != State::Conflict {
                enter(job, &register.record(job)?.finding, &ledger)?;
                gathered.remarks.extend(enter_saved(job, folder, &ledger)?);
            }
        }
        let mut splits: Vec<_> = plan.splits().iter().filter(|s| s.variant == *variant).collect();
        splits.sort_by_key(|split| Reverse(moves_left(&split.start)));
        // One split game may be an opening of another, so the shorter ones go first.
        for split in splits.iter().rev() {
            ledger.record(&split.start, ledger.through_moves(&split.start))?;
        }
        gathered.games.extend(splits.into_iter().map(|split| Game::of(split, &ledger)));
        ledger.save(&path)?;
        gathered.files.push((path, ledger.len()));
    }
    Ok(gathered)
}

/// The most that the game can still take. A claim is a move too.
fn moves_left(position: &Position) -> usize {
    let claims = usize::from(matches!(position.turn(), Turn::Unclaimed(_)));
    position.board().empty_cells().count() + claims
}

impl Game<'_> {
    fn of<'plan>(split: &'plan Split, ledger: &Ledger) -> Game<'plan> {
        let (start, rules) = (&split.start, ledger.rules());
        let openings = start.moves(rules);
        let next = openings.iter().filter_map(|&opening| start.play(opening, rules).ok());
        let decided = next.filter(|next| ledger.bounds(next).value().is_some()).count();
        let verdict = Verdict::new(start.turn(), ledger.bounds(start));
        Game { split, verdict, openings: openings.len(), decided }
    }
}

/// A quick job saves no ledger, since its record has all that it found.
fn enter(job: Job, finding: &Finding, ledger: &Ledger) -> Result<(), FolderError> {
    let Some(position) = job.position() else { return Ok(()) };
    let Some(bounds) = bounds(&position, finding) else { return Ok(()) };
    ledger.record(&position, bounds)?;
    for choice in position.moves(ledger.rules()) {
        if finding.best_moves.contains(&Opening::from(choice))
            && let Ok(next) = position.play(choice, ledger.rules())
        {
            ledger.record(&next, bounds.reversed())?;
        }
    }
    Ok(())
}

fn bounds(position: &Position, finding: &Finding) -> Option<Bounds> {
    let is_possible = |outcome: &Outcome| {
        finding.candidates().iter().any(|name| name == position.turn().winner(*outcome).name())
    };
    let possible = Outcome::ALL.into_iter().filter(is_possible);
    let (worst, best) = (possible.clone().min()?, possible.max()?);
    Some(Bounds::at_least(worst).and(Bounds::at_most(best)))
}

/// Gives a remark if the job's ledger is there and cannot be used.
fn enter_saved(job: Job, folder: &Folder, ledger: &Ledger) -> Result<Option<String>, FolderError> {
    let Some(path) = folder.ledger_of(job).filter(|path| path.exists()) else { return Ok(None) };
    match Ledger::open(&path) {
        Ok(saved) if saved.rules() == ledger.rules() => {
            for (position, bounds) in saved.entries() {
                ledger.record(&position, bounds)?;
            }
            Ok(None)
        }
        Ok(_) => Ok(Some(format!("Left out, as it is for other rules: {}", path.display()))),
        Err(error) => Ok(Some(format!("Left out: {error}"))),
    }
}
