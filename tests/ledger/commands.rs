//! `--save`, `--time-each`, and the commands that read a ledger.

use std::fs;

use algebrol::game::{Bounds, Outcome, Side};
use serde_json::{Value, json};

use crate::desk::{Desk, objects};
use crate::{hard, race, with_mover, write};

fn answer(desk: &Desk, arguments: &str, status: i32) -> Value {
    objects(&desk.run(&format!("{arguments} --json")).exits(status).stdout).remove(0)
}

#[test]
fn what_is_saved_is_found_in_every_place_and_under_its_own_rules_only() {
    let desk = Desk::new("");
    let query = format!("query {} --to-move positive --brief", race(1));
    let source = |flags: &str| {
        let answer = answer(&desk, &format!("{query}{flags}"), 0);
        assert_eq!(answer["winner"], "positive");
        answer["source"].as_str().unwrap().to_owned()
    };
    assert_eq!(source(" --save kept/height4.agdb"), "search");
    for flags in [" --save kept/height4.agdb", " --db kept/height4.agdb", " --db kept"] {
        assert_eq!(source(flags), "database");
        desk.run(&format!("{query}{flags} --digits 1-9")).exits(2).says("is for the rules");
    }
    assert_eq!(source(""), "search");
    desk.write("data/algebrol/height4.agdb", fs::read(desk.path("kept/height4.agdb")).unwrap());
    assert_eq!([source(""), source(" --no-db")], ["database", "search"]);
    assert_eq!(source(" --digits 1-9"), "search");

    desk.write("rows.csv", format!("position,rules\n{0},default\n{0},digits=1-9\n", race(1)));
    let rows = desk.run("query --file rows.csv --to-move positive --on-zero negative --json");
    let sources: Vec<_> =
        objects(&rows.exits(0).stdout).iter().map(|o| o["source"].clone()).collect();
    assert_eq!(sources, ["database", "search"]);
}

#[test]
fn a_saved_file_takes_from_a_database_only_what_was_asked() {
    let desk = Desk::new("");
    desk.run(&format!("query {} {} --moves --save all.agdb", race(1), race(2))).exits(0);
    let some = format!("query {} --brief --db all.agdb --save some.agdb", race(1));
    assert_eq!(answer(&desk, &some, 0)["source"], "database");
    assert_eq!(answer(&desk, "verify some.agdb", 0)["entries"], 1);
    let contrary = (with_mover(&race(2), Side::Negative), Bounds::exactly(Outcome::Win));
    write(&desk.path("some.agdb"), &[contrary]);
    desk.run(&some).exits(1).says("contradicts another proof");
}

#[test]
fn solve_carries_on_from_its_file() {
    let desk = Desk::new("");
    let solve = "solve --height 4 --roles positive-first --brief --save work.agdb";
    assert_eq!(answer(&desk, solve, 0)["source"], "theorem");
    assert_eq!(answer(&desk, solve, 0)["source"], "database");
    desk.run("solve --height 4 --save plan.toml/x").exits(2);
    desk.write("notes.txt", "mine");
    desk.run("solve --height 4 --save notes.txt").exits(2).says("is not replaced");
}

#[test]
fn a_list_is_answered_alike_in_any_order_unless_it_is_saved() {
    let desk = Desk::new("");
    write(
        &desk.path("work.agdb"),
        &[(with_mover(&race(3), Side::Positive), Bounds::exactly(Outcome::Win))],
    );
    let twice = desk.run(&format!("query {0} {0} --threads 1 --db work.agdb --json", race(1)));
    assert!(objects(&twice.exits(0).stdout).iter().all(|answer| answer["source"] == "search"));
}

#[test]
fn an_unknown_winner_comes_with_its_cause_and_a_remedy() {
    let desk = Desk::new("");
    let hurried = format!("query {} --to-move negative --time-each 0", hard());
    let unknown = answer(&desk, &hurried, 3);
    assert_eq!((&unknown["winner"], &unknown["shortfall"]), (&json!("unknown"), &json!("time")));
    assert!(unknown["remedy"].as_str().unwrap().contains("--time-each"));
    desk.run(&hurried).exits(3).says("out of time").says("--save FILE");
    desk.run(&format!("{hurried} {}", hard())).exits(3).says("; out of time;").says("--save FILE");
    let known = answer(&desk, &format!("query {}", race(0)), 0);
    assert!(known.get("shortfall").is_none() && known.get("remedy").is_none());
}

#[test]
fn a_hard_position_leaves_time_for_those_after_it() {
    let desk = Desk::new("");
    desk.write("list.txt", [hard(), hard(), hard(), race(1), race(-1)].join("\n"));
    for time in ["--time-each 1", "--time-limit 4"] {
        let run =
            desk.run(&format!("query --file list.txt --to-move negative --brief --json {time}"));
        let winners: Vec<_> =
            objects(&run.exits(3).stdout).iter().map(|o| o["winner"].clone()).collect();
        assert_eq!(winners, ["unknown", "unknown", "unknown", "positive", "negative"], "{time}");
    }
}

