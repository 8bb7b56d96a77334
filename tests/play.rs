//! `algebrol play`, with its moves piped in.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use algebrol::game::{Board, Position, Roles, Rules};
use common::algebrol;

fn transcript(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    let output = algebrol(&format!("play --no-db {arguments}")).write_stdin(input).unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let at = rest.find(part).unwrap_or_else(|| panic!("no `{part}`, in order, in:\n{text}"));
        rest = &rest[at + part.len()..];
    }
}

/// Plays seeded random moves to the end of a game, and gives all that was said.
fn random_game(height: u32, roles: Roles, seat: &str, seed: u64) -> String {
    let arguments = format!("play --height {height} --roles {roles} --as {seat} --time-limit 0.1");
    let mut child = Command::new(env!("CARGO_BIN_EXE_algebrol"))
        .args(arguments.split(' '))
        .arg("--no-db")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let (rules, mut rng) = (Rules::default(), fastrand::Rng::with_seed(seed));
    let mut position = Position::new(Board::empty(height).unwrap(), roles);
    let mut reply = |position: &mut Position| {
        if let Some(choice) = rng.choice(position.moves(&rules)) {
            writeln!(input, "{choice}").unwrap();
            *position = position.play(choice, &rules).unwrap();
        }
    };
    if seat == "first" {
        reply(&mut position);
    }
    let mut said = String::new();
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if let Some((_, played)) = line.split_once(". Engine, ") {
            let mut moves = position.moves(&rules).into_iter();
            let choice = moves.find(|choice| played.ends_with(&format!(": {choice}"))).unwrap();
            position = position.play(choice, &rules).unwrap();
            reply(&mut position);
        }
        said += &(line + "\n");
    }
    child.wait().unwrap();
    assert!(position.board().is_full(), "{said}");
    said
}

#[test]
fn the_move_that_lost_the_game_is_named_with_a_better_one() {
    let said = transcript("--height 1", "1 0\n2 0\n");
    assert_says(
        &said,
        &["You are Positive.", "[0]", "1. You, Positive> 1 0", "2. Engine, Negative"],
    );
    assert_says(
        &said,
        &["Move 1, 0 in cell 1 on _?_, gave up the win. Instead, + in cell 0 wins."],
    );

    let said = transcript("3?5", "0 -\n");
    assert_says(&said, &["The tree is worth -2. The engine wins, as Negative."]);
    assert_says(&said, &["Move 1, - in cell 0 on 3?5, lost the game. Instead, + in cell 0 wins."]);
}

#[test]
fn a_game_without_a_mistake_is_called_that() {
    assert_says(&transcript("3?5", "0 ^\n"), &["worth 243. You win, as Positive.", "no mistake"]);
    let lost = transcript("--height 1 --as negative", "resign\n");
    assert_says(&lost, &["1. Engine, Positive: + in cell 0", "lost before your first move"]);
    let unclaimed = transcript("3?5 --roles open", "0 +\n");
    assert_says(&unclaimed, &["Nobody claimed a sign, so it is a draw."]);
}

#[test]
fn hints_undo_and_mistyped_moves_leave_the_game_playable() {
    let input =
        "undo\nhint\n9 +\n1 +\nclaim positive\n\u{1b}[31mwhat\n\n0 -\nundo\n0+\n0 *\nquit\n";
    let said = transcript("--height 1", input);
    let replies = [
        "no move to take back",
        "Hint: + in cell 0 wins.",
        "no such cell",
        "leaves take digits",
        "the signs are settled",
        "not understood",
        "2. Engine",
        "Took back - in cell 0.",
        "1. You, Positive> 0+",
        "that cell is filled",
    ];
    assert_says(&said, &replies);
    assert!(!said.contains('\u{1b}'));
}

#[test]
fn a_claim_gives_both_players_their_signs() {
    let said = transcript("5+_ --roles open", "claim negative\n");
    assert_says(&said, &["You are the first player.", "2. Engine, Positive", "The engine wins"]);
    assert_says(&said, &["claim negative on 5+_, lost the game. Instead, claim positive wins."]);
    let said = transcript("5+_ --roles open --as second", "2 0\n");
    assert_says(&said, &["Engine, the first player: claim positive", "You, Negative>"]);
}

#[test]
fn moves_from_a_file_saved_on_windows_mean_the_same() {
    let clean = transcript("--height 1", "0 +\nhint\n");
    assert_eq!(transcript("--height 1", "\u{feff}0 +\r\nhint\r\n"), clean);
}

#[test]
fn a_game_that_cannot_start_says_why() {
    for (arguments, cause) in [
        ("1+2", "the board is full"),
        ("(1+2", "column"),
        ("--roles open --as positive", "nobody has a sign yet"),
        ("--height 13", "from 0 to 12"),
    ] {
        let refused = algebrol(&format!("play {arguments}")).assert().code(2).stdout("");
        assert_says(&String::from_utf8_lossy(&refused.get_output().stderr), &[cause]);
    }
    algebrol("play --height 1").write_stdin("7".repeat(100_000)).assert().code(2);
}

#[test]
fn on_tall_boards_the_engine_keeps_what_the_strategies_promise() {
    let said = random_game(5, Roles::PositiveFirst, "second", 1);
    assert_says(&said, &["proven", "The engine wins, as Positive.", "lost before your first move"]);
    for (roles, seat) in [(Roles::NegativeFirst, "first"), (Roles::Open, "first")] {
        let said = random_game(4, roles, seat, 2);
        assert!(!said.contains("You win") && !said.contains("guesses"), "{said}");
    }
}

#[test]
fn on_a_tall_board_without_a_strategy_it_says_so() {
    let board = format!("-{}{}{}", "+".repeat(30), "9.".repeat(8), "8.".repeat(8));
    let said = transcript(&format!("{board} --as positive --time-limit 0"), "hint\nresign\n");
    assert_says(
        &said,
        &["no proven strategy here", "(9+[", "No hint", "No move of yours is proven"],
    );
}
