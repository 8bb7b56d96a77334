//! What `prove` finds is true, and can be played out.

use std::time::Duration;

use algebrol::Control;
use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Bounds, Outcome, Position, Roles, Rules, Turn, Winner};
use algebrol::proof::{Lemma, Proof, ProveError, prove};
use algebrol::solver::Solver;
use fastrand::Rng;

use crate::common::{random, rules};
use crate::{certificate, solve};

fn start(proof: &Proof) -> Position {
    Position::new(Board::empty(proof.height()).unwrap(), proof.roles())
}

/// Plays each strategy of the certificate against random moves.
pub fn play_out(proof: &Proof, rng: &mut Rng) {
    let rules = proof.rules();
    let value = proof.bounds(&start(proof)).value().expect("the start is covered");
    for (mut own_turn, promised) in [(true, value), (false, value.reversed())] {
        let mut position = start(proof);
        while promised > Outcome::Loss && !position.board().is_full() {
            let choice = if own_turn {
                proof.best_move(&position)
            } else {
                rng.choice(position.moves(rules))
            };
            (position, own_turn) = (position.play(choice.unwrap(), rules).unwrap(), !own_turn);
        }
        let Ok(result) = evaluate(position.board(), rules) else { continue };
        let outcome = |sign| match if own_turn { position.turn() } else { position.turn().next() } {
            Turn::Signed(side) => rules.outcome(sign, side),
            Turn::Unclaimed(_) => Outcome::Draw,
        };
        assert!(
            result.value().possible_signs().all(|sign| outcome(sign) >= promised),
            "{rules}: {position:?}"
        );
    }
}

#[test]
fn the_default_game_has_one_table_for_every_height() {
    let mut rng = Rng::with_seed(1);
    for (&roles, winner) in Roles::ALL.iter().zip([Winner::Positive, Winner::Draw, Winner::Draw]) {
        let certificate = certificate(&Rules::default(), 4, roles);
        let proof = certificate.proof();
        assert_eq!((proof.winner(), proof.every_height_from()), (winner, Some(0)));
        assert_eq!((proof.lemmas(), proof.replies()), (vec![Lemma::Table], 1));
        (0..50).for_each(|_| play_out(proof, &mut rng));
    }
    let win = certificate(&Rules::default(), 4, Roles::PositiveFirst);
    assert_eq!(win.proof().best_move(&start(win.proof())).unwrap().to_string(), "+ in cell 0");
}

#[test]
fn other_rules_above_height_3_are_proven_where_a_theorem_settles_them() {
    let mut rng = Rng::with_seed(2);
    for (text, roles, winner, lemmas) in [
        ("ops=-*", Roles::PositiveFirst, Winner::Positive, &[Lemma::Table][..]),
        ("ops=-/^", Roles::Open, Winner::Draw, &[Lemma::Table]),
        ("root-ops=+", Roles::PositiveFirst, Winner::Positive, &[Lemma::Table]),
        ("digits=2,3,7 ops=+- on-zero=positive", Roles::Open, Winner::First, &[Lemma::SignedSum]),
        ("digits=1-3 root-ops=-*", Roles::Open, Winner::Draw, &[Lemma::Table]),
        ("on-zero=positive", Roles::Open, Winner::First, &[Lemma::Table]),
        ("on-zero=positive", Roles::NegativeFirst, Winner::Positive, &[Lemma::Table]),
        (
            "digits=1-9 ops=+-* root-ops=- on-zero=negative",
            Roles::NegativeFirst,
            Winner::Negative,
            &[Lemma::Mirror],
        ),
    ] {
        let certificate = certificate(&rules(text), 5, roles);
        assert_eq!(
            (certificate.proof().winner(), &certificate.proof().lemmas()[..]),
            (winner, lemmas),
            "{text}"
        );
        (0..10).for_each(|_| play_out(certificate.proof(), &mut rng));
    }
}

