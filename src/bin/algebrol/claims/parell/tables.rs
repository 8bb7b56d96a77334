//! The tables that the post prints, and the cycles that it reads from the one for takes 1 to 3.

use algebrol::parell::Layout;

use super::cells::{Comparison, Entry};
use super::lines::{Says, pile};
use super::solved::{SolvedGame, SolvedGames};
use super::{Finding, Report, Verdict, joined};
use Verdict::Confirmed;

/// Rows by name, with a token for each pile from 1: the takes given, `x` for lost, `*` for lost
/// and marked as a start that the second player wins, `-` for impossible.
type Rows = &'static [(&'static str, &'static str)];

const FOUR_ROWS: Rows = &[
    ("Pp", "- 2 - x - 1 - 3 - 2 - x - 1 - 3 -"),
    ("Ps", "- 1 - 3 - 2 - x - 1 - 3 - 2 - x -"),
    ("Sp", "x - 2 - 1 - 3 - x - 2 - 1 - 3 - x"),
    ("Ss", "1 - 3 - x - 2 - 1 - 3 - x - 2 - 1"),
];

/// The last pile of each partly filled version of [`FOUR_ROWS`].
const STEPS: [u64; 4] = [1, 3, 4, 5];

const TWO_ROWS: Rows =
    &[("O", "1 2 3 x x 1 2 3 1 2 3 x x 1 2 3 1"), ("E", "x 1 2 3 1 2 3 x x 1 2 3 1 2 3 x x")];

/// The closing tables, by largest take.
#[rustfmt::skip]
const BY_K: [(u32, Rows); 4] = [
    (2, &[("O", "1 2 x 1 1/2 2 x 1 1/2 2 x 1 1/2 2 x 1 1/2 2 x"),
          ("E", "x 1 2 x * 1 2 x * 1 2 x * 1 2 x * 1 2")]),
    (3, &[("O", "1 2 3 x x 1 2 3 1 2 3 x x 1 2 3 1 2 3"),
          ("E", "x 1 2 3 1 2 3 x x 1 2 3 1 2 3 x x 1 2")]),
    (4, &[("O", "1 2 3 4 x 1 2 3 4 4 x 1 2 3 4 4 x 1 2"),
          ("E", "x 1 2 3 4 x * 1 2 3 4 x * 1 2 3 4 x *")]),
    (5, &[("O", "1 2 3 4 5 x x 1 2 3 4 5 1 2 3 4 5 x x"),
          ("E", "x 1 2 3 4 5 1 2 3 4 5 x * 1 2 3 4 5 1")]),
];

const FOUR_ROW_CYCLE: Rows = &[
    ("Pp", "- 2 - x - 1 - 3"),
    ("Ps", "- 1 - 3 - 2 - x"),
    ("Sp", "x - 2 - 1 - 3 -"),
    ("Ss", "1 - 3 - x - 2 -"),
];
const TWO_ROW_CYCLE: Rows = &[("O", "1 2 3 x x 1 2 3"), ("E", "x 1 2 3 1 2 3 x")];
const CYCLE: u64 = 8;

/// For a row: the residues modulo [`CYCLE`] at which to take 1, 2 and 3, and those that are lost.
const RESIDUES: [(&str, [[u64; 2]; 4]); 2] =
    [("O", [[1, 6], [2, 7], [3, 0], [4, 5]]), ("E", [[2, 5], [3, 6], [4, 7], [0, 1]])];

