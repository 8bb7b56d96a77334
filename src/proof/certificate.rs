//! Writing a certificate.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::checker::Argument;
use super::checker::labels::{Set, Table};
use super::read::{CheckError, MAGIC, checksum};
use super::{Lemma, Proof, endings};
use crate::Control;
use crate::game::Move;
use crate::support::container::{Aside, write_atomically};

/// The text of a certificate, which has passed the checker.
#[derive(Debug)]
pub struct Certificate {
    text: String,
    proof: Proof,
}

impl Certificate {
    /// Writes out `argument`, and checks the text as anybody else would.
    pub(super) fn new(argument: Argument, control: &Control) -> Result<Certificate, CheckError> {
        let text = write(&argument);
        // The checker makes its own copy, and there may be no room for both.
        drop(argument);
        Ok(Certificate { proof: Proof::read(text.as_bytes(), control)?, text })
    }

    /// The contents of its file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it proves.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// Writes the file whole or not at all. It replaces an older certificate, but no other file.
    ///
    /// # Errors
    /// If `path` cannot be written, or holds something else.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        Certificate::can_save(&path)?;
        write_atomically(path, &self.text)
    }

    /// Lets a caller ask before the work whether `path` will do.
    ///
    /// # Errors
    /// If [`Certificate::save`] would refuse `path`.
    pub fn can_save(path: impl AsRef<Path>) -> io::Result<()> {
        drop(Aside::create(&path)?);
        if fs::metadata(&path).is_ok_and(|file| file.len() > 0) {
            let mut opening = Vec::new();
            File::open(&path)?.take(64).read_to_end(&mut opening)?;
            if !String::from_utf8_lossy(&opening).contains(MAGIC) {
                let why = "it exists and is not a certificate; remove it or choose another name";
                return Err(io::Error::new(io::ErrorKind::AlreadyExists, why));
            }
        }
        Ok(())
    }
}

/// The oldest version of the format that holds `argument`, so that older releases read what they can.
fn version(argument: &Argument) -> u32 {
    let labels = &argument.table.labels;
    let new_labels = labels.iter().any(|label| label.finished || !endings::are_signs(&label.ends));
    let new_lemmas = argument.uses(Lemma::OpenMirror) || argument.uses(Lemma::SignedSum);
    if new_labels || new_lemmas { 2 } else { 1 }
}

fn write(argument: &Argument) -> String {
    let (statement, rules) = (argument.statement(), argument.rules());
    let switches = rules.settings().into_iter().map(|(switch, value)| format!(" {switch}={value}"));
    let (height, roles, winner) = (statement.height(), statement.roles(), statement.winner());
    let mut text =
        format!("{MAGIC} {}\nrules{}\n", version(argument), switches.collect::<String>());
    text += &format!("height {height} roles {roles} winner {winner}\n");
    for &lemma in Lemma::ALL {
        if lemma != Lemma::Table && argument.uses(lemma) {
            text += &format!("uses {lemma}\n");
        }
    }
    text.extend(table_lines(&argument.table).into_iter().map(|line| line + "\n"));

    let mut replies: Vec<_> = argument.replies.iter().collect();
    replies.sort_by_cached_key(|(position, _)| {
        let (board, turn) = (position.board(), position.turn().name());
        (board.cells().iter().flatten().count(), turn != "unclaimed", board.compact(), turn)
    });
    for (position, reply) in replies {
        let reply = match reply {
            Move::Write { cell, symbol } => format!("{symbol} {cell}"),
            Move::Claim(side) => format!("claim {side}"),
        };
        text +=
            &format!("reply {} {} : {reply}\n", position.board().compact(), position.turn().name());
    }
    let sum = checksum(text.lines());
    text + "sha256 " + &sum + "\n"
}

fn table_lines(table: &Table) -> Vec<String> {
    let mut lines = Vec::new();
    for label in &table.labels {
        let kind = if label.finished { "full" } else { "ends" };
        let start = ["label", &label.name, kind, ":"].into_iter();
        let words: Vec<&str> = start.chain(endings::words(&label.ends).iter().copied()).collect();
        lines.push(words.join(" "));
    }
    let mut add = |start: String, set: Set| {
        if !set.is_empty() {
            let names: Vec<&str> = set.iter().map(|label| &*table.labels[label].name).collect();
            lines.push(format!("{start} : {}", names.join(" ")));
        }
    };
    for label in &table.labels {
        add(format!("label {} moves", label.name), label.moves);
        add(format!("label {} drifts", label.name), label.drifts);
    }
    for (&line, &set) in &table.lines {
        add(table.heading(line), set);
    }
    lines
}
