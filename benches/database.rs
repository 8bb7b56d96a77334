//! The time of one question at height 3, with the shipped database and with the search alone.

#[path = "../tests/common/random.rs"]
#[allow(dead_code)]
mod random;

use std::sync::Arc;
use std::time::Instant;

use algebrol::Control;
use algebrol::database::Database;
use algebrol::game::{Position, Roles, Rules};
use algebrol::solver::{Detail, Solver, Verdict};

const CELLS: usize = 15;
const PER_DEPTH: usize = 1000;

/// Each position's verdict, and its time in microseconds.
fn ask(solver: &Solver, positions: &[Position]) -> (Vec<Verdict>, Vec<f64>) {
    let control = Control::default();
    let solve = |position| solver.solve(position, Detail::Winner, &control).unwrap().verdict;
    solver.prepare(3, &control).unwrap();
    let timed = |position| {
        let started = Instant::now();
        (solve(position), started.elapsed().as_secs_f64() * 1e6)
    };
    positions.iter().map(timed).unzip()
}

fn summary(times: impl Iterator<Item = f64>) -> String {
    let mut times: Vec<f64> = times.collect();
    times.sort_by(f64::total_cmp);
    [50, 99, 100]
        .map(|percent| format!("{:>10.1}", times[(times.len() - 1) * percent / 100]))
        .concat()
}

fn main() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/results/height3.agdb");
    let rules = Rules::default();
    for (name, roles) in [("fixed roles", &Roles::ALL[..2]), ("open", &Roles::ALL[2..])] {
        let mut rng = fastrand::Rng::with_seed(1);
        // The depths take turns, so that no cache is kept warm by one of them.
        let position = |index| {
            let board = random::board(&mut rng, &rules, 3, index % (CELLS + 1));
            Position::new(board, roles[rng.usize(..roles.len())])
        };
        let positions: Vec<_> = (0..PER_DEPTH * (CELLS + 1)).map(position).collect();
        let database = Arc::new(Database::open(path).unwrap());
        let (verdicts, stored) =
            ask(&Solver::new(rules).with_database(database).unwrap(), &positions);
        let (expected, searched) = ask(&Solver::new(rules), &positions);
        assert_eq!(verdicts, expected);

        println!("{name}: median, 99th percentile and maximum in µs, one thread");
        println!("{:>6}{:>30}{:>30}", "empty", "with the database", "search alone");
        let row = |label: &str, first, step| {
            let part = |times: &[f64]| summary(times.iter().copied().skip(first).step_by(step));
            println!("{label:>6}{}{}", part(&stored), part(&searched));
        };
        (0..=CELLS).for_each(|empties| row(&empties.to_string(), empties, CELLS + 1));
        row("all", 0, 1);
    }
}
