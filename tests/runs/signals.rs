//! A signal asks for a clean stop, unless it is ignored or is sent again.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::Evaluator;
use crate::desk::Desk;

const SIGNALS: [Signal; 3] = [Signal::HUP, Signal::INT, Signal::TERM];

/// Its records overfill a pipe, so a batch that prints them cannot end until they are read.
const LONG: &str = "height = 1\ndigits = 'subsets of 0-4'\nops = 'subsets of +-*/^'";
const LONG_JOBS: usize = 31 * 31 * 3;

/// Starts the command with `action` for all the signals, whatever this test has inherited.
#[allow(unsafe_code)]
fn inherit(command: &mut Command, action: libc::sighandler_t) {
    // SAFETY: `signal` may be called between fork and exec, and neither action is a function.
    unsafe {
        command.pre_exec(move || {
            for signal in SIGNALS {
                libc::signal(signal.as_raw(), action);
            }
            Ok(())
        });
    }
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// A batch that has begun its jobs.
fn running_batch(desk: &Desk) -> Child {
    let mut command = desk.command("batch plan.toml --out out --json");
    inherit(&mut command, libc::SIG_DFL);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

#[test]
fn each_signal_stops_a_command() {
    let desk = Desk::new("");
    for signal in SIGNALS {
        let mut eval = Evaluator::start(&desk, |command| inherit(command, libc::SIG_DFL));
        eval.answers();
        send(&eval.0, signal);
        assert_eq!(eval.ends_by_itself(), Some(3), "{signal:?}");
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let desk = Desk::new("");
    let mut eval = Evaluator::start(&desk, |command| inherit(command, libc::SIG_IGN));
    for signal in SIGNALS {
        eval.answers();
        send(&eval.0, signal);
        sleep(Duration::from_millis(50));
    }
    eval.answers();
    assert_eq!(eval.finish(), Some(0));
}

#[test]
fn a_signal_and_its_echo_are_one_stop_with_all_the_reports() {
    let desk = Desk::new(LONG);
    let mut batch = running_batch(&desk);
    for _ in 0..2 {
        send(&batch, Signal::TERM);
        sleep(Duration::from_millis(10));
    }
    let mut records = String::new();
    batch.stdout.take().unwrap().read_to_string(&mut records).unwrap();
    assert_eq!(batch.wait().unwrap().code(), Some(3));
    assert_eq!((records.lines().count(), desk.results().len()), (LONG_JOBS, LONG_JOBS));
}

#[test]
fn asking_again_ends_a_command_that_is_stuck() {
    let desk = Desk::new(LONG);
    let mut batch = running_batch(&desk);
    while batch.try_wait().unwrap().is_none() {
        send(&batch, Signal::INT);
        sleep(Duration::from_millis(100));
    }
    assert_eq!(batch.wait().unwrap().code(), Some(3));
}
