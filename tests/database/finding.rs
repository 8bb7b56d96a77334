//! Which database a query uses, and what the other commands print.

use std::fs;

use crate::common::{self, objects};
use crate::{finish, run_in};

#[test]
fn a_query_says_where_its_answer_came_from() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let source = |arguments: &str, variable: &str| {
        let mut query = common::algebrol(&format!("query --json {arguments}"));
        query.current_dir(folder).env("XDG_DATA_HOME", folder).env("ALGEBROL_DB", variable);
        let (status, stdout, stderr) = finish(&mut query);
        assert_eq!(status, 0, "{stderr}");
        (objects(stdout.as_bytes())[0]["source"].as_str().unwrap().to_owned(), stderr)
    };
    assert_eq!(run_in(folder, "build --height 2 --store-from 3 --out height2.agdb").0, 0);
    for (arguments, variable, expected) in [
        ("+......", "", "search"),
        ("+...... --db height2.agdb", "", "database"),
        ("+...... --db .", "", "database"),
        ("+......", "height2.agdb", "database"),
        ("+...... --no-db", "height2.agdb", "search"),
        ("+++12..", "height2.agdb", "search"),
        ("+..", "height2.agdb", "search"),
    ] {
        assert_eq!(source(arguments, variable).0, expected, "{arguments} {variable}");
    }

    let (other, note) = source("+...... --digits 1-9", "height2.agdb");
    assert!(other == "search" && note.contains("is for the rules `default`"), "{note}");
    let (status, stdout, _) = run_in(folder, "query +...... --digits 1-9 --db height2.agdb");
    assert_eq!((status, &*stdout), (2, ""));

    fs::create_dir(folder.join("algebrol")).unwrap();
    fs::rename(folder.join("height2.agdb"), folder.join("algebrol/height2.agdb")).unwrap();
    assert_eq!(source("+......", "").0, "database");
}

#[test]
fn a_database_changes_nothing_in_an_answer_but_its_source() {
    let folder = tempfile::tempdir().unwrap();
    for height in 0..=2 {
        run_in(folder.path(), &format!("build --height {height} --out height{height}.agdb"));
    }
    let answers = |place| {
        let query = format!("query . 7 -.3 ....... /.-3..2 --roles open --moves --json {place}");
        let mut answers = objects(run_in(folder.path(), &query).1.as_bytes());
        for answer in &mut answers {
            let answer = answer.as_object_mut().unwrap();
            assert_eq!(answer["source"] == "database", place == "--db .");
            answer.retain(|field, _| !["source", "nodes", "seconds"].contains(&&**field));
        }
        answers
    };
    assert_eq!(answers("--db .").len(), 5);
    assert_eq!(answers("--db ."), answers("--no-db"));
}

#[test]
fn stats_prints_one_census_in_three_forms() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "build --height 1 --out one.agdb");
    let stats = |form| run_in(folder.path(), &format!("stats one.agdb {form}")).1;
    let (json, csv) = (stats("--json"), stats("--csv"));
    let first =
        r#"{"root":"+","empty":0,"to_move":"positive","positive":99,"draw":1,"negative":0}"#;
    let last = r#"{"root":".","empty":3,"to_move":"unclaimed","mover":0,"draw":1,"opponent":0}"#;
    assert_eq!((json.lines().next(), json.lines().last()), (Some(first), Some(last)));
    assert!(
        csv.contains("\nplus,0,positive,99,1,0,,\n")
            && csv.ends_with("\nempty,3,unclaimed,,1,,0,0\n")
    );
    assert_eq!((json.lines().count(), csv.lines().count()), (54, 55));
    let words = stats("").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("726 boards") && words.contains("all 477 141 108"), "{words}");
}

#[test]
fn verify_prints_its_coverage() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "build --height 2 --store-from 3 --out two.agdb");
    let (status, stdout, _) = run_in(folder.path(), "verify two.agdb --deep --sample 50 --json");
    assert_eq!(
        (status, &objects(stdout.as_bytes())[0]["coverage"]["against_search"]),
        (0, &50.into())
    );
    assert!(
        run_in(folder.path(), "verify two.agdb --deep --sample 50").1.contains("agrees on 50 of")
    );
    assert!(run_in(folder.path(), "verify two.agdb --rebuild").1.contains("the same census"));
}

#[test]
fn a_build_that_cannot_be_done_is_refused_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    for (arguments, cause) in [
        ("--height 4 --out new.agdb", "the limit is 3"),
        ("--height 2 --out new.agdb --memory 10K", "needs at least"),
        ("--height 1 --out notes.txt", "is not replaced"),
        ("--height 1 --out .", "is not replaced"),
        ("--height 4 --out missing/too/new.agdb", "the limit is 3"),
        ("--height 1 --out notes.txt/new.agdb", "cannot write"),
    ] {
        let (status, _, stderr) = run_in(folder.path(), &format!("build {arguments}"));
        assert!(status == 2 && stderr.contains(cause), "{arguments}: {stderr}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read(folder.path().join("notes.txt")).unwrap(), b"mine");
}

#[test]
fn the_memory_that_a_refusal_asks_for_is_enough() {
    let folder = tempfile::tempdir().unwrap();
    let build =
        |memory| run_in(folder.path(), &format!("build --height 2 --out a --memory {memory}"));
    let refusal = build("1K").2;
    let needed = refusal.split_whitespace().skip_while(|word| *word != "least").nth(1).unwrap();
    assert_eq!(build(needed).0, 0);
}
