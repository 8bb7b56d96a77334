//! What the content of one cell looks like.

use algebrol::game::{Board, Symbol};

/// How much a cell looks like a position, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Words, a label, a date, a long number or nothing.
    None,
    /// A board of height 0, which is more often a row number.
    Digit,
    /// A board that is also a number or a label, such as `-11`, `1/2`, `0.5` or `1-2`.
    Number,
    /// No board, but perhaps a mistyped one.
    Attempt,
    /// A board, and nothing else.
    Board,
}

impl Likeness {
    pub fn of(cell: &str) -> Likeness {
        let text = position_text(cell);
        if is_spreadsheet_error(text) {
            return Likeness::Attempt;
        }
        if text.is_empty() || is_words(text) {
            return Likeness::None;
        }
        if text.parse::<Board>().is_err() {
            let is_tree_like = text.contains(|found| "()[]+-*/^?_".contains(found));
            let has_leaf =
                text.contains(|found: char| found.is_ascii_digit() || "_.".contains(found));
            let is_attempt = is_tree_like && has_leaf && !is_number_or_date(text);
            return if is_attempt { Likeness::Attempt } else { Likeness::None };
        }
        match text.as_bytes() {
            [_] => Likeness::Digit,
            [b'+' | b'-' | b'.', b'0'..=b'9', b'0'..=b'9']
            | [b'0'..=b'9', b'.' | b'/' | b':' | b'-', b'0'..=b'9'] => Likeness::Number,
            _ => Likeness::Board,
        }
    }

    /// Whether the cell can be read as a board.
    pub fn is_readable(self) -> bool {
        !matches!(self, Likeness::None | Likeness::Attempt)
    }
}

/// The cell without a comment after it, and without the marks around it.
pub fn position_text(cell: &str) -> &str {
    let cell = unwrapped(cell);
    match cell.split_once('#') {
        Some((text, _)) if !text.is_empty() => unwrapped(text),
        _ => cell,
    }
}

/// The cell without quotes, or the `'` or `="..."` that keeps a spreadsheet from computing it.
pub fn unwrapped(cell: &str) -> &str {
    let is_wrapping = |found: char| found.is_whitespace() || "\"'`“”‘’".contains(found);
    let text = cell.trim_matches(is_wrapping);
    text.strip_prefix("=\"").map_or(text, |formula| formula.trim_matches(is_wrapping))
}

/// Whether a spreadsheet wrote this for a formula that failed: `#NAME?`, `#¡REF!`, `Err:509`.
pub fn is_spreadsheet_error(text: &str) -> bool {
    if let Some(code) = text.strip_prefix("Err:") {
        return code.parse::<u16>().is_ok();
    }
    let Some(name) = text.strip_prefix('#') else { return false };
    let is_shouted = name.contains(char::is_uppercase)
        && name.chars().all(|found| found.is_uppercase() || "/0¿¡?!".contains(found));
    is_shouted && (name.ends_with(['?', '!']) || name.starts_with("N/"))
}

/// Whether `text` is so much made of letters that it cannot be an attempt at a position.
pub fn is_words(text: &str) -> bool {
    let is_letter = |found: &char| found.is_alphabetic() && Symbol::from_char(*found).is_none();
    let letters = text.chars().filter(is_letter).count();
    let others = text.chars().filter(|found| !found.is_whitespace()).count() - letters;
    // As in `Exported 2024-05-01`.
    let opens_with_word = text.split_once([' ', ':']).is_some_and(|(word, rest)| {
        word.len() >= 4 && word.chars().all(char::is_alphabetic) && !rest.contains(['(', '+', '*'])
    });
    let start = text.trim_start_matches(['*', '(', '[']);
    start.starts_with(char::is_alphabetic) && letters >= 2 && (letters > others || opens_with_word)
}

fn is_number_or_date(text: &str) -> bool {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    unsigned.starts_with(|found: char| found.is_ascii_digit())
        && unsigned.chars().all(|found| found.is_ascii_digit() || " .,:/-%eETZ".contains(found))
}
