//! The solver against the naive minimax, board by board.

use algebrol::Control;
use algebrol::game::{Board, Outcome, Rules};
use algebrol::solver::{Detail, Solver};
use fastrand::Rng;
use rayon::prelude::*;

use crate::common::{self, random};
use crate::naive::{Naive, board_count, positions};

/// Compares every `step`th board that can follow `start`, from `start` down.
fn agree(start: &Board, solver: &Solver, step: usize) -> Naive {
    let naive = Naive::solve(start, solver.rules());
    let numbers = (0..naive.results.len()).into_par_iter().rev().step_by(step);
    numbers.for_each_init(Control::default, |control, number| {
        for (position, expected) in
            positions(&naive.board(number)).iter().zip(naive.results[number])
        {
            let found = solver.solve(position, Detail::Winner, control).unwrap().verdict;
            let (board, turn, rules) = (position.board(), position.turn(), solver.rules());
            assert_eq!(found.bounds().value(), Some(expected), "{board} {turn:?} {rules}");
        }
    });
    naive
}

fn census_agrees(rules: &str, step: usize) {
    let (solver, rows) = (Solver::new(common::rules(rules)), common::rows("census.tsv"));
    for height in 0..=2 {
        let naive =
            agree(&Board::empty(height).unwrap(), &solver, if height < 2 { 1 } else { step });
        for (turn, name) in ["positive", "negative", "unclaimed"].into_iter().enumerate() {
            let count = |outcome| naive.results.iter().filter(|r| r[turn] == outcome).count();
            let mut counts =
                [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|o| count(o).to_string());
            if name == "negative" {
                counts.reverse();
            }
            let key = [rules, &height.to_string(), "all", "all", name];
            assert_eq!(rows.iter().find(|row| row[..5] == key).unwrap()[5..], counts, "{key:?}");
        }
    }
}

#[test]
fn every_board_to_height_2_and_their_census() {
    census_agrees("default", 1);
}

#[test]
fn the_census_under_the_other_readings_of_a_power() {
    census_agrees("zero-pow-zero=one", 31);
    census_agrees("negative-base=odd-roots", 31);
}

#[test]
fn every_board_to_height_2_under_random_rules() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let solver = Solver::new(random::rules(&mut rng, 4, 5));
        for height in 0..=2 {
            agree(&Board::empty(height).unwrap(), &solver, 1);
        }
    }
}

/// The emptiest random board that at most `limit` boards can follow.
pub fn start_within(rng: &mut Rng, rules: &Rules, limit: usize) -> Board {
    let mut boards = (0..=15).rev().map(|empties| random::board(rng, rules, 3, empties));
    boards.find(|board| board_count(board, rules) <= limit).unwrap()
}

fn height_3_agrees(
    seed: u64,
    games: usize,
    (digits, ops): (usize, usize),
    limit: usize,
    step: usize,
) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..games {
        let solver = Solver::new(random::rules(&mut rng, digits, ops));
        agree(&start_within(&mut rng, solver.rules(), limit), &solver, step);
    }
}

#[test]
fn height_3_under_small_alphabets() {
    height_3_agrees(2, 30, (2, 3), 900_000, 37);
}

#[test]
fn height_3_endings_under_larger_alphabets() {
    height_3_agrees(3, 30, (7, 5), 60_000, 7);
}

#[test]
#[ignore = "takes a minute"]
fn height_3_at_length() {
    height_3_agrees(4, 40, (3, 5), 15_000_000, 101);
    height_3_agrees(5, 100, (13, 5), 500_000, 7);
}
