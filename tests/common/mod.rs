//! What several test programs need: seeded games, the known answers, and the command itself.

// Each test program uses only some of these.
#![allow(dead_code)]

pub mod random;

use algebrol::game::{Rules, Switch};

/// Rules from `default`, or from switches such as `digits=1-9 on-zero=negative`.
pub fn rules(text: &str) -> Rules {
    let switches = text.split_whitespace().filter_map(|word| word.split_once('='));
    switches.fold(Rules::default(), |rules, (switch, value)| {
        rules.with(switch.parse::<Switch>().unwrap(), value).unwrap()
    })
}

/// The rows of a file in `tests/data`, without its header.
pub fn rows(name: &str) -> Vec<Vec<String>> {
    let path = format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

/// The command, with these space-separated arguments and no database from the environment.
pub fn algebrol(arguments: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_algebrol"));
    command.args(arguments.split_whitespace()).env_remove("ALGEBROL_DB");
    command.env("XDG_DATA_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/no-databases"));
    command
}

/// The JSON objects that a command printed.
pub fn objects(stdout: &[u8]) -> Vec<serde_json::Value> {
    let text = std::str::from_utf8(stdout).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// `bytes` as gzip writes them.
pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut packer = flate2::read::GzEncoder::new(bytes, flate2::Compression::fast());
    std::io::Read::read_to_end(&mut packer, &mut packed).unwrap();
    packed
}
