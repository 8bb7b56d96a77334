//! The post's patterns for any k.

use algebrol::parell::{Cell, Parity};

use super::cells::{Comparison, Entry};
use super::solved::{MAX_K, SolvedGame, SolvedGames};
use super::{Finding, Report, Verdict, slip};
use Parity::{Even, Odd};
use Verdict::{Confirmed, Typo};

/// A stretch of a repeating row.
#[derive(Clone, Copy)]
enum Part {
    /// One lost cell.
    Lost,
    /// The takes 1 to k, a cell each.
    Rising,
    /// One cell won by k.
    Largest,
}

const ODD_E: &[Part] = &[Part::Lost, Part::Rising, Part::Rising, Part::Lost];
const ODD_O: &[Part] = &[Part::Rising, Part::Lost, Part::Lost, Part::Rising];
const EVEN_E: &[Part] = &[Part::Lost, Part::Rising, Part::Lost];
const EVEN_O: &[Part] = &[Part::Lost, Part::Rising, Part::Largest];

pub fn add(report: &mut Report) {
    let statement = "For odd k, row E repeats x, 1..k, 1..k, x from pile 1.";
    report.add("P-odd-E", Confirmed, statement, |games| repeats(games, Odd, "E", ODD_E));
    let statement = "For odd k, row O repeats 1..k, x, x, 1..k from pile 1.";
    report.add("P-odd-O", Confirmed, statement, |games| repeats(games, Odd, "O", ODD_O));
    let statement = "For odd k, the period is 2k+2.";
    report.add("P-odd-len", Confirmed, statement, |games| periods(games, Odd, |k| 2 * k + 2));
    let statement = "For even k, row E repeats x, 1..k, x from pile 1.";
    report.add("P-even-E", Confirmed, statement, |games| repeats(games, Even, "E", EVEN_E));
    let statement = "For even k, row O takes the whole pile up to k, then repeats x, 1..k, k.";
    report.add("P-even-O", Confirmed, statement, |games| even_row_o(games, |k| k + 1));
    let statement = "For even k, the repeating part of row O begins at pile k-1.";
    report.add("P-even-O-start", Typo, statement, |games| {
        let (written, meant) = (even_row_o(games, |k| k - 1), even_row_o(games, |k| k + 1));
        let verdict = slip(written.verdict == Confirmed, meant.verdict == Confirmed);
        let remedy = if verdict == Typo { " It begins at pile k+1 (P-even-O)." } else { "" };
        Finding { verdict, evidence: written.evidence + remedy, ..written }
    });
    let statement = "For even k, the period is k+2.";
    report.add("P-even-len", Confirmed, statement, |games| periods(games, Even, |k| k + 2));
    let statement = "For any k, the opponent's parity and the pile's residue tell a winning take.";
    report.add("P-residue", Confirmed, statement, residues_are_enough);
}

/// The entry `offset` cells into the endless repetition of `parts`.
fn entry(parts: &[Part], k: u64, offset: u64) -> Entry {
    let width = |part: &Part| if matches!(part, Part::Rising) { k } else { 1 };
    let mut offset = offset % parts.iter().map(width).sum::<u64>();
    let mut parts = parts.iter();
    loop {
        match parts.next().expect("the offset is within the parts") {
            part if offset >= width(part) => offset -= width(part),
            Part::Lost => return Entry::Lost,
            Part::Rising => return Entry::take(offset + 1),
            Part::Largest => return Entry::take(k),
        }
    }
}

/// Compares `said(k, row, pile)` with the games in which k has this parity, up to their horizons.
pub fn compare(
    games: &SolvedGames,
    parity: Parity,
    said: impl Fn(u64, &str, u64) -> Option<Entry>,
) -> Comparison {
    let mut comparison = Comparison::default();
    for game in games.where_k_is(parity) {
        let k = game.k();
        comparison.add(game.two_rows(), &format!(" with k={k}"), |row, pile| said(k, row, pile));
    }
    comparison
}

/// What such a comparison shows.
pub fn conclude(games: &SolvedGames, parity: Parity, comparison: Comparison) -> Finding {
    let reach = format!(" over four proven periods for each {parity} k up to {MAX_K}");
    let smallest = games.up_to(2 + parity as u32);
    comparison.finding(&reach).replay(smallest.command("table"))
}

fn repeats(games: &SolvedGames, parity: Parity, name: &str, parts: &[Part]) -> Finding {
    let said = |k, row: &str, pile| (row == name).then(|| entry(parts, k, pile - 1));
    conclude(games, parity, compare(games, parity, said))
}

fn even_row_o(games: &SolvedGames, first_repeating: fn(u64) -> u64) -> Finding {
    let said = |k, row: &str, pile: u64| {
        let offset = pile.checked_sub(first_repeating(k));
        (row == "O").then(|| offset.map_or(Entry::take(pile), |offset| entry(EVEN_O, k, offset)))
    };
    conclude(games, Even, compare(games, Even, said))
}

fn periods(games: &SolvedGames, parity: Parity, said: fn(u64) -> u64) -> Finding {
    let wrong = games.where_k_is(parity).find(|game| game.period().length != said(game.k()));
    let evidence = match wrong {
        Some(game) => format!("With k={} it is {}.", game.k(), game.period().length),
        None => {
            format!("A repeated window proves it the least, for each {parity} k up to {MAX_K}.")
        }
    };
    let shown = wrong.unwrap_or(games.up_to(MAX_K - parity as u32));
    Finding::new(Verdict::of(wrong.is_none()), evidence).replay(shown.command("period"))
}

/// Whether, in each row, the piles of one residue are all lost or share a winning take.
fn has_residue_rule(game: &SolvedGame) -> bool {
    let period = game.period().length as usize;
    game.two_rows().rows.iter().all(|row| {
        (0..period).all(|offset| {
            let alike: Vec<&Cell> = row.cells[offset..].iter().step_by(period).flatten().collect();
            let is_shared = |take| alike.iter().all(|cell| cell.takes.contains(take));
            alike.iter().all(|cell| cell.takes.is_empty()) || alike[0].takes.iter().any(is_shared)
        })
    })
}

fn residues_are_enough(games: &SolvedGames) -> Finding {
    let wrong = games.all().find(|game| !has_residue_rule(game));
    let evidence = match wrong {
        Some(game) => format!("With k={} no one take wins all piles of some residue.", game.k()),
        None => format!(
            "For each k up to {MAX_K}, the piles of one row and residue are all lost, or one take \
             wins them all. F-odd and F-even give the takes."
        ),
    };
    let shown = wrong.unwrap_or(games.up_to(4));
    Finding::new(Verdict::of(wrong.is_none()), evidence).replay(shown.command("period"))
}
