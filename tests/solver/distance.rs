//! Distances against the naive minimax, and the lines that people are shown.

use algebrol::Control;
use algebrol::game::{Board, Move, Position, Roles, Rules, Side};
use algebrol::solver::{Answer, Detail, Distance, Request, Shortfall, Solver};
use fastrand::Rng;
use serde_json::Value;

use crate::agreement::start_within;
use crate::common::{algebrol, objects, random};
use crate::naive::{Naive, positions};

fn ask(solver: &Solver, position: &Position, request: Request) -> Answer {
    solver.answer(position, request, &Control::default()).unwrap()
}

fn distance(solver: &Solver, position: &Position) -> Option<Distance> {
    ask(solver, position, Request::from(Detail::Winner).with_distance()).distance
}

/// Compares about `count` of the boards that can follow `start`, and all the emptiest.
fn agree(start: &Board, solver: &Solver, count: usize) {
    let naive = Naive::solve(start, solver.rules());
    let (distances, rules) = (naive.distances(), solver.rules());
    let last = distances.len() - 1;
    let emptiest = naive.after(last).into_iter().flat_map(|next| naive.after(next));
    let spread = (0..=last).rev().step_by((last / count) | 1);
    for number in spread.chain(naive.after(last)).chain(emptiest) {
        for (position, expected) in positions(&naive.board(number)).iter().zip(distances[number]) {
            let found = distance(solver, position);
            assert_eq!(found, expected.map(Distance::Moves), "{position:?} {rules}");
        }
    }
}

#[test]
fn distances_to_height_2() {
    let mut rng = Rng::with_seed(1);
    let variants: Vec<_> = (0..30).map(|_| random::rules(&mut rng, 3, 5)).collect();
    for rules in variants {
        let solver = Solver::new(rules);
        (0..=2).for_each(|height| agree(&Board::empty(height).unwrap(), &solver, 1_000));
    }
}

#[test]
fn distances_at_height_3() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20 {
        let solver = Solver::new(random::rules(&mut rng, 3, 4));
        agree(&start_within(&mut rng, solver.rules(), 40_000), &solver, 1_000);
    }
    let solver = Solver::new(Rules::default());
    for _ in 0..10 {
        agree(&start_within(&mut rng, solver.rules(), 20_000), &solver, 1_000);
    }
}

#[test]
#[ignore = "takes minutes"]
fn distances_of_every_board_of_height_2_and_of_emptier_ones_of_height_3() {
    let (mut rng, solver) = (Rng::with_seed(3), Solver::new(Rules::default()));
    agree(&Board::empty(2).unwrap(), &solver, usize::MAX);
    for _ in 0..20 {
        agree(&start_within(&mut rng, solver.rules(), 2_000_000), &solver, 50_000);
        let small = Solver::new(random::rules(&mut rng, 3, 3));
        agree(&start_within(&mut rng, small.rules(), 2_000_000), &small, 50_000);
    }
}

#[test]
fn tall_boards_have_distances_only_when_nearly_full() {
    let mut rng = Rng::with_seed(4);
    let solver = Solver::new(crate::common::rules("digits=0-2 ops=+-*"));
    for _ in 0..5 {
        agree(&random::board(&mut rng, solver.rules(), 4, 3), &solver, 1_000);
    }
    let start = Position::new(Board::empty(4).unwrap(), Roles::PositiveFirst);
    let answer = ask(&solver, &start, Request::from(Detail::Winner).with_distance());
    assert_eq!(
        (answer.distance, answer.shortfall),
        (Some(Distance::Unknown), Some(Shortfall::Size))
    );
}

#[test]
fn without_a_time_limit_a_distance_without_tables_ends() {
    let shape = "(((_?_)?(_?_))?((_?_)?_))?_";
    let answer =
        object(&format!("solve --shape {shape} --roles positive-first --distance --brief"), 3);
    assert_eq!(
        (&answer["winner"], answer.get("distance")),
        (&"positive".into(), Some(&Value::Null))
    );
    assert_eq!(answer["shortfall"], "effort");
}

#[test]
fn best_play_leaves_the_database_with_no_half_nearly_empty() {
    let start = Position::new(Board::empty(3).unwrap(), Roles::PositiveFirst);
    let request = Request::from(Detail::BestMove).with_best_play();
    let line = ask(&Solver::new(Rules::default()), &start, request).best_play.unwrap();
    let half = |cells: [usize; 7]| {
        let is_there =
            |step: &&Move| matches!(step, Move::Write { cell, .. } if cells.contains(cell));
        line[..6].iter().filter(is_there).count()
    };
    let filled = [half([1, 3, 4, 7, 8, 9, 10]), half([2, 5, 6, 11, 12, 13, 14])];
    assert!(line.len() == 15 && filled.iter().all(|&cells| cells >= 2), "{line:?}");
}

