//! The bounds that the theorems give: where they apply, and that the solver agrees.

use algebrol::Control;
use algebrol::game::{Board, Bounds, MAX_HEIGHT, Outcome, Position, Roles, Rules, Winner};
use algebrol::solver::{Detail, Solver};
use algebrol::strategy::{Strategies, Theorem};
use fastrand::Rng;

use crate::common::{random, rules};

fn start(height: u32, roles: Roles) -> Position {
    Position::new(Board::empty(height).unwrap(), roles)
}

fn winners(strategies: &Strategies, height: u32) -> Vec<Option<Winner>> {
    let winner = |start: Position| {
        strategies.guarantee(&start).bounds().value().map(|value| start.turn().winner(value))
    };
    Roles::ALL.iter().map(|&roles| winner(start(height, roles))).collect()
}

#[test]
fn the_table_of_results_holds_at_every_height() {
    let [positive, draw, negative, first] =
        [Winner::Positive, Winner::Draw, Winner::Negative, Winner::First].map(Some);
    for (text, expected) in [
        ("default", [positive, draw, draw]),
        ("digits=0,7 ops=+* on-undefined=negative", [positive, draw, draw]),
        ("root-ops=+* zero-pow-zero=one negative-base=odd-roots", [positive, draw, draw]),
        ("ops=-*/^", [positive, draw, draw]),
        ("ops=+-/^", [positive, draw, draw]),
        ("on-zero=positive", [positive, positive, first]),
        ("on-zero=negative", [positive, negative, draw]),
        ("digits=1-9 ops=+*/^", [positive, positive, first]),
        ("digits=0", [draw, draw, draw]),
        ("digits=1-9", [positive, draw, draw]),
        ("digits=2,5,6 ops=+-", [positive, draw, draw]),
        ("digits=3,4 ops=-", [draw, draw, draw]),
        ("digits=1-9 ops=-^", [positive, None, None]),
    ] {
        let strategies = Strategies::new(rules(text));
        for height in 1..=MAX_HEIGHT {
            let found = winners(&strategies, height);
            // The lowest boards can be settled where taller ones are not.
            let agrees = |(found, expected): (&_, &Option<_>)| {
                found == expected || expected.is_none() && height < 4
            };
            assert!(found.iter().zip(&expected).all(agrees), "{text} at {height}: {found:?}");
        }
    }
}

