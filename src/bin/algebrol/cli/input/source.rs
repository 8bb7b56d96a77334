//! A file of positions, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::cli::status::Failure;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Opens a source when it is first read, since opening a named pipe waits for its writer.
pub type Source = Box<dyn FnOnce() -> io::Result<Box<dyn Read>> + Send>;

pub fn open(path: &Path) -> Result<Source, Failure> {
    if is_stdin(path) {
        return Ok(Box::new(|| Ok(Box::new(io::stdin()))));
    }
    let refuse = |cause: &dyn std::fmt::Display| {
        Failure::bad_input(format!("cannot read {}: {cause}", path.display()))
    };
    if path.metadata().map_err(|error| refuse(&error))?.is_dir() {
        return Err(refuse(&"it is a directory"));
    }
    let path = path.to_owned();
    Ok(Box::new(|| Ok(Box::new(File::open(path)?))))
}
