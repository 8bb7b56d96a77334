//! `solve`, `period` and `play`.

use serde_json::json;

use crate::{algebrol, finish, parell};

#[test]
fn solve_gives_known_results() {
    for (flags, winner, takes) in [
        ("--counters 27 --takes 1-4", "first", &[2][..]),
        ("--counters 27 --takes 1-4 --after 2,3", "first", &[4]),
        ("--pile 22 --totals 2,3", "first", &[4]),
        ("--pile 22 --totals odd,even --to-move second", "second", &[4]),
        ("--counters 15 --takes 1-3 --goal odd", "first", &[2]),
        ("--counters 13 --takes 1-3 --goal odd", "second", &[1, 2, 3]),
        ("--counters 11 --takes 1-3 --after 1", "second", &[2]),
        ("--counters 11 --takes 2-4", "first", &[4]),
        ("--counters 1 --takes 2-4", "second", &[1]),
        ("--counters 1 --takes 2-4 --leftover stop", "draw", &[]),
        ("--counters 3 --takes 2-4 --leftover stop --goal odd", "first", &[3]),
        ("--counters 10^18 --takes 1-2", "draw", &[1, 2]),
        ("--counters 999999999999999999 --takes 1-4", "first", &[2]),
        ("--counters 0", "draw", &[]),
        ("--counters 3 --after 2,1", "first", &[]),
    ] {
        let run = parell(&format!("solve {flags} --json"));
        let found = run.object();
        assert_eq!((&found["winner"], &found["takes"]), (&json!(winner), &json!(takes)), "{flags}");
        assert_eq!(run.status, 0);
    }
}

#[test]
fn the_json_object_keeps_its_fields() {
    let expected = json!({
        "pile_text": "25", "counters_text": "27",
        "pile": 25, "counters": 27, "totals": [2, 0], "parities": ["even", "even"],
        "to_move": "second", "winner": "first", "takes": [1, 2, 3, 4], "winning_takes": [],
        "preperiod": 0, "pre_period": 0, "period": 6,
        "rules": {"takes": "1-4", "goal": "even", "leftover": "sweep"}, "source": "search",
    });
    assert_eq!(parell("solve --after 2 --json").object(), expected);
}

#[test]
fn the_rule_is_printed_on_residues() {
    let expected = "\
Take 1 to 3; an even total wins.
Pile 13; first holds 0, second holds 0; first to move.
The first player wins by taking 1.

Games that start from an odd pile: period 8, pre-period 0.
From an odd N: second wins when N mod 8 = 1; otherwise first wins.
Best play from a pile of 1 on, with r = pile mod 8:
  opponent's total odd (O)
    r = 0       take 3
    r = 1 to 3  take r
    r = 4 to 5  lost
    r = 6 to 7  take r - 5
  opponent's total even (E)
    r = 0 to 1  lost
    r = 2 to 4  take r - 1
    r = 5 to 7  take r - 4
";
    assert_eq!(parell("solve --counters 13 --takes 1-3").text(), expected);
    let strategy = &parell("period --takes 1-4 --json").object()["strategy"];
    let row_e = json!([
        {"from": 0, "to": 1, "value": "lost"},
        {"from": 2, "to": 5, "value": "won", "take_residue_plus": -1},
    ]);
    assert_eq!(strategy["opponent_even"], row_e);
    let flat = parell("period --takes 2-4 --leftover stop").text();
    assert!(flat.ends_with("Best play from a pile of 9 on: take 2 to draw.\n"), "{flat}");
    let late = parell("period --takes 2-4 --goal odd").text();
    assert!(late.contains("or more: second wins when N mod 6 = 1; otherwise first wins"), "{late}");
}

