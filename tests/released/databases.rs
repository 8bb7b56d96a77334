//! Database 1 and Parell table 1.

use std::fs;

use algebrol::Control;
use algebrol::container::{Cause, FileError};
use algebrol::database::Database;
use algebrol::parell::Solution;

use crate::forge::Parts;
use crate::{UNKNOWN, common, released};

#[test]
fn a_database_opens_and_every_value_is_right() {
    let database = Database::open(released("height2.agdb")).unwrap();
    assert_eq!((*database.rules(), database.height()), (common::rules("digits=0-2 ops=-/^"), 2));
    database.verify_by_rebuilding(None, &Control::default(), drop).unwrap();
}

#[test]
fn a_parell_table_opens_and_every_value_is_right() {
    let saved = Solution::open(released("parell.agdb")).unwrap();
    assert_eq!(saved.rules().to_string(), "takes=2-4 goal=odd leftover=stop");
    assert_eq!(saved, Solution::new(saved.rules().clone(), &Control::default()));
}

/// The list of names and values that a header starts with.
fn encoded(settings: &str) -> Vec<u8> {
    let mut bytes = (settings.split(' ').count() as u64).to_le_bytes().to_vec();
    for text in settings.split([' ', '=']) {
        bytes.extend((text.len() as u64).to_le_bytes());
        bytes.extend(text.bytes());
    }
    bytes
}

/// The released database, with these settings for its rules.
fn with_settings(settings: &str) -> Result<Database, FileError> {
    let written = encoded(
        "digits=0-2 ops=-/^ root-ops=-/^ zero-pow-zero=undefined negative-base=integer \
         on-zero=draw on-undefined=draw",
    );
    let mut parts = Parts::of(&fs::read(released("height2.agdb")).unwrap());
    assert!(parts.header.starts_with(&written));
    parts.header.splice(..written.len(), encoded(settings));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), parts.sealed()).unwrap();
    Database::open(file.path())
}

#[test]
fn a_missing_switch_has_its_default() {
    let database = with_settings("ops=-/^ digits=0-2").unwrap();
    assert_eq!(*database.rules(), common::rules("digits=0-2 ops=-/^"));
}

#[test]
fn an_unknown_switch_is_named_and_is_not_taken_for_damage() {
    let error = with_settings("digits=0-2 ops=-/^ on-moon=draw").unwrap_err();
    assert!(matches!(error.cause(), Cause::Newer(_)), "{error}");
    assert!(error.to_string().contains(UNKNOWN), "{error}");
}
