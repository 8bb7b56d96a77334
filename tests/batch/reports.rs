//! What a batch leaves in its folder, and the committed smoke plan.

use crate::atlas::committed;
use crate::{Desk, column, forge, objects};

#[test]
fn the_reports_of_a_small_plan_are_these() {
    let desk = Desk::new("height = 0\ndigits = ['0-9', '1-9']");
    let run = desk.run("batch plan.toml --out out --json").exits(0);
    assert_eq!(run.stdout, desk.read("out/results.jsonl"));
    let csv = desk.read("out/results.csv");
    let expected = [
        "kind,height,roles,digits,ops,root_ops,zero_pow_zero,negative_base,on_zero,on_undefined,\
         status,winner,best_moves,possible,file",
        "solve,0,positive-first,{0-9},{+-*/^},{+-*/^},undefined,integer,draw,draw,\
         done,positive,cell 0: 1,,",
    ];
    assert_eq!(csv.lines().take(2).collect::<Vec<_>>(), expected);
    let table = "\
| digits | positive-first | negative-first | open |
|---|---|---|---|
| `0-9` | positive (`1` at the root) | draw (`0` at the root) | draw (`0` at the root) |
| `1-9` | positive (`1` at the root) | positive (`1` at the root) | first (claim positive) |
";
    let markdown = desk.read("out/results.md");
    assert!(markdown.ends_with(table) && markdown.contains("height 0"), "{markdown}");
    let record = &desk.results()[3];
    assert_eq!(record["rules"]["digits"], "1-9");
    assert_eq!(record["version"], env!("CARGO_PKG_VERSION"));
    assert!(record["nodes"].is_u64() && record["seconds"].is_f64());
}

#[test]
fn a_proven_winner_is_called_partial_except_in_json() {
    let desk = Desk::new("height = 1\nroles = 'positive-first'\ntime-limit = '1h'");
    desk.batch().exits(0);
    let done = r#""done","winner":"positive","best_moves":[{"cell":0,"symbol":"+"}]"#;
    let late = r#""timeout","winner":"positive","best_moves":[]"#;
    desk.write(
        "out/journal/1-of-1.jsonl",
        forge(&desk.read("out/journal/1-of-1.jsonl"), done, late),
    );
    desk.batch().exits(3).says("0 jobs to run").says("1 partial");
    for report in ["csv", "md"].map(|ending| desk.read(&format!("out/results.{ending}"))) {
        assert!(report.contains("partial") && !report.contains("timeout"), "{report}");
    }
    // Programs know only the statuses of the first release.
    assert!(desk.read("out/results.jsonl").contains(late));
    desk.run("batch plan.toml --out out --time-limit 2h").exits(0).says("1 job to run");
}

#[test]
fn the_smoke_plan_agrees_with_solve_and_opens_as_text() {
    let desk = Desk::new(committed("plans/smoke.toml"));
    desk.batch().exits(0);
    let results = desk.results();
    assert!(results.len() >= 30);
    for roles in results.chunks(3).filter(|roles| roles[0]["kind"] == "solve") {
        let rules = roles[0]["rules"].as_object().unwrap().iter();
        let flags = rules.map(|(name, value)| {
            format!(" --{}={}", name.replace('_', "-"), value.as_str().unwrap())
        });
        let solve =
            format!("solve --json --height {}{}", roles[0]["height"], String::from_iter(flags));
        let solved = objects(&desk.run(&solve).exits(0).stdout);
        assert_eq!(column(roles, "winner"), column(&solved, "winner"), "{solve}");
        assert_eq!(roles[0]["best_moves"][0], solved[0]["best_move"], "{solve}");
    }
    for row in csv::Reader::from_path(desk.path("out/results.csv")).unwrap().records() {
        for cell in &row.unwrap() {
            let is_text = cell.starts_with(|c: char| c.is_ascii_alphabetic() || c == '{');
            assert!(is_text || cell.bytes().all(|byte| byte.is_ascii_digit()), "{cell}");
        }
    }
}

#[test]
fn huge_piles_stay_distinct_for_readers_that_round_numbers() {
    let desk = Desk::new("game = 'parell'\ncounters = [999999999999999997, 999999999999999999]");
    desk.batch().exits(0);
    let piles = ["999999999999999997", "999999999999999999"];
    assert_eq!(column(&desk.results(), "counters_text"), piles);
    let csv = desk.read("out/results.csv");
    let last: Vec<_> = csv.lines().map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(last, ["counters_text", "pile 999999999999999997", "pile 999999999999999999"]);
    let solved = desk.run("parell solve --json --counters 999999999999999997 --after 1").stdout;
    assert_eq!(column(&objects(&solved), "counters_text"), [piles[0]]);
    assert_eq!(column(&objects(&solved), "pile_text"), ["999999999999999996"]);
}
