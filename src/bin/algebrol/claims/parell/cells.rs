//! Comparing what is said of a table's cells with the solved table.

use std::fmt;

use algebrol::parell::{Cell, Table, Value};

use super::{Finding, Verdict, joined};

/// Omitted takes beyond this many are only counted.
const MAX_SHOWN: usize = 12;

/// What is said of one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// No position has this row and pile.
    Impossible,
    /// The mover loses.
    Lost,
    /// These takes win, and perhaps others.
    Takes(Vec<u32>),
}

impl Entry {
    /// Reads `-`, `x` or `*`, or takes such as `1/2`.
    pub fn parse(token: &str) -> Entry {
        match token {
            "-" => Entry::Impossible,
            "x" | "*" => Entry::Lost,
            _ => Entry::Takes(token.split('/').map(|take| take.parse().expect("a take")).collect()),
        }
    }

    pub fn take(take: u64) -> Entry {
        Entry::Takes(vec![take as u32])
    }

    fn of(cell: Option<&Cell>) -> Entry {
        match cell {
            None => Entry::Impossible,
            Some(cell) if cell.value == Value::Lost => Entry::Lost,
            Some(cell) => Entry::Takes(cell.takes.clone()),
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entry::Impossible => f.write_str("impossible"),
            Entry::Lost => f.write_str("lost"),
            Entry::Takes(takes) => write!(f, "won by {}", joined(takes, " or ")),
        }
    }
}

/// The cells compared so far, in one table or several.
#[derive(Default)]
pub struct Comparison {
    cells: usize,
    /// The first cell that is wrong, in words.
    pub wrong: Option<String>,
    /// The cells that have a winning take besides those listed.
    pub incomplete: usize,
    omitted: Vec<String>,
}

impl Comparison {
    /// Compares each cell of which `said(row, pile)` says something. `scope` names the table.
    pub fn add(&mut self, table: &Table, scope: &str, said: impl Fn(&str, u64) -> Option<Entry>) {
        for (column, &pile) in table.piles.iter().enumerate() {
            for row in &table.rows {
                if let Some(said) = said(row.name, pile) {
                    let name = || format!("{}({pile}){scope}", row.name);
                    self.add_cell(name, said, Entry::of(row.cells[column].as_ref()));
                }
            }
        }
    }

    fn add_cell(&mut self, name: impl Fn() -> String, said: Entry, found: Entry) {
        self.cells += usize::from(found != Entry::Impossible);
        match (&said, &found) {
            _ if said == found => {}
            (Entry::Takes(listed), Entry::Takes(all)) if listed.iter().all(|t| all.contains(t)) => {
                self.incomplete += 1;
                if self.omitted.len() < MAX_SHOWN {
                    let others = all.iter().filter(|take| !listed.contains(take));
                    self.omitted.push(format!("{} at {}", joined(others, " and "), name()));
                }
            }
            _ => {
                _ = self.wrong.get_or_insert_with(|| format!("{} is {found}, not {said}.", name()))
            }
        }
    }

    /// Confirmed if every listed take wins and every other cell is as said. `reach` ends the
    /// sentence that says so.
    pub fn finding(self, reach: &str) -> Finding {
        if let Some(wrong) = self.wrong {
            return Finding::new(Verdict::Refuted, wrong);
        }
        let omissions = match self.incomplete {
            0 => "No other take wins.".to_owned(),
            count => format!(
                "In {count} of them another take wins too: {}{}.",
                self.omitted.join(", "),
                if count > self.omitted.len() { ", and so on" } else { "" }
            ),
        };
        let evidence = format!("All {} cells are right{reach}. {omissions}", self.cells);
        Finding::new(Verdict::Confirmed, evidence)
    }
}

#[cfg(test)]
mod tests {
    use algebrol::parell::Parity;

    use super::super::solved::SolvedGames;
    use super::*;

    #[test]
    fn a_listed_take_must_win_and_a_missing_one_is_shown() {
        let games = SolvedGames::new(Parity::Even);
        let check = |token: &str| {
            let mut comparison = Comparison::default();
            let said = |row: &str, pile| (row == "O" && pile == 7).then(|| Entry::parse(token));
            comparison.add(games.up_to(4).two_rows(), "", said);
            comparison.finding("")
        };
        assert!(check("1/2").evidence.ends_with("No other take wins."));
        assert!(check("2").evidence.ends_with("wins too: 1 at O(7)."));
        assert_eq!(check("3").evidence, "O(7) is won by 1 or 2, not won by 3.");
        for token in ["2/3", "x", "*", "-"] {
            assert_eq!(check(token).verdict, Verdict::Refuted, "{token}");
        }
    }
}
