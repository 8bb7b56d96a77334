//! What a stop, a kill and a second process leave in the file of `--save`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use algebrol::database::Ledger;
use algebrol::game::Side;
use rustix::process::{Pid, Signal, kill_process};

use crate::desk::{Desk, objects};
use crate::{hard, race, with_mover};

const QUERY: &str = "query --to-move negative --brief --json --save work.agdb";

/// A query that lasts for as long as its input stays open.
struct Query(Child);

impl Query {
    fn start(desk: &Desk) -> Query {
        let mut command = desk.command(&format!("{QUERY} --file - --time-each 1h"));
        Query(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    }

    fn send(&mut self, board: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{board}").unwrap();
    }

    fn solves(&mut self, board: &str) {
        self.send(board);
        let mut answer = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        assert_eq!(objects(&answer)[0]["source"], "search");
    }
}

impl Drop for Query {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
fn assert_resumes(desk: &Desk, lead: i8, winner: &str) {
    let answer = objects(&desk.run(&format!("{QUERY} {}", race(lead))).exits(0).stdout).remove(0);
    assert!(answer["source"] == "database" && answer["winner"] == winner, "{answer}");
}

#[test]
fn a_stop_saves_all_that_is_proven() {
    let desk = Desk::new("");
    let mut query = Query::start(&desk);
    query.solves(&race(1));
    query.send(&hard());
    let _input = query.0.stdin.take();
    kill_process(Pid::from_child(&query.0), Signal::TERM).unwrap();
    assert_eq!(query.0.wait().unwrap().code(), Some(3));
    assert_resumes(&desk, 1, "positive");
}

#[test]
fn a_kill_in_a_long_search_keeps_what_was_saved_on_the_way() {
    let desk = Desk::new("");
    let mut query = Query::start(&desk);
    query.solves(&race(-1));
    query.send(&hard());
    let solved = with_mover(&race(-1), Side::Negative);
    let is_saved =
        || Ledger::open(desk.path("work.agdb")).unwrap().bounds(&solved).value().is_some();
    let mut tries = 0..3000;
    while !is_saved() {
        assert!(tries.next().is_some(), "nothing is saved before the end");
        sleep(Duration::from_millis(100));
    }
    drop(query);
    assert_resumes(&desk, -1, "negative");
    desk.run("verify work.agdb").exits(0);
}

#[test]
fn two_processes_keep_each_others_work() {
    let desk = Desk::new("");
    let (mut one, mut other) = (Query::start(&desk), Query::start(&desk));
    one.solves(&race(1));
    other.solves(&race(0));
    one.solves(&race(-2));
    drop((one.0.stdin.take(), other.0.stdin.take()));
    assert!(one.0.wait().unwrap().success() && other.0.wait().unwrap().success());
    for (lead, winner) in [(1, "positive"), (0, "draw"), (-2, "negative")] {
        assert_resumes(&desk, lead, winner);
    }
}
