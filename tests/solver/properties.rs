//! What must hold of every answer.

use algebrol::Control;
use algebrol::game::{Board, Move, Position, Roles, Rules};
use algebrol::solver::{Answer, Detail, SolveError, Solver, Verdict};
use fastrand::Rng;

use crate::common::{self, random};

fn solve(solver: &Solver, position: &Position, detail: Detail) -> Answer {
    solver.solve(position, detail, &Control::default()).unwrap()
}

/// Seeded solvers, each with positions of every depth at heights 0 to 3.
fn games(seed: u64, count: usize) -> impl Iterator<Item = (Solver, Vec<Position>)> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let rules = random::rules(&mut rng, 3, 4);
        let depths =
            (0..=3).flat_map(|height| (0..2 << height).map(move |empties| (height, empties)));
        let positions =
            depths.map(|(height, empties)| random::position(&mut rng, &rules, height, empties));
        (Solver::new(rules), positions.collect())
    })
}

#[test]
fn moves_are_all_listed_best_first_and_the_best_achieves_the_verdict() {
    for (solver, positions) in games(1, 12) {
        for position in positions {
            let answer = solve(&solver, &position, Detail::Moves);
            let mut expected: Vec<(Move, _)> = Vec::new();
            for choice in position.moves(solver.rules()) {
                let next = position.play(choice, solver.rules()).unwrap();
                expected.push((
                    choice,
                    solve(&solver, &next, Detail::Winner).verdict.bounds().reversed(),
                ));
            }
            expected.sort_by_key(|(choice, bounds)| (bounds.value().unwrap().reversed(), *choice));
            let moves = answer.moves.unwrap();
            assert!(
                moves.iter().map(|(choice, v)| (*choice, v.bounds())).eq(expected),
                "{position:?}"
            );
            assert_eq!(answer.best_move, moves.first().map(|best| best.0));
            assert!(moves.first().is_none_or(|best| best.1 == answer.verdict));
        }
    }
}

#[test]
fn the_line_of_best_play_fills_the_board_and_keeps_the_outcome() {
    for (solver, positions) in games(2, 12) {
        for mut position in positions {
            let answer = solve(&solver, &position, Detail::Line);
            let mut bounds = answer.verdict.bounds();
            for choice in answer.line {
                (position, bounds) =
                    (position.play(choice, solver.rules()).unwrap(), bounds.reversed());
                assert_eq!(solve(&solver, &position, Detail::Winner).verdict.bounds(), bounds);
            }
            assert!(position.board().is_full());
        }
    }
}

#[test]
fn neither_threads_nor_memory_change_an_answer() {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let (one, five) = (pool(1), pool(5));
    for (solver, positions) in games(3, 8) {
        let cramped = Solver::new(*solver.rules()).with_memory(1 << 16);
        let starved = Solver::new(*solver.rules()).with_memory(1);
        for position in positions {
            let gist = |solver: &Solver| {
                let answer = solve(solver, &position, Detail::Moves);
                (answer.verdict, answer.line, answer.moves)
            };
            let expected = one.install(|| gist(&solver));
            assert_eq!(five.install(|| gist(&cramped)), expected);
            if position.board().empty_cells().count() <= 9 {
                assert_eq!(five.install(|| gist(&starved)), expected);
            }
        }
    }
}

/// A new solver builds only what can follow its first position.
#[test]
fn the_first_question_is_answered_as_with_the_whole_tables() {
    let mut rng = Rng::with_seed(5);
    for rules in ["digits=0-4", "digits=1-5 on-zero=negative negative-base=odd-roots"] {
        let whole = Solver::new(common::rules(rules));
        whole.prepare(3, &Control::default()).unwrap();
        for empties in (0..=10).cycle().take(66) {
            let position = random::position(&mut rng, whole.rules(), 3, empties);
            let [first, expected] = [&Solver::new(*whole.rules()), &whole].map(|solver| {
                let answer = solve(solver, &position, Detail::Moves);
                (answer.verdict, answer.line, answer.moves)
            });
            assert_eq!(first, expected, "{position:?}");
        }
    }
}

#[test]
fn a_stopped_search_brackets_the_truth_and_spoils_no_later_one() {
    let rules = common::rules("digits=0-2");
    let (interrupted, fresh) = (Solver::new(rules), Solver::new(rules));
    let (stopped, mut rng, mut unknown) = (Control::default(), Rng::with_seed(4), 0);
    stopped.stop();
    for empties in (6..=15).cycle().take(40) {
        let position = random::position(&mut rng, &rules, 3, empties);
        let partial = interrupted.solve(&position, Detail::Moves, &stopped).unwrap();
        let truth = solve(&fresh, &position, Detail::Moves);
        let allows = |partial: Verdict, truth: Verdict| {
            partial.possible().contains(&truth.winner().unwrap())
        };
        assert!(allows(partial.verdict, truth.verdict));
        for (choice, verdict) in partial.moves.iter().flatten() {
            let known = truth.moves.iter().flatten().find(|known| known.0 == *choice).unwrap();
            assert!(allows(*verdict, known.1));
        }
        assert!(partial.verdict.winner().is_some() || partial.best_move.is_none());
        unknown += usize::from(!partial.is_decided());
        assert_eq!(solve(&interrupted, &position, Detail::Moves).moves, truth.moves);
    }
    assert!(unknown > 0, "no search was cut short");
}

#[test]
fn a_board_from_other_rules_is_refused() {
    let board: Board = "(1+0)-(_?_)".parse().unwrap();
    for (rules, cell) in [("digits=1-9", 4), ("root-ops=+", 0), ("ops=-*", 1)] {
        let rules: Rules = common::rules(rules);
        let position = Position::new(board.clone(), Roles::Open);
        let refusal = Solver::new(rules).solve(&position, Detail::Winner, &Control::default());
        assert!(matches!(refusal, Err(SolveError::Excluded(_, at)) if at == cell));
    }
}
