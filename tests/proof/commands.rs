//! `algebrol prove` and `algebrol check`.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::common::{algebrol, objects};
use crate::edited;

/// The exit status, standard output and standard error.
fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = algebrol(arguments).current_dir(folder).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn check_states_what_prove_proved() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| run(folder.path(), arguments);
    let proved = run("prove --height 4 --roles positive-first --out win.cert");
    assert_eq!(proved, run("check win.cert"));
    for words in [
        "at height 4 with roles positive-first, Positive can force a win",
        "digits=0-9",
        "the table lemma",
    ] {
        assert!(proved.0 == 0 && proved.1.contains(words), "{proved:?}");
    }

    assert_eq!(
        run("prove --height 2 --roles open --digits 1-3 --root-ops=+- --out draw.cert").0,
        0
    );
    let text = fs::read_to_string(folder.path().join("win.cert")).unwrap();
    fs::write(folder.path().join("false.cert"), edited(&text, "winner positive", "winner draw"))
        .unwrap();
    let (status, out, err) = run("check draw.cert false.cert win.cert --json");
    let found = objects(out.as_bytes());
    assert!(status == 1 && err.contains("false.cert: it does not prove its statement"), "{err}");
    assert_eq!(
        (&found[0]["winner"], &found[0]["lemmas"]),
        (&json!("draw"), &json!(["table", "mirror", "halves"]))
    );
    assert_eq!(
        found.iter().map(|object| object["proven"] == true).collect::<Vec<_>>(),
        [true, false, true]
    );
    assert_eq!(run("check missing.cert false.cert").0, 2);
}

#[test]
fn prove_writes_nothing_when_it_fails_and_replaces_only_certificates() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| run(folder.path(), arguments);
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    for (arguments, status, words) in [
        ("prove --out notes.txt", 2, "is not a certificate"),
        ("prove --out /dev/null/a.cert", 2, "cannot write /dev/null/a.cert"),
        (
            "prove --height 4 --roles open --digits 1-9 --ops=-^ --out a.cert",
            3,
            "not excluded are draw, second",
        ),
        (
            "prove --height 2 --roles open --digits 1-9 --root-ops=+- --memory 1K --out a.cert",
            3,
            "raise --memory",
        ),
        ("prove --height 2 --time-limit 0 --out a.cert", 3, "stopped"),
    ] {
        let (found, _, err) = run(arguments);
        assert!(found == status && err.contains(words), "{arguments}: {found} {err}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
    assert_eq!((run("prove --height 1 --out a.cert").0, run("prove --out a.cert").0), (0, 0));
}
