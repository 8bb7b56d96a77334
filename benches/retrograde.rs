//! The retrograde kernel beside its portable twin and the memory's bandwidth, then whole solves.
//!
//! `cargo bench --bench retrograde -- [DIGITS]` solves height 3 with those digits, by default 0-4.

use std::time::Instant;

use algebrol::Control;
use algebrol::database::Build;
use algebrol::database::bench::Loops;
use algebrol::game::{Rules, Switch};

/// The best of three, in GB/s.
fn rate(mut work: impl FnMut() -> usize) -> f64 {
    let once = |_| {
        let started = Instant::now();
        work() as f64 / 1e9 / started.elapsed().as_secs_f64()
    };
    (0..3).map(once).fold(0.0, f64::max)
}

fn loops() {
    type Work = fn(&mut Loops, bool) -> usize;
    let works: [(&str, Work); 4] = [
        ("memory, straight through", Loops::stream),
        ("left moves: gather rows", Loops::gather),
        ("transpose", Loops::transpose),
        ("right moves: sweep", Loops::sweep),
    ];
    let mut loops = Loops::default();
    println!("{:<28}{:>10}{:>10}", "GB/s read by one thread", "detected", "portable");
    for (name, work) in works {
        let [detected, portable] =
            [false, true].map(|portable| rate(|| work(&mut loops, portable)));
        println!("{name:<28}{detected:>10.1}{portable:>10.1}");
    }
}

fn main() {
    let digits = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let rules = Rules::default().with(Switch::Digits, digits.as_deref().unwrap_or("0-4")).unwrap();
    loops();

    println!("\nheight 3, {rules}, all roles, in seconds");
    let (build, cores) = (Build::new(rules, 3), rayon::current_num_threads());
    let mut first = None;
    for (name, build, threads) in
        [("detected", build, cores), ("detected", build, 1), ("portable", build.portable(), cores)]
    {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let started = Instant::now();
        let census = pool.install(|| build.census(&Control::default())).unwrap();
        println!("{name}, threads: {threads:<9}{:>10.2}", started.elapsed().as_secs_f64());
        assert_eq!(first.get_or_insert(census.clone()), &census);
    }
}