#[test]
fn without_a_period_small_piles_are_answered_and_large_ones_unknown() {
    let takes = "--takes 5,17,41,88,97";
    let whole = parell(&format!("solve {takes} --counters 499 --json")).object();
    for limit in ["--bound 500", "--memory 1000"] {
        let small = parell(&format!("solve {takes} {limit} --counters 499 --json"));
        assert_eq!((small.status, &small.object()["takes"]), (0, &whole["takes"]));
        assert_eq!(
            (&small.object()["period"], &small.object()["solved_to"]),
            (&json!(null), &json!(500))
        );
        let large = parell(&format!("solve {takes} {limit} --counters 501 --json"));
        assert_eq!((large.status, &large.object()["winner"]), (3, &json!("unknown")));
        assert_eq!(large.object()["possible"], json!(["first", "second"]));
        assert_eq!(large.object().get("takes"), None);
    }
    let period = parell(&format!("period {takes} --bound 500"));
    assert_eq!(period.status, 3);
    assert!(period.out.contains("no period was found among the piles up to 500"));
    assert_eq!(parell("solve --time-limit 0").status, 3);
    for command in ["table --to 501", "tree --counters 501 --strategy", "play --counters 501"] {
        parell(&format!("{command} {takes} --bound 500")).fails(3, "no period was found");
    }
}

#[test]
fn bad_input_is_named() {
    for (words, cause) in [
        ("solve --takes 0-3", "a take of 0"),
        ("solve --takes=", "at least one take"),
        ("solve --takes 4-1", "reversed"),
        ("solve --takes -2", "not a positive whole number"),
        ("solve --takes 1-10001", "limit of 10000"),
        ("solve --counters -5", "negative"),
        ("solve --counters=-5", "negative"),
        ("solve --counters 1000000000000000001", "limit of 10^18"),
        ("solve --goal evn", "did you mean `even`"),
        ("solve --pile 5", "--totals"),
        ("solve --counters 5 --totals 1,1", "cannot be used with"),
        ("solve --pile 5 --totals 1", "two totals"),
        ("solve --counters 5 --after 2,4", "cannot take 4 from a pile of 3: the choice is 1-3"),
        ("solve --counters 2 --after 2,1", "the game is over"),
        ("table --from 9 --to 3", "above the last"),
        ("table --to 10^18", "too wide"),
        ("tree --counters 7 --strategy first", "the first player loses"),
    ] {
        parell(words).fails(2, cause);
    }
}

fn play(flags: &str, input: impl Into<Vec<u8>>) -> String {
    finish(algebrol(&format!("parell play {flags}")).write_stdin(input)).text()
}

#[test]
fn the_computer_punishes_a_mistake_and_says_so() {
    let game = play("--counters 7 --takes 1-2", "1\n1\n1\n1\n");
    assert_eq!(game.matches("That throws away the win: taking 2 would have kept it.").count(), 1);
    assert!(game.contains("The computer takes 2.") && game.ends_with("The computer wins.\n"));
    let draw = play("--counters 2 --takes 1-2", "2\n");
    assert!(draw.ends_with("A draw.\n") && !draw.contains("throws"), "{draw}");
}

#[test]
fn following_the_hints_wins() {
    for flags in ["", "--counters 25 --as second", "--counters 23 --takes 2-4 --goal odd"] {
        let mut input = String::new();
        let game = loop {
            let game = play(&format!("{flags} --hints"), input.clone());
            if !game.contains("unfinished") {
                break game;
            }
            let hint = game.rsplit("Hint: take ").next().unwrap();
            input += &format!("{}\n", hint.split([' ', ',']).next().unwrap());
        };
        assert!(game.ends_with("You win.\n") && !game.contains("throws"), "{game}");
    }
}

#[test]
fn slips_of_the_finger_cost_nothing() {
    let mut input = b"\xef\xbb\xbfHINT\r\nundo\r\n9\r\n0\r\n-1\r\n\xff\r\n\r\n".to_vec();
    input.extend([b'1'; 1000]);
    input.extend(b"\n1\nundo\n take 2 \nquit\n1\n");
    let game = play("", input);
    for said in
        ["Hint: take 2 to win.", "no take of yours to undo", "You cannot take 9", "unfinished"]
    {
        assert!(game.contains(said), "{said}: {game}");
    }
    assert_eq!(game.matches("Pile 27").count(), 2, "{game}");
    assert_eq!((game.matches("You take").count(), game.matches("throws").count()), (2, 1));
}
