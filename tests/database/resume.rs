//! Builds that are killed, stopped, starved of disk or run twice at once.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::run_in;

/// It takes some tenths of a second, and is tiled in this memory.
const BUILD: &str = "build --height 3 --digits 0,2 --ops +-^ --out out.agdb";
const LITTLE: &str = "--memory 7M --threads 1";

static UNINTERRUPTED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), &format!("{BUILD} --threads 3")).0, 0);
    fs::read(folder.path().join("out.agdb")).unwrap()
});

fn checkpoints(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder.join("out.agdb.building")).into_iter().flatten().flatten();
    let paths = files.map(|file| file.path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "checkpoint")).collect()
}

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn start(folder: &Path, log: Stdio) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_algebrol"));
    command.args(BUILD.split(' ').chain(LITTLE.split(' '))).current_dir(folder);
    command.stdout(Stdio::null()).stderr(log).spawn().unwrap()
}

/// Starts a build and freezes it once it has a checkpoint.
///
/// The build runs only between two looks at its folder, so it cannot finish unseen on a busy machine.
fn frozen_midway(folder: &Path) -> Child {
    let mut child = start(folder, Stdio::null());
    loop {
        signal(&child, Signal::STOP);
        if !checkpoints(folder).is_empty() {
            return child;
        }
        signal(&child, Signal::CONT);
        std::thread::sleep(Duration::from_millis(1));
        assert!(child.try_wait().unwrap().is_none(), "the build ended by itself");
    }
}

fn kill_midway(folder: &Path) {
    let mut child = frozen_midway(folder);
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
}

/// Runs the build to its end, checks that only the right file is left, and gives the log.
fn finish(folder: &Path, flags: &str) -> String {
    let (status, _, log) = run_in(folder, &format!("{BUILD} {flags}"));
    assert_eq!(status, 0, "{log}");
    assert!(fs::read(folder.join("out.agdb")).unwrap() == *UNINTERRUPTED);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    log
}

#[test]
fn a_build_that_is_killed_again_and_again_gives_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "build --height 1 --out out.agdb");
    let old = fs::read(folder.path().join("out.agdb")).unwrap();
    kill_midway(folder.path());
    assert_eq!(fs::read(folder.path().join("out.agdb")).unwrap(), old);

    // The next is killed once it has taken up that checkpoint, unless it is quicker than the test.
    let mut second = start(folder.path(), Stdio::piped());
    let mut log = BufReader::new(second.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("resuming")));
    second.kill().unwrap();
    second.wait().unwrap();
    let left = fs::read(folder.path().join("out.agdb")).unwrap();
    assert!(left == old || left == *UNINTERRUPTED);
    assert!(finish(folder.path(), "--threads 2").contains("resuming") || left != old);
}

#[test]
fn a_second_build_is_turned_away_and_a_terminated_one_carries_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = frozen_midway(folder.path());
    let (status, _, stderr) = run_in(folder.path(), BUILD);
    signal(&first, Signal::TERM);
    signal(&first, Signal::CONT);
    assert_eq!(first.wait().unwrap().code(), Some(3));
    assert!(status == 1 && stderr.contains("another build of out.agdb is running"), "{stderr}");
    assert!(finish(folder.path(), LITTLE).contains("resuming"));
}

#[test]
fn a_damaged_checkpoint_is_reported_and_redone() {
    let folder = tempfile::tempdir().unwrap();
    kill_midway(folder.path());
    let first = folder.path().join("out.agdb.building/pass-0-5.checkpoint");
    let mut bytes = fs::read(&first).unwrap();
    bytes[50] ^= 1;
    fs::write(first, bytes).unwrap();
    let log = finish(folder.path(), "");
    assert!(log.contains("pass-0-5.checkpoint: damaged"), "{log}");
}

#[test]
fn a_checkpoint_from_other_rules_is_reported_and_redone() {
    let folder = tempfile::tempdir().unwrap();
    kill_midway(folder.path());
    let (status, _, log) = run_in(folder.path(), &format!("{BUILD} --on-zero negative"));
    assert!(status == 0 && log.contains("other rules") && !log.contains("resuming"), "{log}");
    assert_eq!(run_in(folder.path(), "verify out.agdb --rebuild").0, 0);
}

#[test]
fn a_build_that_cannot_write_fails_cleanly_and_carries_on_later() {
    let folder = tempfile::tempdir().unwrap();
    kill_midway(folder.path());
    // A limit on the size of files fails a write as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {BUILD}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_algebrol")]).current_dir(folder.path());
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("free space"));
    assert!(finish(folder.path(), "").contains("resuming"));
}
