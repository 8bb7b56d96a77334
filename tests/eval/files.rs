//! Files of positions as people save them.

use serde_json::Value;

use crate::common::{algebrol, gzipped, objects};

const CLEAN: [&str; 3] = ["1-2", "(2*3)/(4-5)", "7"];

/// The exit status, each expression or `line N` for an error, and standard error.
pub fn read(file: impl Into<Vec<u8>>) -> (i32, Vec<String>, String) {
    let output = algebrol("eval --json --file -").write_stdin(file).output().unwrap();
    let name = |object: Value| match object["expression"].as_str() {
        Some(expression) => expression.to_owned(),
        None => format!("line {}", object["error"].as_str().map(|_| &object["line"]).unwrap()),
    };
    let names = objects(&output.stdout).into_iter().map(name).collect();
    (output.status.code().unwrap(), names, String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
pub fn assert_reads(file: impl Into<Vec<u8>>, status: i32, expected: &[&str]) -> String {
    let file = file.into();
    let shown: String = String::from_utf8_lossy(&file).chars().take(200).collect();
    let (code, names, errors) = read(file);
    assert_eq!(names, expected, "{shown:?}");
    assert_eq!(code, status, "{shown:?}");
    errors
}

#[test]
fn every_layout_gives_the_clean_result_without_a_word() {
    for file in [
        "1-2\n(2*3)/(4-5)\n7",
        "\u{feff}-12\r\n/*-2345\r\n7\r\n",
        "1-2\r(2*3)/(4-5)\r7\r",
        "# games\n\n  1 - 2  # first\n\t(2*3)/(4-5)\n \n7\n\n",
        "```text\n1-2\n(2*3)/(4-5)\n7\n```\n",
        "1-2\n#old,\"quote\n(2*3)/(4-5)\n7\n",
        "position\n1-2\n(2*3)/(4-5)\n7\n",
        "# note\nExpression\tsign\n1-2\tnegative\n(2*3)/(4-5)\t\n7\ta, b; c\n",
        "\"board\",\"note\"\n\"1-2\",\"a, \"\"b\"\"\"\n\"(2*3)/(4-5)\",1\n,\n\"7\",2\n",
        "sep=;\nboards;note\n'-12;1,5\n=\"/*-2345\";\n;;\n'7';#\n",
        "1-2,\"a note\nof three\nlines\"\n(2*3)/(4-5),\"\"\n7,5\" nails\n",
        "1-2 # first, 3+4\n# a, \"b\n(2*3)/(4-5);b,c\n7\tc\n",
        "| Position | note |\n|:--|---|\n| `1-2` | \"a |\n| (2\\*3)/(4-5) | b, c |\n| 7 | |\n",
        "position,compact\n1-2,-12\n=(2*3)/(4-5),/*-2345\n7,7\n",
        "1-2,-1\n(2*3)/(4-5),-11\n7,7\n",
    ] {
        assert_eq!(assert_reads(file, 0, &CLEAN), "");
    }
}

#[test]
fn every_encoding_gives_the_clean_result() {
    let text = "1–2\r\n(2×3)÷(4-5)\r\n7\r\n";
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        for mark in ["\u{feff}", ""] {
            let file: Vec<u8> = format!("{mark}{text}").encode_utf16().flat_map(bytes).collect();
            assert_reads(file, 0, &CLEAN);
        }
    }
    assert_reads(gzipped(text.as_bytes()), 0, &CLEAN);
    assert_reads(b"1\x962\r\n(2\xd73)\xf7(4-5),a\xf1o\r\n7", 0, &CLEAN);
}

#[test]
fn an_unusual_header_is_skipped_with_a_remark() {
    for (file, remark) in [
        ("Posición;signo\n1-2\n(2*3)/(4-5)\n7\n", "line 1 is taken for a header"),
        ("My games\n\nboard\n1-2\n(2*3)/(4-5)\n7\n", "line 1 is taken for a header"),
        ("id,board\n1,1-2\n2,(2*3)/(4-5)\n3,7\n", "column 2"),
        ("\tposition\n0\t1-2\n1\t(2*3)/(4-5)\n2\t7\n", "column 2"),
    ] {
        assert!(assert_reads(file, 0, &CLEAN).contains(remark), "{file}");
    }
}

#[test]
fn a_mistyped_first_position_is_no_header() {
    for first in ["(1+2)*(3+a)", "l+2", "+ab", "1O+2", "xx+12o4", "(1+2", "12", "q", "\"1,5+2\""] {
        assert_reads(format!("{first}\n7\n"), 2, &["line 1", "7"]);
    }
    assert_reads("hello\n", 2, &["line 1"]);
}

#[test]
fn a_bad_line_is_reported_with_its_number_and_the_rest_are_answered() {
    let file = "board\r\nwords\r\n1-2\r\n\r\n(1+2)*3\r\n1+_\r\n,7\r\n7";
    let errors = assert_reads(file, 2, &["line 2", "1-2", "line 5", "line 6", "line 7", "7"]);
    assert!(errors.contains("standard input, line 5: column 6: the tree is lopsided"), "{errors}");
    assert!(errors.contains("    (1+2)*3\n         ^\n"), "{errors}");
}

#[test]
fn a_line_may_have_one_mebibyte_and_no_more() {
    let padded = |length: usize| format!("1-2{}\n7\n", " ".repeat(length - 3));
    assert_reads(padded(1 << 20), 0, &["1-2", "7"]);
    for length in [(1 << 20) + 1, 8 << 20] {
        assert!(assert_reads(padded(length), 2, &["line 1", "7"]).contains("longer than 1 MiB"));
    }
}

#[test]
fn a_file_without_positions_is_remarked_on() {
    for file in ["", "# nothing yet\n", "position\n"] {
        assert!(assert_reads(file, 0, &[]).contains("no position"));
    }
}

#[test]
fn a_named_file_follows_the_arguments() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "2\n").unwrap();
    let mut command = algebrol("eval 1 --file");
    command.arg(file.path()).assert().success().stdout("1 = 1 (positive)\n2 = 2 (positive)\n");
}

#[test]
fn a_file_that_is_not_text_is_named_and_not_shown() {
    let workbooks = [&b"PK\x03\x04\x14\0\x06\0\n1+2\n"[..], b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0"];
    for file in workbooks.into_iter().chain([&b"\x7fELF\x02\x01\0\0\n7\n"[..]]) {
        let errors = assert_reads(file, 2, &[]);
        assert!(errors.contains("save it as CSV") && errors.lines().count() == 1, "{errors}");
    }
    let packed = gzipped(b"1-2\n");
    assert!(read(&packed[..packed.len() - 6]).2.contains("cannot read standard input"));
}
