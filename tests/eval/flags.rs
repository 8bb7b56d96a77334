//! Flags and plans read each kind of value alike.

use serde_json::Value;

use crate::common::{algebrol, objects};

/// The objects of a command, and what it says on standard error.
#[track_caller]
fn run(command: &mut assert_cmd::Command) -> (Vec<Value>, String) {
    let output = command.arg("--json").assert().success().get_output().clone();
    (objects(&output.stdout), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn planned(plan: &str) -> (Vec<Value>, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, plan).unwrap();
    run(algebrol("batch --dry-run").arg(file.path()))
}

fn numbers(objects: &[Value], field: &str) -> Vec<u64> {
    objects.iter().map(|object| object[field].as_u64().unwrap()).collect()
}

#[test]
fn counters_are_the_same_in_a_flag_and_in_a_plan() {
    for (flag, key, piles) in [
        ("1e18", "1e18", vec![10u64.pow(18)]),
        ("1,001", "'1,001'", vec![1001]),
        ("1_001", "1_001", vec![1001]),
        ("1-30", "'1-30'", (1..=30).collect()),
        ("1..10^3 step 500", "'1..10^3 step 500'", vec![1, 501]),
    ] {
        let answers = run(algebrol("parell solve --counters").arg(flag)).0;
        assert_eq!(numbers(&answers, "counters"), piles);
        assert!(answers.iter().all(|answer| answer["pre_period"] == answer["preperiod"]));
        let jobs = planned(&format!("game = 'parell'\ncounters = {key}")).0;
        assert_eq!(numbers(&jobs, "counters"), piles);
    }
}

#[test]
fn heights_and_roles_are_the_same_in_a_flag_and_in_a_fenced_plan() {
    let answers = run(algebrol("solve --height 0-2 --roles").arg("positive first,open")).0;
    let jobs = planned("```toml\nheight = '0-2'\nroles = 'positive first,open'\n```\n").0;
    for found in [answers, jobs] {
        assert_eq!(numbers(&found, "height"), [0, 0, 1, 1, 2, 2]);
    }
}

#[test]
fn a_command_that_takes_one_number_says_so() {
    for command in ["play --height 1-3", "parell tree --counters 1-3"] {
        let run = algebrol(command).assert().code(2);
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("not a range"));
    }
}

#[test]
fn a_symbol_that_is_named_twice_is_noted() {
    for (switch, set, is_noted) in [
        ("digits", "1,1,2", true),
        ("digits", "0-2,2", true),
        ("ops", "++-", true),
        ("digits", "{1-3,5}", false),
        ("ops", "+,*,**", false),
    ] {
        let of_flag = run(&mut algebrol(&format!("eval 1 --{switch} {set}"))).1;
        let of_plan = planned(&format!("{switch} = '{set}'")).1;
        assert_eq!([of_flag, of_plan].map(|notes| notes.contains("counts once")), [is_noted; 2]);
    }
}
