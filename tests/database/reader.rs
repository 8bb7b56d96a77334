//! The Python reader, which shows that the documented format is enough. `.ci/run` runs these.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use algebrol::database::{Build, Database};
use algebrol::game::{Outcome, Position, Roles, Side};
use serde_json::{Value, json};

use crate::forge::Parts;
use crate::{built, common, in_repository};

fn python(path: &Path) -> Command {
    let mut python = Command::new("python3");
    python.arg(in_repository("scripts/read_database.py")).arg(path);
    python
}

fn read(database: &Database, boards: &[String]) -> Vec<Value> {
    let output = python(database.path()).args(boards).output().expect("python3");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    common::objects(&output.stdout)
}

fn check(database: &Database) {
    let objects = read(database, &[]);
    assert_eq!(objects[0]["height"], database.height());
    let expected = database.census().iter().map(|count| {
        let [loss, draw, win] = Outcome::ALL.map(|outcome| count.boards(outcome));
        let (root, empty) = (count.root().map_or('.', |root| root.to_char()), count.empty());
        let to_move = count.to_move();
        json!({"root": root, "empty": empty, "to_move": to_move, "loss": loss, "draw": draw, "win": win})
    });
    assert_eq!(objects[1..], expected.collect::<Vec<_>>());

    let mut rng = fastrand::Rng::with_seed(1);
    let (rules, height) = (database.rules(), database.height());
    let fewest = database.stored_from() + usize::from(database.stored_from() > 0);
    let board = |_| {
        let empties = rng.usize(fewest..(2 << height));
        common::random::board(&mut rng, rules, height, empties)
    };
    let boards: Vec<_> = (0..60).map(board).collect();
    let objects = read(database, &boards.iter().map(|board| board.compact()).collect::<Vec<_>>());
    assert_eq!(objects.len(), boards.len());
    for (board, object) in boards.into_iter().zip(objects) {
        let signed =
            [Side::Positive, Side::Negative].map(|s| Position::with_mover(board.clone(), s));
        for position in signed.into_iter().chain([Position::new(board, Roles::Open)]) {
            let outcome = database.probe(&position).unwrap().unwrap();
            assert_eq!(object[position.turn().name()], ["loss", "draw", "win"][outcome as usize]);
        }
    }
}

#[test]
#[ignore = "needs Python and libzstd"]
fn python_reads_what_the_library_reads() {
    for path in
        ["results/height2.agdb", "results/height3.agdb", "tests/released/files/height2.agdb"]
    {
        check(&Database::open(in_repository(path)).unwrap());
    }
    let folder = tempfile::tempdir().unwrap();
    let rules = common::rules("digits=0,3-6 root-ops=-^ zero-pow-zero=one");
    check(&built(Build::new(rules, 2).store_from(2), folder.path()));
    check(&built(Build::new(rules, 1), folder.path()));
}

fn complaint(output: Output) -> String {
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[ignore = "needs Python and libzstd"]
fn python_ends_quietly_when_its_output_is_closed() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut python = python(&in_repository("results/height2.agdb"));
    let output = python.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!(complaint(output), "");
}

#[test]
#[ignore = "needs Python and libzstd"]
fn python_names_an_unknown_switch_and_a_file_that_it_cannot_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.agdb");
    let said = || complaint(python(&path).output().unwrap());
    assert!(said().starts_with("cannot read"), "{}", said());
    fs::write(&path, "short").unwrap();
    assert_eq!(said(), "a checksum fails\n");

    let mut parts = Parts::of(&fs::read(in_repository("results/height1.agdb")).unwrap());
    let name = parts.header.windows(7).position(|bytes| bytes == b"on-zero").unwrap();
    parts.header[name..name + 7].copy_from_slice(b"on-moon");
    fs::write(&path, parts.sealed()).unwrap();
    assert!(said().starts_with("`on-moon` is not a rule switch"), "{}", said());
}
