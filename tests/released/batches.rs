//! Plan 1 and journal 1, in the folders that the release left for each game.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::{UNKNOWN, common, released};

const JOURNAL: &str = "journal/1-of-1.jsonl";

/// A copy of a released folder, in which a batch may write.
fn copy_of(name: &str) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let to = to.join(entry.file_name());
            if entry.path().is_dir() {
                fs::create_dir(&to).unwrap();
                copy(&entry.path(), &to);
            } else {
                fs::copy(entry.path(), to).unwrap();
            }
        }
    }
    let folder = TempDir::new().unwrap();
    copy(&released(name), folder.path());
    folder
}

/// Runs the folder's plan into `out`, expects this exit status, and gives the standard error.
#[track_caller]
fn batch(folder: &TempDir, out: &str, status: i32) -> String {
    let mut command = common::algebrol(&format!("batch plan.toml --out {out}"));
    let output = command.current_dir(folder).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{said}");
    said
}

/// Changes every record of the journal, and gives it the checksum that format 1 asks for.
fn edit_journal(folder: &TempDir, from: &str, to: &str) {
    let path = folder.path().join(JOURNAL);
    let journal = fs::read_to_string(&path).unwrap();
    assert!(journal.contains(from), "no `{from}` in the journal");
    let edit = |line: &str| {
        let body = line.rsplit_once(",\"check\"").unwrap().0.replace(from, to);
        let check = xxhash_rust::xxh3::xxh3_64(body.as_bytes());
        format!("{body},\"check\":\"{check:016x}\"}}\n")
    };
    fs::write(&path, journal.lines().map(edit).collect::<String>()).unwrap();
}

/// Whether `now` has all that `then` had. A later release may add fields.
fn keeps(now: &Value, then: &Value) -> bool {
    match then {
        Value::Object(fields) => fields.iter().all(|(name, then)| keeps(&now[name], then)),
        _ => now == then,
    }
}

/// Compares the results in `folder` with the release's, in all fields but the `ignored`.
#[track_caller]
fn assert_results(folder: &Path, name: &str, ignored: &[&str]) {
    let results = |folder: &Path| common::objects(&fs::read(folder.join("results.jsonl")).unwrap());
    let (now, then) = (results(folder), results(&released(name)));
    assert_eq!(now.len(), then.len());
    for (now, mut then) in now.iter().zip(then) {
        then.as_object_mut().unwrap().retain(|field, _| !ignored.contains(&field.as_str()));
        assert!(keeps(now, &then), "{now} lacks some of {then}");
    }
}

#[test]
fn a_journal_is_read_whole_and_no_job_is_run_again() {
    for (name, jobs) in [("batch", 17), ("parell-batch", 6)] {
        let folder = copy_of(name);
        fs::remove_file(folder.path().join("results.jsonl")).unwrap();
        let said = batch(&folder, ".", 0);
        assert!(said.contains(&format!("0 jobs to run, {jobs} already")), "{said}");
        assert_results(folder.path(), name, &[]);
    }
}

#[test]
fn a_plan_asks_the_same_questions_and_gets_the_same_answers() {
    let of_the_run = ["nodes", "seconds", "version", "finished", "time_limit_ns", "memory_limit"];
    for name in ["batch", "parell-batch"] {
        let folder = copy_of(name);
        batch(&folder, "afresh", 0);
        assert_results(&folder.path().join("afresh"), name, &of_the_run);
    }
}

#[test]
fn a_switch_that_a_journal_lacks_has_its_default() {
    let folder = copy_of("batch");
    edit_journal(&folder, ",\"on_zero\":\"draw\"", "");
    assert!(batch(&folder, ".", 0).contains("0 jobs to run, 17 already"));
}

#[test]
fn an_unknown_switch_in_a_journal_is_named() {
    for name in ["batch", "parell-batch"] {
        let folder = copy_of(name);
        edit_journal(&folder, "\"rules\":{", "\"rules\":{\"on-moon\":true,");
        let said = batch(&folder, ".", 1);
        assert!(said.contains("1-of-1.jsonl line 1") && said.contains(UNKNOWN), "{said}");
    }
}

#[test]
fn an_unknown_switch_in_a_plan_is_named() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("plan.toml"), "height = 1\non-moon = 'draw'").unwrap();
    let said = batch(&folder, "out", 2);
    assert!(said.contains("line 2: `on-moon` is not"), "{said}");
}

#[test]
fn a_journal_of_a_later_format_is_refused() {
    let folder = copy_of("batch");
    edit_journal(&folder, "\"format\":1", "\"format\":999");
    assert!(batch(&folder, ".", 1).contains("format 999, which needs a newer algebrol"));
}
