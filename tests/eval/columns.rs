//! Tables: which column holds the positions, which lines are rows, and what other columns set.

use serde_json::Value;

use crate::common::{algebrol, objects};
use crate::files::{assert_reads, read};

const BOARDS: [&str; 2] = ["(1+2)-(3*4)", "(0-5)*(3+4)"];

/// The field `name` of each object, or its error.
#[track_caller]
fn answers(command: &str, file: &str, status: i32, name: &str) -> Vec<String> {
    let run =
        algebrol(&format!("{command} --json --file -")).write_stdin(file).assert().code(status);
    let field =
        |object: &Value| object.get(name).unwrap_or(&object["error"]).as_str().unwrap().into();
    objects(&run.get_output().stdout).iter().map(field).collect()
}

#[test]
fn row_numbers_are_not_taken_for_boards() {
    for header in ["", "id,tauler\n", "n,position\n", "#,position\n", "Board,Position\n"] {
        let file = format!("{header}1,(1+2)-(3*4)\n2,(0-5)*(3+4)");
        assert_eq!(answers("eval", &file, 0, "value"), ["-9", "-35"], "{header}");
    }
    assert_reads("1,(1+2)-(3*4\n2,(0-5)*(3+4)\n", 2, &["line 1", BOARDS[1]]);
    assert_reads("(1+2)-(3*4)\n2,(0-5)*(3+4)\n", 2, &[BOARDS[0], "line 2"]);
    assert_reads("id,position\n1,(1+2)-(3*4)\n2,5,(0-5)*(3+4)\n", 2, &[BOARDS[0], "line 3"]);
}

#[test]
fn labels_and_scores_are_not_taken_for_boards() {
    for first in ["", "(1+2"] {
        let (status, names, _) = read(format!("id,game\n1-1,{first}\n1-2,(0-5)*(3+4)\n"));
        assert!(status == 2 && !names.contains(&"1-2".to_owned()), "{first}");
    }
    for note in ["1-0", "-", "?!"] {
        assert_reads(format!("1+2,{note}\n3*4,{note}\n"), 0, &["1+2", "3*4"]);
    }
    for note in ["-", "?!"] {
        assert_reads(format!("+12,{note}\n1-2,{note}\n"), 0, &["1+2", "1-2"]);
    }
}

#[test]
fn two_readings_stop_the_file_until_a_column_is_named() {
    for (file, second) in [
        ("1+2,3*4\n5+6,7*8\n", ["12", "56"]),
        ("before,after\n1+2,3*4\n5+6,7*8\n", ["12", "56"]),
        ("board,position\n1+2,3*4\n5+6,7*8\n", ["12", "56"]),
        ("board,tauler\n1,3*4\n2,7*8\n", ["12", "56"]),
        ("1,7\n2,8\n", ["7", "8"]),
        ("+12,*34\n+56,*78\n", ["12", "56"]),
        ("position,expression\n1/2,3*4\n-56,7*8\n", ["12", "56"]),
    ] {
        let errors = assert_reads(file, 2, &[]);
        assert!(errors.contains("in column 1 or in column 2; say which with --column"), "{errors}");
        assert_eq!(answers("eval --column 2", file, 0, "value"), second);
    }
    // The first position is missing, or a spreadsheet has made a number or a date of it.
    for first in ["", "pending", "12", "02-Jan"] {
        for header in ["", "id,tauler\n", "Board,Position\n"] {
            let (status, names, _) = read(format!("{header}1,{first}\n2,*34\n"));
            assert!(status == 2 && !names.contains(&"1".to_owned()), "{header}{first}");
        }
    }
    let file = "My games\nbefore;After move\n1+2;3*4\n";
    assert_eq!(answers("eval --column after_move", file, 0, "value"), ["12"]);
    for column in ["later", "3"] {
        assert!(answers(&format!("eval --column {column}"), file, 2, "value").is_empty());
    }
}

