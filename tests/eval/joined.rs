//! Answers that can be joined back to their rows: JSON with the row, and `--csv`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::common::{algebrol, objects};

#[track_caller]
fn printed(command: &str, file: &str, status: i32) -> String {
    let run = algebrol(&format!("{command} --file -")).write_stdin(file).assert().code(status);
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn json_carries_the_line_number_and_the_cells() {
    let file = "id,position,id\nA,3+5,\"x\ny\"\n\nB,3+,z,more\n";
    for command in ["eval --json", "query --json"] {
        let found = objects(printed(command, file, 2).as_bytes());
        assert_eq!(found[0]["line_number"], 2);
        assert_eq!(found[0]["row"], json!({"id": "A", "position": "3+5", "column_3": "x\ny"}));
        assert_eq!([&found[1]["line"], &found[1]["line_number"]], [5, 5]);
        assert_eq!(found[1]["row"]["column_4"], "more");
    }
}

#[test]
fn csv_keeps_the_users_columns_and_runs_no_formula() {
    let file = "id;position;value\n=1+1;-13;-2,5\n@me;1/2;\"a\nb\"\n3;(1/0)+(1+1)\n4;1+_;;late\n";
    assert_eq!(
        printed("eval --csv", file, 2).lines().take(5).collect::<Vec<_>>(),
        [
            "id,position,value,sign,algebrol_value,magnitude,winner,possible,fault,cause,error",
            "'=1+1,'-13,\"-2,5\",negative,-2,-2,negative,,,,",
            "'@me,'1/2,\"a",
            "b\",positive,'1/2,0.5,positive,,,,",
            "3,(1/0)+(1+1),,undefined,,,draw,,'1/0,division by zero,",
        ]
    );
    let last = printed("eval --csv", file, 2).lines().last().unwrap().to_owned();
    assert!(last.starts_with("4,1+_,,,,,,,,,\"") && last.ends_with("games\",late"), "{last}");
}

#[test]
fn the_csv_of_a_query_asks_the_same_questions_again() {
    let first = printed("query --csv --roles open --digits 1-9", "1,3?5\n2,+1.\n", 0);
    let lines: Vec<&str> = first.lines().collect();
    assert_eq!(lines[0], "column_1,position,to_move,winner,possible,best_move,source,rules,error");
    assert!(lines[1].starts_with("1,3?5,unclaimed,draw,,"), "{first}");
    for object in objects(printed("query --json", &first, 0).as_bytes()) {
        for field in ["to_move", "winner"] {
            assert_eq!(object[field], object["row"][field]);
        }
        assert_eq!(object["rules"]["digits"], "1-9");
    }
}

#[test]
fn csv_has_one_header_however_many_threads_answer() {
    let text = printed("eval --csv --threads 4", &"2*3\n".repeat(5000), 0);
    assert_eq!(text.lines().filter(|line| line.starts_with("position,")).count(), 1);
    assert_eq!(text.lines().count(), 5001);
    let run = algebrol("query 3?5 --csv --moves").assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("- in cell 0: negative"));
    algebrol("eval 1 --csv --file -").assert().code(2);
}

#[test]
fn a_row_of_a_table_on_a_pipe_is_answered_at_once() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_algebrol"));
    command.args("eval --csv --file - --time-limit 60".split(' ')).stderr(Stdio::null());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut answers = lines.skip(1);
    for (row, start) in [("id,tauler\r1,2*3\r", "1,2*3,positive,6"), ("\n2,\"4*5\"\n", "2,4*5,")] {
        input.write_all(row.as_bytes()).unwrap();
        assert!(answers.next().unwrap().starts_with(start));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
