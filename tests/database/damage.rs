//! Files that are damaged, forged or of another version.

use std::fs;
use std::path::Path;

use algebrol::Control;
use algebrol::database::{Build, BuildError, Database};
use algebrol::game::{Board, Position, Roles, Rules};

use crate::forge::Parts;
use crate::{built, common, in_repository, run_in};

/// Height 2 with `digits=0-2 ops=-/^`.
fn sample() -> Vec<u8> {
    fs::read(in_repository("tests/released/files/height2.agdb")).unwrap()
}

fn open(path: &Path, bytes: &[u8]) -> Result<Database, BuildError> {
    fs::write(path, bytes).unwrap();
    Ok(Database::open(path)?)
}

#[test]
fn every_truncation_and_every_flipped_byte_is_an_error_that_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hurt.agdb");
    let whole =
        fs::read(built(Build::new(common::rules("ops=-/"), 1), folder.path()).path()).unwrap();
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << (at % 8);
        for bytes in [&whole[..at], &flipped] {
            let checked = open(&path, bytes).and_then(|database| Ok(database.check_blocks()?));
            assert!(checked.unwrap_err().to_string().contains("hurt.agdb: "), "{at}");
        }
    }
}

#[test]
fn no_forged_header_causes_a_panic_or_passes_for_the_real_one() {
    let folder = tempfile::tempdir().unwrap();
    let (path, control) = (folder.path().join("forged.agdb"), Control::default());
    let real = built(Build::new(common::rules("digits=0,1 ops=-"), 1), folder.path());
    let parts = Parts::of(&fs::read(real.path()).unwrap());
    let start = Position::new(Board::empty(1).unwrap(), Roles::Open);
    for (at, flip) in (0..parts.header.len()).flat_map(|at| [(at, 1), (at, 0x80)]) {
        let mut forged = parts.clone();
        forged.header[at] ^= flip;
        let Ok(database) = open(&path, &forged.sealed()) else { continue };
        if database.verify_deep(100, 1, None, &control).is_ok() {
            assert_eq!(database.census(), real.census(), "{at}");
            assert_eq!(database.probe(&start).unwrap(), real.probe(&start).unwrap(), "{at}");
        }
    }
}

#[test]
fn a_changed_value_is_caught_though_its_checksum_was_repaired() {
    let folder = tempfile::tempdir().unwrap();
    let (path, control) = (folder.path().join("forged.agdb"), Control::default());
    let (parts, mut rng) = (Parts::of(&sample()), fastrand::Rng::with_seed(1));
    for _ in 0..40 {
        let mut forged = parts.clone();
        let entry = rng.choice(forged.blocks.iter_mut().flatten().collect::<Vec<_>>()).unwrap();
        *entry = (*entry + rng.u8(1..27)) % 27;
        let database = open(&path, &forged.sealed()).unwrap();
        database.verify(&control).unwrap();
        let deep = database.verify_deep(0, 1, None, &control).unwrap_err();
        let rebuilt = database.verify_by_rebuilding(None, &control, drop).unwrap_err();
        assert!(deep.to_string().contains("the value of"), "{deep}");
        assert!(rebuilt.to_string().contains("disagrees with solving again"), "{rebuilt}");
    }
}

#[test]
fn a_changed_table_of_classes_is_caught_and_causes_no_panic() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rules) = (folder.path().join("forged.agdb"), common::rules("digits=0-2 ops=-/^"));
    let parts = Parts::of(&fs::read(built(Build::new(rules, 2), folder.path()).path()).unwrap());
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let mut forged = parts.clone();
        *rng.choice(forged.blocks.last_mut().unwrap()).unwrap() ^= rng.u8(1..);
        let database = open(&path, &forged.sealed()).unwrap();
        let error = database.verify(&Control::default()).unwrap_err().to_string();
        assert!(error.contains("its table of classes"), "{error}");
        for empties in 0..=7 {
            if let Err(error) =
                database.probe(&common::random::position(&mut rng, &rules, 2, empties))
            {
                assert!(error.to_string().contains("forged.agdb: damaged"), "{error}");
            }
        }
    }
}

#[test]
fn a_file_of_version_1_answers_as_one_of_version_2() {
    let folder = tempfile::tempdir().unwrap();
    let old = open(&folder.path().join("old.agdb"), &sample()).unwrap();
    let new = built(Build::new(*old.rules(), 2), folder.path());
    assert_eq!([&old, &new].map(|it| Parts::of(&fs::read(it.path()).unwrap()).version), [1, 2]);
    let mut rng = fastrand::Rng::with_seed(1);
    for empties in (0..=7).cycle().take(800) {
        let position = common::random::position(&mut rng, old.rules(), 2, empties);
        assert_eq!(old.probe(&position).unwrap().unwrap(), new.probe(&position).unwrap().unwrap());
    }
}

#[test]
fn a_changed_census_is_caught_though_it_still_adds_up() {
    let folder = tempfile::tempdir().unwrap();
    let (path, control) = (folder.path().join("forged.agdb"), Control::default());
    // The header ends with the losses, draws and wins of the empty board, which is drawn.
    let mut forged = Parts::of(&sample());
    let end = forged.header.len();
    forged.header.swap(end - 16, end - 8);
    let database = open(&path, &forged.sealed()).unwrap();
    let deep = database.verify_deep(0, 1, None, &control).unwrap_err();
    let rebuilt = database.verify_by_rebuilding(None, &control, drop).unwrap_err();
    assert!([deep, rebuilt].iter().all(|error| error.to_string().contains("the census of")));
}

#[test]
fn the_commands_name_the_file_the_cause_and_the_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let whole = fs::read(built(Build::new(Rules::default(), 1), folder.path()).path()).unwrap();
    let mut flipped = whole.clone();
    flipped[50] ^= 1;
    let newer = Parts { version: 3, ..Parts::of(&whole) }.sealed();
    for (bytes, cause, remedy) in [
        (&whole[..200], "truncated", "build it again"),
        (&flipped, "block 0 fails its checksum", "build it again"),
        (&newer, "a newer release", "update algebrol"),
        (b"root,empty,to_move", "not an algebrol database", "check the path"),
    ] {
        fs::write(folder.path().join("bad.agdb"), bytes).unwrap();
        for command in ["verify bad.agdb", "stats bad.agdb", "query +.. --json --db bad.agdb"] {
            let (status, stdout, stderr) = run_in(folder.path(), command);
            assert!(status == 1 && !stdout.contains("positive"), "{command}: {stdout}");
            assert!(
                ["bad.agdb", cause, remedy].iter().all(|part| stderr.contains(part)),
                "{stderr}"
            );
        }
    }
    assert_eq!(run_in(folder.path(), "verify missing.agdb").0, 2);
}

#[test]
fn a_wrong_entry_that_its_moves_contradict_is_an_error_that_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    // Every player to move wins, or every one loses, which no position shares with its moves.
    for (entry, flag) in [(26, "--moves"), (26, "--json"), (0, "--moves")] {
        let mut forged = Parts::of(&sample());
        forged.blocks.iter_mut().for_each(|block| block.fill(entry));
        fs::write(folder.path().join("bad.agdb"), forged.sealed()).unwrap();
        let command = format!("query ....... {flag} --digits 0-2 --ops=-/^ --db bad.agdb");
        let (status, _, stderr) = run_in(folder.path(), &command);
        assert!(status == 1 && stderr.contains("bad.agdb: damaged"), "{command}: {stderr}");
    }
}
