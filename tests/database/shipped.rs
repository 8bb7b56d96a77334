//! The databases in `results/`.

use std::fs;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use algebrol::Control;
use algebrol::database::{Build, Database, Ledger};
use algebrol::game::{Board, Outcome, Position, Roles, Rules, Side};
use algebrol::solver::{Detail, Solver, Source};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::agreement::check_known_counts;
use crate::forge::Parts;
use crate::{built, common, in_repository, run_in};

fn open(height: u32) -> Database {
    Database::open(in_repository(&format!("results/height{height}.agdb"))).unwrap()
}

static SOLVER: LazyLock<Solver> =
    LazyLock::new(|| Solver::new(Rules::default()).with_database(Arc::new(open(3))).unwrap());

#[test]
fn the_digests_and_the_census_files_are_those_of_the_databases() {
    let digests = fs::read_to_string(in_repository("results/databases.sha256")).unwrap();
    for height in 0..=3 {
        let digest = Sha256::digest(fs::read(open(height).path()).unwrap());
        let digest: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        assert!(digests.contains(&format!("{digest}  height{height}.agdb")));
        let census =
            run_in(&in_repository("results"), &format!("stats height{height}.agdb --csv")).1;
        let path = in_repository(&format!("results/census/height{height}.csv"));
        assert_eq!(fs::read_to_string(path).unwrap(), census);
    }
}

#[test]
fn the_ledger_of_height_4_is_small_and_agrees_with_itself() {
    let bytes = fs::read(in_repository("results/height4.agdb")).unwrap();
    assert!(bytes.len() < 10_000_000);
    let digest: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    let digests = fs::read_to_string(in_repository("results/databases.sha256")).unwrap();
    assert!(digests.contains(&format!("{digest}  height4.agdb")));
    let report = run_in(&in_repository("results"), "verify height4.agdb --json").1;
    assert!(report.contains(r#""ok":true"#), "{report}");
}

#[test]
fn the_ledger_of_height_4_has_every_opening_in_fixed_roles() {
    let rules = Rules::default();
    let ledger = Ledger::open(in_repository("results/height4.agdb")).unwrap();
    let (solver, no_time) =
        (Solver::new(rules).with_ledger(Arc::new(ledger)).unwrap(), Duration::ZERO);
    let lost_drawn_won = |roles| {
        let start = Position::new(Board::empty(4).unwrap(), roles);
        let answer = solver.solve(&start, Detail::Moves, &Control::with_time_limit(no_time));
        let moves = answer.unwrap().moves.unwrap();
        [Outcome::Loss, Outcome::Draw, Outcome::Win].map(|outcome| {
            moves.iter().filter(|(_, verdict)| verdict.bounds().value() == Some(outcome)).count()
        })
    };
    assert_eq!(lost_drawn_won(Roles::PositiveFirst), [0, 102, 133]);
    assert_eq!(lost_drawn_won(Roles::NegativeFirst), [174, 61, 0]);
}

#[test]
fn the_small_ones_are_what_a_build_writes() {
    let folder = tempfile::tempdir().unwrap();
    for height in 0..=2 {
        let again = built(Build::new(Rules::default(), height), folder.path());
        // Another release of zstd compresses the same blocks to other bytes.
        let content = |database: &Database| Parts::of(&fs::read(database.path()).unwrap());
        assert!(content(&again) == content(&open(height)), "height {height}");
    }
}

#[test]
fn height_3_counts_every_board_and_has_the_known_counts() {
    let database = open(3);
    let boards = |count: &algebrol::database::Count| count.by_winner().map(|(_, boards)| boards);
    assert_eq!(database.census().iter().flat_map(boards).sum::<u64>(), 3 * 60_006_767_711_616);
    assert_eq!(check_known_counts("default", 3, database.census()), 30);
}

#[test]
fn height_3_has_the_known_answers() {
    let mut stored = 0;
    let rows = [common::rows("positions.tsv"), common::rows("first-moves.tsv")].concat();
    for row in rows.iter().filter(|row| row[0] == "default") {
        let board: Board = row[1].parse().unwrap();
        let solve =
            |position| SOLVER.solve(&position, Detail::Winner, &Control::default()).unwrap();
        for (side, winner) in [Side::Positive, Side::Negative].into_iter().zip(&row[2..]) {
            assert_eq!(
                &solve(Position::with_mover(board.clone(), side)).verdict.to_string(),
                winner
            );
        }
        let open = solve(Position::new(board.clone(), Roles::Open));
        let outcome = ["loss", "draw", "win"].iter().position(|word| *word == row[4]).unwrap();
        assert_eq!(open.verdict.bounds().value(), Some(Outcome::ALL[outcome]), "{row:?}");
        let is_stored = board.empty_cells().filter(|&cell| cell > 0).count() >= 9;
        assert_eq!(open.source == Source::Database, is_stored, "{row:?}");
        stored += usize::from(is_stored);
    }
    assert_eq!(stored, 457);
}

#[test]
#[ignore = "takes minutes"]
fn a_million_stored_positions_agree_with_the_search() {
    let (rules, control) = (Rules::default(), Control::default());
    let (database, search) = (open(3), Solver::new(rules).with_memory(1 << 30));
    (0..1_000_000u64).into_par_iter().for_each(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (position, stored) = loop {
            // Each layer has far fewer boards than the one below, and takes longer to search.
            let empties = (9..15).find(|_| rng.bool()).unwrap_or(15);
            // An unclaimed position takes the search many times as long as a signed one.
            let roles = if seed % 20 == 0 { Roles::Open } else { Roles::ALL[seed as usize % 2] };
            let position =
                Position::new(common::random::board(&mut rng, &rules, 3, empties), roles);
            if let Some(stored) = database.probe(&position).unwrap() {
                break (position, stored);
            }
        };
        let searched = search.solve(&position, Detail::Winner, &control).unwrap();
        assert_eq!(searched.verdict.bounds().value(), Some(stored), "{position:?}");
    });
}
