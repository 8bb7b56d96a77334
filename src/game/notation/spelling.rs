//! Splits a text into tokens, as keyboards, word processors, spreadsheets and LaTeX spell them.

use super::compact::GAP;
use super::error::{Cause, Fault};
use super::token::{Cell, Token};
use crate::game::Symbol;
use crate::number::Op;

/// Ends the group that a run of superscripts makes. No text can spell it as a bracket.
pub(super) const SUPERSCRIPT_END: char = '\0';

/// The tokens of `text`: at least one.
pub(super) fn split(text: &[char]) -> Result<Vec<Token>, Fault> {
    let (mut column, end) = unwrapped(text);
    let mut tokens = Vec::with_capacity(end - column);
    while column < end {
        let rest = &text[column..end];
        column += match rest[0] {
            '\\' => command(rest, column, &mut tokens)?,
            found if lowered(found).is_some() => superscripts(rest, column, &mut tokens)?,
            found => character(found, column, &mut tokens).map(|()| 1)?,
        };
    }
    if tokens.is_empty() { Err(Cause::Blank.at(0)) } else { Ok(tokens) }
}

/// Where the board starts and ends, inside LaTeX's `$…$` or after a spreadsheet's `=`.
fn unwrapped(text: &[char]) -> (usize, usize) {
    let mut start = text.iter().take_while(|found| is_space(**found)).count();
    let mut end = text.len() - text[start..].iter().rev().take_while(|c| is_space(**c)).count();
    while let ['$', .., '$'] = text[start..end] {
        (start, end) = (start + 1, end - 1);
    }
    (start + usize::from(text[start..end].starts_with(&['='])), end)
}

fn is_space(found: char) -> bool {
    found.is_whitespace() || matches!(found, '\u{200b}' | '\u{feff}')
}

fn character(found: char, column: usize, tokens: &mut Vec<Token>) -> Result<(), Fault> {
    let cell = |content| Token::Cell(Cell { content, column });
    match found {
        '(' => tokens.push(Token::Open { closer: ')', column }),
        '[' => tokens.push(Token::Open { closer: ']', column }),
        '{' => tokens.push(Token::Open { closer: '}', column }),
        ')' | ']' | '}' => tokens.push(Token::Close { closer: found, column }),
        '_' | '?' | '.' => tokens.push(cell(None)),
        GAP => tokens.push(Token::Gap { column }),
        // Word processors turn three dots into one character.
        '…' => tokens.extend([cell(None); 3]),
        _ if is_space(found) => {}
        _ => match Symbol::from_char(found) {
            None => return Err(Cause::Stranger(found).at(column)),
            symbol => tokens.push(cell(symbol)),
        },
    }
    Ok(())
}

/// Reads the run of superscripts that `text` starts with as `^(…)`, and gives its length.
fn superscripts(text: &[char], column: usize, tokens: &mut Vec<Token>) -> Result<usize, Fault> {
    let run: Vec<char> = text.iter().copied().map_while(lowered).collect();
    tokens.push(Token::Cell(Cell::operator(Op::Pow, column)));
    tokens.push(Token::Open { closer: SUPERSCRIPT_END, column });
    for (offset, &found) in run.iter().enumerate() {
        character(found, column + offset, tokens)?;
    }
    tokens.push(Token::Close { closer: SUPERSCRIPT_END, column: column + run.len() - 1 });
    Ok(run.len())
}

fn lowered(found: char) -> Option<char> {
    if found.is_ascii() {
        return None;
    }
    let mut pairs = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻".chars().zip("0123456789+-".chars());
    pairs.find(|(raised, _)| *raised == found).map(|(_, plain)| plain)
}

/// Reads the LaTeX command or the escaped character that `text` starts with, and gives its length.
fn command(text: &[char], column: usize, tokens: &mut Vec<Token>) -> Result<usize, Fault> {
    let name: String = text[1..].iter().take_while(|found| found.is_ascii_alphabetic()).collect();
    match (name.as_str(), text.get(1)) {
        (_, None) => return Err(Cause::Stranger('\\').at(column)),
        // Thin spaces.
        ("", Some(',' | ':' | ';' | '!')) => {}
        ("", Some(&escaped)) => character(escaped, column, tokens)?,
        ("cdot" | "times" | "ast", _) => character('*', column, tokens)?,
        ("div", _) => character('/', column, tokens)?,
        ("square" | "Box", _) => character('_', column, tokens)?,
        ("frac" | "dfrac" | "tfrac", _) => tokens.push(Token::Fraction { column }),
        ("left" | "right" | "quad" | "qquad" | "displaystyle", _) => {}
        (size, _) if is_bracket_size(size) => {}
        _ => return Err(Cause::Command(name.chars().take(20).collect()).at(column)),
    }
    Ok(1 + name.len().max(1))
}

fn is_bracket_size(name: &str) -> bool {
    matches!(name.strip_suffix(['l', 'r']).unwrap_or(name), "big" | "Big" | "bigg" | "Bigg")
}
