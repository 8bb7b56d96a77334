//! `algebrol check`.

use std::path::{Path, PathBuf};

use algebrol::Control;
use algebrol::game::{Roles, Rules, Winner};
use algebrol::proof::{CheckError, Lemma, Proof};
use serde::Serialize;

use super::args::LimitArgs;
use super::input::source;
use super::status::{Failure, Status};
use super::{output, progress, stop};
use crate::input::text;

const EXAMPLES: &str = "\
Examples:
  algebrol check results/certificates/height4-positive-first.cert
  algebrol check results/certificates/*.cert --json

Exit status: 0 proven; 1 rejected or damaged; 2 not readable; 3 stopped early.";

/// Verify a certificate, and say exactly what it proves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Certificates that `algebrol prove` wrote, gzipped or not, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let control = args.limits.start()?;
    let mut status = Status::Answered;
    for path in &args.files {
        if output::is_unread() {
            return Ok(status.max(Status::Unknown));
        }
        match watched(path, &control) {
            Ok(proof) => report(path, &proof, args.json)?,
            Err(error) => {
                if args.json {
                    let (file, error) = (path.to_string_lossy(), error.to_string());
                    output::json(
                        &serde_json::json!({ "file": file, "proven": false, "error": error }),
                    )?;
                }
                status = status.max(failure(path, &error).report());
            }
        }
    }
    Ok(status)
}

/// Reads and checks a certificate, for any command that takes one.
pub fn load(path: &Path, control: &Control) -> Result<Proof, Failure> {
    watched(path, control).map_err(|error| failure(path, &error))
}

fn watched(path: &Path, control: &Control) -> Result<Proof, CheckError> {
    let part = control.child(None);
    let path = path.to_owned();
    let read = move |control: &Control| Proof::read(text::plain(source::open(&path)?)?, control);
    let load = || stop::promptly(&part, read)?;
    progress::watch("checking", "replies", &part, load)
}

fn failure(path: &Path, error: &CheckError) -> Failure {
    let status = match error {
        CheckError::Io(_) => Status::BadInput,
        CheckError::Stopped(_) => Status::Unknown,
        _ => Status::Failed,
    };
    Failure::new(status, format_args!("{}: {error}", source::name(path)))
}

#[derive(Serialize)]
struct Object<'a> {
    file: &'a str,
    proven: bool,
    height: u32,
    roles: Roles,
    winner: Winner,
    rules: &'a Rules,
    every_height_from: Option<u32>,
    lemmas: Vec<Lemma>,
    rows: usize,
    replies: usize,
}

/// Prints the statement that the certificate in `path` proves, and what it relies on.
pub fn report(path: &Path, proof: &Proof, json: bool) -> Result<(), Failure> {
    let object = Object {
        file: &path.to_string_lossy(),
        proven: true,
        height: proof.height(),
        roles: proof.roles(),
        winner: proof.winner(),
        rules: proof.rules(),
        every_height_from: proof.every_height_from(),
        lemmas: proof.lemmas(),
        rows: proof.rows(),
        replies: proof.replies(),
    };
    Ok(if json { output::json(&object) } else { output::line(words(&object)) }?)
}

fn words(object: &Object) -> String {
    let Object { file, height, roles, rules, .. } = object;
    let result = match object.winner {
        Winner::Positive => "Positive can force a win",
        Winner::Negative => "Negative can force a win",
        Winner::First => "the first player can force a win",
        Winner::Second => "the second player can force a win",
        Winner::Draw => "each player can force at least a draw",
    };
    let switches = rules.settings().into_iter().map(|(switch, value)| format!("{switch}={value}"));
    let lemmas: Vec<_> = object.lemmas.iter().map(|lemma| format!("the {lemma} lemma")).collect();
    let count = |count: usize, one: &str, many: &str| {
        format!("{} {}", output::grouped(count as u64), if count == 1 { one } else { many })
    };
    let mut lines = vec![
        format!("{}: {}", output::harmless(file), console::style("proven").green().bold()),
        format!("  statement  at height {height} with roles {roles}, {result}"),
        format!("  rules      {}", switches.collect::<Vec<_>>().join(" ")),
        format!(
            "  checked    {} and {}",
            count(object.rows, "table row", "table rows"),
            count(object.replies, "reply", "replies")
        ),
        match &lemmas[..] {
            [] => "  relies on  no written lemma".to_owned(),
            _ => format!("  relies on  {} of docs/proofs.md", lemmas.join(" and ")),
        },
    ];
    if let Some(from) = object.every_height_from {
        let what = if object.lemmas == [Lemma::Table] { "table" } else { "argument" };
        lines.push(format!(
            "  moreover   its {what} proves the same at every height from {from} up"
        ));
    }
    lines.join("\n")
}
