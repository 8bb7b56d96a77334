//! What the routes answer.

use std::ffi::OsStr;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::{algebrol, objects};
use crate::server::{Server, escaped};

/// How each compressed block of a database starts.
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

fn without_effort(mut object: Value) -> Value {
    for field in ["nodes", "seconds"] {
        assert!(object.as_object_mut().unwrap().remove(field).is_some());
    }
    object
}

#[test]
fn a_query_gives_the_object_of_the_query_command() {
    let server = Server::start("");
    for (position, settings) in [
        ("((2+6)?(8^_))-((0/9)+(_*3))", ""),
        ("(_?_)?(_?_)", "roles=open"),
        ("(_?_)^(_?3)", "roles=open to-move=negative"),
        ("(_+_)?(_?3)", "roles=negative-first digits=1-5 ops=+-^ root-ops=+^ on-zero=negative"),
        ("(0^0)*(_^_)", "zero-pow-zero=one negative-base=odd-roots on-undefined=positive"),
        ("7", ""),
    ] {
        let settings: Vec<_> =
            settings.split_whitespace().flat_map(|s| s.split_once('=')).collect();
        let flags: String = settings.iter().map(|(k, v)| format!(" --{k}={v}")).collect();
        let printed =
            algebrol(&format!("query {position} --moves --json --no-db{flags}")).unwrap().stdout;
        let rest: String = settings.iter().map(|(k, v)| format!("&{k}={}", escaped(v))).collect();
        let served = server.get(&format!("/api/query?position={}{rest}", escaped(position))).json();
        assert_eq!(without_effort(served), without_effort(objects(&printed).remove(0)));
    }
}

#[test]
fn a_distance_is_given_on_request_with_a_line_that_long() {
    let server = Server::start("");
    let ask = |rest: &str| server.get(&format!("/api/query?position=(_*_)/(4-_){rest}")).json();
    let printed = algebrol("query (_*_)/(4-_) --moves --distance --json").unwrap().stdout;
    assert_eq!(without_effort(ask("&distance=true")), without_effort(objects(&printed).remove(0)));
    let won = server.get("/api/query?position=_*3&distance=true&detail=line").json();
    assert_eq!((&won["distance"], won["best_play"][0]["cell"].as_u64()), (&json!(1), Some(1)));
    assert_eq!((ask("").get("distance"), ask("&detail=winner").get("best_play")), (None, None));
}

#[test]
fn find_gives_the_object_of_the_find_command() {
    let server = Server::start("");
    for (settings, flags) in [
        ("kind=only-move&longest=true&limit=3", "--kind only-move --longest --limit 3"),
        ("empty=1-2&leave=0&to_move=negative", "--empty 1-2 --leave 0 --to-move negative"),
        ("winner=draw&sample=50&seed=4&ops=-*", "--winner draw --sample 50 --seed 4 --ops -*"),
    ] {
        let printed = algebrol(&format!("find (_-_)?(2?_) --json {flags}")).unwrap().stdout;
        let served = server.get(&format!("/api/find?position=(_-_)?(2?_)&{settings}")).json();
        assert_eq!(served, objects(&printed).remove(0));
    }
    for (bad, name) in [("leave=1", "leave"), ("winner=first", "winner"), ("limit=1001", "limit")] {
        let reply = server.get(&format!("/api/find?position=(_-_)?(2?_)&{bad}"));
        assert!(reply.status == 400 && reply.body.contains(name), "{bad}");
    }
}

#[test]
fn a_ledger_answers_under_its_own_rules_only_and_requests_add_nothing_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("height4.agdb");
    let board = |digit| format!("-{}5.111111{digit}.111111", "+".repeat(14));
    algebrol(&format!("query {} --save", board(4))).arg(&path).assert().success();
    let server = Server::with([OsStr::new("--db"), folder.path().as_os_str()]);
    let source = |digit, rest| {
        let position = board(digit).replace('+', "%2B");
        server.get(&format!("/api/query?position={position}{rest}")).json()["source"].clone()
    };
    let sources = [source(4, ""), source(4, "&digits=1-9"), source(3, ""), source(3, "")];
    assert_eq!(sources, ["database", "search", "search", "search"]);
}

