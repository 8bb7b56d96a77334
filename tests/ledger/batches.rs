//! Plans over positions, and one game split by opening.

use std::fs;
use std::process::Stdio;

use algebrol::database::Ledger;
use algebrol::game::{Board, Bounds, Outcome, Side};

use crate::desk::{Desk, objects};
use crate::{race, with_mover, write};

fn field(desk: &Desk, name: &str) -> Vec<String> {
    desk.results().iter().map(|record| record[name].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_position_of_a_list_or_a_file_is_one_job() {
    let desk = Desk::new("");
    desk.write("plans/plan.toml", format!("positions = ['{}', 'more.csv', '2-9']", race(-1)));
    desk.write(
        "plans/more.csv",
        "position,to_move,on_zero\n5-_,negative,\n0*_,,positive\n5-_,positive,\n",
    );
    desk.run("batch plans/plan.toml --out out").exits(0).says("5 jobs: 5 done");
    assert_eq!(
        field(&desk, "winner"),
        ["negative", "positive", "negative", "negative", "positive"]
    );
    assert_eq!(field(&desk, "position")[1..], ["5-_", "5-_", "2-9", "0*_"]);
    assert_eq!(field(&desk, "to_move")[1..3], ["positive", "negative"]);
    assert!(desk.read("out/results.csv").contains(",{5-_},negative\n"));
    assert!(desk.read("out/results.md").contains("`5-_`, negative to move"));
    desk.run("batch plans/plan.toml --out out").exits(0).says("0 jobs to run, 5 already");
    // The table of results asks the same questions again.
    for answer in objects(&desk.run("query --file out/results.csv --json").exits(0).stdout) {
        assert_eq!(answer["winner"], answer["row"]["winner"]);
    }
}

#[test]
fn a_record_about_a_position_is_never_taken_for_the_empty_board() {
    let desk = Desk::new("positions = '0-9'\nkind = ['solve', 'winner']");
    desk.batch().exits(0);
    let journal = desk.read("out/journal/1-of-1.jsonl");
    assert!(journal.lines().all(|line| line.starts_with("{\"format\":2,")), "{journal}");
    desk.write("plan.toml", "height = 1\nroles = 'positive-first'");
    desk.batch().exits(0).says("1 job to run");
    assert_eq!(field(&desk, "winner"), ["positive"]);
    assert!(desk.read("out/journal/1-of-1.jsonl").contains("\n{\"format\":1,"));
}

#[test]
fn a_plan_with_a_bad_position_is_refused_before_any_work() {
    for (plan, complaint) in [
        ("positions = 'none.txt'", "there is no file `none.txt`"),
        ("positions = 'empty.txt'", "empty.txt has none"),
        ("positions = 'bad.txt'", "bad.txt, line 2"),
        ("positions = '5-_'\ndigits = ['0-9', '1-3']", "`5-_`"),
        ("positions = '5-_'\nheight = 1", "give one key"),
        ("positions = '5-_'\nkind = 'prove'", "about a whole game"),
        ("to-move = 'negative'", "it needs `positions`"),
        ("split = 'openings'", "for heights 4 to 6, and not 3"),
        ("height = 4\nsplit = 'opening'", "did you mean `openings`"),
        ("height = 6\nsplit = 'openings'\ndigits = 'subsets of 0-9'", "the limit is 1,000,000"),
    ] {
        let desk = Desk::new(plan);
        desk.write("empty.txt", "");
        desk.write("bad.txt", "1+_\n(1+_)*(2+\n");
        desk.batch().exits(2).says(complaint);
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn the_shards_of_a_split_game_merge_into_its_winner() {
    let plan = format!("positions = '{}'\nto-move = 'negative'\nsplit = 'openings'", race(1));
    let desk = Desk::new(plan);
    desk.run("batch plan.toml --shard 1/2 --out laptop").exits(0).says("10 jobs: 10 done");
    desk.run("merge plan.toml --out all --from laptop").exits(3).says("unknown, with 10 of 20");
    desk.run("batch plan.toml --shard 2/2 --out lab").exits(0);
    desk.run("merge plan.toml --out all --from lab").exits(0).says("Positive wins, with 20 of 20");
    let query = format!("query {} --to-move negative --db all/proven-default.agdb --json", race(1));
    let answer = objects(&desk.run(&query).exits(0).stdout).remove(0);
    assert!(answer["source"] == "database" && answer["winner"] == "positive", "{answer}");
    desk.run("verify all/proven-default.agdb --rebuild").exits(0);
    assert_eq!(desk.plain_results(), desk.read("all/results.csv"));
}

#[test]
fn an_empty_board_splits_into_its_moves_and_claims() {
    let desk = Desk::new("height = 4\nroles = 'open'\nsplit = 'openings'");
    let listed = desk.run("batch plan.toml --dry-run").exits(0).says("237 jobs").stdout;
    assert_eq!(listed.matches("to-move=").count(), 2);
}

#[test]
fn a_claim_is_decided_by_the_split_game_that_it_leads_to() {
    let desk = Desk::new("height = 4\nops = '-'\ndigits = '1'\nsplit = 'openings'");
    desk.batch().exits(0);
    let journal = desk.read("out/journal/1-of-1.jsonl");
    let empty = Board::empty(4).unwrap().to_string();
    let is_claim = |line: &&str| line.contains(&empty);
    assert_eq!(journal.lines().filter(is_claim).count(), 2);
    let rest: Vec<&str> = journal.lines().filter(|line| !is_claim(line)).collect();
    desk.write("rest/journal/1-of-1.jsonl", rest.join("\n") + "\n");
    let merged = desk.run("merge plan.toml --out all --from rest").exits(3).stdout;
    assert!(merged.contains("with 33 of 33") && !merged.contains("unknown, with"), "{merged}");
}

#[test]
fn a_job_carries_on_from_its_ledger_and_replaces_a_damaged_one() {
    let desk = Desk::new(format!("positions = '{}'\nkind = 'moves'", race(1)));
    desk.batch().exits(0);
    let path = fs::read_dir(desk.path("out/ledgers")).unwrap().next().unwrap().unwrap().path();
    let saved = Ledger::open(&path).unwrap().entries();
    assert!(saved.len() > 20);

    // An entry that the job cannot have proven comes through another attempt and a merge.
    let extra = with_mover(&race(4), Side::Positive);
    write(&path, &[(extra.clone(), Bounds::exactly(Outcome::Win))]);
    desk.write("plan.toml", format!("positions = '{}'\nkind = 'winner'", race(1)));
    desk.batch().exits(0);
    assert_eq!(desk.results()[0]["nodes"], 0);
    desk.run("merge plan.toml --out all --from out").exits(0);
    let merged = Ledger::open(desk.path("all/proven-default.agdb")).unwrap();
    assert_eq!(merged.bounds(&extra).value(), Some(Outcome::Win));

    fs::write(&path, "damaged").unwrap();
    desk.run("merge plan.toml --out out").exits(0).says("Left out");
    desk.run("merge plan.toml --out all --from out").exits(0).says("Left out");
    desk.run("merge plan.toml --out out --from all").exits(0).says("Replaced");
    fs::write(&path, "damaged").unwrap();
    fs::remove_dir_all(desk.path("out/journal")).unwrap();
    fs::create_dir(desk.path("out/journal")).unwrap();
    desk.write("plan.toml", format!("positions = '{}'\nkind = 'moves'", race(1)));
    desk.batch().exits(0);
    assert!(Ledger::open(&path).unwrap().len() > 20);
}

#[test]
fn a_merge_replaces_no_ledger_that_is_being_saved_or_that_contradicts_it() {
    let desk = Desk::new(format!("positions = '{}'\nkind = 'moves'", race(1)));
    desk.batch().exits(0);
    desk.run("merge plan.toml --out all --from out").exits(0);
    let path = fs::read_dir(desk.path("all/ledgers")).unwrap().next().unwrap().unwrap().path();
    let entries = Ledger::open(&path).unwrap().entries();

    // Others take two turns at a damaged file, each of which replaces it. The second mends it.
    let locked = |path: &std::path::Path| {
        fs::write(path, "damaged").unwrap();
        let file = fs::File::open(path).unwrap();
        file.lock().unwrap();
        file
    };
    let pause = || std::thread::sleep(std::time::Duration::from_millis(500));
    let (first, saved) = (locked(&path), desk.path("saved.agdb"));
    let mut merge =
        desk.command("merge plan.toml --out all --from out").stdout(Stdio::null()).spawn().unwrap();
    pause();
    assert_eq!(fs::read(&path).unwrap(), b"damaged");
    let turn = locked(&saved);
    fs::rename(&saved, &path).unwrap();
    drop(first);
    pause();
    write(&saved, &[(with_mover(&race(4), Side::Positive), Bounds::exactly(Outcome::Win))]);
    fs::rename(&saved, &path).unwrap();
    drop(turn);
    assert!(merge.wait().unwrap().success());
    assert_eq!(Ledger::open(&path).unwrap().len(), entries.len() + 1);

    let (won, _) = entries.iter().find(|(_, bounds)| bounds.worst() == Outcome::Win).unwrap();
    fs::remove_file(&path).unwrap();
    write(&path, &[(won.clone(), Bounds::exactly(Outcome::Loss))]);
    desk.run("merge plan.toml --out all --from out").says("contradicts another proof");
    assert_eq!(Ledger::open(&path).unwrap().len(), 1);
}
