//! The post's starting piles and rules of thumb, for takes 1 to 2 and 1 to 3.

use algebrol::parell::{Parity, Player, Value};

use super::lines::Says::{Gives, Lost, Take, Won};
use super::lines::{self, Line, Says, check_starts, pile};
use super::policies::{self, Policy, anywhere, follow, won_openings};
use super::solved::SolvedGame;
use super::{Finding, Report, Verdict, joined, slip};
use Verdict::{Confirmed, Refuted, Typo};

/// The pairs of takes that the post lists as adding up to 4.
const LISTED_PAIRS: [[u32; 2]; 3] = [[1, 3], [2, 2], [1, 3]];

pub fn add(report: &mut Report) {
    takes_to_two(report);
    starts_to_three(report);
    replies_to_three(report);
}

impl Report<'_> {
    /// Adds a claim about single positions that is documented as true.
    pub(super) fn add_lines(&mut self, k: u32, id: &str, statement: &str, said: &[(Line, Says)]) {
        self.add_for(k, id, Confirmed, statement, |game| lines::check(game, said));
    }

    fn add_lost_start(&mut self, k: u32, counters: u64) {
        let statement = format!("the second player wins N={counters}.");
        self.add_lines(k, &format!("K{k}-{counters}"), &statement, &[(pile(counters), Lost)]);
    }

    fn add_won_start(&mut self, k: u32, counters: u64, take: u32) {
        let statement = format!("the first player wins N={counters} by taking {take}.");
        self.add_lines(k, &format!("K{k}-{counters}"), &statement, &[(pile(counters), Take(take))]);
    }

    /// Taking 2 wins, and leaves the opponent a fresh game.
    fn add_reduced_start(&mut self, k: u32, counters: u64) {
        let rest = counters - 2;
        self.add_lines(
            k,
            &format!("K{k}-{counters}"),
            &format!("at N={counters}, taking 2 wins, by the second player's plan for N={rest}."),
            &[(pile(counters), Take(2)), (pile(counters), Gives(2, pile(rest)))],
        );
    }
}

fn takes_to_two(report: &mut Report) {
    report.add_lost_start(2, 1);
    report.add_won_start(2, 3, 2);
    report.add_lines(
        2,
        "K2-5",
        "the second player wins N=5, and has a reply to either opening.",
        &[(pile(5), Lost), (pile(5).then(&[1]), Won), (pile(5).then(&[2]), Won)],
    );
    report.add_reduced_start(2, 7);
    report.add_lost_start(2, 9);
    report.add_reduced_start(2, 11);
    report.add_for(2, "K2-mod1", Confirmed, "the second player wins if N mod 4 = 1.", |game| {
        check_starts(game, |n| (n % 4 == 1).then_some(Lost))
    });
    report.add_for(2, "K2-mod3", Confirmed, "opening with 2 wins if N mod 4 = 3.", |game| {
        check_starts(game, |n| (n % 4 == 3).then_some(Take(2)))
    });
    let from_the_start =
        |policy: Policy| move |game: &SolvedGame| follow(game, policy, won_openings(game));
    let statement = "once in control, the winner need only copy each take, or take a last counter.";
    report.add_for(2, "K2-copy", Confirmed, statement, from_the_start(policies::copy));
    let statement = "copying keeps any win, even one that came from a mistake.";
    report.add_for(2, "K2-copy-any", Refuted, statement, |game| anywhere(game, policies::copy));
    let statement = "the winner need only leave an odd pile, and empty it at the end (read as: \
                     when that gives an even total, or is forced).";
    report.add_for(2, "K2-odd", Confirmed, statement, from_the_start(policies::leave_odd));
    let statement = "the winner need only leave an odd pile, and empty it as soon as possible.";
    let clearing = from_the_start(policies::leave_odd_or_clear);
    report.add_for(2, "K2-odd-clear", Refuted, statement, clearing);
    let statement = "leaving an odd pile keeps any win, even one that came from a mistake.";
    report.add_for(2, "K2-odd-any", Refuted, statement, |game| anywhere(game, policies::leave_odd));
}

fn starts_to_three(report: &mut Report) {
    report.add_lost_start(3, 1);
    report.add_lines(3, "K3-3", "the first player wins N=3.", &[(pile(3), Won)]);
    report.add_won_start(3, 5, 1);
    report.add_lines(
        3,
        "K3-7",
        "at N=7, taking 3 wins, and the game goes on as N=5 does.",
        &[(pile(7), Take(3)), (pile(7), Gives(3, pile(5).then(&[1])))],
    );
    report.add_lost_start(3, 9);
    report.add_reduced_start(3, 11);
    report.add_lines(
        3,
        "K3-13",
        "taking 1 wins N=13, so the second player no longer wins all N with N mod 4 = 1.",
        &[(pile(13), Take(1)), (pile(5), Won)],
    );
}