#[test]
fn a_database_answers_under_its_own_rules_only_and_damage_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("small.agdb");
    algebrol("build --height 2 --digits 1-3 --out").arg(&path).assert().success();
    let start = || Server::with([OsStr::new("--db"), path.as_os_str()]);
    let server = start();
    let empty = "/api/query?position=.......&roles=negative-first";
    let stored = server.get(&format!("{empty}&digits=1-3")).json();
    assert_eq!(stored["source"], "database");
    let searched = Server::start("").get(&format!("{empty}&digits=1-3")).json();
    assert_eq!((&stored["winner"], &stored["moves"]), (&searched["winner"], &searched["moves"]));
    assert_ne!(server.get(empty).json()["source"], "database");
    drop(server);

    let mut bytes = std::fs::read(&path).unwrap();
    let blocks: Vec<_> =
        (0..bytes.len() - 4).filter(|&at| bytes[at..at + 4] == ZSTD_MAGIC).collect();
    blocks.into_iter().for_each(|at| bytes[at + 8] ^= 1);
    std::fs::write(&path, bytes).unwrap();
    let (status, error) = start().get(&format!("{empty}&digits=1-3")).refusal();
    assert!(status == 500 && error.contains("small.agdb"), "{status} {error}");
}

#[test]
fn a_query_may_ask_for_less() {
    let server = Server::start("");
    let ask = |detail| server.get(&format!("/api/query?position=...&detail={detail}")).json();
    let (winner, line, moves) = (ask("winner"), ask("line"), ask("moves"));
    assert_eq!((&winner["winner"], &winner["line"]), (&json!("positive"), &json!([])));
    assert_eq!((line["line"].as_array().unwrap().len(), line.get("moves")), (3, None));
    assert_eq!(moves["moves"].as_array().unwrap().len(), 25);
}

#[test]
fn a_search_that_runs_out_of_time_says_unknown() {
    let hard = "/api/query?position=...............&digits=1-9&roles=open";
    for (arguments, parameter) in
        [("--time-limit 0", "&time_limit=1h"), ("", "&time_limit=0.0"), ("", "&time_limit=0m0")]
    {
        let answer = Server::start(arguments).get(&format!("{hard}{parameter}")).json();
        let moves = answer["moves"].as_array().unwrap();
        let open = moves.iter().find(|choice| choice["winner"] == "unknown").unwrap();
        assert!(open["possible"].as_array().unwrap().len() > 1);
    }
}

#[test]
fn a_plus_means_the_same_whether_typed_or_encoded() {
    let server = Server::start("");
    for position in ["(2+_)*(1+3)", "*++2.13", "%282+%2B+_%29+*+%281%2B3%29", "*%2B%2B2.13"] {
        let board = server.get(&format!("/api/board?position={position}&ops=+*")).json();
        assert_eq!(board["position"], "(2+_)*(1+3)", "{position}");
        assert_eq!(board["changed_rules"], json!({"ops": "+*"}));
    }
    let spaced = server.get("/api/board?position=%282+*+_%29+-+%281+%C3%97+3%29").json();
    assert_eq!(spaced["position"], "(2*_)-(1*3)");
}

#[test]
fn a_board_has_the_values_of_its_finished_subtrees() {
    let server = Server::start("");
    let position = escaped("((2^1)^(1/2))?((1/0)+(_?3))");
    let board =
        server.get(&format!("/api/board?position={position}&root_ops=-/&digits=0-3")).json();
    let cells = &board["cells"];
    let root = json!({"sign": "positive", "text": "2^(1/2)", "magnitude": "1.41421"});
    let fault = json!({"sign": "undefined", "text": "undefined", "cause": "division by zero"});
    assert_eq!(cells[0], json!({"symbols": ["-", "/"]}));
    assert_eq!(cells[1]["value"], root);
    assert_eq!(cells[5]["value"], fault);
    assert_eq!(cells[13], json!({"symbols": ["0", "1", "2", "3"]}));
    assert_eq!(board["to_move"], "positive");
    assert_eq!(board["moves"].as_array().unwrap().len(), 2 + 5 + 4);
    assert_eq!(board["tabled"], true);
    assert_eq!(server.get("/api/board?position=...&target=1").json()["tabled"], false);
}