#[test]
fn no_row_vanishes() {
    for header in ["game,position\n", "game,tauler\n", ""] {
        assert_reads(format!("{header}#1,+12\n# a remark\nfinal,*34"), 0, &["1+2", "3*4"]);
    }
    let errors = assert_reads("id,position\n1,+12\nTotal,\n", 2, &["1+2", "line 3"]);
    assert!(errors.contains("no position in column 2"), "{errors}");
    assert_reads("+12,board\n*34,tree\n", 0, &["1+2", "3*4"]);
    for eaten in ["#NAME?", "#¿NOMBRE?", "#N/A", "Err:509"] {
        let errors = assert_reads(format!("position,who\n{eaten},a\n+12,b"), 2, &["line 2", "1+2"]);
        assert!(errors.contains("a spreadsheet"), "{errors}");
    }
    for (file, status, remark) in [
        ("#final,*34\nB,+12\n", 0, "line 1 is taken for a comment"),
        ("position,who\n#*34,a\n+12,b\n", 0, "line 2 is taken for a comment"),
        ("position,who\n+12,\"\n*34,\"\n", 0, "lines that look like rows"),
        ("position,who\n+12,a\nposition,who\n", 0, "line 3 repeats the header"),
        ("position,who\n+12,a\n*34,\"b\n7,c\n", 2, "line 3: a cell opens with a quote"),
        ("position,who\n+12,a\nposition,to_move\n*34,negative\n", 2, "line 3: another header"),
    ] {
        assert!(assert_reads(file, status, &["1+2"]).contains(remark), "{file}");
    }
}

#[test]
fn a_cell_in_quotes_may_have_several_lines() {
    let file = "position,note\n+12,\"score:\n5\ngood\"\n+1,x\n";
    assert_reads(file, 2, &["1+2", "line 5"]);
}

#[test]
fn a_row_says_who_moves() {
    for (command, file, winner) in [
        ("query", "id,position,to_move\nB,(3?5),negative", "negative"),
        ("query", "# position,to_move\n(3?5),negative", "negative"),
        ("query", "Exported 2024-05-01\n\nTo move;Tauler\nNegative;(3?5)", "negative"),
        ("query", "#,position,to_move,+/-\n1,(3?5),negative", "negative"),
        ("query", "position,roles\n(3?5),negative-first", "negative"),
        ("query", "position,to_move\n(3?5),unclaimed", "draw"),
        ("query --to-move negative", "position,to_move\n(3?5),", "negative"),
        ("query --to-move negative", "position,to_move\n(3?5),positive", "positive"),
    ] {
        assert_eq!(answers(command, file, 0, "winner"), [winner], "{file}");
    }
    let file = "position,to_move,roles\n3?5,white,\n3?5,unclaimed,negative-first\n3?5,,,negative";
    let errors = answers("query", file, 2, "winner");
    assert!(errors[..2].iter().all(|error| error.starts_with("to_move: ")), "{errors:?}");
    assert!(errors[2].contains("more cells than the header"), "{errors:?}");
    assert_eq!(answers("eval", "position,to_move\n3+5,white", 0, "value"), ["8"]);
}

#[test]
fn a_row_says_under_which_rules() {
    let file =
        "position,ops,rules\n3?5,,\n3?5,{+*},\n3?5,'+,\n3?5,,root-ops=*\n3?5,^,\n3?5,/,\n3?5,+*,";
    let winners = answers("query --to-move negative", file, 0, "winner");
    assert_eq!(winners[0], "negative");
    assert_eq!(winners[1..], ["positive"; 6]);

    let file =
        "expression,on_zero,rules\n1-1,,\n1-1,positive,\n1-1,,default\n1-1,nobody,\n1-1,,house";
    let found = answers("eval --on-zero negative", file, 2, "winner");
    assert_eq!(found[..3], ["negative", "positive", "draw"]);
    assert!(found[3].starts_with("on-zero: ") && found[4].starts_with("rules: "), "{found:?}");
    assert!(answers("eval", "board,digits\n0+1,1-9", 2, "value")[0].contains("exclude `0`"));
}
