//! Answers that other programs computed.

use std::collections::HashMap;

use algebrol::Control;
use algebrol::game::{Board, Outcome, Position, Roles, Side};
use algebrol::solver::{Detail, Solver};
use rayon::prelude::*;

use crate::common;

/// The winners with Positive and with Negative to move, and the mover's result when unclaimed.
fn results(solver: &Solver, board: &Board) -> [String; 3] {
    let verdict =
        |position| solver.solve(&position, Detail::Winner, &Control::default()).unwrap().verdict;
    let signed = |side| verdict(Position::with_mover(board.clone(), side)).to_string();
    let unclaimed = match verdict(Position::new(board.clone(), Roles::Open)).bounds().value() {
        Some(Outcome::Win) => "win",
        Some(Outcome::Draw) => "draw",
        Some(Outcome::Loss) => "loss",
        None => "unknown",
    };
    [signed(Side::Positive), signed(Side::Negative), unclaimed.to_owned()]
}

fn check_boards(file: &str, count: usize) {
    let rows = common::rows(file);
    assert_eq!(rows.len(), count);
    let mut solvers = HashMap::new();
    for row in &rows {
        solvers.entry(&row[0]).or_insert_with(|| Solver::new(common::rules(&row[0])));
    }
    rows.par_iter().for_each(|row| {
        assert_eq!(results(&solvers[&row[0]], &row[1].parse().unwrap()), row[2..], "{row:?}");
    });
}

#[test]
fn positions_of_every_depth() {
    check_boards("positions.tsv", 3384);
}

#[test]
fn first_moves() {
    check_boards("first-moves.tsv", 115);
}

#[test]
fn middle_games_of_height_4() {
    let (rows, solver) = (common::rows("height4.tsv"), Solver::new(common::rules("default")));
    assert_eq!(rows.len(), 166);
    rows.par_iter().for_each(|row| {
        for (&side, expected) in Side::ALL.iter().zip(&row[1..]) {
            let position = Position::with_mover(row[0].parse().unwrap(), side);
            // A limit lets the search go on past its fixed effort.
            let control = Control::with_time_limit(std::time::Duration::from_secs(3600));
            let answer = solver.solve(&position, Detail::Winner, &control).unwrap();
            assert_eq!(&answer.verdict.to_string(), expected, "{row:?} {side}");
        }
    });
}

#[test]
fn a_tall_game_with_one_final_board() {
    let solver = Solver::new(common::rules("digits=1 ops=-"));
    for height in [4, 12] {
        assert_eq!(results(&solver, &Board::empty(height).unwrap()), ["draw"; 3]);
    }
}
