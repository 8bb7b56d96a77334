//! Sets of takes and numbers of counters, as people type them.

use algebrol::parell::{MAX_PILE, PileError, Takes, TakesError, parse_pile};

#[test]
fn a_set_has_one_spelling() {
    for text in
        ["1,3-5", "5,4,3,1", " 1, 3 - 5 ", "{1, 3, 4, 5}", "1 3..5", "1;3–4;4-5,", "01,3-5,4"]
    {
        assert_eq!(text.parse::<Takes>().unwrap().to_string(), "1,3-5", "{text}");
    }
    assert_eq!("1,4,5".parse(), Takes::new([5, 1, 4, 4]));
}

#[test]
fn a_bad_set_names_its_fault() {
    let error = |text: &str| text.parse::<Takes>().unwrap_err();
    for text in ["", " ", ",", "{}"] {
        assert_eq!(error(text), TakesError::Empty);
    }
    for text in ["0", "0-4", "1,0"] {
        assert_eq!(error(text), TakesError::Zero);
    }
    assert_eq!(error("4-1"), TakesError::Reversed(4, 1));
    for text in ["10001", "1-99999999999999999999"] {
        assert!(matches!(error(text), TakesError::TooLarge(_)), "{text}");
    }
    for text in ["-1", "1-", "1,-2", "1-2-3", "1.5", "two", "1...4", "+1"] {
        assert!(matches!(error(text), TakesError::Unreadable(_)), "{text}");
    }
}

#[test]
fn a_thousands_separator_is_not_read_as_two_takes() {
    for text in ["1-1,000", "1-10,000", "1,050", "1-2 001"] {
        assert!(matches!(text.parse::<Takes>(), Err(TakesError::Unreadable(_))), "{text}");
    }
}

#[test]
fn piles_are_read_exactly() {
    for text in ["1000000000000000000", " 10^18 ", "1e18", "1,000,000,000,000,000,000", "1_000E15"]
    {
        assert_eq!(parse_pile(text), Ok(MAX_PILE), "{text}");
    }
    assert_eq!(parse_pile("999999999999999999"), Ok(MAX_PILE - 1));
    assert_eq!(parse_pile("-3"), Err(PileError::Negative));
    for text in ["1000000000000000001", "1e19", "2^64", "1e4294967297", "99999999999999999999999"] {
        assert!(matches!(parse_pile(text), Err(PileError::TooLarge(_))), "{text}");
    }
    for text in ["", "2.5", "2,5", "1.001", "e", "many", "10^", "^3", "1e-3", "10^18-1"] {
        assert!(matches!(parse_pile(text), Err(PileError::Unreadable(_))), "{text}");
    }
}
