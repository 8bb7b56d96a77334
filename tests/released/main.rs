//! What users stored with release 0.1.0 opens, whole, in every later release.
//!
//! That release wrote everything under `files/`, apart from the two plans, which it ran, and
//! `ledger.agdb`, whose format came later.
//! **Never write these files again.** A new version of a format gets new files beside them.
//!
//! In every format a switch that is not named has its default, and an unknown one is an error.

mod batches;
mod certificates;
#[path = "../common/mod.rs"]
mod common;
mod databases;
#[path = "../database/forge.rs"]
mod forge;
mod ledgers;

use std::path::{Path, PathBuf};

/// What every format says of the switch `on-moon`, which no release has.
const UNKNOWN: &str = "`on-moon` is not a rule switch that this release knows";

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/files").join(name)
}
