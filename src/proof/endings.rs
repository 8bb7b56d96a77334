//! The words with which a certificate writes where a label's value may lie.

use super::checker::zones::Zone;
use crate::number::Sign;

/// The words that version 1 lacks, the widest first.
const FINER_WORDS: [&str; 11] = ["<9", "1", "2", "3", "4", "5", "6", "7", "8", "9", ">9"];

/// The zones that a word stands for.
pub(super) fn zones(word: &str) -> Result<Vec<Zone>, String> {
    match word.as_bytes() {
        b"<9" => Ok((1..9).map(Zone::Exactly).chain((0..9).map(Zone::JustAbove)).collect()),
        b">9" => Ok(vec![Zone::AboveNine]),
        [digit @ b'1'..=b'9'] => Ok(vec![Zone::Exactly(digit - b'0')]),
        _ => {
            let sign = word.parse::<Sign>().map_err(|error| error.to_string())?;
            Ok(Zone::all().filter(|zone| zone.sign() == sign).collect())
        }
    }
}

/// Words for those of `ends` that have any. The labels of the strategies need no others.
pub(super) fn words(ends: &[Zone]) -> Vec<&'static str> {
    let mut left = ends.to_vec();
    let mut words = Vec::new();
    for word in Sign::ALL.iter().map(|sign| sign.name()).chain(FINER_WORDS) {
        let meant = zones(word).expect("a word of the format");
        if meant.iter().all(|zone| left.contains(zone)) {
            left.retain(|zone| !meant.contains(zone));
            words.push(word);
        }
    }
    words
}

/// Whether `ends` can be written with signs alone.
pub(super) fn are_signs(ends: &[Zone]) -> bool {
    words(ends).iter().all(|word| !FINER_WORDS.contains(word))
}
