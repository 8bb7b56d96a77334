//! A batch trusts no file that it has not checked.

use std::fs;
use std::path::PathBuf;

use crate::forge::Parts;
use crate::{Desk, column, forge};

const TREES: &str =
    "kind = ['build', 'prove']\nheight = 2\ndigits = ['0-2', '1-3']\nroles = 'open'";
const PILES: &str = "game = 'parell'\nkind = 'build'\ntakes = ['1-3', '1-4']";
const JOURNAL: &str = "out/journal/1-of-1.jsonl";

/// The file of each job. The second half are of the same kinds as the first, under other rules.
fn files(desk: &Desk) -> Vec<PathBuf> {
    column(&desk.results(), "file").iter().map(|name| desk.path("out").join(name)).collect()
}

/// A file cut short, emptied, with a wrong byte, overwritten with text, and swapped for another.
fn harmed(whole: &[u8], other: Vec<u8>) -> [Vec<u8>; 5] {
    let mut flipped = whole.to_vec();
    flipped[60] ^= 1;
    [whole[..whole.len() / 2].to_vec(), Vec::new(), flipped, b"notes".to_vec(), other]
}

#[test]
fn a_harmed_file_is_noticed_and_made_again_or_replaced() {
    for plan in [TREES, PILES] {
        let desk = Desk::new(plan);
        desk.run("batch plan.toml --out good").exits(0);
        desk.batch().exits(0);
        let files = files(&desk);
        let (ours, others) = files.split_at(files.len() / 2);
        for (file, other) in ours.iter().zip(others) {
            let (whole, name) = (fs::read(file).unwrap(), file.file_name().unwrap());
            let name = name.to_str().unwrap();
            for bytes in harmed(&whole, fs::read(other).unwrap()) {
                fs::write(file, &bytes).unwrap();
                desk.run("merge plan.toml --out out").exits(3).says("1 missing").says(name);
                desk.run("merge plan.toml --out out --from good").exits(0).says("Replaced");
                assert_eq!(fs::read(file).unwrap(), whole);
                fs::write(file, &bytes).unwrap();
                desk.batch().exits(0).says("1 job to run").says(name);
                assert_eq!(fs::read(file).unwrap(), whole);
            }
        }
    }
}

#[test]
fn a_file_that_differs_is_judged_by_its_values() {
    for plan in [TREES, PILES] {
        let desk = Desk::new(plan);
        desk.batch().exits(0);
        let file = &files(&desk)[0];
        let whole = fs::read(file).unwrap();
        let sealed = |parts: &Parts| {
            let mut bytes = parts.sealed();
            // The forger writes the tag of a database.
            bytes[8..12].copy_from_slice(&whole[8..12]);
            let checksum = <sha2::Sha256 as sha2::Digest>::digest(&bytes[..40]);
            bytes[40..48].copy_from_slice(&checksum[..8]);
            bytes
        };
        let mut parts = Parts::of(&whole);
        fs::write(file, sealed(&parts)).unwrap();
        desk.batch().exits(0).says("0 jobs to run");
        let entry = parts.blocks[0].last_mut().unwrap();
        *entry = if *entry == 0 { 1 } else { 0 };
        fs::write(file, sealed(&parts)).unwrap();
        desk.run(&format!("verify {}", file.display())).exits(0);
        desk.batch().exits(0).says("1 job to run");
        assert_eq!(fs::read(file).unwrap(), whole);
    }
}

#[test]
fn a_record_without_a_digest_has_its_file_checked_too() {
    let desk = Desk::new(TREES);
    desk.batch().exits(0);
    let journal = desk.read(JOURNAL);
    let older = journal.split_inclusive('\n').map(|line| forge(line, "file_xxh3", "other"));
    desk.write(JOURNAL, String::from_iter(older));
    desk.batch().exits(0).says("0 jobs to run");
    for file in files(&desk) {
        let [_, _, flipped, ..] = harmed(&fs::read(&file).unwrap(), Vec::new());
        fs::write(file, flipped).unwrap();
    }
    desk.batch().exits(0).says("4 jobs to run");
}

#[test]
fn a_merge_mends_a_journal_that_it_copied_and_that_was_cut() {
    let desk = Desk::new(PILES);
    desk.batch().exits(0);
    desk.run("merge plan.toml --out all --from out").exits(0);
    desk.shell(": > $(echo all/journal/merged-*)").exits(0);
    desk.run("merge plan.toml --out all").exits(3);
    desk.run("merge plan.toml --out all --from out").exits(0);
}
