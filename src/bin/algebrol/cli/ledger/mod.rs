//! `stats` and `verify` for a ledger of tall boards.

mod stats;
mod verify;

use std::collections::BTreeSet;
use std::path::Path;

use algebrol::game::{Bounds, Position, Rules};
use serde_json::{Value, json};

use super::output;
pub use stats::stats;
pub use verify::{Again, verify};

/// What a ledger holds, in a line.
fn describe(rules: &Rules, entries: &[(Position, Bounds)]) -> String {
    let heights: Vec<_> = heights(entries).iter().map(u32::to_string).collect();
    let positions = output::counted(entries.len() as u64, "position");
    let decided = output::grouped(decided(entries) as u64);
    match heights.join(", ") {
        none if none.is_empty() => format!("An empty ledger, rules: {rules}."),
        heights => format!(
            "A ledger of height {heights}, rules: {rules}.\n\
             It has {positions}, {decided} of them with a known winner."
        ),
    }
}

/// The same as a JSON object.
fn summary(path: &Path, rules: &Rules, entries: &[(Position, Bounds)]) -> Value {
    json!({
        "file": path.to_string_lossy(),
        "bytes": path.metadata().map(|file| file.len()).ok(),
        "heights": heights(entries),
        "entries": entries.len(),
        "decided": decided(entries),
        "rules": rules,
    })
}

fn heights(entries: &[(Position, Bounds)]) -> BTreeSet<u32> {
    entries.iter().map(|(position, _)| position.board().height()).collect()
}

fn decided(entries: &[(Position, Bounds)]) -> usize {
    entries.iter().filter(|(_, bounds)| bounds.value().is_some()).count()
}
