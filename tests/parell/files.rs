//! Saved tables.

use std::fs;
use std::path::Path;

use algebrol::Control;
use algebrol::parell::{Rules, Solution};
use serde_json::json;

use crate::naive::Naive;
use crate::{Run, algebrol, finish};

fn run_in(folder: &Path, words: &str) -> Run {
    finish(algebrol(words).current_dir(folder))
}

#[test]
fn a_solution_comes_back_unchanged() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for seed in 0..30 {
        let bound = [0, 25, 10_000][seed as usize % 3];
        let solution = Solution::up_to(Naive::random(seed, 20).rules(), bound, &Control::default());
        solution.save(file.path()).unwrap();
        assert_eq!(Solution::open(file.path()).unwrap(), solution);
        assert_eq!(solution.recheck(&Control::default()), Ok(None));
    }
}

#[test]
fn every_truncation_and_flipped_byte_is_caught() {
    let file = tempfile::NamedTempFile::new().unwrap();
    Solution::new(Rules::default(), &Control::default()).save(file.path()).unwrap();
    let bytes = fs::read(file.path()).unwrap();
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 1 << (index % 8);
        for damaged in [&bytes[..index], &flipped] {
            fs::write(file.path(), damaged).unwrap();
            assert!(Solution::open(file.path()).is_err(), "byte {index}");
        }
    }
}

#[test]
fn solve_answers_from_a_file_of_the_right_rules_only() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| run_in(folder.path(), words);
    run("parell build --takes 1-3 --goal odd --out t.agdb").text();
    for rules in ["", "--takes 3,2,1 --goal odd"] {
        let found = run(&format!("parell solve --db t.agdb --counters 15 {rules} --json")).object();
        assert_eq!((&found["takes"], &found["source"]), (&json!([2]), &json!("database")));
    }
    run("parell solve --db t.agdb --takes 1-3").fails(2, "holds the table for takes=1-3 goal=odd");
    run("parell solve --db missing.agdb").fails(2, "missing.agdb");
    fs::write(folder.path().join("notes.txt"), "homework").unwrap();
    run("parell solve --db notes.txt").fails(1, "not an algebrol database");
    run("parell build --out notes.txt").fails(2, "not replaced");
    let before = fs::read(folder.path().join("t.agdb")).unwrap();
    run("parell build --out t.agdb --time-limit 0").fails(3, "nothing was written");
    assert_eq!(fs::read(folder.path().join("t.agdb")).unwrap(), before);
}

#[test]
fn stats_and_verify_read_a_saved_table() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| run_in(folder.path(), words);
    run("parell build --takes 1-4 --out t.agdb").text();
    let counts = |row: &serde_json::Value| {
        json!(["start", "opponent", "won", "drawn", "lost"].map(|field| &row[field]))
    };
    let expected = json!([
        ["odd", "odd", 5, 0, 1],
        ["odd", "even", 4, 0, 2],
        ["even", "odd", 0, 1, 0],
        ["even", "even", 0, 1, 0],
    ]);
    let rows = run("stats t.agdb --json").objects();
    assert_eq!(json!(rows.iter().map(counts).collect::<Vec<_>>()), expected);
    assert!(run("stats t.agdb").text().contains("period 6"));
    for (depth, cells) in [("", 0), ("--deep", 14), ("--rebuild", 14)] {
        let report = run(&format!("verify t.agdb {depth} --json")).object();
        assert_eq!(report["cells_solved_again"], cells, "{depth}");
    }
    let path = folder.path().join("t.agdb");
    let mut bytes = fs::read(&path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&path, bytes).unwrap();
    for command in ["stats t.agdb", "verify t.agdb", "parell solve --db t.agdb"] {
        run(command).fails(1, "t.agdb: damaged");
    }
}
