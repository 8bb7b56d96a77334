//! What the jobs of a report have in common, and in what they differ.

use crate::batch::job::{Job, Start};
use crate::batch::plan::Plan;
use crate::batch::variant::{Game, Variant, needs_braces};

/// The names of what may differ between jobs of one rule set.
const OF_A_JOB: [&str; 5] = ["kind", "height", "counters", "position", "roles"];

pub struct Settings {
    pub varying: Vec<&'static str>,
    pub fixed: Vec<&'static str>,
}

impl Settings {
    /// Of some of the jobs of `plan`, in its order.
    pub fn of<'a>(plan: &Plan, jobs: impl Iterator<Item = Job<'a>> + Clone) -> Settings {
        let mut variants: Vec<&Variant> = jobs.clone().map(|job| job.variant).collect();
        variants.dedup();
        let start: &[_] = match plan.game() {
            Game::Algebrol if plan.has_positions() => &["height", "position", "roles"],
            Game::Algebrol => &["height", "roles"],
            Game::Parell => &["counters"],
        };
        let mut names = [&["kind"], &plan.switches()[..], start].concat();
        let has_root_ban = |variant: &&Variant| variant.get("root-ops") != variant.get("ops");
        names.retain(|name| *name != "root-ops" || variants.iter().any(has_root_ban));
        let (varying, fixed) = names.into_iter().partition(|name| match OF_A_JOB.contains(name) {
            true => differ(jobs.clone().map(|job| setting(job, name))),
            false => differ(variants.iter().map(|variant| variant.get(name))),
        });
        Settings { varying, fixed }
    }
}

fn differ(mut values: impl Iterator<Item = String>) -> bool {
    values.next().is_some_and(|first| values.any(|value| value != first))
}

/// One setting of `job`. Symbols stand between backticks.
pub fn setting(job: Job, name: &str) -> String {
    match (name, job.start) {
        ("kind", _) => job.kind.name().to_owned(),
        ("height", Start::Tree { height, .. }) => height.to_string(),
        ("roles", Start::Tree { roles, .. }) => roles.to_string(),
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

/// Such as `kind solve, height 3`.
pub fn spelled(job: Job, names: &[&str]) -> String {
    Vec::from_iter(names.iter().map(|name| format!("{name} {}", setting(job, name)))).join(", ")
}
