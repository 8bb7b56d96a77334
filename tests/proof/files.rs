//! Certificates as files: old ones, published ones and damaged ones; and the checker's imports.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use algebrol::Control;
use algebrol::game::{Roles, Rules, Winner};
use algebrol::proof::{CheckError, Proof};

use crate::{check, edited, sealed};

const TABLE: &str = include_str!("../released/files/table.cert");
const REPLIES: &str = include_str!("../released/files/replies.cert");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn the_published_certificates_prove_what_their_names_say() {
    for height in [0, 1, 2, 3, 4, 12] {
        for (&roles, winner) in
            Roles::ALL.iter().zip([Winner::Positive, Winner::Draw, Winner::Draw])
        {
            let path = in_project(&format!("results/certificates/height{height}-{roles}.cert"));
            let proof = Proof::load(path, &Control::default()).unwrap();
            assert_eq!((proof.height(), proof.roles(), proof.winner()), (height, roles, winner));
            assert_eq!((proof.rules(), proof.every_height_from()), (&Rules::default(), Some(0)));
        }
    }
}

#[test]
fn an_editor_may_change_line_ends_and_blank_space() {
    let windows = format!("\u{feff}{}", TABLE.replace('\n', "\r\n"));
    for text in [&windows, TABLE.trim_end(), &TABLE.replace('\n', " \n\n"), &format!("\n{TABLE}")] {
        assert_eq!(check(text).unwrap().rows(), check(TABLE).unwrap().rows());
    }
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed() {
    for text in [TABLE.trim_end(), REPLIES.trim_end()] {
        for at in 0..text.len() {
            assert!(check(&text[..at]).is_err());
            let mut bytes = text.as_bytes().to_vec();
            bytes[at] ^= if at % 2 == 0 { 0x01 } else { 0x80 };
            let error = Proof::read(&bytes[..], &Control::default()).unwrap_err();
            assert!(at < 23 || matches!(error, CheckError::Damaged), "{at}: {error}");
        }
    }
}

#[test]
fn a_faulty_line_is_named() {
    let many_labels: String = (0..64).map(|n| format!("label L{n} ends :\n")).collect();
    for (from, to, expected) in [
        ("certificate 1", "certificate 3", "version `3`"),
        ("algebrol", "algebra", "not a certificate"),
        ("on-zero=draw", "on-zero", "line 2: a rule is written as `switch=value`"),
        ("on-zero=draw", "digits=0-9", "line 2: the switch `digits` is set twice"),
        ("digits=0-9", "digits=a", "line 2: `a` is not a digit"),
        ("height 4", "height 99", "line 3: height 99 is above the limit"),
        ("winner positive", "winner first", "line 3: the roles `positive-first` cannot have"),
        ("label F ends :", "label F ends :\nlabel F ends : zero", "line 5: it repeats"),
        ("label F ends :", "uses halves", "line 4: the halves lemma is for heights 1 to 3"),
        ("label F ends :", "label F\u{1b}[2J ends :", "line 4: it holds a character"),
        ("label F ends :", &"x".repeat(20_000), "line 4: it is longer"),
        ("label F ends :", &(many_labels + "label F ends :"), "more than 64 labels"),
        ("leaf 0 : Z", "leaf 0 : Q", "the label `Q` is not declared"),
        ("leaf 0 : Z", "leaf + : Z", "a leaf holds a digit"),
        (": + 0", ": + 99999999999", "the board has no such cell"),
    ] {
        let error = check(&edited(TABLE, from, to)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(check(&sealed(TABLE.lines().take(2))).is_err());
}

#[test]
fn an_oversized_file_is_refused_unread_and_an_endless_one_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.cert");
    File::create(&path).unwrap().set_len(1 << 40).unwrap();
    let control = Control::default();
    assert!(matches!(Proof::load(path, &control), Err(CheckError::TooLarge)));
    assert!(matches!(Proof::read(io::repeat(0), &control), Err(CheckError::NotACertificate)));
    let endless = TABLE.as_bytes().chain(io::repeat(b'\n'));
    assert!(matches!(Proof::read(endless, &control), Err(CheckError::TooLarge)));
}

#[test]
fn the_checker_imports_only_the_rules_and_the_numbers() {
    let files = fs::read_dir(in_project("src/proof/checker")).unwrap();
    let sources: Vec<String> =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    for source in &sources {
        assert!(!source.contains("super::super"));
        for path in source.split("crate::").skip(1) {
            assert!(
                ["game::", "number::", "proof)"].iter().any(|start| path.starts_with(start)),
                "{path:.40}"
            );
        }
    }
}