#[test]
fn the_moves_of_a_tall_board_have_the_bounds_of_the_positions_that_they_lead_to() {
    let (rules, mut rng) = (Rules::default(), Rng::with_seed(3));
    let certificate = certificate(&rules, 4, Roles::Open);
    let (proof, mut position, mut covered) = (certificate.proof(), start(certificate.proof()), 0);
    while let Some(any) = rng.choice(position.moves(&rules)) {
        for (choice, bounds) in proof.moves(&position) {
            assert_eq!(bounds, proof.bounds(&position.play(choice, &rules).unwrap()).reversed());
            covered += usize::from(bounds != Bounds::ANY);
        }
        position = position.play(proof.best_move(&position).unwrap_or(any), &rules).unwrap();
    }
    assert!(covered > 100, "{covered}");
    let other_height = Position::new(Board::empty(3).unwrap(), Roles::Open);
    assert_eq!((proof.bounds(&other_height), proof.best_move(&other_height)), (Bounds::ANY, None));
}

/// Proves games under random rules, and counts the replies listed.
fn agree_with_the_solver(seed: u64, rule_sets: usize, height: u32, alphabet: usize) -> usize {
    let (mut rng, mut replies) = (Rng::with_seed(seed), 0);
    for &roles in Roles::ALL.iter().cycle().take(rule_sets) {
        let rules = random::rules(&mut rng, alphabet, alphabet);
        let (certificate, solver) = (certificate(&rules, height, roles), Solver::new(rules));
        let proof = certificate.proof();
        assert_eq!(
            proof.winner(),
            start(proof).turn().winner(solve(&solver, &start(proof))),
            "{rules}"
        );
        for empties in (0..2 << height).cycle().take(100) {
            let position = random::position(&mut rng, &rules, height, empties);
            assert!(
                proof.bounds(&position).contains(solve(&solver, &position)),
                "{rules}: {position:?}"
            );
        }
        (0..10).for_each(|_| play_out(proof, &mut rng));
        replies += proof.replies();
    }
    replies
}

#[test]
fn certificates_agree_with_the_solver_under_seeded_rules() {
    agree_with_the_solver(4, 6, 0, 5);
    agree_with_the_solver(5, 9, 1, 5);
    assert!(agree_with_the_solver(6, 15, 2, 5) > 15);
    assert!(agree_with_the_solver(7, 9, 3, 2) > 0);
}

#[test]
#[ignore = "hundreds of rule sets"]
fn certificates_agree_with_the_solver_under_many_rules() {
    assert!(agree_with_the_solver(8, 200, 2, 10) > 200);
    assert!(agree_with_the_solver(9, 60, 3, 3) > 60);
}

#[test]
fn a_certificate_does_not_depend_on_the_number_of_threads() {
    let text = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            certificate(&rules("digits=1-9 root-ops=+-"), 2, Roles::Open).text().to_owned()
        })
    };
    assert_eq!(text(1), text(3));
}

#[test]
fn prove_says_why_it_cannot() {
    let (rules, control) = (rules("digits=1-9 root-ops=+-"), Control::default());
    let solver = Solver::new(rules);
    let truth = |position: &Position| Bounds::exactly(solve(&solver, position));
    let failure =
        |height, roles, memory, oracle: &(dyn Fn(&Position) -> Bounds + Sync), control| {
            prove(&rules, height, roles, memory, oracle, control).unwrap_err()
        };
    let open = crate::common::rules("digits=1-9 ops=-^");
    let tall = prove(&open, 4, Roles::NegativeFirst, None, truth, &control).unwrap_err();
    assert!(
        matches!(tall, ProveError::Unsettled { possible } if possible == [Winner::Draw, Winner::Negative])
    );
    assert!(matches!(failure(13, Roles::Open, None, &truth, &control), ProveError::Height(_)));
    assert!(matches!(failure(2, Roles::Open, Some(1000), &truth, &control), ProveError::Memory(_)));
    assert!(matches!(
        failure(2, Roles::Open, None, &|_| Bounds::ANY, &control),
        ProveError::Oracle(_)
    ));
    let stopped = Control::with_time_limit(Duration::ZERO);
    assert!(matches!(failure(2, Roles::Open, None, &truth, &stopped), ProveError::Stopped(_)));

    // This oracle says that Negative wins every position, which is false.
    let liar = |position: &Position| match position.turn().winner(Outcome::Win) {
        Winner::Negative => Bounds::exactly(Outcome::Win),
        _ => Bounds::exactly(Outcome::Loss),
    };
    let lie = prove(&open, 1, Roles::NegativeFirst, None, liar, &control).unwrap_err();
    assert!(matches!(lie, ProveError::Rejected(_) | ProveError::Oracle(_)), "{lie}");
}
