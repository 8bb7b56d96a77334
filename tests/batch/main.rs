//! `algebrol batch` and `algebrol merge`, run as a user runs them.

mod atlas;
mod kinds;
mod plans;
mod reports;
mod resume;
mod shards;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Twelve quick jobs.
const SMALL: &str = "height = 1\ndigits = [\"0-9\", \"1-9\"]\nops = [\"+-*/^\", \"-\"]\n";

/// A scratch folder that holds `plan.toml`.
struct Desk(TempDir);

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    #[track_caller]
    fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Run {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(said.contains(text), "no `{text}` in:\n{said}");
        self
    }
}

impl Desk {
    fn new(plan: impl AsRef<[u8]>) -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        desk.write("plan.toml", plan);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_algebrol"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Runs the plan into the folder `out`.
    fn batch(&self) -> Run {
        self.run("batch plan.toml --out out")
    }

    fn results(&self) -> Vec<Value> {
        objects(&self.read("out/results.jsonl"))
    }

    /// The `results.csv` of one uninterrupted run.
    fn plain_results(&self) -> String {
        self.run("batch plan.toml --out plain").exits(0);
        self.read("plain/results.csv")
    }
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One text field of every object.
fn column<'a>(objects: &'a [Value], field: &str) -> Vec<&'a str> {
    objects.iter().map(|object| object[field].as_str().unwrap()).collect()
}

/// A journal with `from` changed to `to` in its first line, and that line's checksum repaired.
fn forge(journal: &str, from: &str, to: &str) -> String {
    let (line, rest) = journal.split_once('\n').unwrap();
    assert!(line.contains(from), "no `{from}` in {line}");
    let body = line.rsplit_once(",\"check\"").unwrap().0.replacen(from, to, 1);
    let check = xxhash_rust::xxh3::xxh3_64(body.as_bytes());
    format!("{body},\"check\":\"{check:016x}\"}}\n{rest}")
}
