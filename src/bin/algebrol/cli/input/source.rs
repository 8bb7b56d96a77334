//! A file that a command reads, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Whether `path` is the `-` that stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The file, as messages name it.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Refuses what can be refused without opening it: opening a named pipe waits for its writer.
pub fn require_readable(path: &Path) -> io::Result<()> {
    if !is_stdin(path) && path.metadata()?.is_dir() {
        return Err(io::Error::other("it is a directory"));
    }
    Ok(())
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
