//! Certificate 1, with each of its lemmas.

use std::fs;

use algebrol::Control;
use algebrol::game::{Roles, Rules, Winner};
use algebrol::proof::{CheckError, Lemma, Proof};
use sha2::{Digest, Sha256};

use crate::{UNKNOWN, common, released};

#[test]
fn a_certificate_with_a_table_proves_what_it_did() {
    let proof = Proof::load(released("table.cert"), &Control::default()).unwrap();
    assert_eq!((proof.height(), proof.roles()), (4, Roles::PositiveFirst));
    assert_eq!((proof.winner(), proof.every_height_from()), (Winner::Positive, Some(0)));
    assert_eq!(*proof.rules(), Rules::default());
    assert_eq!(proof.lemmas(), [Lemma::Table]);
}

#[test]
fn a_certificate_with_replies_proves_what_it_did() {
    let proof = Proof::load(released("replies.cert"), &Control::default()).unwrap();
    assert_eq!((proof.height(), proof.roles(), proof.winner()), (2, Roles::Open, Winner::Draw));
    assert_eq!(*proof.rules(), common::rules("digits=1-9"));
    assert_eq!(proof.lemmas(), [Lemma::Mirror, Lemma::Halves]);
}

/// A released certificate with another line of rules, and the checksum that version 1 asks for.
fn with_rules(name: &str, rules: &str) -> Result<Proof, CheckError> {
    let text = fs::read_to_string(released(name)).unwrap();
    let mut lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("sha256")).collect();
    assert!(lines[1].starts_with("rules "));
    lines[1] = rules;
    let body = lines.join("\n") + "\n";
    let sum: String = Sha256::digest(&body).iter().map(|byte| format!("{byte:02x}")).collect();
    Proof::read(format!("{body}sha256 {sum}\n").as_bytes(), &Control::default())
}

#[test]
fn a_missing_switch_has_its_default() {
    assert_eq!(*with_rules("table.cert", "rules").unwrap().rules(), Rules::default());
    let proof = with_rules("replies.cert", "rules digits=1-9").unwrap();
    assert_eq!(*proof.rules(), common::rules("digits=1-9"));
}

#[test]
fn the_order_of_the_switches_does_not_matter() {
    // Were `ops` set last, it would put the `+` that this table opens with back at the root.
    let error = with_rules("table.cert", "rules root-ops=-*/^ ops=+-*/^").unwrap_err();
    assert!(matches!(error, CheckError::Invalid(_)), "{error}");
}

#[test]
fn an_unknown_switch_is_named() {
    let error = with_rules("table.cert", "rules on-moon=draw").unwrap_err().to_string();
    assert!(error.contains("line 2") && error.contains(UNKNOWN), "{error}");
}
