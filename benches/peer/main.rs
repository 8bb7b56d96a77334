//! The search beside the `minimax` crate, on the same seeded positions, one thread each.
//!
//! `cargo bench --bench peer -- [POSITIONS [SECONDS [EMPTY CELLS...]]]`: so many positions of each
//! depth, and so long for either solver on each. A trial on other positions first chooses the
//! peer's options, and then the size of its table for each row. Differing winners end the run.

mod adapter;
#[path = "../../tests/common/mod.rs"]
mod common;
mod figures;
mod runs;
mod settings;

use std::time::Duration;

use algebrol::game::{Rules, Side};
use figures::{figures, out_of_time};
use runs::{Entrant, Process, Question, Run};
use settings::{Choice, Settings};

const POSITIONS: usize = 100;
const SECONDS: f64 = 3.0;
const DEPTHS: [usize; 3] = [5, 7, 9];
const SEED: u64 = 2007;

const TRIAL_SEED: u64 = 1;
const TRIAL_DEPTH: usize = 7;
/// The trials have one position for so many of a row.
const OPTIONS_SHARE: usize = 3;
const TABLE_SHARE: usize = 20;

fn questions(seed: u64, count: usize, empties: usize, limit: Duration) -> Vec<Question> {
    let mut rng = fastrand::Rng::with_seed(seed + empties as u64);
    let question = |&mover| {
        let board = common::random::board(&mut rng, &Rules::default(), 3, empties);
        Question { board, mover, limit }
    };
    Side::ALL.iter().cycle().take(count).map(question).collect()
}

/// The settings under which the peer takes least time in all over `questions`.
fn tuned(
    first: Settings,
    choices: &[Choice],
    process: Process,
    questions: &[Question],
) -> Settings {
    settings::trial(first, choices, |settings, to_beat| {
        let mut total = Duration::ZERO;
        for run in Entrant::Minimax(settings).runs(process, questions) {
            total += run.time;
            if total > to_beat {
                break;
            }
        }
        total
    })
}

fn compare(settings: Settings, process: Process, questions: &[Question]) {
    let [ours, theirs]: [Vec<Run>; 2] = [Entrant::Algebrol, Entrant::Minimax(settings)]
        .map(|entrant| entrant.runs(process, questions).collect());
    let mut agreed = 0;
    for (Question { board, mover, .. }, (a, b)) in questions.iter().zip(ours.iter().zip(&theirs)) {
        if let (Some(ours), Some(theirs)) = (a.outcome, b.outcome) {
            assert_eq!(ours, theirs, "the winners differ on `{board}` with {mover} to move");
            agreed += 1;
        }
    }
    let empties = questions[0].board.empty_cells().count();
    let row = |name: &str, cells: [String; 4], last: String| {
        println!("| {empties} | {process:?} | {name} | {} | {last} |", cells.join(" | "));
    };
    let peer = format!("minimax, {} MiB", settings.table_mib);
    for (name, runs) in [("algebrol", &ours), (peer.as_str(), &theirs)] {
        let late = format!("{} of {} out of time", out_of_time(runs), runs.len());
        row(name, figures(runs).map(|figure| figure.to_string()), late);
    }
    let (ours, theirs) = (figures(&ours), figures(&theirs));
    let ratios = std::array::from_fn(|column| theirs[column].over(ours[column]));
    row("ratio", ratios, format!("{agreed} agree, none differs"));
}

fn main() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    pool.build_global().expect("one thread");
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if words.first().is_some_and(|word| word == runs::COLD) {
        return runs::answer_cold(&words[1..]);
    }
    let whole = |word: &String| word.parse::<usize>().expect("a whole number");
    let count = words.first().map_or(POSITIONS, whole);
    let seconds = words.get(1).map_or(SECONDS, |word| word.parse().expect("a number of seconds"));
    let depths = match words.get(2..) {
        None | Some([]) => DEPTHS.to_vec(),
        Some(depths) => depths.iter().map(whole).collect(),
    };
    assert!(count > 0 && seconds > 0.0, "the positions and the seconds must be above 0");
    assert!(depths.iter().all(|it| (1..=15).contains(it)), "the empty cells must be from 1 to 15");
    let limit = Duration::from_secs_f64(seconds);

    let sample = |share, empties| questions(TRIAL_SEED, count.div_ceil(share), empties, limit);
    let trial = sample(OPTIONS_SHARE, TRIAL_DEPTH);
    let options = tuned(Settings::FIRST, &settings::CHOICES, Process::Warm, &trial);
    println!("best on {} positions with {TRIAL_DEPTH} empty cells: {options:?}\n", trial.len());
    let [ours, theirs] = [Entrant::Algebrol, Entrant::Minimax(options)].map(Entrant::set_up_time);
    println!("setting up a warm solver: algebrol {ours:.1?}, minimax {theirs:.1?}\n");
    println!("| empty cells | process | solver | median | 95% | slowest | total | winners |");
    println!("|---|---|---|---|---|---|---|---|");
    for empties in depths {
        for process in [Process::Warm, Process::Cold] {
            let trial = sample(TABLE_SHARE, empties);
            let settings = tuned(options, &[settings::TABLE_SIZE], process, &trial);
            compare(settings, process, &questions(SEED, count, empties, limit));
        }
    }
}
