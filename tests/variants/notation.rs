//! How shapes, targets and supplies are written.

use algebrol::game::{Board, Move, Position, Roles, Rules, Switch, Symbol};
use fastrand::Rng;

use crate::games::{self, board};

fn complaint(text: &str) -> String {
    Board::parse_any_shape(text, &Rules::default()).unwrap_err().to_string()
}

#[test]
fn both_notations_of_any_shape_read_back() {
    let (mut rng, rules) = (Rng::with_seed(3), Rules::default());
    for leaves in (1..=12).cycle().take(120) {
        let start = games::shape(&mut rng, leaves);
        let written = games::position(&mut rng, &rules, start, leaves).board().clone();
        assert_eq!(written.cell_count(), 2 * leaves - 1);
        assert_eq!(board(&written.to_string()), written);
        assert_eq!(board(&written.compact()), written);
        assert_eq!(Board::parse(&written.to_string(), &rules).is_ok(), written.is_complete());
        if let Some((left, right)) = written.children(0) {
            let root = written.cells()[0].map_or('?', Symbol::to_char);
            let (left, right) = (written.subtree(left), written.subtree(right));
            assert_eq!(board(&format!("({left}){root}({right})")), written);
            assert_eq!(board(&left.to_string()), left);
        }
    }
}

#[test]
fn cells_keep_their_numbers_and_a_complete_shape_is_the_usual_board() {
    let comb = board("_?(_?(_?_))");
    assert_eq!(comb.empty_cells().collect::<Vec<_>>(), [0, 1, 2, 5, 6, 13, 14]);
    assert_eq!(board("(_?_)?(_?_)"), Board::empty(2).unwrap());
    let attempt = Move::Write { cell: 3, symbol: Symbol::from_char('1').unwrap() };
    let refusal = Position::new(comb, Roles::Open).play(attempt, &Rules::default()).unwrap_err();
    assert!(refusal.to_string().contains("no such cell"), "{refusal}");
}

#[test]
fn a_bad_shape_is_refused_with_its_cause() {
    for text in ["1+2+3", "+1*~~23"] {
        let error = Board::parse(text, &Rules::default()).unwrap_err().to_string();
        assert!(error.contains("--any-shape"), "{error}");
    }
    for text in ["+1~", "~", "+12~~~~", "+~*~~12", "+1*12~~~~~~~~12"] {
        assert!(complaint(text).contains("no tree"), "{text}: {}", complaint(text));
    }
    assert!(complaint("(1+~)").contains("only in compact notation"));
    assert!(complaint("+1*~~+3").contains("stands in a leaf"));
    assert!(complaint(&["1"; 14].join("+")).contains("above the limit of 12"));
}

#[test]
fn a_target_has_one_spelling() {
    let spelled = |text| Rules::default().with(Switch::Target, text).map(|r| r.get(Switch::Target));
    for (text, spelling) in [
        ("2/4", "1/2"),
        (" −3", "-3"),
        ("+6.50", "13/2"),
        ("-.25", "-1/4"),
        ("{-0/7}", "0"),
        ("999999999999999999 / 9", "111111111111111111"),
    ] {
        assert_eq!(spelled(text).unwrap(), spelling);
    }
    for (text, cause) in [
        ("", "not an integer or a fraction"),
        ("1e", "not an integer or a fraction"),
        ("1/-2", "not an integer or a fraction"),
        ("1,5", "not an integer or a fraction"),
        ("1. 5", "not an integer or a fraction"),
        ("1/0", "denominator"),
        ("1000000000000000000", "at most 18 digits"),
    ] {
        let error = spelled(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert_eq!(Rules::default().with(Switch::Target, "0").unwrap(), Rules::default());
}
