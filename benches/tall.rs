//! The search above height 3: `cargo bench --bench tall -- PART [POSITIONS] [SECONDS]`.
//!
//! | part | what it measures |
//! |---|---|
//! | `fixed` | how many seeded positions are solved in fixed roles |
//! | `beyond` | the same for open roles, and for emptier boards of height 5 |
//! | `threads` | two threads against one, on positions that take one thread over a second |
//! | `alphabets` | the empty board of height 4 under every two digits and two operators |
//!
//! Each position that is not solved is printed on standard error.

#[path = "../tests/common/random.rs"]
#[allow(dead_code)]
mod random;

use std::ops::RangeInclusive;
use std::time::Duration;

use algebrol::Control;
use algebrol::game::{Board, Outcome, Position, Roles, Rules, Switch};
use algebrol::number::Op;
use algebrol::solver::{Answer, Detail, Solver};

const MEMORY: u64 = 4 << 30;
const FIXED: &[Roles] = &[Roles::PositiveFirst, Roles::NegativeFirst];

#[derive(Clone, Copy)]
struct Budget {
    /// For each even number of empty cells.
    positions: usize,
    time: Duration,
}

fn positions(
    height: u32,
    empties: RangeInclusive<usize>,
    roles: &[Roles],
    each: usize,
) -> Vec<Position> {
    let mut positions = Vec::new();
    for empty in empties.step_by(2) {
        let mut rng = fastrand::Rng::with_seed(u64::from(height) * 100 + empty as u64);
        for &roles in roles.iter().cycle().take(each) {
            let board = random::board(&mut rng, &Rules::default(), height, empty);
            positions.push(Position::new(board, roles));
        }
    }
    positions
}

fn solve(solver: &Solver, position: &Position, time: Duration) -> Answer {
    let answer = solver.solve(position, Detail::Winner, &Control::with_time_limit(time));
    let answer = answer.expect("the position obeys the rules");
    if !answer.is_decided() {
        let (board, turn, possible) =
            (position.board(), position.turn().name(), answer.verdict.possible());
        eprintln!("open: {board} {turn} {possible:?} {}", solver.rules());
    }
    answer
}

/// One solver answers the whole row, as in `query --file`.
fn row(height: u32, empties: RangeInclusive<usize>, roles: &[Roles], budget: Budget) {
    let solver = Solver::new(Rules::default()).with_memory(MEMORY);
    let all = positions(height, empties.clone(), roles, budget.positions);
    let answers: Vec<Answer> = all.iter().map(|p| solve(&solver, p, budget.time)).collect();
    let values = || answers.iter().filter_map(|answer| answer.verdict.bounds().value());
    let (solved, draws) = (values().count(), values().filter(|&v| v == Outcome::Draw).count());
    let mut times: Vec<Duration> = answers.iter().map(|answer| answer.time).collect();
    times.sort();
    println!(
        "height {height}, {empties:?} empty, {}: {solved} of {} solved ({:.1}%), {} wins and \
         {draws} draws, median {:.1?}",
        if roles == FIXED { "fixed roles" } else { "open" },
        all.len(),
        100.0 * solved as f64 / all.len() as f64,
        solved - draws,
        times[times.len() / 2],
    );
}

fn threads(budget: Budget) {
    let solver = Solver::new(Rules::default()).with_memory(MEMORY);
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let (one, two) = (pool(1), pool(2));
    let (mut alone, mut together, mut count) = (Duration::ZERO, Duration::ZERO, 0);
    for position in positions(4, 14..=20, FIXED, budget.positions) {
        // Each run has a solver of its own, so that neither finds the other's subtrees.
        let cold =
            || solve(&Solver::new(Rules::default()).with_memory(MEMORY), &position, budget.time);
        let glance = Control::with_time_limit(Duration::from_millis(300));
        if solver.solve(&position, Detail::Winner, &glance).is_ok_and(|answer| answer.is_decided())
        {
            continue;
        }
        let single = one.install(cold);
        if single.is_decided() && single.time > Duration::from_secs(1) {
            (alone, together, count) =
                (alone + single.time, together + two.install(cold).time, count + 1);
        }
    }
    let ratio = alone.as_secs_f64() / together.as_secs_f64();
    println!(
        "{count} positions: {alone:.1?} on one thread, {together:.1?} on two, {ratio:.2} times"
    );
}

fn alphabets(budget: Budget) {
    let (mut games, mut solved, mut slowest) = (0, 0, Duration::ZERO);
    for digits in pairs(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]) {
        for ops in pairs(&Op::ALL) {
            let rules = Rules::default().with(Switch::Digits, &digits).unwrap();
            let solver = Solver::new(rules.with(Switch::Ops, &ops).unwrap()).with_memory(MEMORY);
            for &roles in FIXED {
                let answer =
                    solve(&solver, &Position::new(Board::empty(4).unwrap(), roles), budget.time);
                games += 1;
                if answer.is_decided() {
                    (solved, slowest) = (solved + 1, slowest.max(answer.time));
                }
            }
        }
    }
    println!(
        "two digits and two operators: {solved} of {games} solved, the slowest in {slowest:.1?}"
    );
}

fn pairs(symbols: &[impl std::fmt::Display]) -> Vec<String> {
    let mut pairs = Vec::new();
    for (index, first) in symbols.iter().enumerate() {
        pairs.extend(symbols[index + 1..].iter().map(|second| format!("{first},{second}")));
    }
    pairs
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|a| a != "--bench").collect();
    let number =
        |index: usize, usual| arguments.get(index).map_or(usual, |n| n.parse().expect("a number"));
    let budget =
        Budget { positions: number(1, 50), time: Duration::from_secs(number(2, 10) as u64) };
    match arguments.first().map_or("fixed", String::as_str) {
        "fixed" => {
            row(4, 8..=12, FIXED, budget);
            row(5, 8..=12, FIXED, budget);
            row(4, 14..=20, FIXED, budget);
            row(4, 22..=30, FIXED, budget);
        }
        "beyond" => {
            for empties in [8..=12, 14..=20, 22..=30] {
                row(4, empties, &[Roles::Open], budget);
            }
            row(5, 14..=20, FIXED, budget);
            row(5, 22..=30, FIXED, budget);
        }
        "threads" => threads(budget),
        "alphabets" => alphabets(budget),
        other => panic!("`{other}` is not one of fixed, beyond, threads, alphabets"),
    }
}
