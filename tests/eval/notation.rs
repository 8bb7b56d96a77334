//! Both notations: printing and reading back, the forms that people type, and every error.

use algebrol::game::{Board, MAX_HEIGHT, Rules};
use fastrand::Rng;

use crate::common::{random, rules};
use crate::first_notation;

const SAMPLE: &str = "((2+6)+(8^1))-((0/9)+(9*3))";

fn parse(text: &str) -> Board {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn the_sample_game_reads_the_same_in_both_notations() {
    assert_eq!(parse(SAMPLE).compact(), "-+++^/*26810993");
    assert_eq!(parse("-+++^/*26810993").to_string(), SAMPLE);
}

#[test]
fn whatever_is_printed_is_read_back() {
    let (mut rng, rules) = (Rng::with_seed(1), Rules::default());
    for height in 0..=MAX_HEIGHT {
        for _ in 0..if height <= 4 { 2000 } else { 4 } {
            let empties = rng.usize(..2 << height);
            let board = random::board(&mut rng, &rules, height, empties);
            for text in [board.to_string(), format!("({board})"), board.compact()] {
                assert_eq!(parse(&text), board, "{text}");
            }
        }
    }
}

#[test]
fn any_mixture_of_spellings_is_read_as_the_clean_form() {
    let (mut rng, rules) = (Rng::with_seed(2), Rules::default());
    for round in 0..4000 {
        let height = round % 4;
        let empties = rng.usize(..2 << height);
        let board = random::board(&mut rng, &rules, height, empties);
        let infix = rng.bool();
        let (mut typed, mut closers) = (String::new(), Vec::new());
        for clean in if infix { board.to_string() } else { board.compact() }.chars() {
            let spellings: &[&str] = match clean {
                '*' => &["*", "×", "·", "x"],
                '/' => &["/", "÷", ":"],
                '-' => &["-", "−", "–"],
                '^' if infix => &["^", "**"],
                '_' | '?' | '.' => &["_", "?", "."],
                '(' => {
                    let (open, close) = rng.choice([("(", ")"), ("[", "]")]).unwrap();
                    closers.push(close);
                    &[open]
                }
                ')' => &[closers.pop().unwrap()],
                _ => &[&clean.to_string()],
            };
            typed += rng.choice(spellings).unwrap();
            typed += rng.choice(["", "", " ", "\u{a0}"]).unwrap();
        }
        assert_eq!(parse(&typed), board, "{typed}");
    }
}

#[test]
fn short_texts_have_one_reading() {
    for (text, compact) in [
        ("7", "7"),
        ("(7)", "7"),
        ("_", "."),
        ("2**3", "^23"),
        ("_**_", "^.."),
        ("_*_", "*.."),
        ("..3", "..3"),
        ("2?3", ".23"),
        ("?23", ".23"),
        ("***1234", "***1234"),
        (".**1234", ".**1234"),
        ("…", "..."),
        ("((1+2))", "+12"),
    ] {
        assert_eq!(parse(text).compact(), compact, "{text}");
    }
}

#[test]
fn an_error_points_at_the_place_and_names_the_cause() {
    let tall = Board::empty(MAX_HEIGHT).unwrap().to_string();
    for (text, column, cause) in [
        ("", 1, "blank"),
        ("(1+2)*3", 6, "lopsided"),
        ("(12+3)*(4+5)", 2, "one digit"),
        ("1+23", 3, "one digit"),
        ("(1+2)*(-+4)", 8, "`-` stands in a leaf"),
        ("+1*", 3, "`*` stands in a leaf"),
        ("+1+2345", 2, "`1` stands in an inner cell"),
        ("1+2+3", 4, "lopsided"),
        ("1+2?3+4", 4, "needs parentheses"),
        ("_?_+_?_", 2, "needs parentheses"),
        ("(2.5+6)-(8^1)", 3, "decimal"),
        ("(2+6)-(8^1.5)", 11, "decimal"),
        ("(2+__)?(8^1)", 4, "a single `_`"),
        ("(__+2)?(8^1)", 2, "a single `_`"),
        ("(2+6)??(8^1)", 6, "a single `?`"),
        ("(2+6-(8^1)", 1, "never closed"),
        ("(2+6)-8^1)", 10, "never opened"),
        ("(2+6)-(8^1).", 12, "full stop"),
        ("+12. ", 4, "full stop"),
        ("2¹⁰", 2, "one digit"),
        ("(1+2)²^3", 6, "power of a superscript"),
        ("(1+2)²**3", 6, "power of a superscript"),
        (r"\sqrt{2}", 1, r"`\sqrt` is not"),
        (r"\frac12", 1, "two groups"),
        ("$5", 1, "'$' is not"),
        (&format!("{}2", "2^".repeat(400_000)), 799_998, "lopsided"),
        ("(1+2)(3+4)", 6, "operator is missing"),
        ("(1+)*(3+4)", 4, "is missing"),
        ("(1+2)*(3+4", 7, "never closed"),
        ("1+2)", 4, "never opened"),
        ("[1+2)", 5, "needs `]`"),
        ("(1×2)÷(3+a)", 10, "'a' is not"),
        ("++*12", 5, "this has 5"),
        (&".".repeat((4 << MAX_HEIGHT) - 1), 1, "height 13 is above the limit of 12"),
        (&format!("({tall})+({tall})"), tall.len() + 3, "height 13 is above the limit of 12"),
        (&"(".repeat(500_000), 33, "nested"),
        (&" ".repeat((1 << 20) + 1), 1, "1 MiB"),
    ] {
        let error = text.parse::<Board>().unwrap_err();
        assert!(error.to_string().contains(cause), "{error} for {cause}");
        assert_eq!(error.column(), column, "{error}");
        assert!(error.excerpt().len() < 200);
    }
    assert_eq!("(1×2)÷(3+a)".parse::<Board>().unwrap_err().excerpt(), "(1×2)÷(3+a)\n         ^");
}

#[test]
fn an_excluded_symbol_is_blamed_on_its_switch() {
    for (switches, text, message) in [
        ("digits=1-9", "(1+0)*(2-3)", "column 4: the rules exclude `0`: digits is 1-9"),
        ("ops=+*", "(1+0)*(2-3)", "column 9: the rules exclude `-`: ops is +*"),
        ("root-ops=+-", "(1*0)*(2-3)", "column 6: the rules exclude `*`: root-ops is +-"),
    ] {
        assert_eq!(Board::parse(text, &rules(switches)).unwrap_err().to_string(), message);
    }
}

#[test]
fn any_text_is_read_or_refused_within_itself() {
    let mut rng = Rng::with_seed(3);
    let alphabet: Vec<char> = "(()))[]12+-**^×_?.… \u{feff}é²⁺\\$=".chars().collect();
    for _ in 0..50_000 {
        let length = rng.usize(..12);
        let text: String = (0..length).map(|_| rng.choice(&alphabet).unwrap()).collect();
        match text.parse::<Board>() {
            Ok(board) => assert_eq!(parse(&board.to_string()), board),
            Err(error) => assert!(error.column() <= length + 1, "{text}: {error}"),
        }
    }
}

#[test]
fn what_other_programs_print_is_read() {
    for (text, clean) in [
        ("2*3 + 4*5", "(2*3)+(4*5)"),
        ("2**3 - 3**2", "(2^3)-(3^2)"),
        ("(2 + 6)*8**1", "(2+6)*(8^1)"),
        ("1 - 2 - 3/4", "(1-2)-(3/4)"),
        ("1/2/(3+4)", "(1/2)/(3+4)"),
        ("(1+2)^3^4", "(1+2)^(3^4)"),
        ("_*3 + 4*_", "(_*3)+(4*_)"),
        ("=(2+6)-(8^1)", "(2+6)-(8^1)"),
        ("(5²)-(3³)", "(5^2)-(3^3)"),
        ("(1+2)³⁻⁴", "(1+2)^(3-4)"),
        (r"\left(2+6\right)\cdot(8^{1})", "(2+6)*(8^1)"),
        (r"(2+6)\times(8-1)", "(2+6)*(8-1)"),
        (r"$\frac{1}{2} + 3\,\div\square$", "(1/2)+(3/_)"),
        (r"\[\dfrac{1+2}{\bigl(3\*\_\bigr)}\]", "(1+2)/(3*_)"),
    ] {
        assert_eq!(parse(text).to_string(), clean, "{text}");
    }
}

/// The subtree under `cell` with only the brackets that it needs, and how tightly it binds.
fn sparing(board: &Board, cell: usize) -> (String, u8) {
    let symbol = board.cells()[cell].map(|symbol| symbol.to_char());
    let Some((left, right)) = board.children(cell) else {
        return (symbol.unwrap_or('_').to_string(), 4);
    };
    let (own, left_needs, right_needs) = match symbol {
        None => (0, 4, 4),
        Some('+' | '-') => (1, 1, 2),
        Some('*' | '/') => (2, 2, 3),
        Some(_) => (3, 4, 3),
    };
    let side = |child, needs| match sparing(board, child) {
        (text, binds) if binds < needs => format!("({text})"),
        (text, _) => text,
    };
    let operator = symbol.unwrap_or('?');
    (format!("{}{operator}{}", side(left, left_needs), side(right, right_needs)), own)
}

#[test]
fn brackets_that_the_precedence_implies_may_be_left_out() {
    let (mut rng, rules) = (Rng::with_seed(4), Rules::default());
    for round in 0..20_000 {
        let height = round % 5;
        let empties = rng.usize(..2 << height);
        let board = random::board(&mut rng, &rules, height, empties);
        let text = sparing(&board, 0).0;
        assert_eq!(parse(&text), board, "{text}");
    }
}

#[test]
fn every_text_of_the_first_release_keeps_its_meaning() {
    let mut accepted = 0;
    let mut compare = |text: &str| {
        if let Some(compact) = first_notation::read(text) {
            assert_eq!(parse(text).compact(), compact, "{text}");
            accepted += 1;
        }
    };
    // Every short text, where the two notations come closest.
    let alphabet = ['(', ')', '.', '1', '*', '-'];
    for length in 1..=8 {
        for number in 0..alphabet.len().pow(length) {
            let letter = |place| alphabet[number / alphabet.len().pow(place) % alphabet.len()];
            compare(&(0..length).map(letter).collect::<String>());
        }
    }
    let (mut rng, rules) = (Rng::with_seed(5), Rules::default());
    let slips: Vec<char> = "()[]{}_?.…07+-–*x:^ ".chars().collect();
    for round in 0..50_000 {
        let height = round % 4;
        let empties = rng.usize(..2 << height);
        let board = random::board(&mut rng, &rules, height, empties);
        let clean = if rng.bool() { board.to_string() } else { board.compact() };
        let mut text: Vec<char> = clean.chars().collect();
        let at = rng.usize(..text.len());
        text.splice(at..at + rng.usize(..2), rng.choice(&slips).copied());
        compare(&String::from_iter(text));
    }
    assert!(accepted > 10_000, "{accepted}");
}
