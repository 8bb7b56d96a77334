//! Games that no written theorem settles, and discovered labels do.

use algebrol::Control;
use algebrol::game::{Board, Bounds, Position, Roles, Rules, Switch, Winner};
use algebrol::proof::{Certificate, ProveError, prove};
use algebrol::solver::{Detail, Solver, Source};
use algebrol::strategy::Strategies;
use fastrand::Rng;

use crate::accepted::play_out;
use crate::common::rules;
use crate::{certificate, solve};

fn start(height: u32, roles: Roles) -> Position {
    Position::new(Board::empty(height).unwrap(), roles)
}

fn has_a_theorem(rules: Rules, roles: Roles) -> bool {
    Strategies::new(rules).guarantee(&start(4, roles)).bounds().value().is_some()
}

/// Compares a certificate with the exhaustive search, at each height up to 3 of which it speaks.
fn agrees_with_the_solver(certificate: &Certificate, solver: &Solver) {
    let proof = certificate.proof();
    let from = proof.every_height_from().unwrap();
    assert!(from <= 3, "{}", proof.rules());
    for height in from..=3 {
        let start = start(height, proof.roles());
        let winner = start.turn().winner(solve(solver, &start));
        assert_eq!(winner, proof.winner(), "{} {} at {height}", proof.rules(), proof.roles());
    }
    play_out(proof, &mut Rng::with_seed(1));
}

#[test]
fn prove_and_solve_fall_back_on_discovery() {
    let (rules, roles) = (rules("digits=0,2 ops=-* on-zero=positive"), Roles::NegativeFirst);
    assert!(!has_a_theorem(rules, roles));
    let (found, solver) = (certificate(&rules, 4, roles), Solver::new(rules));
    assert_eq!(found.proof().winner(), Winner::Positive);
    assert_eq!(found.text(), certificate(&rules, 4, roles).text());
    agrees_with_the_solver(&found, &solver);

    let start = start(5, roles);
    let answer = solver.solve(&start, Detail::Line, &Control::default()).unwrap();
    let winner = answer.verdict.bounds().value().map(|value| start.turn().winner(value));
    assert_eq!((winner, answer.source), (Some(Winner::Positive), Source::Certificate));
    assert_eq!(answer.line.len(), 63);

    // A supply that cannot run out leaves the same game.
    let supplied = Solver::new(rules.with(Switch::Supply, "digits=32,ops=31").unwrap());
    let same = supplied.solve(&start, Detail::Line, &Control::default()).unwrap();
    assert_eq!(
        (same.verdict, same.source, same.line),
        (answer.verdict, answer.source, answer.line)
    );
}

/// Rules with any digits, operators, root operators, powers and awards.
fn seeded(rng: &mut Rng) -> Rules {
    let mut some_of = |symbols: &str| loop {
        let chosen: String = symbols.chars().filter(|_| rng.bool()).collect();
        if !chosen.is_empty() {
            break chosen;
        }
    };
    let (digits, ops) = (some_of("0123456789"), some_of("+-*/^"));
    let root_ops = some_of(&ops);
    let digits = digits.chars().map(String::from).collect::<Vec<_>>().join(",");
    let awards = ["draw", "positive", "negative"];
    let mut one_of = |values: &[&'static str]| values[rng.usize(..values.len())];
    let settings = [
        (Switch::Digits, &*digits),
        (Switch::Ops, &ops),
        (Switch::RootOps, &root_ops),
        (Switch::ZeroPowZero, one_of(&["undefined", "one"])),
        (Switch::NegativeBase, one_of(&["integer", "odd-roots"])),
        (Switch::OnZero, one_of(&awards)),
        (Switch::OnUndefined, one_of(&awards)),
    ];
    settings.iter().fold(Rules::default(), |rules, &(switch, to)| rules.with(switch, to).unwrap())
}

#[test]
#[ignore = "takes a minute"]
fn discovery_settles_seeded_games_that_the_theorems_leave_open() {
    let mut rng = Rng::with_seed(1);
    let (mut open, mut settled) = (0, 0);
    for _ in 0..100 {
        let rules = seeded(&mut rng);
        let solver = Solver::new(rules);
        for &roles in Roles::ALL.iter().filter(|&&roles| !has_a_theorem(rules, roles)) {
            open += 1;
            match prove(&rules, 4, roles, None, |_| Bounds::ANY, &Control::default()) {
                Ok(found) => {
                    agrees_with_the_solver(&found, &solver);
                    settled += 1;
                }
                Err(ProveError::Unsettled { .. }) => {}
                Err(error) => panic!("{rules} {roles}: {error}"),
            }
        }
    }
    assert_eq!((open, settled), (74, 25));
}
