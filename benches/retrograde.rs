//! The retrograde solve on all threads and on one, and beside its portable twin.
//!
//! `cargo bench --bench retrograde -- [DIGITS]` solves height 3 with those digits, by default 0-5.

use std::time::Instant;

use algebrol::Control;
use algebrol::database::Build;
use algebrol::game::{Rules, Switch};

fn main() {
    let digits = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let rules = Rules::default().with(Switch::Digits, digits.as_deref().unwrap_or("0-5")).unwrap();
    println!("height 3, {rules}, all roles, in seconds");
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
