//! Whoever reads the output may leave, and is never sent what would command a terminal.

use std::ffi::CStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;

use crate::Evaluator;
use crate::desk::{Desk, Run};

/// Runs the command into a pipe whose reader has left.
fn unread(desk: &Desk, arguments: &str) -> Run {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    Run::of(desk.command(arguments).stdout(writer))
}

#[test]
fn a_closed_pipe_never_hides_a_failure_or_work_left_undone() {
    let desk = Desk::new("height = 1\ntime-limit = 0");
    desk.run("prove --height 1 --out good.cert").exits(0);
    desk.write("bad.cert", desk.read("good.cert").replace("height 1", "height 2"));
    unread(&desk, "check bad.cert good.cert good.cert").exits(1).says("bad.cert");
    unread(&desk, "check good.cert bad.cert").exits(3);
    unread(&desk, "eval 1+22 1+2 1+2").exits(2);
    unread(&desk, "batch plan.toml --out out --json").exits(3);
    unread(&desk, "merge plan.toml --out out --json").exits(3);
    desk.write("plan.toml", "kind = 'build'\nheight = 1");
    desk.write("out/files", "in the way");
    unread(&desk, "batch plan.toml --out out --json").exits(1);
    unread(&desk, "merge plan.toml --out out --json").exits(1);
}

#[test]
fn a_closed_pipe_is_no_fault_where_all_was_done() {
    let desk = Desk::new("");
    for arguments in ["man", "completions bash", "parell table", "prove --height 1 --out a.cert"] {
        assert_eq!(unread(&desk, arguments).exits(0).stderr, "");
    }
}

#[test]
fn a_game_with_endless_input_ends_when_nobody_watches() {
    let desk = Desk::new("");
    for game in ["play --height 1", "parell play"] {
        desk.shell(&format!("yes help | algebrol {game} | head -1")).exits(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure() {
    Desk::new("").shell("algebrol eval 1+2 > /dev/full").exits(1).says("cannot write the output");
}

/// A new terminal: the side of its window, and the side of the program.
#[allow(unsafe_code)]
fn terminal() -> (File, File) {
    // `ptsname` has one buffer for all threads.
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock().unwrap();
    let open = |path: &str| {
        File::options().read(true).write(true).custom_flags(libc::O_NOCTTY).open(path).unwrap()
    };
    let window = open("/dev/ptmx");
    // SAFETY: the descriptor is open, and the name is checked and used before the next call.
    let name = unsafe {
        assert_eq!((libc::grantpt(window.as_raw_fd()), libc::unlockpt(window.as_raw_fd())), (0, 0));
        let name = libc::ptsname(window.as_raw_fd());
        assert!(!name.is_null());
        CStr::from_ptr(name)
    };
    (window, open(name.to_str().unwrap()))
}

/// Closes the window once a progress bar has been drawn in it.
fn close_under_a_bar(mut window: File) {
    let (mut shown, mut block) = (String::new(), [0; 256]);
    while !shown.contains("so far") {
        let length = window.read(&mut block).unwrap();
        shown += &String::from_utf8_lossy(&block[..length]);
    }
}

#[test]
fn work_goes_on_when_the_terminal_under_its_bar_is_closed() {
    let ((window, screen), desk) = (terminal(), Desk::new(""));
    let mut eval =
        Evaluator::start(&desk, |command| _ = command.stderr(screen).env("TERM", "xterm"));
    close_under_a_bar(window);
    eval.answers();
    eval.send("1+22");
    eval.answers();
    assert_eq!(eval.finish(), Some(2));
}

#[test]
fn work_stops_cleanly_when_the_terminal_of_its_answers_is_closed() {
    let ((window, screen), desk) = (terminal(), Desk::new(""));
    let mut eval = Evaluator::start(&desk, |command| {
        command.stdout(screen.try_clone().unwrap()).stderr(screen).env("TERM", "xterm");
    });
    close_under_a_bar(window);
    eval.send("1+2");
    assert_eq!(eval.ends_by_itself(), Some(3));
}

#[test]
fn escape_characters_in_a_name_are_spelt_out() {
    let desk = Desk::new("height = 0");
    let commands = "verify @|eval --file @|verify a @|build --height 1 --out @.a|verify @.a|\
        prove --height 1 --out @.c|check @.c|parell build --out @.p|verify @.p|man --out @.m|\
        batch plan.toml --out @.b";
    for command in commands.split('|') {
        let run = desk.run(&command.replace('@', "a\x1b]0;b\x07\u{9b}2J"));
        let said = run.stdout + &run.stderr;
        assert!(!said.contains(['\x1b', '\x07', '\u{9b}']), "{command}: {said:?}");
        assert!(said.contains(r"a\u{1b}]0;b") || command == "verify a @", "{command}: {said}");
    }
}

#[test]
fn one_node_is_singular() {
    Desk::new("").run("parell tree --counters 0").exits(0).says(" 1 node.");
}