#[test]
fn each_theorem_applies_wherever_its_written_conditions_hold() {
    use Outcome::{Draw, Win};
    use Roles::{NegativeFirst, Open, PositiveFirst};
    // The operators needed, one from each word; the game; and what the first or second player gets.
    let (first, second) = (Bounds::at_least, |floor| Bounds::at_least(floor).reversed());
    let conditions = [
        (Theorem::Pairing, "+- */^", PositiveFirst, first(Win)),
        (Theorem::Pairing, "+- */^", NegativeFirst, first(Draw)),
        (Theorem::Pairing, "+- */^", Open, second(Draw)),
        (Theorem::ThreeLabels, "+ *", PositiveFirst, first(Win)),
        (Theorem::ThreeLabels, "+ *", NegativeFirst, Bounds::exactly(Draw)),
        (Theorem::ThreeLabels, "+ *", Open, Bounds::exactly(Draw)),
        (Theorem::Nullify, "*/", NegativeFirst, first(Draw)),
        (Theorem::Nullify, "*/", Open, first(Draw)),
        (Theorem::Hold, "* ^", NegativeFirst, second(Draw)),
        (Theorem::OpenDefence, "* ^", Open, second(Draw)),
        (Theorem::Mirror, "-", PositiveFirst, first(Draw)),
        (Theorem::Mirror, "-", NegativeFirst, first(Draw)),
        (Theorem::BlockPairing, "- */^", PositiveFirst, first(Win)),
        (Theorem::BlockPairing, "- */^", NegativeFirst, first(Draw)),
        (Theorem::BlockPairing, "- */^", Open, second(Draw)),
        (Theorem::Balance, "- */", NegativeFirst, Bounds::exactly(Draw)),
        (Theorem::Balance, "- */", Open, Bounds::exactly(Draw)),
        (Theorem::OpenMirror, "-", Open, second(Draw)),
        (Theorem::SignedSum, "+ -", PositiveFirst, first(Win)),
        (Theorem::SignedSum, "+ -", NegativeFirst, Bounds::exactly(Draw)),
        (Theorem::SignedSum, "+ -", Open, Bounds::exactly(Draw)),
    ];
    let spell = |set: u32| -> String {
        "+-*/^".chars().enumerate().filter(|(at, _)| set >> at & 1 == 1).map(|(_, op)| op).collect()
    };
    let sets = (1..32)
        .flat_map(|ops| (1..32).filter(move |root| root & !ops == 0).map(move |root| (ops, root)));
    for (ops, root) in sets.map(|(ops, root)| (spell(ops), spell(root))) {
        for powers in ["zero-pow-zero=undefined", "zero-pow-zero=one"] {
            for (theorem, needs, roles, promised) in conditions {
                let digits = match theorem {
                    Theorem::OpenMirror if root != "-" => continue,
                    Theorem::SignedSum if ops != "+-" => continue,
                    Theorem::SignedSum => "0-9",
                    Theorem::BlockPairing | Theorem::Balance => "2,5",
                    _ => "0,5",
                };
                let rules = rules(&format!("digits={digits} ops={ops} root-ops={root} {powers}"));
                if needs.split(' ').all(|any| any.chars().any(|op| root.contains(op))) {
                    let found = Strategies::new(rules).only(theorem).guarantee(&start(5, roles));
                    assert_eq!(
                        found.bounds().and(promised),
                        found.bounds(),
                        "{theorem} {rules} {roles}"
                    );
                }
            }
        }
    }
}

#[test]
fn outside_its_written_conditions_a_theorem_is_not_the_one_cited() {
    for text in ["ops=+-^", "ops=-*^", "root-ops=+"] {
        let found = Strategies::new(rules(text)).guarantee(&start(4, Roles::NegativeFirst));
        let needs_more = [Theorem::ThreeLabels, Theorem::OpenDefence];
        assert!(found.theorems().contains(&Theorem::SignLabels) || text == "ops=-*^", "{text}");
        assert!(found.theorems().iter().all(|cited| !needs_more.contains(cited)), "{text}");
    }
}

#[test]
fn undefine_is_cited_only_if_zero_to_the_zero_is_undefined() {
    let position = Position::new("(1/0)*(_?_)".parse().unwrap(), Roles::PositiveFirst);
    for (reading, cited) in [("undefined", Theorem::Undefine), ("one", Theorem::SignLabels)] {
        let rules = rules(&format!("ops=*/^ zero-pow-zero={reading}"));
        let found = Strategies::new(rules).only(Theorem::Undefine).guarantee(&position);
        assert_eq!(found.theorems(), [cited]);
    }
}

#[test]
fn a_theorem_is_silent_where_its_conditions_fail() {
    for (theorem, text) in [
        (Theorem::ThreeLabels, "digits=1-9"),
        (Theorem::Pairing, "digits=1-9"),
        (Theorem::Pairing, "ops=+-"),
        (Theorem::Nullify, "ops=+-"),
        (Theorem::Nullify, "on-undefined=positive"),
        (Theorem::Hold, "digits=1-9"),
        (Theorem::OpenDefence, "digits=1-9"),
        (Theorem::Mirror, "root-ops=+*/^"),
        (Theorem::Mirror, "on-undefined=positive"),
    ] {
        let found =
            Strategies::new(rules(text)).only(theorem).guarantee(&start(5, Roles::NegativeFirst));
        assert_eq!((found.bounds(), found.theorems()), (Bounds::ANY, vec![]), "{theorem} {text}");
    }
    let foreign = Position::new("(0?_)?(_?_)".parse().unwrap(), Roles::PositiveFirst);
    assert_eq!(
        Strategies::new(rules("digits=1-9 ops=+*")).guarantee(&foreign).bounds(),
        Bounds::ANY
    );
}

