//! `algebrol claims` on Álgebrol: the verdicts are computed, and the evidence replays.

mod common;

use common::{algebrol, objects};
use serde_json::Value;

fn claims(arguments: &str) -> Vec<Value> {
    let run = algebrol(&format!("claims --game algebrol --json {arguments}")).assert().success();
    objects(&run.get_output().stdout)
}

fn text<'a>(claim: &'a Value, field: &str) -> &'a str {
    claim[field].as_str().unwrap()
}

/// Runs the first command that a claim offers.
fn replay(claim: &Value) -> Value {
    let command = claim["replay"][0].as_str().unwrap().replace('\'', "");
    let run = algebrol(command.strip_prefix("algebrol").unwrap()).arg("--json").assert().success();
    objects(&run.get_output().stdout).remove(0)
}

#[test]
fn the_default_rules_give_the_documented_verdicts() {
    let expected = [
        ("sample", "confirmed", "= -11"),
        ("last-move", "confirmed", "1, 3, 7 and 15 moves"),
        ("last-decides", "refuted", "negative-first is a draw"),
        ("one-leaf", "confirmed", "9 of 10"),
        ("two-leaves", "confirmed", "18 of 25: `+` at the root"),
        ("mirror", "confirmed", "height 2: 489 zero and 11 undefined"),
        ("mirror-zero", "refuted", "At height 2"),
        ("first-can-win", "answered", "positive-first at height 3, by `+` at the root"),
        ("no-symmetry", "answered", "by copying. At height 3 no copying strategy is even legal"),
        ("negative-worse", "confirmed", "Positive wins 2424295 (76.7%) with the move and 1601233"),
        ("negative-starts", "answered", "a draw at every height"),
    ];
    let found = claims("");
    assert_eq!(found.len(), expected.len());
    let page = include_str!("../docs/claims.md");
    for (claim, (id, verdict, evidence)) in found.iter().zip(expected) {
        assert_eq!((text(claim, "id"), text(claim, "verdict")), (id, verdict));
        assert!(text(claim, "evidence").contains(evidence), "{claim}");
        let row = page.lines().find(|line| line.starts_with(&format!("| `{id}` |"))).unwrap();
        assert!(row.contains(&format!("| {} |", text(claim, "by"))), "{row}");
        assert!(row.contains(&format!("| {}", text(claim, "documented"))), "{row}");
    }
}

#[test]
fn other_rules_change_the_verdicts_and_are_no_failure() {
    for (id, rules, verdict) in [
        ("one-leaf", "--digits 1-9", "refuted"),
        ("two-leaves", "--on-zero negative", "refuted"),
        ("two-leaves", "--root-ops -^", "refuted"),
        ("mirror", "--root-ops +*", "refuted"),
        ("mirror", "--on-undefined negative", "refuted"),
        ("mirror", "--on-undefined negative --ops +-*", "confirmed"),
        ("mirror-zero", "--ops +-*", "confirmed"),
        ("last-decides", "--digits 0,1 --ops +* --on-zero negative", "confirmed"),
        ("negative-worse", "--digits 0 --ops + --on-zero negative", "refuted"),
    ] {
        assert_eq!(text(&claims(&format!("{id} {rules}"))[0], "verdict"), verdict, "{id} {rules}");
    }
}

#[test]
fn other_rules_change_the_answers() {
    for (id, rules, evidence) in [
        ("negative-starts", "--digits 1,2 --ops +", "won by Positive at every height"),
        ("first-can-win", "--digits 0,1 --ops *", "Not at heights 2 to 3"),
        ("no-symmetry", "--digits 0,1 --ops -", "No ban at the root"),
        // Here the total is at least 10, so that Negative's lack of a strategy says nothing.
        (
            "no-symmetry",
            "--ops +",
            "and Negative, starting, loses with any strategy. At height 3 who",
        ),
        ("sample", "--digits 1-9", "exclude some of its symbols"),
    ] {
        let claim = &claims(&format!("{id} {rules}"))[0];
        assert!(text(claim, "evidence").contains(evidence), "{claim}");
    }
}

#[test]
fn the_evidence_replays_under_the_same_rules() {
    assert_eq!(replay(&claims("mirror-zero")[0])["sign"], "undefined");
    // Here no half of height 1 is undefined, so the counterexample is taller.
    let taller = &claims("mirror-zero --digits 1,2 --ops -/")[0];
    assert!(text(taller, "evidence").starts_with("At height 3"), "{taller}");
    assert_eq!(replay(taller)["sign"], "undefined");
    assert_eq!(replay(&claims("negative-starts --digits 1,2 --ops +")[0])["winner"], "positive");
}

#[test]
fn a_claim_that_is_cut_short_is_unknown() {
    let run = algebrol("claims last-decides mirror --json --time-limit 0").assert().code(3);
    let found = objects(&run.get_output().stdout);
    assert_eq!(
        found.iter().map(|claim| text(claim, "verdict")).collect::<Vec<_>>(),
        ["unknown"; 2]
    );
}

#[test]
fn a_misspelt_id_is_refused_with_the_nearest() {
    let run = algebrol("claims --game algebrol miror").assert().code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("the nearest is `mirror`"));
}
