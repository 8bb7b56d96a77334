//! Answers to what the post leaves open, and two results from puzzle books.

use algebrol::parell::{Leftover, Parity, Position, Value, Winner};

use super::cells::Entry;
use super::lines::Says::{Drawn, Lost, Take, Won};
use super::lines::{self, Says, check_starts, pile};
use super::patterns::{compare, conclude};
use super::solved::{MAX_K, SolvedGame, SolvedGames, start};
use super::{Finding, Report, Verdict};
use Parity::{Even, Odd};
use Verdict::Confirmed;

pub fn add(report: &mut Report) {
    report.by = "this project";
    report.add_lines(4, "F-27", "taking 2 wins the title game, N=27.", &[(pile(27), Take(2))]);
    let statement = "For odd k and r = pile mod (2k+2), row E is lost at r = 0 and 1, and won only \
                     by r-1 up to r = k+1 and by r-k-1 above. Row O is lost at r = k+1 and k+2, and \
                     won only by k at r = 0, by r up to r = k, and by r-k-2 above.";
    report.add("F-odd", Confirmed, statement, |games| exactly(games, Odd, odd_k));
    let statement = "For even k and r = pile mod (k+2), row E is lost at r = 0 and 1, and otherwise \
                     won only by r-1. Row O is won only by the whole pile up to k, and from there on \
                     by whichever of r and r+1 are takes.";
    report.add("F-even", Confirmed, statement, |games| exactly(games, Even, even_k));
    let statement = "For any k, the second player wins just if N mod the period is 1.";
    report.add("F-start", Confirmed, statement, |games| lost_starts(games, |_| 1));
    let statement = "If an odd total wins, rows O and E swap, and the second player wins just if N \
                     mod the period is k+2 for odd k, or k+1 for even k.";
    report.add("F-goal", Confirmed, statement, odd_goal);
    report.add("F-evenN", Confirmed, "For any k, an even pile is a draw.", even_piles);
    takes_from_two(report);
    books(report);
}

fn takes_from_two(report: &mut Report) {
    let statement = "Takes 2 to 4, the mover taking a last counter: the second player wins just if \
                     N mod 6 = 1, and the first by 2 at residue 3 and by 4 at residue 5. If an odd \
                     total wins, the second player wins the same piles but for N=1.";
    report.add("V-sweep", Confirmed, statement, |_| {
        for_both_goals(Leftover::Sweep, |goal, n| match (goal, n % 6) {
            (Odd, _) if n == 1 => Won,
            (_, 1) => Lost,
            (Even, residue) => Take(residue as u32 - 1),
            (Odd, _) => Won,
        })
    });
    let statement = "Takes 2 to 4, a last counter being nobody's: every odd pile is a draw, except \
                     that the first player wins N=3 and N=5 if an odd total wins.";
    report.add("V-stop", Confirmed, statement, |_| {
        for_both_goals(Leftover::Stop, |goal, n| match (goal, n) {
            (Odd, 3 | 5) => Won,
            _ => Drawn,
        })
    });
}

/// Checks what `says(goal, n)` of each odd starting pile with takes 2 to 4.
fn for_both_goals(leftover: Leftover, says: fn(Parity, u64) -> Says) -> Finding {
    let [even, odd] = [Even, Odd].map(|goal| {
        let finding =
            check_starts(&SolvedGame::new(2..=4, goal, leftover), |n| Some(says(goal, n)));
        Finding { evidence: format!("If an {goal} total wins: {}", finding.evidence), ..finding }
    });
    both(even, odd)
}

fn books(report: &mut Report) {
    report.by = "Dudeney, Amusements in Mathematics";
    let statement = "Takes 1 to 3, an odd total winning: taking 2 wins N=15, and the second player \
                     wins just if N mod 8 = 5.";
    report.add("B-dudeney", Confirmed, statement, |_| {
        let game = SolvedGame::new(1..=3, Odd, Leftover::Sweep);
        both(
            lines::check(&game, &[(pile(15), Take(2))]),
            check_starts(&game, |n| Some(if n % 8 == 5 { Lost } else { Won })),
        )
    });
    report.by = "Kordemsky, The Moscow Puzzles";
    let said = [(pile(27), Take(2)), (pile(27).then(&[2, 3]), Take(4))];
    report.add_lines(
        4,
        "B-kordemsky",
        "N=27 is won by taking 2, and after 2,3 by taking 4.",
        &said,
    );
}

