//! What surrounds a command: signals, terminals, pipes, memory limits and file systems.

#[path = "../common/desk.rs"]
mod desk;
mod files;
mod limits;
mod readers;
mod signals;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

/// `eval --file -`, which lasts for as long as the test wants, and uses no time meanwhile.
struct Evaluator(Child);

impl Evaluator {
    fn start(desk: &desk::Desk, arrange: impl FnOnce(&mut Command)) -> Evaluator {
        let mut command = desk.command("eval --file -");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        arrange(&mut command);
        Evaluator(command.spawn().unwrap())
    }

    fn send(&mut self, line: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    #[track_caller]
    fn answers(&mut self) {
        self.send("1+2");
        let mut answer = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        assert!(answer.contains("= 3"), "`{answer}`");
    }

    /// The exit status once its input has ended.
    fn finish(mut self) -> Option<i32> {
        self.0.wait().unwrap().code()
    }

    /// The exit status with which it ends while its input is still open.
    fn ends_by_itself(mut self) -> Option<i32> {
        let _input = self.0.stdin.take();
        self.finish()
    }
}