pub fn add(report: &mut Report) {
    let statement = format!("the four-row table as filled up to piles {}.", joined(STEPS, ", "));
    report.add_for(3, "T-k3-steps", Confirmed, &statement, |game| printed(game, FOUR_ROWS, &STEPS));
    let whole = [("T-k3-four".to_owned(), 3, FOUR_ROWS), ("T-k3-two".to_owned(), 3, TWO_ROWS)];
    for (id, k, rows) in whole.into_iter().chain(BY_K.map(|(k, rows)| (format!("T-k{k}"), k, rows)))
    {
        let statement = format!("the {}-row table of piles 1 to {}.", layout(rows), width(rows));
        report.add_for(k, &id, Confirmed, &statement, |game| printed(game, rows, &[width(rows)]));
    }
    let statement = "The starred cells of the tables are starts that the second player wins.";
    report.add("T-stars", Confirmed, statement, stars);
    for (id, rows) in [("C-k3-four", FOUR_ROW_CYCLE), ("C-k3-two", TWO_ROW_CYCLE)] {
        let cycles = joined(rows.iter().map(|(name, row)| format!("{name} `{row}`")), ", ");
        let statement = format!("the rows repeat every {CYCLE} piles, from pile 1: {cycles}.");
        report.add_for(3, id, Confirmed, &statement, |game| {
            repeating(game, layout(rows), |row, pile| entry(rows, row, (pile - 1) % CYCLE + 1))
        });
    }
    for (name, residues) in RESIDUES {
        let [one, two, three, lost] = residues.map(|pair| joined(pair, " and "));
        let statement = format!(
            "in row {name}, by pile mod {CYCLE}, 1 wins at {one}, 2 at {two}, 3 at {three}, and \
             {lost} are lost."
        );
        report.add_for(3, &format!("C-k3-res{name}"), Confirmed, &statement, |game| {
            repeating(game, Layout::TwoRows, |row, pile| {
                let index = residues.iter().position(|pair| pair.contains(&(pile % CYCLE)))?;
                (row == name).then(|| Entry::parse(["1", "2", "3", "x"][index]))
            })
        });
    }
}

fn layout(rows: Rows) -> Layout {
    if rows.len() == 4 { Layout::FourRows } else { Layout::TwoRows }
}

fn width(rows: Rows) -> u64 {
    rows[0].1.split(' ').count() as u64
}

fn token(rows: Rows, row: &str, pile: u64) -> Option<&'static str> {
    rows.iter().find(|(name, _)| *name == row)?.1.split(' ').nth(pile as usize - 1)
}

fn entry(rows: Rows, row: &str, pile: u64) -> Option<Entry> {
    token(rows, row, pile).map(Entry::parse)
}

/// Checks `rows` as filled up to each of `ends`.
fn printed(game: &SolvedGame, rows: Rows, ends: &[u64]) -> Finding {
    let (table, mut comparison) = (game.table(layout(rows), width(rows)), Comparison::default());
    for end in ends {
        comparison.add(&table, "", |row, pile| entry(rows, row, pile).filter(|_| pile <= *end));
    }
    let words = format!("table --rows {} --to {}", layout(rows), ends[ends.len() - 1]);
    comparison.finding("").replay(game.command(&words))
}

/// Checks entries that repeat every [`CYCLE`] piles, for every pile.
fn repeating(
    game: &SolvedGame,
    layout: Layout,
    said: impl Fn(&str, u64) -> Option<Entry>,
) -> Finding {
    let (period, mut comparison) = (game.period().length, Comparison::default());
    comparison.add(&game.table(layout, 0), "", said);
    if period != CYCLE {
        comparison.wrong.get_or_insert(format!("The period is {period}."));
    }
    let reach = format!(" up to pile {}, and the least period is {period}", game.horizon());
    comparison.finding(&reach).replay(game.command(&format!("table --rows {layout}")))
}

fn stars(games: &SolvedGames) -> Finding {
    let mut finding = Finding::new(Confirmed, "");
    let mut sentences = Vec::new();
    for (k, rows) in BY_K {
        let game = games.up_to(k);
        let is_starred = |n: &u64| token(rows, "E", *n) == Some("*");
        let is_lost = |n: &u64| n % 2 == 1 && Says::Lost.holds(game, &pile(*n));
        let listed = |keep: &dyn Fn(&u64) -> bool| joined((1..=width(rows)).filter(keep), ", ");
        let mut sentence = format!("With k={k} the second player wins N = {}", listed(&is_lost));
        let unmarked = listed(&|n| is_lost(n) && !is_starred(n));
        if !unmarked.is_empty() {
            sentence += &format!(" (not starred: {unmarked})");
        }
        let wrong = listed(&|n| is_starred(n) && !is_lost(n));
        if !wrong.is_empty() {
            finding.verdict = Verdict::Refuted;
            sentence += &format!(", but not {wrong}");
        }
        sentences.push(sentence + ".");
        finding.replay.push(game.command("period"));
    }
    Finding { evidence: sentences.join(" "), ..finding }
}