#[test]
fn games_that_share_a_time_limit_are_each_printed_once_and_in_order() {
    let desk = Desk::new("");
    for limit in ["0", "1"] {
        let solve = format!("solve --height 4-5 --digits 1-9 --ops=-^ --time-limit {limit}");
        let answers = objects(&desk.run(&format!("{solve} --json")).stdout);
        let games: Vec<_> =
            answers.iter().map(|o| format!("{} {}", o["height"], o["to_move"])).collect();
        let expected = [4, 5]
            .map(|h| ["positive", "negative", "unclaimed"].map(|who| format!("{h} \"{who}\"")));
        assert_eq!(games, expected.concat());
        let text = desk.run(&solve).stdout;
        assert_eq!((text.matches("Height ").count(), text.matches("open:").count()), (2, 2));
    }
}

#[test]
fn stats_counts_the_entries_and_verify_proves_them_again() {
    let desk = Desk::new("");
    desk.run(&format!("query {} --to-move positive --moves --save work.agdb", race(1))).exits(0);
    // Positive wins with 9 on the left or 0 on the right, and draws with 8 or 1.
    let csv = desk.run("stats work.agdb --csv").exits(0).stdout;
    assert!(csv.contains("\n4,1,negative,16,2,2,0,0\n4,2,positive,1,0,0,0,0\n"), "{csv}");
    desk.run("stats work.agdb").exits(0).says("A ledger of height 4, rules: default.");
    assert!(answer(&desk, "verify work.agdb", 0)["agreement"]["moves"].as_u64() >= Some(20));
    let deep = answer(&desk, "verify work.agdb --deep --sample 7", 0);
    assert_eq!(deep["coverage"], json!({"sampled": 7, "proven_again": 7}));
    let all = answer(&desk, "verify work.agdb --rebuild", 0);
    assert_eq!(all["coverage"]["proven_again"], all["entries"]);
}

#[test]
fn verify_never_passes_what_is_wrong_or_what_it_could_not_prove() {
    let desk = Desk::new("");
    let lost = (with_mover(&race(1), Side::Positive), Bounds::exactly(Outcome::Loss));
    write(&desk.path("wrong.agdb"), &[lost]);
    desk.run("verify wrong.agdb").exits(0);
    desk.run("verify wrong.agdb --deep").exits(1).says("and the search \"Positive wins\"");
    let query = format!("query {} --to-move positive --moves --db wrong.agdb", race(1));
    desk.run(&query).exits(1).says("contradicts another proof");
    let after_nine = with_mover(&race(1).replacen('.', "9", 1), Side::Negative);
    write(&desk.path("wrong.agdb"), &[(after_nine, Bounds::exactly(Outcome::Loss))]);
    desk.run("verify wrong.agdb").exits(1).says("or of a move from there, is wrong");

    let guess = (with_mover(&hard(), Side::Negative), Bounds::exactly(Outcome::Draw));
    write(&desk.path("guess.agdb"), &[guess]);
    assert_eq!(answer(&desk, "verify guess.agdb --deep --time-each 0", 3)["ok"], false);
}

#[test]
fn a_damaged_ledger_fails_only_the_tall_positions() {
    let desk = Desk::new("");
    desk.run(&format!("query {} --save work.agdb", race(1))).exits(0);
    let mut bytes = fs::read(desk.path("work.agdb")).unwrap();
    bytes[56] ^= 1;
    desk.write("work.agdb", &bytes);
    let run = desk.run(&format!("query 1+_ {} --db work.agdb --json", race(1))).exits(1);
    let answers = objects(&run.says("fails its checksum").stdout);
    assert!(answers[0]["winner"] == "positive" && answers[1]["error"].is_string());
    for command in ["stats", "verify", "play --height 4 --db", "solve --height 4 --save"] {
        desk.run(&format!("{command} work.agdb")).exits(1).says("damaged");
    }
    assert_eq!(fs::read(desk.path("work.agdb")).unwrap(), bytes);
}

#[test]
fn the_engine_plays_the_move_that_a_ledger_proves() {
    let desk = Desk::new("");
    // This is made up, so that no search could be the source of the move.
    let board = hard();
    let after = with_mover(&board.replacen('.', "/", 1), Side::Positive);
    let entries = [(with_mover(&board, Side::Negative), Outcome::Win), (after, Outcome::Loss)];
    write(
        &desk.path("work.agdb"),
        &entries.map(|(position, value)| (position, Bounds::exactly(value))),
    );
    let play =
        format!("play {board} --to-move negative --as positive --time-limit 1 --db work.agdb");
    desk.run(&play).exits(0).says("Engine, Negative: / in cell 1");
}
