//! The text of a certificate, as `docs/certificates.md` defines it.

use std::fmt::Display;
use std::io::{self, Read};
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::checker::Argument;
use super::checker::labels::{Label, Line, Row, Set, Table};
use super::checker::lemmas::Lemma;
use super::checker::statement::{Player, Stance, Statement};
use super::endings;
use crate::game::{Board, Move, Plain, Position, Roles, Rules, Symbol};
use crate::{Control, Stopped};

pub(super) const MAGIC: &str = "algebrol certificate";
/// Version 2 only adds words, so one reader serves for both.
const VERSIONS: [&str; 2] = ["1", "2"];
pub(super) const MAX_BYTES: u64 = 256 << 20;
const MAX_LINE_BYTES: usize = 16 << 10;

/// Why a certificate is not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The file cannot be read.
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    /// The file is of another kind.
    #[error("it is not a certificate: those start with `{}`", MAGIC)]
    NotACertificate,
    /// The format is not one that this release reads.
    #[error("its format is version `{0}`, and this release reads versions 1 and 2")]
    Version(String),
    /// The file is over the size limit.
    #[error("it is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The checksum is missing or wrong.
    #[error("it is damaged or cut short: its last line is not the checksum of the others")]
    Damaged,
    /// A line cannot be read.
    #[error("line {line}: {cause}")]
    Malformed {
        /// Its number, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The argument has a gap.
    #[error("it does not prove its statement: {0}")]
    Invalid(String),
    /// The check was stopped before its end.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// The SHA-256 of these lines, each ended by a line feed.
pub(super) fn checksum<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let hash = lines.fold(Sha256::new(), |hash, line| hash.chain_update(line).chain_update("\n"));
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Reads an argument, without checking it.
pub(super) fn read(source: impl Read, control: &Control) -> Result<Argument, CheckError> {
    let (mut source, mut bytes) = (source.take(MAX_BYTES + 1), Vec::new());
    source.by_ref().take(64).read_to_end(&mut bytes)?;
    let opening = String::from_utf8_lossy(&bytes);
    let rest = opening.trim_start_matches('\u{feff}').trim_start().strip_prefix(MAGIC);
    match rest.ok_or(CheckError::NotACertificate)?.split_whitespace().next() {
        Some(version) if VERSIONS.contains(&version) => source.read_to_end(&mut bytes)?,
        version => return Err(CheckError::Version(version.unwrap_or("").escape_debug().collect())),
    };
    if bytes.len() as u64 > MAX_BYTES {
        return Err(CheckError::TooLarge);
    }
    let text = String::from_utf8(bytes).map_err(|_| CheckError::Damaged)?;
    let (body, sum) = text.trim_end().rsplit_once("sha256 ").ok_or(CheckError::Damaged)?;
    let lines = (1..).zip(body.trim_start_matches('\u{feff}').lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty());
    if checksum(lines.clone().map(|(_, line)| line)) != sum {
        return Err(CheckError::Damaged);
    }

    let first = lines.clone().next().and_then(|(_, first)| first.split_whitespace().last());
    if first.is_some_and(|version| !VERSIONS.contains(&version)) {
        return Err(CheckError::NotACertificate);
    }

    let mut reader = Reader::default();
    for (line, text) in lines.skip(1).filter(|(_, text)| !text.starts_with('#')) {
        control.check()?;
        reader.line(text).map_err(|cause| CheckError::Malformed { line, cause })?;
    }
    reader.argument.ok_or(CheckError::Invalid("it makes no statement".to_owned()))
}

#[derive(Default)]
struct Reader {
    rules: Option<Plain>,
    argument: Option<Argument>,
}

impl Reader {
    fn line(&mut self, text: &str) -> Result<(), String> {
        if text.len() > MAX_LINE_BYTES {
            return Err(format!("it is longer than {MAX_LINE_BYTES} bytes"));
        }
        if text.contains(|c: char| !c.is_ascii_graphic() && !c.is_ascii_whitespace()) {
            return Err("it holds a character that is not printable ASCII".to_owned());
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        match (&words[..], self.rules, &mut self.argument) {
            (["rules", settings @ ..], None, _) => self.rules = Some(rules(settings)?),
            (["height", height, "roles", roles, "winner", winner], Some(rules), None) => {
                let statement =
                    Statement::new(rules, parse(height)?, parse(roles)?, parse(winner)?);
                self.argument = Some(Argument::new(statement?));
            }
            (_, _, Some(argument)) => evidence(argument, &words)?,
            _ => return Err("expected the rules, then the statement".to_owned()),
        }
        Ok(())
    }
}

fn rules(words: &[&str]) -> Result<Plain, String> {
    let settings: Option<Vec<_>> = words.iter().map(|word| word.split_once('=')).collect();
    let settings = settings.ok_or("a rule is written as `switch=value`")?;
    let rules = Rules::from_settings(settings).map_err(|error| error.to_string())?;
    rules.plain().map_err(|switch| format!("no lemma holds under a {switch}"))
}

const REPEATED: &str = "it repeats an earlier line";
const UNKNOWN: &str = "it is no known kind of line";

fn evidence(argument: &mut Argument, words: &[&str]) -> Result<(), String> {
    match *words {
        ["uses", lemma] => {
            let lemma: Lemma = parse(lemma)?;
            if argument.uses(lemma) { Err(REPEATED.into()) } else { argument.allow(lemma) }
        }
        ["label", name, kind @ ("ends" | "full"), ":", ref ends @ ..] => {
            declare(&mut argument.table, name, kind == "full", ends)
        }
        ["label", name, kind, ":", ref names @ ..] => {
            promise(&mut argument.table, name, kind, names)
        }
        ["reply", board, who, ":", what, place] => reply(argument, board, who, what, place),
        _ => table_line(&mut argument.table, words),
    }
}

fn declare(table: &mut Table, name: &str, finished: bool, words: &[&str]) -> Result<(), String> {
    if label(table, name).is_ok() {
        return Err(REPEATED.into());
    }
    if table.labels.len() == Set::CAPACITY {
        return Err(format!("there are more than {} labels", Set::CAPACITY));
    }
    let mut ends = Vec::new();
    for word in words {
        ends.extend(endings::zones(word)?);
    }
    ends.sort();
    ends.dedup();
    table.labels.push(Label {
        name: name.to_owned(),
        ends,
        finished,
        moves: Set::EMPTY,
        drifts: Set::EMPTY,
    });
    Ok(())
}

fn promise(table: &mut Table, name: &str, kind: &str, names: &[&str]) -> Result<(), String> {
    let (index, labels) = (label(table, name)?, set(table, names)?);
    if table.labels[index].finished {
        return Err("a finished label has no moves and no drifts".into());
    }
    let promised = match kind {
        "moves" if !labels.is_empty() => &mut table.labels[index].moves,
        "drifts" if !labels.is_empty() => &mut table.labels[index].drifts,
        _ => return Err(UNKNOWN.into()),
    };
    if !promised.is_empty() {
        return Err(REPEATED.into());
    }
    *promised = labels;
    Ok(())
}

fn table_line(table: &mut Table, words: &[&str]) -> Result<(), String> {
    let (line, names) = match *words {
        ["leaf", digit, ":", ref names @ ..] => match symbol(digit)? {
            None => (Line::Leaf(None), names),
            Some(Symbol::Digit(digit)) => (Line::Leaf(Some(digit)), names),
            Some(Symbol::Op(_)) => return Err("a leaf holds a digit".to_owned()),
        },
        [word @ ("row" | "root"), op, left, right, ":", ref names @ ..] => {
            let op = match symbol(op)? {
                None => None,
                Some(Symbol::Op(op)) => Some(op),
                Some(Symbol::Digit(_)) => return Err("a row holds an operator".to_owned()),
            };
            let (left, right) = (label(table, left)?, label(table, right)?);
            (Line::Row(Row { at_root: word == "root", op, left, right }), names)
        }
        ["safe", who, turn @ ("moving" | "waiting"), ":", ref names @ ..] => {
            (Line::Safe(Stance { player: player(who)?, moving: turn == "moving" }), names)
        }
        _ => return Err(UNKNOWN.into()),
    };
    match table.lines.insert(line, set(table, names)?) {
        Some(_) => Err(REPEATED.into()),
        None => Ok(()),
    }
}

fn reply(
    argument: &mut Argument,
    board: &str,
    who: &str,
    what: &str,
    place: &str,
) -> Result<(), String> {
    let board = Board::parse(board, argument.rules()).map_err(|error| error.to_string())?;
    let position = match player(who)? {
        Some(side) => Position::with_mover(board, side),
        None => Position::new(board, Roles::Open),
    };
    let reply = match (what, symbol(what)) {
        ("claim", _) => Move::Claim(parse(place)?),
        (_, Ok(Some(symbol))) => Move::Write { cell: parse(place)?, symbol },
        _ => return Err("a reply is a symbol and a cell, or a claim".to_owned()),
    };
    match argument.replies.insert(position, reply) {
        Some(_) => Err(REPEATED.into()),
        None => Ok(()),
    }
}

fn label(table: &Table, name: &str) -> Result<usize, String> {
    let place = table.labels.iter().position(|label| label.name == name);
    place.ok_or_else(|| format!("the label `{name:.40}` is not declared"))
}

fn set(table: &Table, names: &[&str]) -> Result<Set, String> {
    names.iter().map(|name| label(table, name).map(Set::only)).collect()
}

fn parse<T: FromStr<Err: Display>>(word: &str) -> Result<T, String> {
    word.parse().map_err(|error: T::Err| error.to_string())
}

fn player(word: &str) -> Result<Player, String> {
    (word != "unclaimed").then(|| parse(word)).transpose()
}

fn symbol(word: &str) -> Result<Option<Symbol>, String> {
    match word {
        "_" | "?" => Ok(None),
        _ => {
            parse(word).ok().and_then(Symbol::from_char).map(Some).ok_or("expected a symbol".into())
        }
    }
}
