//! What the post says of the game as a whole.

use std::collections::{BTreeSet, HashMap};

use algebrol::parell::{Position, Value};

use super::lines::{Line, Says, pile};
use super::solved::{MAX_K, SolvedGame, SolvedGames, start};
use super::{Finding, Report, Verdict, joined, slip};
use Verdict::{Confirmed, Typo};

/// Checks that visit every take of every position stop at this k ...
const SMALL_K: u32 = 8;
/// ... and the one that keeps whole totals at this pile.
const SMALL_PILES: u64 = 27;

pub fn add(report: &mut Report) {
    let statement = "An odd pile cannot be drawn: one player has a forced win.";
    report.add("G-nodraw", Confirmed, statement, no_draw);
    let statement = "a game of 27 counters takes between 7 and 27 moves.";
    report.add_for(4, "G-length", Confirmed, statement, lengths);
    let statement = "A mistake by the player with the forced win hands that win to the other.";
    report.add("G-error", Confirmed, statement, mistakes);
    let statement = "Said again later, it is the first player who gains the win from a mistake.";
    report.add("G-error-who", Typo, statement, |games| {
        let (game, line) = (games.up_to(3), pile(11).then(&[1]));
        let is_mistake = Says::Won.holds(game, &pile(11)) && !Says::Take(1).holds(game, &pile(11));
        let as_meant = is_mistake && mistakes(games).verdict == Confirmed;
        let evidence = format!(
            "The win goes to the opponent of whoever erred. In the post's own example, with takes \
             1 to 3, {}",
            line.describe(game)
        );
        Finding::new(slip(Says::Lost.holds(game, &line), as_meant), evidence)
            .replay(line.replay(game))
    });
    let statement = "The best take depends only on the pile and on one player's parity.";
    report.add("G-state", Confirmed, statement, parity_is_enough);
}

fn refuted(game: &SolvedGame, line: &Line) -> Finding {
    let evidence = format!("With takes 1 to {}, {}", game.k(), line.describe(game));
    Finding::new(Verdict::Refuted, evidence).replay(line.replay(game))
}

fn no_draw(games: &SolvedGames) -> Finding {
    for game in games.all() {
        if let Some(drawn) = game.cells().find(|cell| game.value(cell) == Value::Drawn) {
            return refuted(game, &drawn.into());
        }
    }
    let evidence = format!(
        "Two totals that add up to an odd number differ in parity. No cell is drawn for any k up \
         to {MAX_K}."
    );
    Finding::new(Confirmed, evidence).replay(games.up_to(4).command("table"))
}

fn lengths(game: &SolvedGame) -> Finding {
    let (mut piles, mut lengths, mut moves) = (BTreeSet::from([27]), Vec::new(), 0);
    while !piles.is_empty() {
        lengths.extend(piles.contains(&0).then_some(moves));
        let next = piles.iter().flat_map(|pile| game.moves(start(*pile)));
        piles = next.map(|(_, position)| position.pile()).collect();
        moves += 1;
    }
    let holds = (lengths.first(), lengths.last()) == (Some(&7), Some(&27));
    Finding::new(
        Verdict::of(holds),
        format!("The lengths that occur are {}.", joined(lengths, ", ")),
    )
    .replay(pile(27).then(&[4, 4, 4, 4, 4, 4, 3]).replay(game))
}

fn mistakes(games: &SolvedGames) -> Finding {
    let mut count = 0;
    for game in (1..=SMALL_K).map(|k| games.up_to(k)) {
        for cell in game.cells().filter(|cell| game.value(cell) == Value::Won) {
            let winning = game.winning(&cell);
            for (take, next) in game.moves(cell).filter(|(take, _)| !winning.contains(take)) {
                if game.value(&next) != Value::Won {
                    return refuted(game, &Line::from(cell).then(&[take]));
                }
                count += 1;
            }
        }
    }
    let evidence = format!(
        "For k up to {SMALL_K}, each of {count} takes that do not win leaves the opponent a win. A \
         take that the post does not list need not be a mistake (T-k4)."
    );
    Finding::new(Confirmed, evidence).replay(pile(11).then(&[1]).replay(games.up_to(3)))
}

/// Whether the mover wins, by plain recursion on whole totals.
fn wins(game: &SolvedGame, position: Position, known: &mut HashMap<Position, bool>) -> bool {
    if let Some(winner) = game.rules().ending(&position) {
        return winner.value_for(position.to_move()) == Value::Won;
    }
    if let Some(result) = known.get(&position) {
        return *result;
    }
    let losing_replies = game.moves(position).filter(|(_, next)| !wins(game, *next, known));
    let result = losing_replies.count() > 0;
    known.insert(position, result);
    result
}

fn parity_is_enough(games: &SolvedGames) -> Finding {
    let mut count = 0;
    for game in (1..=SMALL_K).map(|k| games.up_to(k)) {
        let mut known = HashMap::new();
        for counters in (1..=SMALL_PILES).step_by(2) {
            wins(game, start(counters), &mut known);
        }
        for position in known.keys().copied().collect::<Vec<_>>() {
            let good = game.moves(position).filter(|(_, next)| !wins(game, *next, &mut known));
            if !good.map(|(take, _)| take).eq(game.winning(&position)) {
                return refuted(game, &position.into());
            }
        }
        count += known.len();
    }
    let evidence = format!(
        "A search that keeps both whole totals finds the winning takes of the two-row table in all \
         {count} positions with N up to {SMALL_PILES} and k up to {SMALL_K}."
    );
    Finding::new(Confirmed, evidence).replay(games.up_to(4).command("table --to 27"))
}
