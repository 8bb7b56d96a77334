//! `solve` and `query`, as scripts and people use them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::{algebrol, objects};

fn answers(arguments: &str, status: i32) -> Vec<Value> {
    objects(&algebrol(arguments).arg("--json").assert().code(status).get_output().stdout)
}

fn column<'a>(objects: &'a [Value], field: &str) -> Vec<&'a str> {
    objects.iter().map(|object| object[field].as_str().unwrap_or("-")).collect()
}

fn text(arguments: &str) -> String {
    String::from_utf8(algebrol(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn positive_wins_moving_first_and_the_other_roles_draw() {
    for height in [0, 1, 2, 3, 4, 5, 12] {
        let solved = answers(&format!("solve --height {height}"), 0);
        assert_eq!(column(&solved, "roles"), ["positive-first", "negative-first", "open"]);
        assert_eq!(column(&solved, "winner"), ["positive", "draw", "draw"]);
        assert_eq!(solved[0]["height"], height);
        assert_eq!(
            solved[0]["best_move"],
            json!({"cell": 0, "symbol": if height == 0 { "1" } else { "+" }})
        );
        assert_eq!(solved[2]["source"], if height > 3 { "theorem" } else { "search" });
    }
}

#[test]
fn claims_are_moves_and_are_judged_in_seats() {
    let solved = answers("solve --height 0 --digits 0,7 --roles open --moves", 0);
    let moves = json!([
        {"cell": 0, "symbol": "0", "winner": "draw"},
        {"cell": 0, "symbol": "7", "winner": "draw"},
        {"claim": "positive", "winner": "draw"},
        {"claim": "negative", "winner": "second"},
    ]);
    assert_eq!(solved[0]["moves"], moves);
}

#[test]
fn the_mover_follows_from_the_roles_unless_it_is_given() {
    for (flags, to_move, winner) in [
        ("", "positive", "positive"),
        ("--roles negative-first", "negative", "negative"),
        ("--roles open", "unclaimed", "draw"),
        ("--roles open --to-move negative", "negative", "negative"),
    ] {
        let answer = &answers(&format!("query 5-_ {flags}"), 0)[0];
        assert_eq!((&answer["to_move"], &answer["winner"]), (&json!(to_move), &json!(winner)));
    }
}

#[test]
fn flags_work_on_both_sides_of_a_position_that_starts_with_a_minus() {
    let sample = answers("query -+++^/*26810993 --roles negative-first -.. --threads 1", 0);
    assert_eq!(column(&sample, "winner"), ["negative", "draw"]);
    assert_eq!(sample[0].get("best_move"), None);
}

#[test]
fn a_time_limit_gives_what_is_proven() {
    let cut = &answers("solve --roles open --moves --digits 0-5 --time-limit 0", 3)[0];
    let moves = cut["moves"].as_array().unwrap();
    let unknown = moves.iter().find(|judged| judged["winner"] == "unknown").unwrap();
    assert!(unknown["possible"].as_array().unwrap().len() > 1);
}

#[test]
fn a_file_is_answered_in_order_around_a_bad_line() {
    let mut command = algebrol("query --file - --json");
    let run = command.write_stdin("1+_\n1+22\n\n# note\n0-9\n").assert().code(2);
    let answered = objects(&run.get_output().stdout);
    assert_eq!(column(&answered, "winner"), ["positive", "-", "negative"]);
    assert_eq!(answered[1]["line"], 2);
}

#[test]
fn people_get_a_tree_and_a_sentence() {
    let shown = text("query (5-_)*(1+1) --moves");
    for expected in
        ["┌─┴─┐", "Positive wins", "0 in cell 4", "ending in  (5-0)*(1+1)", "cell 4   6 7 8 9"]
    {
        assert!(shown.contains(expected), "{expected} is not in\n{shown}");
    }
    assert_eq!(text("query 1+1 0-1 --brief").lines().count(), 2);
}

#[test]
fn bad_flags_are_named() {
    for (arguments, cause) in [
        ("solve --height 13", "0 to 12"),
        ("solve --roles positive", "positive-first"),
        ("solve --ops + --root-ops -", "not among the operators"),
        ("query 1+1 --digits 2-9", "exclude"),
    ] {
        let output = algebrol(arguments).assert().code(2).get_output().clone();
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_stop() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_algebrol"))
        .args(["query", "--file", "-", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all("...\n".repeat(5000).as_bytes()).unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(3), &b""[..]));
}
