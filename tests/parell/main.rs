//! Parell guanya: the library against a naive recursion, and the commands as a user runs them.

mod claims;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod drawings;
mod files;
mod naive;
mod notation;
mod solving;

use assert_cmd::Command;
use common::algebrol;
use serde_json::Value;

/// What a command printed, and its exit status.
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    /// Standard output, which must come with success.
    fn text(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    fn objects(&self) -> Vec<Value> {
        common::objects(self.out.as_bytes())
    }

    fn object(&self) -> Value {
        let [object] = self.objects().try_into().unwrap_or_else(|_| panic!("{}", self.err));
        object
    }

    #[track_caller]
    fn fails(&self, status: i32, cause: &str) {
        assert_eq!((self.status, self.out.as_str()), (status, ""), "{}", self.err);
        assert!(self.err.contains(cause), "`{cause}` is not in: {}", self.err);
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn parell(words: &str) -> Run {
    finish(&mut algebrol(&format!("parell {words}")))
}
