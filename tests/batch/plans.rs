//! Reading plans.

use crate::{Desk, SMALL};

fn listed(plan: impl AsRef<[u8]>) -> Vec<String> {
    let run = Desk::new(plan).run("batch plan.toml --dry-run").exits(0);
    run.stdout.lines().map(String::from).collect()
}

#[test]
fn the_work_is_the_product_of_the_lists_with_equal_rules_together() {
    let plan = "height = [2, 1]\nroles = 'open'\non_zero = ['negative', 'draw']";
    let expected = [
        "solve height=1 roles=open on-zero=negative",
        "solve height=2 roles=open on-zero=negative",
        "solve height=1 roles=open",
        "solve height=2 roles=open",
    ];
    assert_eq!(listed(plan), expected);
}

#[test]
fn sweeps_inherit_from_the_top_and_a_job_is_listed_once() {
    let plan = "height = 1\nroles = 'open'\n\
                [[sweep]]\ndigits = ['0-9', '0,1,2', '0-2']\n\
                [[sweep]]\nheight = '0-1'\n";
    let expected = [
        "solve height=0 roles=open",
        "solve height=1 roles=open",
        "solve height=1 roles=open digits=0-2",
    ];
    assert_eq!(listed(plan), expected);
}

#[test]
fn root_operators_are_paired_only_with_operators_that_hold_them() {
    let plan = "roles = 'open'\nops = 'subsets of +-*/^'\nroot-ops = 'subsets of +-*/^'";
    assert_eq!(listed(plan).len(), 3usize.pow(5) - 2usize.pow(5));
    Desk::new(plan).run("batch plan.toml --dry-run").says("not within `ops`: 750");
}

#[test]
fn a_dry_run_writes_nothing_and_knows_what_is_done() {
    let desk = Desk::new(SMALL);
    desk.run("batch plan.toml --out out --dry-run").exits(0).says("12 jobs, 12 to run");
    assert!(!desk.path("out").exists());
    desk.run("batch plan.toml --out out --shard 1/2").exits(0);
    desk.run("batch plan.toml --out out --dry-run").says("roles=open: done").says("6 to run");
}

#[test]
fn a_plan_saved_on_windows_runs_like_a_clean_one() {
    let clean = Desk::new(SMALL).plain_results();
    let windows = format!("\u{feff}# Álgebrol\n{SMALL}").replace('\n', "\r\n");
    let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
    let latin1 = windows.chars().skip(1).map(|c| c as u8).collect();
    let forms: [Vec<u8>; 4] =
        [windows.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1];
    for form in forms {
        assert_eq!(Desk::new(form).plain_results(), clean);
    }
}

#[test]
fn a_mistake_is_refused_before_any_work_with_its_line_and_advice() {
    for (plan, line, advice) in [
        ("height = 1\ndigts = '1-9'", 2, "did you mean `digits`?"),
        ("height = 1\n[[sweep]]\n\nroot-opps = '+'", 4, "did you mean `root-ops`?"),
        ("[[sweeps]]\nheight = 1", 1, "did you mean `sweep`?"),
        ("roles = [\n'open',\n'postive-first']", 3, "did you mean `positive-first`?"),
        ("on-zero = 'negativ'", 1, "did you mean `negative`?"),
        ("kind = 'biuld'", 1, "did you mean `build`?"),
        ("game = 'parel'", 1, "did you mean `parell`?"),
        ("height = 13", 1, "from 0 to 12"),
        ("height = 1.5", 1, "whole number"),
        ("height = []", 1, "empty list"),
        ("height = true", 1, "not this boolean"),
        ("kind = 'build'\nheight = 4", 2, "up to height 3"),
        ("digits = [0, 1, 5]", 1, "ambiguous"),
        ("digits = '9-1'", 1, "rising range"),
        ("height = 1\nops = +-", 2, "quotes"),
        ("ops = '+-'\nroot-ops = ['+', '*']", 2, "`*` is within none"),
        ("ops = '+-'\nroot-ops = 'subsets of */'", 2, "none of these"),
        ("root-ops = '+'\nroot_ops = '-'", 2, "given twice"),
        ("time-limit = 'soon'", 1, "a time is"),
        ("memory = ['1G', '2G']", 1, "one value"),
        ("takes = '1-3'", 1, "needs game = \"parell\""),
        ("game = 'parell'\ntakes = '0-3'", 2, "a take of 0"),
        ("game = 'parell'\nkind = 'prove'", 2, "solve"),
        ("[[sweep]]\ngame = 'parell'", 2, "at the top"),
    ] {
        let desk = Desk::new(plan);
        desk.batch().exits(2).says(&format!("plan.toml: line {line}:")).says(advice);
        assert!(!desk.path("out").exists(), "{plan}");
    }
    Desk::new("# nothing\n").batch().exits(2).says("the plan is empty");
    Desk::new("").run("batch absent.toml --out out").exits(2).says("absent.toml");
}

#[test]
fn a_plan_past_a_million_jobs_is_refused() {
    for plan in [
        "height = '0-12'\ndigits = 'subsets of 0-9'\nops = 'subsets of +-*/^'",
        "game = 'parell'\ncounters = '1-10^18'",
        "game = 'parell'\n[[sweep]]\ncounters = '1-1000000'\n[[sweep]]\ncounters = 0",
    ] {
        Desk::new(plan).batch().exits(2).says("the limit is 1,000,000");
    }
    Desk::new("game = 'parell'\ntakes = 'subsets of 1-99'").batch().exits(2).says("more subsets");
    Desk::new("#".repeat(2 << 20)).batch().exits(2).says("at most 1 MiB");
    let largest = Desk::new("game = 'parell'\ncounters = '1-1000000'");
    largest.run("batch plan.toml --dry-run --shard 2/2").exits(0);
}