fn replies_to_three(report: &mut Report) {
    report.add_for(3, "K3-nocopy", Confirmed, "copying is no longer enough.", |game| {
        fails_for_second_player(game, policies::copy)
    });
    report.add_for(3, "K3-noodd", Confirmed, "leaving an odd pile is no longer enough.", |game| {
        fails_for_second_player(game, policies::leave_odd)
    });
    let statement = "after a take from a lost position, 3 answers 1, 1 answers 3, and 2 is \
                     answered by 3 on an odd pile and by 1 on an even one.";
    report.add_for(3, "K3-reply", Confirmed, statement, |game| {
        let lost = game.cells().filter(|cell| game.value(cell) == Value::Lost);
        follow(game, policies::reply, lost.map(Line::from))
    });
    let statement = "no take goes from 13 to 9, but the second player can always complete a 4, \
                     and then holds a parity that depends on the pair of takes.";
    report.add_for(3, "K3-four", Confirmed, statement, completing_four);
    let statement = format!("the pairs of takes that make 4 are {}.", written(&LISTED_PAIRS));
    report.add_for(3, "K3-four-list", Typo, &statement, |game| {
        let pairs = pairs_making_four(game);
        let wrong = pairs.iter().zip(LISTED_PAIRS).filter(|(pair, listed)| *pair != listed).count();
        let verdict = slip(pairs == LISTED_PAIRS, pairs.len() == LISTED_PAIRS.len() && wrong == 1);
        Finding::new(verdict, format!("They are {}.", written(&pairs)))
            .replay(pile(13).then(&[3, 1]).replay(game))
    });
    let statement = "at N=13 after 3,1 the second player loses, although the pile is 9.";
    let said = [(pile(13).then(&[3, 1]), Won), (pile(13).then(&[3]), Won)];
    report.add_lines(3, "K3-13-31", statement, &said);
    let statement = "at N=11, answering the mistake 1 with 1 gives the win back.";
    report.add_lines(3, "K3-err-11", statement, &[(pile(11).then(&[1, 1]), Won)]);
    let statement = "at N=11, answering the mistake 1 with 2 wins.";
    report.add_lines(3, "K3-err-12", statement, &[(pile(11).then(&[1]), Take(2))]);
    let statement = "after either recovery at N=11, the replies of K3-reply finish the game.";
    report.add_for(3, "K3-err-then", Confirmed, statement, |game| {
        follow(game, policies::reply, [pile(11).then(&[1, 2]), pile(11).then(&[1, 1, 1])])
    });
}

/// Confirmed by a game that the second player should win, and that `policy` loses.
fn fails_for_second_player(game: &SolvedGame, policy: Policy) -> Finding {
    let finding = follow(game, policy, won_openings(game).filter(|line| line.takes.is_empty()));
    Finding { verdict: Verdict::of(finding.verdict == Refuted), ..finding }
}

fn pairs_making_four(game: &SolvedGame) -> Vec<[u32; 2]> {
    let takes = game.rules().takes();
    let pairs = takes.iter().flat_map(|first| takes.iter().map(move |second| [first, second]));
    pairs.filter(|[first, second]| first + second == 4).collect()
}

fn written(pairs: &[[u32; 2]]) -> String {
    joined(pairs.iter().map(|[first, second]| format!("({first},{second})")), ", ")
}

fn completing_four(game: &SolvedGame) -> Finding {
    let (takes, pairs) = (game.rules().takes(), pairs_making_four(game));
    let lines: Vec<_> = pairs.iter().map(|pair| pile(13).then(pair)).collect();
    let parity = |line: &Line| Parity::of(line.position(game).total(Player::Second));
    let holds = !takes.contains(4)
        && takes.iter().eq(pairs.iter().map(|[first, _]| *first))
        && lines.iter().any(|line| parity(line) != parity(&lines[0]));
    let describe = |line| {
        format!("{} The second player's total is {}.", Line::describe(line, game), parity(line))
    };
    Finding {
        verdict: Verdict::of(holds),
        evidence: joined(lines.iter().map(describe), " "),
        replay: lines.iter().map(|line| line.replay(game)).collect(),
    }
}
