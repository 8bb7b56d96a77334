//! One row of a table as an OEIS b-file.

use algebrol::parell::{Cell, Parity, Row, Value};

use super::formats::Page;
use crate::export::bfile::{self, Point};

/// What is listed.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Term {
    /// 1 if the mover wins, 0 for a draw, -1 if the mover loses
    #[value(alias = "winner")]
    Value,
    /// The least take that keeps a win or a draw, or 0 if there is none
    LeastTake,
    /// How many takes keep a win or a draw
    BestMoves,
    /// The piles that the mover loses, in order
    LostPiles,
}

/// The file of the row with this `name`, or else of the row of a fresh game from a `start` pile.
pub fn write(page: &Page, start: Parity, name: Option<&str>, term: Term) -> Result<String, String> {
    let (row, piles) = (choose(&page.table.rows, start, name)?, &page.table.piles);
    let cells =
        piles.iter().zip(&row.cells).filter_map(|(&pile, cell)| Some((pile, cell.as_ref()?)));
    let each = |value: fn(&Cell) -> i64| {
        cells.clone().map(|(place, cell)| Point { place, value: Some(value(cell)) }).collect()
    };
    let (meaning, axis, points) = match term {
        Term::Value => (
            "1 if the mover wins, 0 for a draw, and -1 if the mover loses".to_owned(),
            "the pile",
            each(|cell| i64::from(cell.value == Value::Won) - i64::from(cell.value == Value::Lost)),
        ),
        Term::LeastTake => (
            "the least take that keeps a win or a draw, or 0 if there is none".to_owned(),
            "the pile",
            each(|cell| cell.takes.first().map_or(0, |&take| take.into())),
        ),
        Term::BestMoves => (
            "the number of takes that keep a win or a draw".to_owned(),
            "the pile",
            each(|cell| cell.takes.len() as i64),
        ),
        Term::LostPiles => {
            let lost = cells.clone().filter(|(_, cell)| cell.value == Value::Lost);
            let point = |(place, (pile, _))| Point { place, value: i64::try_from(pile).ok() };
            let meaning = format!("a pile that the mover loses, in order from pile {}", piles[0]);
            (meaning, "the place in that order", (1..).zip(lost).map(point).collect())
        }
    };
    let comments = [
        format!("Parell guanya. {}", page.title),
        format!("Row {}: {}.", row.name, row.meaning),
        format!("a(n) is {meaning}."),
    ];
    Ok(bfile::write(&comments, axis, points)?.text)
}

fn choose<'a>(rows: &'a [Row], start: Parity, name: Option<&str>) -> Result<&'a Row, String> {
    let fresh = ["E", if start == Parity::Odd { "Sp" } else { "Pp" }];
    let is_wanted = |row: &&Row| match name {
        Some(name) => row.name.eq_ignore_ascii_case(name.trim()),
        None => fresh.contains(&row.name),
    };
    rows.iter().find(is_wanted).ok_or_else(|| {
        let names: Vec<&str> = rows.iter().map(|row| row.name).collect();
        format!("--row is one of {}", names.join(", "))
    })
}
