//! The commands and the files, under the variants.

use algebrol::Control;
use algebrol::database::{Build, BuildError};
use algebrol::game::Roles;
use algebrol::proof::ProveError;
use serde_json::json;

use crate::common::{algebrol, objects, rules};
use crate::desk::Desk;

#[test]
fn solve_takes_a_shape_and_a_target() {
    let desk = Desk::new("");
    let run = desk.run("solve --shape (_?_)?_ --target -1/2 --brief --json").exits(0);
    let answers = objects(run.stdout.as_bytes());
    assert_eq!(answers.len(), 3);
    assert_eq!(answers[0]["position"], "(_?_)?_");
    assert_eq!(answers[0]["compact"], ".....~~");
    assert_eq!(answers[0]["rules"]["target"], "-1/2");
    desk.run("solve --shape _?(_?_) --brief").exits(0).says("Shape _?(_?_) (5 cells)");
    desk.run("solve --shape (1?_)?_").exits(2).says("only empty cells");
    desk.run("solve --shape _?_ --height 2").exits(2);
    desk.run("solve --target x").exits(2).says("--target: `x` is not an integer or a fraction");
}

#[test]
fn the_usual_rules_name_no_new_switch() {
    let run = Desk::new("").run("solve --height 1 --target 0 --json").exits(0);
    assert_eq!(objects(run.stdout.as_bytes())[0]["rules"].as_object().unwrap().len(), 7);
}

#[test]
fn a_lopsided_text_needs_the_flag() {
    let desk = Desk::new("");
    desk.run("query 1-2*_").exits(2).says("--any-shape");
    desk.run("query 1-2*_ --any-shape --to-move negative").exits(0).says("Negative wins");
    desk.run("eval 1-2*3 --any-shape").exits(0).says("1-(2*3) = -5");
    let run = desk.run("eval 2*3 2+3 2-3 --target 5 --on-zero negative --json").exits(0);
    let answers = objects(run.stdout.as_bytes());
    let winners: Vec<_> = answers.iter().map(|answer| answer["winner"].clone()).collect();
    assert_eq!(winners, [json!("positive"), json!("negative"), json!("negative")]);
}

#[test]
fn a_rows_target_and_supply_are_read_as_meant_or_refused() {
    let desk = Desk::new("");
    for (cell, expected) in [
        ("-6,5", Ok("-13/2")),
        ("0,125", Ok("1/8")),
        ("1.1250", Ok("9/8")),
        ("-2,5e3", Ok("-2500")),
        ("{6,5}", Ok("13/2")),
        ("{1,500}", Err("thousands or decimals")),
        ("1.23457E+11", Err("rounding")),
        ("1,23457E-11", Err("rounding")),
        ("1.23457e-05", Err("rounding")),
        ("25e-2", Ok("1/4")),
        ("1.500", Err("write 1500, or 1.5000")),
        ("-12,500", Err("thousands or decimals")),
        ("1,500,000", Err("`1,500,000` is not")),
        ("1/2e3", Err("is not an integer")),
        ("1e18", Err("18 digits")),
        ("1e-99", Err("18 digits")),
    ] {
        desk.write("rows.csv", format!("position;target\n1+_;{cell}\n"));
        let run = desk.run("query --file rows.csv --brief --json");
        match expected {
            Ok(target) => run.exits(0).says(&format!("\"target\":\"{target}\"")),
            Err(cause) => run.exits(2).says(cause),
        };
    }
    desk.write("rows.csv", "position,supply,note\n1+_,digits=1,ops=2\n2+_,digits=1,x=y\n");
    let run = desk.run("query --file rows.csv --brief").exits(2).says("line 2: supply: it seems");
    assert!(!run.stderr.contains("line 3"), "{}", run.stderr);
}

#[test]
fn a_point_is_for_decimals_until_the_file_shows_otherwise() {
    let desk = Desk::new("");
    for (cells, expected) in [
        ("1.125,", Ok("9/8")),
        ("6,5", Ok("6")),
        ("\"6,5\",", Ok("13/2")),
        ("6,5,a note", Err("more cells than the header")),
        ("\"1,125\",", Err("thousands or decimals")),
        ("\"6,5\",\n2+_,1.125,", Err("line 3: target: `1.125` may have thousands")),
    ] {
        desk.write("rows.csv", format!("position,target,note\n1+_,{cells}\n"));
        let run = desk.run("query --file rows.csv --brief --json");
        match expected {
            Ok(target) => run.exits(0).says(&format!("\"target\":\"{target}\"")),
            Err(cause) => run.exits(2).says(cause),
        };
    }
}