#[test]
fn best_play_keeps_the_result_and_with_a_distance_takes_that_long() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..12 {
        let solver = Solver::new(random::rules(&mut rng, 3, 4));
        for empties in 0..=15 {
            let start = random::position(&mut rng, solver.rules(), 3, empties);
            let quick = Request::from(Detail::Line).with_best_play();
            let plain = ask(&solver, &start, Detail::Line.into());
            for request in [quick, quick.with_distance()] {
                let answer = ask(&solver, &start, request);
                assert_eq!((&answer.line, answer.best_move), (&plain.line, plain.best_move));
                let (mut position, mut bounds) = (start.clone(), answer.verdict.bounds());
                for (played, step) in (1..).zip(answer.best_play.unwrap()) {
                    position = position.play(step, solver.rules()).unwrap();
                    bounds = bounds.reversed();
                    let found = ask(&solver, &position, Detail::Winner.into()).verdict.bounds();
                    assert_eq!(found, bounds, "{start:?}");
                    if let Some(Distance::Moves(moves)) = answer.distance {
                        let left = Distance::Moves(moves.saturating_sub(played));
                        assert_eq!(distance(&solver, &position), Some(left), "{start:?}");
                    }
                }
                assert!(position.board().is_full(), "{start:?}");
            }
        }
    }
}

#[test]
fn best_play_errs_less_in_distance_than_the_first_best_moves() {
    let (mut rng, solver) = (Rng::with_seed(6), Solver::new(Rules::default()));
    // The moves that do not shorten the distance by exactly one, in each kind of line.
    let mut slips = [0, 0];
    for _ in 0..200 {
        let start =
            Position::with_mover(random::board(&mut rng, solver.rules(), 2, 6), Side::Positive);
        let answer = ask(&solver, &start, Request::from(Detail::Line).with_best_play());
        for (line, slips) in [answer.line, answer.best_play.unwrap()].iter().zip(&mut slips) {
            let mut position = start.clone();
            for &step in line {
                let Some(Distance::Moves(moves @ 1..)) = distance(&solver, &position) else {
                    break;
                };
                position = position.play(step, solver.rules()).unwrap();
                *slips +=
                    u32::from(distance(&solver, &position) != Some(Distance::Moves(moves - 1)));
            }
        }
    }
    assert!(slips[1] * 2 < slips[0], "{slips:?}");
}

fn object(arguments: &str, status: i32) -> Value {
    objects(&algebrol(arguments).arg("--json").assert().code(status).get_output().stdout).remove(0)
}

#[test]
fn the_command_gives_a_distance_or_says_why_not() {
    assert_eq!(object("query 1+_ --distance", 0)["distance"], 0);
    assert_eq!(object("query (_+_)/(4-_) --distance --brief", 0)["distance"], 3);
    assert_eq!(object("query 0*_ --distance", 0).get("distance"), None);
    assert_eq!(object("query 1+_", 0).get("distance"), None);
    let tall = object("solve --height 4 --roles positive-first --distance", 3);
    assert_eq!((tall.get("distance"), &tall["winner"]), (Some(&Value::Null), &"positive".into()));
    assert_eq!(tall["shortfall"], "size");
    assert_ne!(tall["best_play"], tall["line"]);
    let csv = algebrol("query 1+_ 0*_ --distance --csv").assert().success().get_output().clone();
    let rows: Vec<Vec<String>> = csv::Reader::from_reader(&csv.stdout[..])
        .into_deserialize::<std::collections::HashMap<String, String>>()
        .map(|row| ["winner", "distance"].map(|name| row.as_ref().unwrap()[name].clone()).into())
        .collect();
    assert_eq!(rows, [["positive", "0"], ["draw", ""]]);
}

#[test]
fn a_stop_ends_the_building_of_tables_and_keeps_no_part_of_them() {
    let solver = Solver::new(Rules::default());
    solver.prepare(3, &Control::default()).unwrap();
    let (request, stopped) = (Request::from(Detail::Winner).with_distance(), Control::default());
    stopped.stop();
    for text in ["((1+2)+(3+4))-((1+2)+(3+_))", "((1+2)+(3+4))*((1+2)-(3+_))"] {
        let mover = if text.contains('*') { Side::Negative } else { Side::Positive };
        let position = Position::with_mover(text.parse().unwrap(), mover);
        let cut = solver.answer(&position, request, &stopped).unwrap();
        assert_eq!((cut.distance, cut.shortfall), (Some(Distance::Unknown), Some(Shortfall::Time)));
        assert!(cut.verdict.winner().is_some(), "{text}");
        assert_eq!(ask(&solver, &position, request).distance, Some(Distance::Moves(1)), "{text}");
        // The search itself is too short to look at the clock.
        let again = solver.answer(&position, request, &stopped).unwrap();
        assert_eq!(again.distance, Some(Distance::Moves(1)), "{text}");
    }
}
