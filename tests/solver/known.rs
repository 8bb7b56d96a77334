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
