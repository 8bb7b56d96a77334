//! The kinds of job, in both games.

use std::fs;

use serde_json::json;

use crate::{Desk, column, forge};

#[test]
fn a_moves_job_lists_every_best_opening() {
    let desk = Desk::new("kind = 'moves'\nheight = 0\ndigits = '0,4,7'\nroles = 'positive-first'");
    desk.batch().exits(0);
    let expected = json!([{"cell": 0, "symbol": "4"}, {"cell": 0, "symbol": "7"}]);
    assert_eq!(desk.results()[0]["best_moves"], expected);
}

#[test]
fn a_margin_job_gives_the_floor_and_the_ceiling() {
    let desk = Desk::new(
        "kind = 'margin'\nroles = 'positive-first'\n[[sweep]]\nheight = 0\ntarget = 10\n\
         [[sweep]]\nshape = '_?(_?_)'\ndigits = '1'\nops = '+'\n[[sweep]]\npositions = 'late.csv'",
    );
    desk.write("late.csv", "position,roles,to_move\n1/_,open,negative\n(_-7)^(1/2),,positive\n");
    desk.batch().exits(0);
    // These are read back from the journal.
    let found = |record: &serde_json::Value| {
        json!([record["winner"], record.get("floor").unwrap(), record["ceiling"]])
    };
    let expected = [
        json!(["negative", "9", "9"]),
        json!(["positive", "3", "3"]),
        json!(["draw", null, "1/9"]),
        json!(["positive", "2^(1/2)", null]),
    ];
    assert_eq!(desk.results().iter().map(found).collect::<Vec<_>>(), expected);
    let table = desk.read("out/results.csv");
    assert!(table.contains(",floor,ceiling\n") && table.contains(",none,{1/9}\n"), "{table}");
    assert!(desk.read("out/results.md").contains("draw (floor none, ceiling `1/9`)"));

    let journal = desk.read("out/journal/1-of-1.jsonl");
    for (wrong, status) in [("\"8\"", 1), ("null", 1), ("\"3^2\"", 0)] {
        let forged = forge(&journal, "\"floor\":\"9\"", &format!("\"floor\":{wrong}"));
        desk.write("out/journal/other.jsonl", forged);
        desk.batch().exits(status).says("0 jobs to run");
    }
    desk.run("batch plan.toml --out late --time-limit 0").exits(3);
    assert!(desk.read("late/results.csv").ends_with(",unknown,unknown\n"));
    assert!(desk.read("late/results.jsonl").contains("\"floor\":\"unknown\""));
}

#[test]
fn a_margin_job_needs_fixed_roles_and_a_whole_search() {
    for (keys, cause) in [
        ("height = 1", "`margin` jobs need `roles`, without `open`"),
        ("positions = '1?_'\nroles = 'open'", "`1?_`: `margin` jobs need fixed roles"),
        ("height = 4\nroles = 'positive-first'\nsplit = 'openings'", "cannot be split"),
    ] {
        Desk::new(format!("kind = 'margin'\n{keys}")).batch().exits(2).says(cause);
    }
}

#[test]
fn build_and_prove_jobs_leave_files_that_pass_their_checks() {
    let desk = Desk::new("kind = ['solve', 'build', 'prove']\nheight = 2\ndigits = ['0-2', '1-3']");
    desk.batch().exits(0);
    let results = desk.results();
    for rules in results.chunks(9) {
        let (solved, built, proven) = (&rules[..3], &rules[3..6], &rules[6..]);
        assert_eq!(column(built, "winner"), column(solved, "winner"));
        assert_eq!(column(proven, "winner"), column(solved, "winner"));
        let databases = column(built, "file");
        assert_eq!(databases, [databases[0]; 3]);
        desk.run(&format!("verify out/{} --deep", databases[0])).exits(0);
        for certificate in column(proven, "file") {
            desk.run(&format!("check out/{certificate}")).exits(0);
        }
    }
    fs::remove_file(desk.path("out").join(column(&results[6..9], "file")[0])).unwrap();
    desk.batch().exits(0).says("1 job to run");
    desk.run("merge plan.toml --out copy --from out").exits(0);
    assert_eq!(desk.read("copy/results.csv"), desk.read("out/results.csv"));
}

#[test]
fn a_failed_job_is_recorded_while_the_rest_go_on() {
    let desk = Desk::new("kind = ['solve', 'build']\nheight = 1\nroles = 'open'\nops = ['+', '-']");
    desk.write("out/files", "in the way");
    desk.batch().exits(1).says("2 done, 2 failed");
    assert!(desk.results()[1]["error"].as_str().unwrap().contains("out/files"));
    fs::remove_file(desk.path("out/files")).unwrap();
    desk.batch().exits(0).says("2 jobs to run");
}

#[test]
fn a_board_that_nothing_settles_is_undecided() {
    let desk = Desk::new("height = 6\ndigits = '1-9'\nops = '-^'\nroles = 'negative-first'");
    desk.batch().exits(3).says("1 undecided");
    assert_eq!(desk.results()[0]["winner"], "unknown");
}

#[test]
fn parell_sweeps_takes_and_goals() {
    let desk = Desk::new(
        "game = 'parell'\ntakes = ['1-3', '1-4']\ngoal = ['even', 'odd']\ncounters = '1-29 step 2'",
    );
    desk.batch().exits(0);
    // The second player wins exactly at this residue of the period.
    let expected = [(8, 1), (8, 5), (6, 1), (6, 5)];
    assert_eq!(desk.results().len(), 60);
    for (records, (period, residue)) in desk.results().chunks(15).zip(expected) {
        for record in records {
            let is_lost = record["counters"].as_u64().unwrap() % period == residue;
            assert_eq!(record["winner"], if is_lost { "second" } else { "first" }, "{record}");
            assert_eq!(record["period"], period);
        }
    }
    assert!(desk.read("out/results.csv").contains("solve,27,{1-4},even,sweep,done,first,take 2,"));
}

#[test]
fn parell_builds_a_table_and_keeps_to_its_memory() {
    let desk =
        Desk::new("game = 'parell'\nkind = 'build'\ntakes = '1-99'\ncounters = [5, '10^18']");
    desk.run("batch plan.toml --out out --memory 100").exits(3).says("2 out-of-memory");
    assert_eq!(column(&desk.results(), "winner"), ["first", "unknown"]);
    desk.batch().exits(0);
    desk.run(&format!("verify out/{}", column(&desk.results(), "file")[0])).exits(0);
}
