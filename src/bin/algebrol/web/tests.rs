//! The limits on searches, tried with a search that never ends by itself.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use algebrol::game::Rules;
use algebrol::solver::Solver;
use axum::extract::State;
use axum::routing::get;
use serde_json::json;

use super::error::Refusal;
use super::*;

struct Server {
    address: SocketAddr,
    searches: Arc<Searches>,
}

async fn endless(State(searches): State<Arc<Searches>>) -> Result<&'static str, Refusal> {
    let search = searches.run(Rules::default(), Some(Duration::MAX), |_, control| {
        while !control.is_stopped() {
            thread::sleep(Duration::from_millis(1));
        }
        Ok("stopped")
    });
    search.await
}

async fn faulty(State(searches): State<Arc<Searches>>) -> Result<(), Refusal> {
    searches.run(Rules::default(), None, |_, _| panic!("a fault made for this test")).await
}

impl Server {
    fn start(searches: usize, time: Duration) -> Server {
        let limits = Limits { searches, threads: 1, time, rule_sets: 1 };
        let searches = Arc::new(Searches::new(limits, Solver::new).unwrap());
        let app = Router::new().route("/endless", get(endless)).route("/faulty", get(faulty));
        let app = app.with_state(Arc::clone(&searches));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        thread::spawn(move || listen::run(listener, app));
        Server { address, searches }
    }

    fn ask(&self, path: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nConnection: close\r\n\r\n").unwrap();
        stream
    }

    fn expect_load(&self, searching: usize, waiting: usize) {
        let started = Instant::now();
        loop {
            let load = json!(self.searches.load());
            if load["searching"] == searching && load["waiting"] == waiting {
                return;
            }
            assert!(started.elapsed() < Duration::from_secs(60), "{load}");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

fn reply(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

#[test]
fn searches_beyond_the_limit_wait_and_abandoned_ones_stop() {
    let server = Server::start(2, Duration::from_secs(3600));
    let running = [server.ask("/endless"), server.ask("/endless")];
    server.expect_load(2, 0);
    let (patient, impatient) = (server.ask("/endless"), server.ask("/endless"));
    server.expect_load(2, 2);
    drop(impatient);
    server.expect_load(2, 1);
    drop(running);
    server.expect_load(1, 0);
    drop(patient);
    server.expect_load(0, 0);
}

#[test]
fn a_request_cannot_raise_the_time_limit_and_a_failed_search_frees_its_turn() {
    let server = Server::start(1, Duration::from_millis(20));
    assert!(reply(server.ask("/faulty")).starts_with("HTTP/1.1 500"));
    assert!(reply(server.ask("/endless")).ends_with("stopped"));
}

#[test]
fn a_request_that_waits_too_long_is_told_to_come_back() {
    // Those at the back of this queue would wait for 9 seconds.
    let server = Server::start(1, Duration::from_secs(1));
    let queue: Vec<_> = (0..10).map(|_| server.ask("/endless")).collect();
    let replies: Vec<_> = queue.into_iter().map(reply).collect();
    let (served, refused): (Vec<_>, _) = replies.iter().partition(|text| text.ends_with("stopped"));
    assert!(!served.is_empty() && !refused.is_empty());
    for text in refused {
        assert!(text.starts_with("HTTP/1.1 503") && text.contains("retry-after: 1"), "{text}");
    }
}
