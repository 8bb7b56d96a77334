//! `algebrol batch` and `algebrol merge`, run as a user runs them.

mod atlas;
#[path = "../common/desk.rs"]
mod desk;
mod export;
mod files;
#[path = "../database/forge.rs"]
mod forge;
mod kinds;
mod plans;
mod reports;
mod resume;
mod shards;
mod slurm;

use serde_json::Value;

use desk::{Desk, objects};

/// Twelve quick jobs.
const SMALL: &str = "height = 1\ndigits = [\"0-9\", \"1-9\"]\nops = [\"+-*/^\", \"-\"]\n";

/// One text field of every object.
fn column<'a>(objects: &'a [Value], field: &str) -> Vec<&'a str> {
    objects.iter().map(|object| object[field].as_str().unwrap()).collect()
}

/// A journal with `from` changed to `to` in its first line, and that line's checksum repaired.
fn forge(journal: &str, from: &str, to: &str) -> String {
    let (line, rest) = journal.split_once('\n').unwrap();
    assert!(line.contains(from), "no `{from}` in {line}");
    let body = line.rsplit_once(",\"check\"").unwrap().0.replacen(from, to, 1);
    let check = xxhash_rust::xxh3::xxh3_64(body.as_bytes());
    format!("{body},\"check\":\"{check:016x}\"}}\n{rest}")
}
