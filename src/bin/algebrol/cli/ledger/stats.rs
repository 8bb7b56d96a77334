//! The entries of a ledger, counted by what they prove.

use std::collections::BTreeMap;
use std::path::Path;

use algebrol::database::Ledger;
use algebrol::game::Outcome;
use serde::Serialize;

use crate::cli::output::{self, grouped};
use crate::cli::status::{Failure, Status};

const HEADINGS: [&str; 8] =
    ["height", "empty", "to_move", "won", "drawn", "lost", "not_lost", "not_won"];

/// The entries of one height, number of empty cells and mover, as the mover sees them.
#[derive(Default, Serialize)]
struct Row {
    height: u32,
    empty: usize,
    to_move: &'static str,
    won: u64,
    drawn: u64,
    lost: u64,
    not_lost: u64,
    not_won: u64,
}

impl Row {
    fn cells(&self, number: impl Fn(u64) -> String) -> Vec<String> {
        let mut cells = vec![self.height.to_string(), self.empty.to_string(), self.to_move.into()];
        cells.extend([self.won, self.drawn, self.lost, self.not_lost, self.not_won].map(number));
        cells
    }
}

pub fn stats(path: &Path, json: bool, csv: bool) -> Result<Status, Failure> {
    let ledger = Ledger::open(path)?;
    let entries = ledger.entries();
    let mut rows = BTreeMap::new();
    for (position, bounds) in &entries {
        let (board, to_move) = (position.board(), position.turn().name());
        let (height, empty) = (board.height(), board.empty_cells().count());
        let blank = Row { height, empty, to_move, ..Row::default() };
        let row = rows.entry((height, empty, to_move)).or_insert(blank);
        *match (bounds.worst(), bounds.best()) {
            (Outcome::Win, _) => &mut row.won,
            (_, Outcome::Loss) => &mut row.lost,
            (Outcome::Draw, Outcome::Draw) => &mut row.drawn,
            (Outcome::Draw, _) => &mut row.not_lost,
            _ => &mut row.not_won,
        } += 1;
    }
    if json {
        rows.values().try_for_each(output::json)?;
    } else if csv {
        output::line(HEADINGS.join(","))?;
        rows.values().try_for_each(|row| output::line(row.cells(|n| n.to_string()).join(",")))?;
    } else {
        let line = |cells: Vec<String>| {
            output::line(cells.iter().map(|cell| format!(" {cell:>9}")).collect::<String>())
        };
        output::line(super::describe(ledger.rules(), &entries))?;
        if !rows.is_empty() {
            output::line(format_args!("\n{}", console::style("Positions, for the mover:").bold()))?;
            line(HEADINGS.map(|heading| heading.replace('_', " ")).into())?;
            rows.values().try_for_each(|row| line(row.cells(grouped)))?;
        }
    }
    Ok(Status::Answered)
}
