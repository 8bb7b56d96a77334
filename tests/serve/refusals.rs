//! What the server refuses, and in which words.

use crate::common::algebrol;
use crate::server::Server;

#[test]
fn bad_input_is_a_400_that_names_the_cause() {
    let server = Server::start("");
    let mut client = server.connect();
    let tall = |route, cells| format!("{route}?position={}", ".".repeat(cells));
    for (target, cause) in [
        ("query", "position: missing"),
        ("query?position=", "position: column 1: the position is blank"),
        ("query?position=(1+2)+3", "position: column 6: the tree is lopsided"),
        ("query?position=12*3", "a leaf takes one digit"),
        ("query?position=%FF%00", "position: column 1"),
        ("query?position=0+1&digits=1-9", "the rules exclude `0`"),
        ("query?position=1+1&ops=*", "the rules exclude `+`"),
        ("query?position=.&position=1", "position: given more than once"),
        ("query?position=.&on_zero=draw&on-zero=draw", "on_zero: given more than once"),
        ("query?position=.&role=open", "role: no such parameter; this route takes position, roles"),
        ("query?position=.&roles=opn", "did you mean `open`?"),
        ("query?position=.&to_move=first", "to_move: `first` is not one of"),
        ("query?position=.&digits=9-1", "digits: `9-1`"),
        ("query?position=.&ops=*&root_ops=/", "root_ops: the root operator `/`"),
        ("query?position=.&detail=all", "detail: it is one of"),
        ("query?position=.&time_limit=-1", "time_limit: a time is a number of seconds"),
        (&tall("query", 255), "height 7 is above the limit of 6"),
        (&tall("board", 63), "height 5 is above the limit of 4"),
        ("engine?position=1*2", "the board is full"),
        ("parell?counters=201", "counters: the pile is from 1 to 200"),
        ("parell?counters=0", "counters: the pile is from 1 to 200"),
        ("parell?takes=1-10000", "takes: a take is from 1 to 200"),
        ("parell?played=2,5", "played: cannot take 5 from a pile of 25"),
        ("parell?played=x", "played: it lists the takes"),
        ("status?x=1", "x: no such parameter"),
    ] {
        let (status, error) = client.get(&format!("/api/{target}")).refusal();
        assert!(status == 400 && error.contains(cause), "{target}: {status} {error}");
    }
}

#[test]
fn only_its_own_host_names_are_answered() {
    let server = Server::start("--allow-host lab.example");
    assert!(server.address.starts_with("127.0.0.1:"));
    let status = |path: &str, headers: &str| {
        server.connect().send(&format!("GET {path} HTTP/1.1\r\n{headers}\r\n")).status
    };
    for path in ["/", "/api/status"] {
        for host in [&server.address, "localhost:9000", "[::1]:80", "LOCALHOST", "lab.example"] {
            assert_eq!(status(path, &format!("Host: {host}\r\n")), 200, "{host}");
        }
        for host in ["other.example", "localhost.example", "127.0.0.1.example", "192.0.2.7", ""] {
            assert_eq!(status(path, &format!("Host: {host}\r\n")), 403, "{host}");
        }
        assert_eq!(status(path, ""), 403);
        assert_eq!(status(path, "Host: localhost\r\nHost: other.example\r\n"), 403);
    }
    let elsewhere = "Host: localhost\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: ";
    assert_eq!(status("/api/query?position=.", &format!("{elsewhere}image\r\n")), 403);
    assert_eq!(status("/", &format!("{elsewhere}document\r\n")), 200);
    // Over plain HTTP a browser sends no `Sec-Fetch-Site`.
    let from = |origin| format!("Host: 127.0.0.1:8015\r\nOrigin: {origin}\r\n");
    for origin in ["http://other.example", "http://192.0.2.7:8015", "null"] {
        assert_eq!(status("/api/status", &from(origin)), 403, "{origin}");
    }
    for origin in ["http://127.0.0.1:8015", "https://lab.example"] {
        assert_eq!(status("/api/status", &from(origin)), 200, "{origin}");
    }
    assert_eq!(status("/main.js", &from("http://proxy.example")), 200);
}

#[test]
fn large_and_stray_requests_are_refused() {
    let server = Server::start("");
    let send = |request: String| server.connect().send(&request);
    let long = server.get(&format!("/api/query?position={}", "(".repeat(9000))).refusal();
    assert_eq!(long, (414, "the query string is longer than 8192 bytes".to_owned()));
    // This fills the buffer to the last byte, so the refusal is not lost to a reset.
    let head = format!("{:x<32768}", "GET / HTTP/1.1\r\nHost: localhost\r\nCookie: ");
    assert_eq!(send(head).status, 431);
    let whole = |bytes| {
        format!("GET / HTTP/1.1\r\nHost: localhost\r\nCookie: {}\r\n\r\n", "x".repeat(bytes))
    };
    assert_eq!(send(whole(32_000)).status, 200);
    assert_eq!(send(whole(40_000)).status, 431);
    let with_body = |method| {
        format!(
            "{method} /api/status HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999\r\n\r\n"
        )
    };
    assert_eq!(send(with_body("GET")).refusal().0, 413);
    assert_eq!(send(with_body("POST")).refusal().0, 405);
    assert_eq!(server.get("/../Cargo.toml").refusal().0, 404);
    assert_eq!(server.get("/api/status").json()["searching"], 0);
}

#[test]
fn a_port_in_use_is_reported_with_the_remedy() {
    let server = Server::start("");
    let port = server.address.rsplit(':').next().unwrap();
    let second = algebrol(&format!("serve --no-db --port {port}")).assert().code(2).stdout("");
    let said = String::from_utf8_lossy(&second.get_output().stderr).into_owned();
    assert!(said.contains(&server.address) && said.contains("--port"), "{said}");
}
