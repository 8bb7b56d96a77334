//! The best value that each side can force.

use std::time::Duration;

use algebrol::Control;
use algebrol::game::{Board, Position, Side};
use algebrol::solver::{Limit, Shortfall, Solver};
use fastrand::Rng;
use serde_json::json;

use crate::common::{objects, rules};
use crate::desk::Desk;
use crate::games;
use crate::naive::Naive;

/// Gives the number of the two limits that are not integers.
fn assert_agrees(solver: &Solver, position: &Position) -> usize {
    let margin = solver.margin(position, &Control::default()).unwrap();
    let (mut naive, mut broken) = (Naive::new(*solver.rules()), 0);
    for (side, limit) in [(Side::Positive, margin.floor), (Side::Negative, margin.ceiling)] {
        let case = format!(
            "{side} on {} for {:?} under {}",
            position.board(),
            position.turn(),
            solver.rules()
        );
        match (limit, naive.limit(position, side)) {
            (Limit::Undefined, None) => {}
            (Limit::Exactly(value), Some(expected)) => {
                assert!(
                    value.number().compare(&expected).unwrap().is_eq(),
                    "{value} for {expected}: {case}"
                );
                broken += usize::from(value.to_string().parse::<i64>().is_err());
            }
            (found, expected) => panic!("{found:?} for {expected:?}: {case}"),
        }
    }
    broken
}

#[test]
fn whole_games_and_late_positions_agree_with_minimax() {
    let (mut rng, mut broken) = (Rng::with_seed(30), 0);
    for round in 0..240 {
        let is_whole = round % 4 < 2;
        let start = match (is_whole, rng.bool()) {
            (true, true) => Board::empty(rng.u32(..=2)).unwrap(),
            (true, false) => games::shape(&mut rng, 3),
            (false, true) => Board::empty(3).unwrap(),
            (false, false) => games::shape(&mut rng, 5),
        };
        let (digits, ops, empties) = if is_whole { (4, 2, 7) } else { (12, 5, rng.usize(..=4)) };
        let rules = match round % 2 {
            0 => games::rules(&mut rng, digits - 1, ops),
            _ => games::supplied_rules(&mut rng, &start, digits, ops),
        };
        let board = games::position(&mut rng, &rules, start, empties).board().clone();
        let mover = Side::ALL[rng.usize(..2)];
        broken += assert_agrees(&Solver::new(rules), &Position::with_mover(board, mover));
    }
    assert!(broken > 40, "{broken}");
}

#[test]
fn a_stop_leaves_a_limit_unknown() {
    let start = Position::with_mover(Board::empty(3).unwrap(), Side::Positive);
    let margin =
        Solver::new(rules("default")).margin(&start, &Control::with_time_limit(Duration::ZERO));
    assert_eq!(margin.unwrap().shortfall(), Some(Shortfall::Time));
}

#[test]
fn the_command_writes_values_as_eval_does() {
    let desk = Desk::new("");
    let limits = |flags: &str| {
        let answers =
            objects(desk.run(&format!("margin --json {flags}")).exits(0).stdout.as_bytes());
        json!(answers.iter().map(|one| [&one["floor"], &one["ceiling"]]).collect::<Vec<_>>())
    };
    assert_eq!(
        limits("(_+0)^(1/2) --digits 0-2 --to-move positive"),
        json!([["2^(1/2)", "2^(1/2)"]])
    );
    assert_eq!(limits("1/_ --to-move negative"), json!([[null, "1/9"]]));
    assert_eq!(limits("--height 0"), json!([["9", "9"], ["0", "0"]]));
    desk.run("margin 1/_ --to-move negative").says("none: Negative can force an undefined value");
    desk.run("margin --roles open").exits(2).says("fixed roles");
    desk.run("margin --time-limit 0").exits(3).says("unknown");
}
