//! Rules of thumb, played against every defence.

use std::collections::{HashSet, VecDeque};

use algebrol::parell::{Parity, Position, Value};

use super::lines::{Line, pile};
use super::solved::{SolvedGame, name_of};
use super::{Finding, Verdict, joined};

/// Every line is tried from the odd piles up to this, in search of a counterexample.
const SMALL_PILES: u64 = 15;

/// Whether a rule allows `take` in a position that the opponent reached by taking `last`.
pub type Policy = fn(position: &Position, last: u32, take: u32) -> bool;

/// Repeat the opponent's take, or take what is left if that is less.
pub fn copy(position: &Position, last: u32, take: u32) -> bool {
    u64::from(take) == position.pile().min(last.into())
}

/// Leave an odd pile, but empty it if that gives an even total or is forced.
pub fn leave_odd(position: &Position, _: u32, take: u32) -> bool {
    let left = position.pile() - u64::from(take);
    let total = position.total(position.to_move()) + u64::from(take);
    left % 2 == 1 || (left == 0 && (Parity::of(total) == Parity::Even || take == 1))
}

/// With takes 1 and 2: leave an odd pile, but empty it whenever that is possible.
pub fn leave_odd_or_clear(position: &Position, _: u32, take: u32) -> bool {
    let left = position.pile() - u64::from(take);
    if position.pile() <= 2 { left == 0 } else { left % 2 == 1 }
}

/// With takes 1 to 3: answer 1 with 3, 3 with 1, and 2 with 3 on an odd pile or 1 on an even one.
pub fn reply(position: &Position, last: u32, take: u32) -> bool {
    match (last, Parity::of(position.pile())) {
        (1, _) | (2, Parity::Odd) => take == 3,
        _ => take == 1,
    }
}

/// The takes that `policy` allows at the end of `line`, and those of them that win.
fn allowed(game: &SolvedGame, policy: Policy, line: &Line) -> (Vec<u32>, Vec<u32>) {
    let (position, last) = (line.position(game), line.takes[line.takes.len() - 1]);
    let legal = game.rules().legal_takes(position.pile());
    let allowed: Vec<_> = legal.filter(|take| policy(&position, last, *take)).collect();
    let winning = game.winning(&position).into_iter().filter(|take| allowed.contains(take));
    let winning = winning.collect();
    (allowed, winning)
}

/// The refutation of `policy` at the end of `line`, where it allows no winning take.
fn failure(game: &SolvedGame, policy: Policy, line: &Line) -> Finding {
    let advice = match allowed(game, policy, line).0[..] {
        [] => "The rule gives no legal take.".to_owned(),
        ref takes => format!("The rule takes {}, which loses.", joined(takes, " or ")),
    };
    Finding::new(Verdict::Refuted, format!("{} {advice}", line.describe(game)))
        .replay(line.replay(game))
}

/// Plays `policy` against every take, from `starts` at which the opponent is to move and loses.
///
/// Where it allows a choice, a winning take is picked for it.
pub fn follow(
    game: &SolvedGame,
    policy: Policy,
    starts: impl IntoIterator<Item = Line>,
) -> Finding {
    let (mut seen, mut answers, mut is_only_way) = (HashSet::new(), 0, true);
    let (mut replay, mut largest) = (Vec::new(), 0);
    for start in starts {
        if game.value(&start.position(game)) != Value::Lost {
            return Finding::new(Verdict::Refuted, start.describe(game)).replay(start.replay(game));
        }
        largest = largest.max(start.position(game).pile());
        let mut waiting = VecDeque::from([start]);
        while let Some(line) = waiting.pop_front() {
            let position = line.position(game);
            if !seen.insert(name_of(&position)) {
                continue;
            }
            for (take, next) in game.moves(position).filter(|(_, next)| next.pile() > 0) {
                let line = line.then(&[take]);
                let Some(&answer) = allowed(game, policy, &line).1.first() else {
                    return failure(game, policy, &line);
                };
                answers += 1;
                is_only_way &= game.winning(&next).len() == 1;
                replay = vec![line.replay(game)];
                waiting.push_back(line.then(&[answer]));
            }
        }
    }
    let evidence = format!(
        "Against every defence from piles up to {largest}, the rule is needed in {answers} \
         situations, and in each it gives {}.",
        if is_only_way { "the only winning take" } else { "a winning take" }
    );
    Finding { verdict: Verdict::Confirmed, evidence, replay }
}

/// The fresh games up to the horizon once the winner has taken control: as they stand if the
/// second player wins, and otherwise after the first player's winning take.
pub fn won_openings(game: &SolvedGame) -> impl Iterator<Item = Line> + '_ {
    (1..=game.horizon()).step_by(2).map(|counters| {
        let winning = game.winning(&pile(counters).position(game));
        pile(counters).then(&winning[..winning.len().min(1)])
    })
}

/// Tries `policy` in every won position of the small games, however it came about.
pub fn anywhere(game: &SolvedGame, policy: Policy) -> Finding {
    let mut failures = Vec::new();
    for counters in (1..=SMALL_PILES).step_by(2) {
        let mut waiting = VecDeque::from([pile(counters)]);
        while let Some(line) = waiting.pop_front() {
            let position = line.position(game);
            waiting.extend(game.moves(position).map(|(take, _)| line.then(&[take])));
            let is_due = !line.takes.is_empty() && !game.winning(&position).is_empty();
            if is_due && allowed(game, policy, &line).1.is_empty() {
                failures.push(line);
            }
        }
    }
    let Some(smallest) = failures.first() else {
        let evidence = format!("It wins wherever a win is possible, for N up to {SMALL_PILES}.");
        return Finding::new(Verdict::Confirmed, evidence);
    };
    let mut finding = failure(game, policy, smallest);
    if let Some(line) = failures[1..].iter().find(|line| mover_has_played_well(game, line)) {
        let later = failure(game, policy, line);
        finding.evidence += &format!(" It also fails after a good recovery. {}", later.evidence);
        finding.replay.extend(later.replay);
    }
    finding
}

/// Whether the player to move has moved before, each time with a winning take.
fn mover_has_played_well(game: &SolvedGame, line: &Line) -> bool {
    let mut earlier = line.clone();
    while let [.., own, _] = earlier.takes[..] {
        earlier.takes.truncate(earlier.takes.len() - 2);
        if !game.winning(&earlier.position(game)).contains(&own) {
            return false;
        }
    }
    line.takes.len() >= 2
}
