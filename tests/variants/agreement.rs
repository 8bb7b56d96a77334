//! The solver and the theorems against the naive minimax.

use algebrol::Control;
use algebrol::game::{Board, Bounds, Outcome, Position, Roles, Rules};
use algebrol::solver::{Detail, Distance, Request, Solver, Source};
use algebrol::strategy::{Strategies, Theorem};
use fastrand::Rng;

use crate::common::{self, random};
use crate::games;
use crate::naive::Naive;

/// Checks the winner, that of every move, and the line of best play.
pub fn assert_agrees(solver: &Solver, naive: &mut Naive, position: &Position) {
    let rules = solver.rules();
    let case = format!("{} for {:?} under {rules}", position.board(), position.turn());
    let answer = solver.solve(position, Detail::Moves, &Control::default()).unwrap();
    let mut outcome = naive.outcome(position);
    assert_eq!(answer.verdict.bounds(), Bounds::exactly(outcome), "{case}");
    let moves = answer.moves.unwrap();
    assert_eq!(moves.len(), position.moves(rules).len(), "{case}");
    for (choice, verdict) in moves {
        let expected = naive.outcome(&position.play(choice, rules).unwrap()).reversed();
        assert_eq!(verdict.bounds().value(), Some(expected), "{choice} in {case}");
    }
    let mut later = position.clone();
    for choice in answer.line {
        (later, outcome) = (later.play(choice, rules).unwrap(), outcome.reversed());
        assert_eq!(naive.outcome(&later), outcome, "{choice} in the line of {case}");
    }
    assert!(later.board().is_full(), "{case}");
}

#[test]
fn whole_games_to_height_2_and_on_small_shapes() {
    let mut rng = Rng::with_seed(15);
    for round in 0..60 {
        let rules = games::rules(&mut rng, 2, 2);
        let board = match round % 3 {
            0 => Board::empty(rng.u32(..=2)).unwrap(),
            _ => games::shape(&mut rng, 3 + round % 2),
        };
        let (solver, mut naive) = (Solver::new(rules), Naive::new(rules));
        for &roles in Roles::ALL {
            assert_agrees(&solver, &mut naive, &Position::new(board.clone(), roles));
        }
    }
}

#[test]
fn late_positions_on_larger_trees() {
    let mut rng = Rng::with_seed(16);
    for round in 0..120 {
        let rules = games::rules(&mut rng, 5, 5);
        let start = match round % 2 {
            0 => Board::empty(3).unwrap(),
            _ => games::shape(&mut rng, 5 + round % 3),
        };
        let position = games::position(&mut rng, &rules, start, 4);
        assert_agrees(&Solver::new(rules), &mut Naive::new(rules), &position);
    }
}

#[test]
fn distances_and_lines_for_people_follow_the_variant() {
    let (mut rng, mut won) = (Rng::with_seed(18), 0);
    for round in 0..80 {
        let start = games::shape(&mut rng, 2 + round % 4);
        let rules = match rng.bool() {
            true => games::rules(&mut rng, 3, 3),
            false => games::supplied_rules(&mut rng, &start, 6, 3),
        };
        let position = games::position(&mut rng, &rules, start, 3);
        let (solver, mut naive, control) =
            (Solver::new(rules), Naive::new(rules), Control::default());
        solver.prepare(position.board().height().min(2), &control).unwrap();
        let request = Request::from(Detail::Line).with_best_play().with_distance();
        let answer = solver.answer(&position, request, &control).unwrap();
        let outcome = naive.outcome(&position);
        let expected = (outcome != Outcome::Draw).then(|| naive.distance(&position, outcome));
        assert_eq!(
            answer.distance,
            expected.map(Distance::Moves),
            "{} under {rules}",
            position.board()
        );
        let play = |at: Position, &choice| at.play(choice, &rules).unwrap();
        assert!(answer.best_play.unwrap().iter().fold(position, play).board().is_full());
        won += usize::from(expected > Some(0));
    }
    assert!(won > 10, "{won}");
}

#[test]
fn what_a_theorem_says_of_another_shape_is_true() {
    let (mut rng, mut bounded) = (Rng::with_seed(17), 0);
    for round in 0..150 {
        let rules = random::rules(&mut rng, 2, 3);
        let start = games::shape(&mut rng, 3 + round % 4);
        let position = games::position(&mut rng, &rules, start, 5);
        let mut naive = Naive::new(rules);
        for (choice, guarantee) in Strategies::new(rules).moves(&position) {
            let outcome = naive.outcome(&position.play(choice, &rules).unwrap()).reversed();
            let board = position.board();
            assert!(guarantee.bounds().contains(outcome), "{choice} on {board} under {rules}");
            bounded += usize::from(guarantee.bounds() != Bounds::ANY);
        }
    }
    assert!(bounded > 500, "{bounded}");
}

#[test]
fn a_theorem_settles_a_large_shape_and_the_mirror_needs_twin_halves() {
    let comb = (0..11).fold("_".to_owned(), |text, _| format!("({text}?_)"));
    let start = Position::new(games::board(&format!("{comb}?(_?_)")), Roles::PositiveFirst);
    let answer = Solver::new(Rules::default()).solve(&start, Detail::Winner, &Control::default());
    let answer = answer.unwrap();
    assert_eq!(answer.verdict.bounds().value(), Some(Outcome::Win));
    assert_eq!(answer.source, Source::Theorem);

    let mirror = Strategies::new(Rules::default()).only(Theorem::Mirror);
    let worst = |text| {
        mirror.guarantee(&Position::new(games::board(text), Roles::NegativeFirst)).bounds().worst()
    };
    assert_eq!(worst("((_?_)?_)?((_?_)?_)"), Outcome::Draw);
    assert_eq!(worst("((_?_)?_)?(_?(_?_))"), Outcome::Loss);
}

#[test]
fn no_theorem_speaks_under_a_target() {
    let start = Position::new(Board::empty(4).unwrap(), Roles::PositiveFirst);
    assert_eq!(Strategies::new(common::rules("target=1")).guarantee(&start).bounds(), Bounds::ANY);
}
