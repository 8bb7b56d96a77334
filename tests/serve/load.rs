//! Many clients at once, with every answer checked against `tests/data/positions.tsv`.

use std::thread;

use serde_json::Value;

use crate::common::rows;
use crate::server::{Server, escaped};

const CLIENTS: usize = 50;

struct Question {
    target: String,
    winner: String,
}

/// Shuffled questions under the default rules, on boards with at most `max_empty` empty cells.
fn questions(max_empty: usize) -> Vec<Question> {
    let mut questions = Vec::new();
    for row in rows("positions.tsv") {
        if row[0] != "default" || row[1].matches('.').count() > max_empty {
            continue;
        }
        for (side, winner) in [("positive", &row[2]), ("negative", &row[3])] {
            let target = format!("/api/query?position={}&to_move={side}", escaped(&row[1]));
            questions.push(Question { target, winner: winner.clone() });
        }
    }
    fastrand::Rng::with_seed(1).shuffle(&mut questions);
    questions
}

/// Asks `count` questions, from number `first` on. Every other one gets a new connection.
fn ask(server: &Server, questions: &[Question], first: usize, count: usize) {
    let run_client = |own: usize| {
        let mut client = server.connect();
        for (turn, number) in (first + own..first + count).step_by(CLIENTS).enumerate() {
            if turn % 2 == 1 {
                client = server.connect();
            }
            let Question { target, winner } = &questions[number % questions.len()];
            let answer = client.get(target).json();
            assert_eq!(answer["winner"], *winner, "{target}");
            let moves = answer["moves"].as_array().unwrap();
            assert!(moves.first().is_none_or(|best| best["winner"] == *winner), "{target}");
            assert!(!moves.iter().any(|each: &Value| each["winner"] == "unknown"), "{target}");
        }
    };
    thread::scope(|scope| (0..CLIENTS).for_each(|own| _ = scope.spawn(move || run_client(own))));
}

#[test]
fn fifty_clients_each_get_their_own_answers() {
    ask(&Server::start(""), &questions(5), 0, 500);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "10,000 requests"]
fn ten_thousand_requests_leave_memory_flat() {
    // A table small enough to be full after the first round, so that any growth is a leak.
    let server = Server::start("--memory 16M");
    let questions = questions(9);
    let started = std::time::Instant::now();
    let memory: Vec<u64> = (0..10)
        .map(|round| {
            ask(&server, &questions, round * 1000, 1000);
            server.memory()
        })
        .collect();
    let (distinct, elapsed) = (questions.len(), started.elapsed());
    println!("{distinct} distinct questions, {elapsed:.1?}; KiB after each 1,000: {memory:?}");
    assert!(memory[9] <= memory[1] + 8 * 1024, "{memory:?}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "builds the tables of 50 rule sets"]
fn memory_stays_bounded_as_rule_sets_come_and_go() {
    let server = Server::start("--memory 32M");
    let ask = |rules: String| {
        server.get(&format!("/api/query?position=-..............&detail=winner&{rules}")).json();
        server.memory() >> 10
    };
    let without = |digit| (0..10).filter(move |d| *d != digit).map(|d| d.to_string());
    let mut most = 0;
    for roots in ["-", "-*", "-/", "-*/", "-%2B"] {
        for digit in 0..10 {
            let digits = Vec::from_iter(without(digit)).join(",");
            most = most.max(ask(format!("digits={digits}&root_ops={roots}")));
        }
    }
    let small = [1, 2, 3, 4].map(|digit| ask(format!("digits={digit}")))[3];
    println!("at most {most} MiB between requests, and {small} MiB with four small rule sets");
    assert!(most < 450 && small < 50);
}
