//! Splitting a plan, and putting it together again.

use std::process::Stdio;

use crate::{Desk, SMALL, column, forge};

const PLAN: &str = "height = '0-2'\ndigits = '0-2'\nops = 'subsets of +-*/'";

#[test]
fn three_concurrent_shards_give_the_results_of_one_run() {
    let desk = Desk::new(PLAN);
    let shards = [1, 2, 3].map(|number| {
        let mut command = desk.command(&format!("batch plan.toml --out out --shard {number}/3"));
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    });
    for mut shard in shards {
        assert!(shard.wait().unwrap().success());
    }
    assert_eq!(desk.read("out/results.csv"), desk.plain_results());
    assert_eq!(desk.read("out/results.md"), desk.read("plain/results.md"));
    desk.run("merge plan.toml --out out").exits(0).says("135 jobs: 135 done");
}

#[test]
fn shards_partition_the_plan_and_share_out_the_tall_boards() {
    let desk = Desk::new(PLAN);
    let sorted = |text: &str| {
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        lines.sort();
        lines
    };
    let whole = sorted(&desk.run("batch plan.toml --dry-run").stdout);
    for count in [3, 5] {
        let list =
            |number| desk.run(&format!("batch plan.toml --dry-run --shard {number}/{count}"));
        let shares: Vec<_> = (1..=count).map(|number| list(number).stdout).collect();
        assert_eq!(sorted(&shares.concat()), whole);
        assert!(shares.iter().all(|share| share.matches("height=2").count() == 45 / count));
    }
}

#[test]
fn a_shard_outside_its_count_is_refused() {
    let desk = Desk::new(SMALL);
    for (shard, advice) in
        [("0/3", "1/3 to 3/3"), ("4/3", "1/3 to 3/3"), ("1/0", "from 1"), ("2", "I/N")]
    {
        desk.run(&format!("batch plan.toml --out out --shard {shard}")).exits(2).says(advice);
    }
}

#[test]
fn a_merge_names_what_is_missing_and_gathers_other_folders() {
    let desk = Desk::new(SMALL);
    desk.run("merge plan.toml --out out").exits(2).says("no batch has run there");
    desk.run("batch plan.toml --out out --shard 1/2").exits(0).says("lacks 6 jobs");
    let merge = desk.run("merge plan.toml --out out").exits(3).says("6 done, 6 missing");
    merge.says("missing: solve height=1 roles=open ops=-\n");
    desk.run("batch plan.toml --out laptop --shard 2/2").exits(0);
    for _ in 0..2 {
        desk.run("merge plan.toml --out out --from laptop").exits(0);
        assert_eq!(desk.read("out/results.csv"), desk.plain_results());
    }
    desk.batch().exits(0).says("0 jobs to run");
}

#[test]
fn records_that_agree_merge_and_records_that_differ_give_no_winner() {
    let desk = Desk::new(SMALL);
    desk.batch().exits(0);
    let journal = desk.read("out/journal/1-of-1.jsonl");
    desk.write("out/journal/other.jsonl", forge(&journal, "\"nodes\":", "\"nodes\":1"));
    desk.run("merge plan.toml --out out").exits(0);
    let answer = "\"status\":\"done\",\"winner\":\"positive\"";
    for (from, to) in [
        (answer, "\"status\":\"done\",\"winner\":\"draw\""),
        (
            answer,
            "\"status\":\"timeout\",\"winner\":\"unknown\",\"possible\":[\"draw\",\"negative\"]",
        ),
        ("\"cell\":0", "\"cell\":1"),
    ] {
        desk.write("out/journal/other.jsonl", forge(&journal, from, to));
        let merge = desk.run("merge plan.toml --out out").exits(1).says("11 done, 1 conflict");
        merge.says("1-of-1.jsonl line 1 contradicts out/journal/other.jsonl line 1");
        assert_eq!(column(&desk.results(), "winner")[..2], ["unknown", "draw"]);
    }
}
