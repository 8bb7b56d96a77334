//! The table for a paper, whatever its format. Symbols stand between backticks.
//!
//! What all jobs have in common is said once above it. The role variants of a board share a row,
//! unless boards are counted.

use std::collections::BTreeSet;

use algebrol::game::Roles;

use super::settings::{Settings, setting, spelled};
use crate::batch::job::{Job, Kind, Start};
use crate::batch::plan::Plan;
use crate::batch::record::{Finding, Opening, State};
use crate::batch::variant::Game;

/// A cell lists this many best moves, and counts the rest.
const MOVES_SHOWN: usize = 4;
/// The columns of a census, and the winners that each counts.
const SIDES: [(&str, &[&str]); 3] = [
    ("positive or first", &["positive", "first"]),
    ("draw", &["draw"]),
    ("negative or second", &["negative", "second"]),
];

/// What stands to the right of the settings.
enum Results {
    ByRoles(Vec<Roles>),
    Census,
    Pile,
}

pub struct Table {
    /// The sentences above it.
    pub notes: Vec<String>,
    pub header: Vec<&'static str>,
    /// The settings that differ between rows, each of which gets a column.
    varying: Vec<&'static str>,
    results: Results,
    /// The row being filled.
    row: Option<Vec<String>>,
}

impl Table {
    /// For some of the jobs of `plan`, which are then to be added in the same order.
    pub fn new<'a>(plan: &Plan, jobs: impl Iterator<Item = Job<'a>> + Clone) -> Table {
        let Settings { mut varying, mut fixed } = Settings::of(plan, jobs.clone());
        let (results, columns, legend) = match plan.game() {
            Game::Parell => (
                Results::Pile,
                vec!["winner", "pre-period", "period"],
                "The winner is followed by the best opening takes.",
            ),
            Game::Algebrol if jobs.clone().any(|job| job.kind == Kind::Census) => (
                Results::Census,
                ["winner"].into_iter().chain(SIDES.map(|(name, _)| name)).collect(),
                "The winner of the empty board is followed by the number of boards with each winner.",
            ),
            Game::Algebrol => {
                let mut roles = BTreeSet::new();
                for job in jobs.clone() {
                    if let Start::Tree { roles: own, .. } = job.start {
                        roles.insert(own);
                    }
                }
                varying.retain(|name| *name != "roles");
                fixed.retain(|name| *name != "roles");
                let columns = roles.iter().map(|roles| roles.name()).collect();
                let legend = match jobs.clone().all(|job| job.kind == Kind::Margin) {
                    true => {
                        "Each cell names the winner, and then the value that each side can force."
                    }
                    false => "Each cell names the winner, and then the best opening.",
                };
                (Results::ByRoles(roles.into_iter().collect()), columns, legend)
            }
        };
        let first = jobs.clone().next().filter(|_| !fixed.is_empty());
        let common = first.map(|job| format!("In every row: {}.", spelled(job, &fixed)));
        let notes = common.into_iter().chain([legend.to_owned()]).collect();
        Table { notes, header: [&varying[..], &columns].concat(), varying, results, row: None }
    }

    /// Gives the row before, if `job` starts another.
    pub fn add(&mut self, job: Job, finding: &Finding) -> Option<Vec<String>> {
        let settings: Vec<_> = self.varying.iter().map(|name| setting(job, name)).collect();
        let finished = self.row.take_if(|held| !held.starts_with(&settings));
        let row = self.row.get_or_insert(settings);
        row.resize(self.header.len(), String::new());
        let cells = &mut row[self.varying.len()..];
        match (&self.results, job.start) {
            (Results::ByRoles(all), Start::Tree { roles, .. }) => {
                cells[all.partition_point(|earlier| *earlier < roles)] = result(finding);
            }
            (Results::Census, _) => {
                cells[0] = result(finding);
                for (cell, (_, winners)) in cells[1..].iter_mut().zip(SIDES) {
                    let boards = winners.iter().find_map(|winner| finding.boards_won_by(winner));
                    *cell = boards.map_or(String::new(), |boards| boards.to_string());
                }
            }
            _ => {
                let number = |n: Option<u64>| n.map_or("unknown".to_owned(), |n| n.to_string());
                let all = [result(finding), number(finding.pre_period), number(finding.period)];
                cells.clone_from_slice(&all);
            }
        }
        finished
    }

    /// The last row.
    pub fn finish(self) -> Option<Vec<String>> {
        self.row
    }
}

fn result(finding: &Finding) -> String {
    let mut notes: Vec<_> = finding.best_moves.iter().take(MOVES_SHOWN).map(opening).collect();
    if let more @ 1.. = finding.best_moves.len().saturating_sub(MOVES_SHOWN) {
        notes.push(format!("{more} more"));
    }
    match finding.copying.as_deref() {
        Some("found") => notes.push("then copying".to_owned()),
        Some("impossible") => notes.push("not by copying".to_owned()),
        _ => {}
    }
    notes.extend(finding.margin().map(|(name, limit)| format!("{name} {}", limit.cell('`', '`'))));
    if finding.possible.len() == 2 {
        notes.push(finding.possible.join(" or "));
    }
    if finding.status != State::Done {
        notes.push(finding.state().to_string());
    }
    match notes.join(", ") {
        notes if notes.is_empty() => finding.winner.clone(),
        notes => format!("{} ({notes})", finding.winner),
    }
}

fn opening(opening: &Opening) -> String {
    match opening {
        Opening::Write { cell: 0, symbol } => format!("`{symbol}` at the root"),
        Opening::Write { cell, symbol } => format!("`{symbol}` in cell {cell}"),
        Opening::Claim { .. } | Opening::Take { .. } => opening.to_string(),
    }
}
