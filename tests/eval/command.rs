//! What `eval` prints, and how its stream behaves on pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use fastrand::Rng;
use serde_json::json;

use crate::common::{algebrol, objects, random, rules};

/// `2^t + (1/2)^t - 2` for a tiny `t`. It is positive, which is not proven.
const UNDECIDED: &str = "((((2+0)+(0+0))^((1/9)^(9^9)))+(((1/2)+(0+0))^((1/9)^(9^9))))\
                         -((((2+0)+(0+0))+((0+0)+(0+0)))+(((0+0)+(0+0))+((0+0)+(0+0))))";

fn piped(arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_algebrol"));
    command.args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn people_get_the_value_its_size_or_the_fault() {
    algebrol("eval -+++^/*26810993 (2+0)^(1/2) (9^9)^(9^9) (1/0)*(0+0)").assert().success().stdout(
        "((2+6)+(8^1))-((0/9)+(9*3)) = -11 (negative)\n\
         (2+0)^(1/2) = 2^(1/2) ≈ 1.41421 (positive)\n\
         (9^9)^(9^9) = 3^6973568802 ≈ 4.83207e3327237896 (positive)\n\
         (1/0)*(0+0) is undefined: 1/0, at cell 1, is division by zero\n",
    );
}

#[test]
fn scripts_get_one_object_for_each_expression() {
    let run = algebrol("eval -12 --json (1/0)*(0+0) --on-undefined positive").assert().success();
    let expected = [
        json!({"expression": "1-2", "height": 1, "sign": "negative", "value": "-1",
               "magnitude": "-1", "winner": "negative"}),
        json!({"expression": "(1/0)*(0+0)", "height": 2, "sign": "undefined", "fault_cell": 1,
               "cause": "division by zero", "fault": "1/0", "winner": "positive"}),
    ];
    assert_eq!(objects(&run.get_output().stdout), expected);
}

#[test]
fn the_power_switches_apply() {
    let command = "eval --json 0^0 (0-8)^(1/3) --zero-pow-zero one --negative-base odd-roots";
    let found = objects(&algebrol(command).assert().success().get_output().stdout);
    assert_eq!([&found[0]["value"], &found[1]["value"]], ["1", "-2"]);
}

#[test]
fn bad_input_outranks_an_unknown_sign() {
    let run = algebrol("eval --json").arg(UNDECIDED).assert().code(3);
    let object = &objects(&run.get_output().stdout)[0];
    assert_eq!([&object["sign"], &object["winner"]], ["unknown"; 2]);
    assert_eq!(object["possible"], json!(["negative", "zero", "positive"]));

    let run = algebrol("eval --json 1+_").arg(UNDECIDED).assert().code(2);
    let found = objects(&run.get_output().stdout);
    assert_eq!((&found[0]["argument"], &found[1]["sign"]), (&json!(1), &json!("unknown")));
}

#[test]
fn missing_input_is_a_usage_error_that_names_the_cause() {
    for (arguments, cause) in [
        ("eval", "EXPRESSION"),
        ("eval --file no-such-file", "no-such-file"),
        ("eval --file .", "directory"),
    ] {
        let run = algebrol(arguments).assert().code(2).stdout("");
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains(cause), "{arguments}");
    }
}

#[test]
fn many_lines_keep_their_order_on_any_number_of_threads() {
    let (mut rng, rules) = (Rng::with_seed(1), rules("default"));
    let boards: Vec<String> =
        (0..20_000).map(|n| random::board(&mut rng, &rules, n % 4, 0).to_string()).collect();
    for threads in [1, 5] {
        let mut command = algebrol(&format!("eval --file - --threads {threads}"));
        let run = command.write_stdin(boards.join("\n")).assert().success();
        let text = str::from_utf8(&run.get_output().stdout).unwrap();
        assert!(text.lines().map(|line| line.split(' ').next().unwrap()).eq(&boards));
    }
}

#[test]
fn each_line_of_a_pipe_is_answered_before_the_next_is_sent() {
    let mut child = piped("eval --file - --time-limit 60");
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in [("5\n", "5 = 5"), ("1-3\r\n", "1-3 = -2"), ("2*2\n", "2*2 = 4")] {
        input.write_all(line.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(answer));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_time_limit_ends_the_wait_for_a_silent_pipe() {
    let mut child = piped("eval --file - --time-limit 0.2");
    let _open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("stopped before any line"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_says_how_far_the_answers_go() {
    use rustix::process::{Pid, Signal, kill_process};
    let mut child = piped("eval --file -");
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"# first\n1+2\n").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stderr).contains("stopped after line 2"));
}

#[test]
fn a_closed_pipe_ends_an_endless_input_quietly() {
    let mut child = piped("eval --file -");
    let mut input = child.stdin.take().unwrap();
    drop(child.stdout.take());
    while input.write_all(&b"1+2\n".repeat(1000)).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(3), &b""[..]));
}
