//! Ledgers of tall boards: their files, and the commands and batches that fill and read them.

mod batches;
mod commands;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/desk.rs"]
mod desk;
mod files;
#[path = "../database/forge.rs"]
mod forge;
mod processes;

use algebrol::database::Ledger;
use algebrol::game::{Bounds, Position, Rules, Side};

/// A difference of two sums at height 4, with an empty leaf in each and the left one `lead` ahead.
///
/// Each side takes 9 or 0 and the other answers alike, so with best play it is worth `lead`.
fn race(lead: i8) -> String {
    format!("-{}5.111111{}.111111", "+".repeat(14), 5 - lead)
}

fn with_mover(board: &str, side: Side) -> Position {
    Position::with_mover(board.parse().unwrap(), side)
}

/// A board of height 6 that no search gets far with. Negative is to move.
fn hard() -> String {
    let mut rng = fastrand::Rng::with_seed(3);
    let leaf = |_| if rng.u8(..4) == 0 { '.' } else { char::from(b'1' + rng.u8(..9)) };
    format!("-{}{}", ".+".repeat(31), (0..64).map(leaf).collect::<String>())
}

/// Writes a ledger for the default rules.
fn write(path: &std::path::Path, entries: &[(Position, Bounds)]) {
    let ledger = Ledger::new(Rules::default());
    entries.iter().for_each(|(position, bounds)| ledger.record(position, *bounds).unwrap());
    ledger.save(path).unwrap();
}
