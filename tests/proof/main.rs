//! Certificates: true ones are found and accepted, and false ones are rejected.

mod accepted;
mod atlas;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod discovered;
mod files;
mod rejected;

use algebrol::Control;
use algebrol::game::{Bounds, Outcome, Position, Roles, Rules};
use algebrol::proof::{Certificate, CheckError, Proof, prove};
use algebrol::solver::{Detail, Solver};
use sha2::{Digest, Sha256};

/// The outcome for the player to move, by exhaustive search.
fn solve(solver: &Solver, position: &Position) -> Outcome {
    let answer = solver.solve(position, Detail::Winner, &Control::default()).unwrap();
    answer.verdict.bounds().value().unwrap()
}

fn certificate(rules: &Rules, height: u32, roles: Roles) -> Certificate {
    let solver = Solver::new(*rules);
    let oracle = |position: &Position| Bounds::exactly(solve(&solver, position));
    let found = prove(rules, height, roles, None, oracle, &Control::default());
    found.unwrap_or_else(|error| panic!("{rules}, height {height}, {roles}: {error}"))
}

fn check(text: &str) -> Result<Proof, CheckError> {
    Proof::read(text.as_bytes(), &Control::default())
}

/// A certificate of these lines, with its checksum repaired.
fn sealed<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> String {
    let lines = lines.into_iter().filter(|line| !line.as_ref().starts_with("sha256"));
    let body: String = lines.map(|line| format!("{}\n", line.as_ref())).collect();
    let sum: String = Sha256::digest(&body).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{body}sha256 {sum}\n")
}

/// The text with one change, and its checksum repaired.
fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no `{from}` in the certificate");
    sealed(text.replacen(from, to, 1).lines().filter(|line| !line.is_empty()))
}