#[test]
fn a_decimal_comma_after_a_doubtful_point_is_remarked_on() {
    let desk = Desk::new("");
    desk.write("rows.tsv", "position\ttarget\n1+_\t1.500\n2+_\t6,5\n");
    desk.run("query --file rows.tsv --brief").exits(0).says("the target of line 2 was read with");
}

#[test]
fn play_ends_a_game_on_a_shape_by_its_target() {
    let mut play = algebrol("play (3+4)*_ --any-shape --target 60 --to-move positive");
    let stdout = play.write_stdin("2 8\n").assert().success().get_output().stdout.clone();
    let said = String::from_utf8(stdout).unwrap();
    assert!(said.contains("The tree is worth 56. The engine wins, as Negative."), "{said}");
}

#[test]
fn what_cannot_serve_a_rule_says_so() {
    for (switch, value) in [("target", "1"), ("supply", "digits=1")] {
        let desk = Desk::new(format!("kind = \"prove\"\nheight = 1\n{switch} = \"{value}\""));
        for command in ["build --height 1 --out file", "prove --out file", "claims"] {
            let refusal = desk.run(&format!("{command} --{switch} {value}")).exits(2);
            refusal.says(&format!("cannot serve --{switch}"));
        }
        desk.run("batch plan.toml --out out").exits(2).says("cannot serve");
        let (rules, control) = (rules(&format!("{switch}={value}")), Control::default());
        let built = Build::new(rules, 1).run(desk.path("file"), &control);
        assert!(matches!(built, Err(BuildError::Unserved(_))));
        let proven = algebrol::solver::prove(&rules, 1, Roles::PositiveFirst, None, &control);
        assert!(matches!(proven, Err(ProveError::Unserved(_))));
        assert!(!desk.path("file").exists());
    }
}

#[test]
fn a_file_for_other_rules_or_another_shape_is_never_used() {
    let desk = Desk::new("");
    desk.run("build --height 2 --digits 0,1 --out plain.agdb").exits(0);
    desk.run("prove --height 2 --digits 0,1 --out plain.cert").exits(0);
    for file in ["--db plain.agdb", "--proof plain.cert"] {
        desk.run(&format!("query ....... --digits 0,1 --target 1 {file}")).exits(2).says("rules");
        let run = desk.run(&format!("query (_-_)?_ --any-shape --digits 0,1 --json {file}"));
        let source = objects(run.exits(0).stdout.as_bytes())[0]["source"].clone();
        assert!(source == "search" || source == "theorem", "{source}");
    }
}

#[test]
fn a_ledger_keeps_shapes_and_targets_apart() {
    let desk = Desk::new("");
    let source = |shape: &str, flags: &str| {
        let command = format!("solve --shape {shape} --roles negative-first --json {flags}");
        objects(desk.run(&command).exits(0).stdout.as_bytes())[0]["source"].clone()
    };
    for shape in ["(_?_)?_", "_?(_?_)", "_?_"] {
        assert_eq!(source(shape, "--target 2 --save kept.agdb"), "search");
        assert_eq!(source(shape, "--target 2 --save kept.agdb"), "database");
    }
    desk.run("verify kept.agdb").exits(0);
    desk.run("solve --height 1 --target 3 --save kept.agdb").says("for the rules `target=2`");
}

#[test]
fn a_plan_sweeps_shapes_and_targets() {
    let desk = Desk::new(
        "kind = \"winner\"\nroles = \"positive-first\"\ntarget = [0, \"19/2\"]\nops = \"-\"\n\
         [[sweep]]\nshape = [\"_?_\", \"_?(_?_)\"]\n\
         [[sweep]]\npositions = \"9-(_-1)\"\nany-shape = true\nto-move = \"positive\"\n",
    );
    desk.run("batch plan.toml --out out").exits(0);
    let table = std::fs::read_to_string(desk.path("out/results.csv")).unwrap();
    assert_eq!(table.lines().count(), 7, "{table}");
    let row = |position: &str| {
        table.lines().find(|row| row.contains("{19/2}") && row.contains(position)).unwrap()
    };
    assert!(row("{_?_}").contains("done,negative"), "{table}");
    assert!(row("{9-(_-1)}").contains("done,positive"), "{table}");
    desk.run("batch plan.toml --out out").exits(0).says("0 jobs to run");
}
