//! `results.md`: a table for a paper.
//!
//! What all jobs have in common is said once above it, and the role variants of a board share a row.

use std::collections::BTreeSet;
use std::io::{self, Write};

use algebrol::game::Roles;

use crate::batch::job::{Job, Start};
use crate::batch::plan::Plan;
use crate::batch::record::{Finding, Opening, State};
use crate::batch::variant::{Game, Variant, needs_braces};

/// A cell lists this many best moves, and counts the rest.
const MOVES_SHOWN: usize = 4;

pub struct Markdown<W> {
    out: W,
    /// The settings that differ between jobs, each of which gets a column.
    varying: Vec<&'static str>,
    roles: Vec<Roles>,
    /// The row being filled: its settings and its results.
    row: Option<(Vec<String>, Vec<String>)>,
}

impl<W: Write> Markdown<W> {
    pub fn new(mut out: W, plan: &Plan) -> io::Result<Markdown<W>> {
        let (size, results, legend): (_, &[_], _) = match plan.game() {
            Game::Algebrol => {
                ("height", &[], "Each cell names the winner, and then the best opening.")
            }
            Game::Parell => (
                "counters",
                &["winner", "pre-period", "period"],
                "The winner is followed by the best opening takes.",
            ),
        };
        let first = plan.jobs().next().expect("a plan has a job");
        let mut names = [vec!["kind"], plan.switches(), vec![size]].concat();
        if plan.has_positions() {
            names.push("position");
        }
        let has_root_ban = |variant: &Variant| variant.get("root-ops") != variant.get("ops");
        names.retain(|name| *name != "root-ops" || plan.variants().iter().any(has_root_ban));
        let (varying, fixed): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| {
            let value = setting(first, name);
            match *name {
                "kind" | "height" | "counters" | "position" => {
                    plan.jobs().any(|job| setting(job, name) != value)
                }
                switch => {
                    plan.variants().iter().any(|v| v.get(switch) != first.variant.get(switch))
                }
            }
        });
        let roles = plan.jobs().filter_map(|job| match job.start {
            Start::Tree { roles, .. } => Some(roles),
            Start::Pile { .. } => None,
        });
        let roles = Vec::from_iter(roles.fold(BTreeSet::new(), |mut seen, roles| {
            seen.insert(roles);
            seen
        }));
        let common: Vec<_> =
            fixed.iter().map(|name| format!("{name} {}", setting(first, name))).collect();
        if !common.is_empty() {
            writeln!(out, "In every row: {}.", common.join(", "))?;
        }
        writeln!(out, "{legend}\n")?;
        let role_names: Vec<_> = roles.iter().map(|roles| roles.name()).collect();
        let header = [&varying, &role_names, results].concat();
        writeln!(out, "| {} |\n|{}", header.join(" | "), "---|".repeat(header.len()))?;
        Ok(Markdown { out, varying, roles, row: None })
    }

    pub fn add(&mut self, job: Job, finding: &Finding) -> io::Result<()> {
        let settings: Vec<_> = self.varying.iter().map(|name| setting(job, name)).collect();
        if self.row.as_ref().is_some_and(|(held, _)| *held != settings) {
            self.end_row()?;
        }
        let (_, cells) = self.row.get_or_insert((settings, vec![String::new(); self.roles.len()]));
        match job.start {
            Start::Tree { roles, .. } => {
                cells[self.roles.partition_point(|earlier| *earlier < roles)] = result(finding);
            }
            Start::Pile { .. } => {
                let number = |n: Option<u64>| n.map_or("unknown".to_owned(), |n| n.to_string());
                *cells = vec![result(finding), number(finding.pre_period), number(finding.period)];
            }
        }
        Ok(())
    }

    fn end_row(&mut self) -> io::Result<()> {
        let Some((settings, cells)) = self.row.take() else { return Ok(()) };
        writeln!(self.out, "| {} |", [settings, cells].concat().join(" | "))
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.end_row()?;
        Ok(self.out)
    }
}

fn setting(job: Job, name: &str) -> String {
    match (name, job.start) {
        ("kind", _) => job.kind.name().to_owned(),
        ("height", Start::Tree { height, .. }) => height.to_string(),
        ("counters", Start::Pile { counters }) => counters.to_string(),
        ("position", _) => match (job.given, job.named_mover()) {
            (None, _) => "empty".to_owned(),
            (Some(given), None) => format!("`{}`", given.board),
            (Some(given), Some(side)) => format!("`{}`, {side} to move", given.board),
        },
        (switch, _) if needs_braces(switch) => format!("`{}`", job.variant.get(switch)),
        (switch, _) => job.variant.get(switch),
    }
}

fn result(finding: &Finding) -> String {
    let mut notes: Vec<_> = finding.best_moves.iter().take(MOVES_SHOWN).map(opening).collect();
    if let more @ 1.. = finding.best_moves.len().saturating_sub(MOVES_SHOWN) {
        notes.push(format!("{more} more"));
    }
    if finding.possible.len() == 2 {
        notes.push(finding.possible.join(" or "));
    }
    if finding.status != State::Done {
        notes.push(finding.status.to_string());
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
