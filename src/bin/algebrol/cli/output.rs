//! Writing to the standard streams without the panic that `println!` has on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use super::screen;

/// Writes `text` and a newline to standard output.
pub fn line(text: impl Display) -> io::Result<()> {
    let text = format!("{text}\n");
    screen::without_bars(|| io::stdout().lock().write_all(text.as_bytes()))
}

/// Writes one JSON object and a newline to standard output.
pub fn json(object: &impl Serialize) -> io::Result<()> {
    line(serde_json::to_string(object)?)
}

/// Writes a remark to standard error. If that is closed, there is nobody left to tell.
pub fn note(text: impl Display) {
    let _ = screen::without_bars(|| writeln!(io::stderr(), "{text}"));
}

/// Writes an error to standard error.
pub fn error(text: impl Display) {
    note(format_args!("{} {text}", console::style("error:").for_stderr().red().bold()));
}

/// `1234567` as `1,234,567`.
pub fn grouped(count: impl Into<u128>) -> String {
    let digits = count.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
