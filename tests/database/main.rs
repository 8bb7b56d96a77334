//! Building, reading and checking databases.

mod agreement;
#[path = "../common/mod.rs"]
mod common;
mod damage;
mod finding;
mod forge;
mod reader;
mod resume;
mod shipped;

use std::path::{Path, PathBuf};

use algebrol::Control;
use algebrol::database::{Build, Database};

/// A file of the repository.
fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Runs `build` into `folder`, and opens the result.
fn built(build: Build, folder: &Path) -> Database {
    let path = folder.join("built.agdb");
    build.run(&path, &Control::default()).unwrap();
    Database::open(path).unwrap()
}

/// Runs the command in `folder`, and gives its exit status, standard output and standard error.
fn run_in(folder: &Path, arguments: &str) -> (i32, String, String) {
    finish(common::algebrol(arguments).current_dir(folder).env("XDG_DATA_HOME", folder))
}

fn finish(command: &mut assert_cmd::Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
