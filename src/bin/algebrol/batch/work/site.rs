//! What every kind of job needs: where its files go, and a way to give up.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::batch::folder::{FILES, Folder};
use crate::batch::job::Job;
use crate::batch::plan::Plan;
use crate::batch::record::State;

/// The batch that a job belongs to.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub plan: &'a Plan,
    pub folder: &'a Folder,
}

/// Why a job ended with nothing.
pub struct Halt(pub State, pub String);

pub fn failed(error: impl std::fmt::Display) -> Halt {
    Halt(State::Failed, error.to_string())
}

impl Site<'_> {
    /// Where `job` puts a file: its name in the records, and its path.
    pub fn file(&self, job: Job, stem: &str, extension: &str) -> Result<(String, PathBuf), Halt> {
        let folder = self.folder.path(FILES);
        fs::create_dir_all(&folder)
            .map_err(|error| failed(format_args!("{}: {error}", folder.display())))?;
        let name = format!("{FILES}/{stem}-{}.{extension}", job.variant.label());
        let path = self.folder.path(&name);
        Ok((name, path))
    }
}

/// Clears the way for a job's file. What is there may be too damaged to be known as ours.
pub fn clear(path: &Path) -> Result<(), Halt> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(failed(format_args!("{}: {error}", path.display())))
        }
        _ => Ok(()),
    }
}
