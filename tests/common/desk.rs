//! Running the command in a scratch folder, as a user does.

// Each test program uses only some of these.
#![allow(dead_code)]

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder that holds `plan.toml`.
pub struct Desk(TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (stdout, stderr) = (text(output.stdout), text(output.stderr));
        let code = output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status));
        Run { code, stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Run {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(said.contains(text), "no `{text}` in:\n{said}");
        self
    }
}

impl Desk {
    pub fn new(plan: impl AsRef<[u8]>) -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        desk.write("plan.toml", plan);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A program that runs in this folder, with no database from the environment.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command.env_remove("ALGEBROL_DB").env("XDG_DATA_HOME", self.path("data"));
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_algebrol"));
        command.args(arguments.split(' '));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs a line of bash in which `algebrol` is the command.
    pub fn shell(&self, script: &str) -> Run {
        let script = format!("algebrol() {{ \"$ALGEBROL\" \"$@\"; }}\n{script}");
        let mut bash = self.program("bash");
        Run::of(bash.args(["-c", &script]).env("ALGEBROL", env!("CARGO_BIN_EXE_algebrol")))
    }

    /// Runs the plan into the folder `out`.
    pub fn batch(&self) -> Run {
        self.run("batch plan.toml --out out")
    }

    pub fn results(&self) -> Vec<Value> {
        objects(&self.read("out/results.jsonl"))
    }

    /// The `results.csv` of one uninterrupted run.
    pub fn plain_results(&self) -> String {
        self.run("batch plan.toml --out plain").exits(0);
        self.read("plain/results.csv")
    }
}

pub fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
