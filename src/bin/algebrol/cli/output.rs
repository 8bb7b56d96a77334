//! Writing to the standard streams, whose readers may leave at any time.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustix::fs::{FileType, fstat};
use serde::Serialize;

use super::{screen, stop};

static IS_UNREAD: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has left, as `head` does, or its terminal was closed.
pub fn is_unread() -> bool {
    IS_UNREAD.load(Relaxed)
}

/// Writes `text` and a newline to standard output.
///
/// If nobody reads it any more, that is no error: the command is stopped, as by Ctrl-C.
pub fn line(text: impl Display) -> io::Result<()> {
    if is_unread() {
        return Ok(());
    }
    let text = format!("{text}\n");
    match screen::without_bars(|| io::stdout().lock().write_all(text.as_bytes())) {
        Err(error) if means_no_reader(&error) => {
            IS_UNREAD.store(true, Relaxed);
            stop::COMMAND.stop();
            Ok(())
        }
        written => written,
    }
}

/// Whether `error`, from standard output, is that of a closed pipe or a closed terminal.
pub fn means_no_reader(error: &io::Error) -> bool {
    // A closed terminal gives the error of a failing disk, and no longer says that it is a terminal.
    let is_device = || {
        fstat(io::stdout())
            .is_ok_and(|file| FileType::from_raw_mode(file.st_mode) == FileType::CharacterDevice)
    };
    error.kind() == ErrorKind::BrokenPipe
        || (error.raw_os_error() == Some(libc::EIO) && is_device())
}

/// Writes one JSON object and a newline to standard output.
pub fn json(object: &impl Serialize) -> io::Result<()> {
    line(serde_json::to_string(object)?)
}

/// Writes a remark to standard error, unless the output that it is about has no reader.
pub fn note(text: impl Display) {
    if !is_unread() {
        tell(harmless(text));
    }
}

/// Writes an error to standard error.
pub fn error(text: impl Display) {
    tell(format!("{} {}", console::style("error:").for_stderr().red().bold(), harmless(text)));
}

/// If standard error is closed, there is nobody left to tell.
fn tell(text: String) {
    let _ = screen::without_bars(|| io::stderr().write_all((text + "\n").as_bytes()));
}

/// `text`, such as a file's name, with the characters that would command a terminal spelt out.
pub fn harmless(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `1 node` or `1,234 nodes`, for a noun whose plural adds an `s`.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `1234567` as `1,234,567`.
pub fn grouped(count: impl Into<u128>) -> String {
    let digits = count.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
