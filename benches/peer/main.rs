//! The search beside the `minimax` crate, on the same seeded positions, one thread each.
//!
//! `cargo bench --bench peer -- [POSITIONS [SECONDS]]`: so many positions of each depth, and so
//! long for the peer on each. A peer that runs out of time counts as finishing then.

mod adapter;
#[path = "../../tests/common/mod.rs"]
mod common;

use std::time::{Duration, Instant};

use algebrol::Control;
use algebrol::game::{Position, Rules, Side};
use algebrol::solver::{Detail, Solver};

fn main() {
    let numbers: Vec<u64> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let count = numbers.first().map_or(21, |&count| count.max(1) as usize);
    let limit = Duration::from_secs(numbers.get(1).copied().unwrap_or(60));
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("one thread");

    let (rules, control) = (Rules::default(), Control::default());
    let mut rng = fastrand::Rng::with_seed(2007);
    println!(
        "empty | ours: median, slowest | peer: median, out of time | ratio of medians | disagreements"
    );
    for empties in [7, 9, 11] {
        // A new solver has its tables built by a full board, and has searched nothing.
        let solver = Solver::new(rules);
        let solve = |position| solver.solve(&position, Detail::Winner, &control).expect("legal");
        solve(common::random::position(&mut rng, &rules, 3, 0));

        let (mut ours, mut theirs, mut timeouts, mut disagreements) = (vec![], vec![], 0, 0);
        for &mover in Side::ALL.iter().cycle().take(count) {
            let board = common::random::board(&mut rng, &rules, 3, empties);
            let started = Instant::now();
            let answer = solve(Position::with_mover(board.clone(), mover));
            ours.push(started.elapsed());
            let (outcome, time) = adapter::solve(&board, mover, limit);
            theirs.push(time);
            timeouts += usize::from(outcome.is_none());
            disagreements +=
                usize::from(outcome.is_some() && outcome != answer.verdict.bounds().value());
        }
        ours.sort();
        theirs.sort();
        let (median, peer) = (ours[count / 2], theirs[count / 2]);
        println!(
            "{empties:5} | {median:.1?}, {:.1?} | {peer:.1?}, {timeouts} of {count} | {}{:.0} | {disagreements}",
            ours[count - 1],
            if peer >= limit { "at least " } else { "" },
            peer.div_duration_f64(median),
        );
    }
}