/// Two findings as one, confirmed if both are.
fn both(mut first: Finding, second: Finding) -> Finding {
    first.verdict = Verdict::of(first.verdict == Confirmed && second.verdict == Confirmed);
    if first.evidence != second.evidence {
        first.evidence += &format!(" {}", second.evidence);
    }
    first.replay.extend(second.replay);
    first
}

fn odd_k(k: u64, row: &str, pile: u64) -> Entry {
    match (row, pile % (2 * k + 2)) {
        ("E", 0 | 1) => Entry::Lost,
        ("E", r) => Entry::take(if r <= k + 1 { r - 1 } else { r - k - 1 }),
        (_, r) if r == k + 1 || r == k + 2 => Entry::Lost,
        (_, 0) => Entry::take(k),
        (_, r) => Entry::take(if r <= k { r } else { r - k - 2 }),
    }
}

fn even_k(k: u64, row: &str, pile: u64) -> Entry {
    match (row, pile % (k + 2)) {
        ("E", 0 | 1) => Entry::Lost,
        ("E", r) => Entry::take(r - 1),
        _ if pile <= k => Entry::take(pile),
        (_, r) if r == k + 1 => Entry::Lost,
        (_, r) => Entry::Takes((r.max(1)..=k.min(r + 1)).map(|take| take as u32).collect()),
    }
}

/// Confirms a formula only if it gives every winning take.
fn exactly(games: &SolvedGames, parity: Parity, formula: fn(u64, &str, u64) -> Entry) -> Finding {
    let comparison = compare(games, parity, |k, row, pile| Some(formula(k, row, pile)));
    let is_complete = comparison.incomplete == 0;
    let finding = conclude(games, parity, comparison);
    if is_complete { finding } else { Finding { verdict: Verdict::Refuted, ..finding } }
}

/// Confirms what `holds` for every k, or names the first k for which it does not.
fn for_every_k(games: &SolvedGames, words: &str, holds: impl Fn(&SolvedGame) -> bool) -> Finding {
    let wrong = games.all().find(|game| !holds(game));
    let evidence = match wrong {
        Some(game) => format!("It fails with k={}.", game.k()),
        None => format!("True over four proven periods for each k up to {MAX_K}."),
    };
    let shown = wrong.unwrap_or(games.up_to(4));
    Finding::new(Verdict::of(wrong.is_none()), evidence).replay(shown.command(words))
}

/// Checks that the second player wins the odd piles of residue `residue(k)`, and no others.
fn lost_starts(games: &SolvedGames, residue: fn(u64) -> u64) -> Finding {
    for_every_k(games, "period", |game| {
        let is_lost = |n| game.value(&start(n)) == Value::Lost;
        let mut piles = (1..=game.horizon()).step_by(2);
        piles.all(|n| is_lost(n) == (n % game.period().length == residue(game.k())))
    })
}

fn odd_goal(games: &SolvedGames) -> Finding {
    let odd = SolvedGames::new(Odd);
    let swapped = for_every_k(&odd, "table", |game| {
        let even = games.up_to(game.k() as u32);
        game.cells().all(|cell| {
            let other_row = Parity::of(cell.opponent_parity() as u64 + 1);
            let mirror = Position::of_cell(cell.pile(), other_row, Odd);
            mirror.is_ok_and(|mirror| even.value(&mirror) == game.value(&cell))
        })
    });
    both(swapped, lost_starts(&odd, |k| k + 1 + k % 2))
}

fn even_piles(games: &SolvedGames) -> Finding {
    for_every_k(games, "period --start even", |game| {
        (0..=game.horizon()).step_by(2).all(|n| game.winner(&start(n)) == Winner::Draw)
    })
}
