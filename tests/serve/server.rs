//! A server process, and a client that sends exactly the bytes it is given.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

pub struct Server {
    process: Child,
    pub address: String,
}

pub struct Client(BufReader<TcpStream>);

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HashMap<String, String>,
    pub body: String,
}

impl Server {
    /// Starts a server on a free port, with no database and these space-separated arguments.
    pub fn start(arguments: &str) -> Server {
        Server::with(["--no-db"].into_iter().chain(arguments.split_whitespace()))
    }

    pub fn with(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Server {
        let mut process = Command::new(env!("CARGO_BIN_EXE_algebrol"))
            .args(["serve", "--port", "0"])
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).expect("an address").to_owned();
        Server { process, address }
    }

    pub fn connect(&self) -> Client {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        Client(BufReader::new(stream))
    }

    pub fn get(&self, target: &str) -> Reply {
        self.connect().get(target)
    }

    /// The memory that the server has written to, in KiB. It leaves out mapped files.
    #[cfg(target_os = "linux")]
    pub fn memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()));
        let status = status.unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
        line.trim().trim_end_matches(" kB").parse().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Client {
    pub fn get(&mut self, target: &str) -> Reply {
        self.send(&format!("GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n"))
    }

    pub fn send(&mut self, request: &str) -> Reply {
        self.0.get_mut().write_all(request.as_bytes()).unwrap();
        let lines = (&mut self.0).lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let status = head[0].split(' ').nth(1).unwrap().parse().unwrap();
        let fields = head[1..].iter().map(|line| line.split_once(": ").unwrap());
        let headers: HashMap<String, String> = fields.map(|(k, v)| (k.into(), v.into())).collect();
        let mut body = String::new();
        let length = headers["content-length"].parse().unwrap();
        (&mut self.0).take(length).read_to_string(&mut body).unwrap();
        Reply { status, headers, body }
    }
}

impl Reply {
    /// The body of a successful reply.
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    /// The status and the cause of a refusal.
    pub fn refusal(&self) -> (u16, String) {
        assert_eq!(self.headers["content-type"], "application/json");
        let body: Value = serde_json::from_str(&self.body).unwrap();
        (self.status, body["error"].as_str().unwrap_or("no refusal").to_owned())
    }
}

/// Escapes every byte but letters and digits.
pub fn escaped(text: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(escape).collect()
}