#[test]
fn a_full_subtree_counts_by_its_value() {
    let strategies = Strategies::new(Rules::default());
    let value = |text: &str| {
        let position = Position::with_mover(text.parse().unwrap(), algebrol::game::Side::Positive);
        strategies.guarantee(&position).bounds().value()
    };
    assert_eq!(value("((5-3)-(1-1))^((_?_)+(_?_))"), Some(Outcome::Win));
    assert_eq!(value("((3-5)-(1-1))-((_+_)+(1+1))"), Some(Outcome::Loss));
}

/// Compares positions from random boards and from games that one side plays by the theorems, and
/// counts those that the theorems settle.
fn agree_with_the_solver(seed: u64, rule_sets: usize, height: u32, alphabet: usize) -> usize {
    let mut rng = Rng::with_seed(seed);
    let all: Vec<Rules> =
        (0..rule_sets).map(|_| random::rules(&mut rng, alphabet, alphabet)).collect();
    agree_under(&all, height, rng)
}

fn agree_under(rule_sets: &[Rules], height: u32, mut rng: Rng) -> usize {
    let (control, mut settled) = (Control::default(), 0);
    let cells = (2 << height) - 1;
    for &rules in rule_sets {
        let (strategies, solver) = (Strategies::new(rules), Solver::new(rules));
        let solve = |position: &Position| {
            let answer = solver.solve(position, Detail::Winner, &control).unwrap();
            answer.verdict.bounds().value().unwrap()
        };
        let mut positions: Vec<Position> =
            (0..40).map(|at| random::position(&mut rng, &rules, height, at % cells)).collect();
        for &roles in Roles::ALL {
            let (mut position, mut by_theorem) = (start(height, roles), rng.bool());
            while let Some(any) = rng.choice(position.moves(&rules)) {
                let choice = strategies.best_move(&position).filter(|_| by_theorem).unwrap_or(any);
                positions.push(position.clone());
                (position, by_theorem) = (position.play(choice, &rules).unwrap(), !by_theorem);
            }
        }
        for position in &positions {
            let bounds = strategies.guarantee(position).bounds();
            assert!(
                bounds == Bounds::ANY || bounds.contains(solve(position)),
                "{rules}: {position:?}"
            );
            settled += usize::from(bounds.value().is_some());
            let Some((choice, sure)) = rng.choice(strategies.moves(position)) else { continue };
            let next = position.play(choice, &rules).unwrap();
            assert_eq!(
                sure.bounds(),
                strategies.guarantee(&next).bounds().reversed(),
                "{rules}: {next:?}"
            );
        }
    }
    settled
}

#[test]
fn verdicts_agree_with_the_solver_at_heights_1_to_3() {
    assert!(agree_with_the_solver(1, 10, 1, 5) > 200);
    assert!(agree_with_the_solver(2, 30, 2, 5) > 700);
    assert!(agree_with_the_solver(3, 20, 3, 3) > 500);
}

#[test]
fn the_theorems_for_other_rules_agree_with_the_solver_at_heights_1_to_3() {
    let rule_sets = [
        "digits=1,2,7 ops=-*^",
        "digits=1,4 ops=+-/",
        "digits=0,4,9 ops=-",
        "digits=0,2 ops=*/^",
        "digits=0,3 ops=+*^ on-zero=negative",
        "digits=0,9 ops=-*^ root-ops=-",
        "ops=+-",
        "digits=1-9 ops=+-",
        "digits=2,3,7 ops=+- on-zero=negative",
    ];
    for height in 1..=3 {
        let settled = agree_under(&rule_sets.map(rules), height, Rng::with_seed(6));
        assert!(settled > 200, "{settled} at {height}");
    }
}

#[test]
#[ignore = "hundreds of rule sets"]
fn verdicts_agree_with_the_solver_under_many_rules() {
    assert!(agree_with_the_solver(4, 400, 2, 10) > 8_000);
    assert!(agree_with_the_solver(5, 100, 3, 4) > 2_000);
}
