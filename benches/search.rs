//! The search by itself: its tables, the empty board, threads, and the two kinds of shared table.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use algebrol::Control;
use algebrol::game::{Board, Position, Roles, Rules};
use algebrol::solver::{Detail, Solver};

const RUNS: usize = 5;

fn median(mut work: impl FnMut() -> Duration) -> Duration {
    let mut times: Vec<_> = (0..RUNS).map(|_| work()).collect();
    times.sort();
    times[RUNS / 2]
}

/// The time of a whole process, start-up included.
fn command(arguments: &str) -> Duration {
    let time = median(|| {
        let started = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_algebrol"));
        let status = command.args(arguments.split(' ')).stdout(Stdio::null()).status();
        assert!(status.expect("the command starts").success());
        started.elapsed()
    });
    println!("{time:>9.1?}  algebrol {arguments}");
    time
}

/// The time for every opening of every role, with the tables already built.
fn openings(solver: &Solver) -> Duration {
    let (control, empty) = (Control::default(), Board::empty(3).expect("a height"));
    solver.prepare(3, &control).expect("room for the tables");
    let solve =
        |&roles| solver.solve(&Position::new(empty.clone(), roles), Detail::Moves, &control);
    Roles::ALL.iter().map(|roles| solve(roles).expect("legal").time).sum()
}

fn main() {
    command("solve --height 2");
    command("solve --threads 2");
    let (one, two) = (command("solve --moves --threads 1"), command("solve --moves --threads 2"));
    println!("{:>9.2}  one thread over two", one.div_duration_f64(two));
    for (name, empties) in [
        ("dashmap from 0 empty cells", 0),
        ("dashmap from 12", 12),
        ("the atomic array alone", u8::MAX),
    ] {
        let solver = || Solver::new(Rules::default()).with_memory(1 << 30).with_map_from(empties);
        println!("{:>9.1?}  openings with {name}", median(|| openings(&solver())));
    }
}