#[test]
fn a_board_has_a_pairing_only_under_rules_that_allow_one() {
    let server = Server::start("");
    let pairing = |rest: &str| server.get(&format!("/api/board?{rest}")).json()["pairing"].take();
    let expected = json!({
        "theorem": "pairing", "lone": 3, "pairs": [[1, 4], [2, 6], [0, 5]],
        "holds": true, "move": {"cell": 5, "symbol": "0"},
    });
    assert_eq!(pairing("position=(1?_)-(_?_)"), expected);
    assert_eq!(pairing("position=(0?_)-(_?_)")["holds"], false);
    assert_eq!(pairing("position=.......&roles=negative-first")["holds"], false);
    assert_eq!(pairing("position=.......&digits=1-9")["pairs"], json!([[3, 4], [5, 6], [0, 2]]));
    for rules in ["ops=*/^", "root_ops=-", "digits=0", "digits=1-9&ops=%2B*"] {
        assert_eq!(pairing(&format!("position=.......&{rules}")), Value::Null, "{rules}");
    }
}

#[test]
fn the_engine_gives_a_move_and_what_is_proven_of_it() {
    let server = Server::start("");
    let choice = server.get("/api/engine?position=3?5&to_move=negative").json();
    let subtract = json!({"cell": 0, "symbol": "-"});
    assert_eq!(choice, json!({"move": subtract, "basis": "best", "winner": "negative"}));
}

#[test]
fn parell_gives_the_state_the_takes_and_the_table() {
    let server = Server::start("");
    let start = server.get("/api/parell").json();
    assert_eq!((&start["pile"], &start["best_take"]), (&json!(27), &json!(2)));
    let winners: Vec<_> = start["moves"].as_array().unwrap().iter().map(|m| &m["winner"]).collect();
    assert_eq!(winners, ["second", "first", "second", "second"]);
    assert_eq!(start["period"]["length"], 6);
    assert_eq!(start["table"]["rows"][1]["cells"][26], json!({"value": "won", "takes": [2]}));

    assert_eq!(server.get("/api/parell?played=2,3").json()["best_take"], 4);
    let end = server.get("/api/parell?counters=5&takes=2-4&goal=odd&leftover=stop&played=4").json();
    assert_eq!(end["totals"], json!({"first": 4, "second": 0}));
    assert_eq!((&end["winner"], &end["moves"]), (&json!("draw"), &json!([])));
}

#[test]
fn only_a_few_rule_sets_are_kept() {
    let server = Server::start("");
    for digit in (1..=9).chain(1..=9) {
        let answer = server.get(&format!("/api/query?position=5-_&digits=5,{digit}")).json();
        assert_eq!(answer["winner"], if digit < 5 { "positive" } else { "draw" });
    }
    let status = server.get("/api/status").json();
    assert_eq!((&status["rule_sets"], &status["max_rule_sets"]), (&json!(4), &json!(4)));
}

#[test]
fn every_file_of_the_page_is_served_from_the_binary() {
    let server = Server::start("");
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin/algebrol/web/page");
    let mut paths = vec![page.clone()];
    while let Some(path) = paths.pop() {
        if let Ok(entries) = path.read_dir() {
            paths.extend(entries.map(|entry| entry.unwrap().path()));
            continue;
        }
        let name = path.strip_prefix(&page).unwrap().to_str().unwrap();
        // Types are for the linter alone.
        if name.ends_with(".d.ts") {
            continue;
        }
        let reply = server.get(&format!("/{}", name.replace("index.html", "?position=...")));
        assert_eq!(reply.body, std::fs::read_to_string(&path).unwrap(), "{name}");
        assert!(reply.headers["content-security-policy"].starts_with("default-src 'self';"));
    }
}
