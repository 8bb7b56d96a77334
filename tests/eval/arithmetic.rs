//! Signs and values that are known by argument.

use std::iter::Peekable;
use std::str::Chars;

use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Rules};
use algebrol::number::{Number, Op, Powers, Sign};

use crate::common::{rows, rules};

/// The value of a fully parenthesised expression, which unlike a board may be lopsided and may
/// have numbers of several digits.
pub fn value_under(text: &str, powers: Powers) -> Number {
    fn operand(text: &mut Peekable<Chars>, powers: Powers) -> Number {
        let apply = |op, left: &Number, right: &Number| Number::apply(op, left, right, powers);
        if text.next_if_eq(&'(').is_none() {
            let ten = apply(Op::Add, &Number::digit(9), &Number::digit(1));
            let digits = std::iter::from_fn(|| text.next_if(char::is_ascii_digit));
            let digits = digits.map(|digit| Number::digit(digit as u8 - b'0'));
            let shift_in = |whole, digit| apply(Op::Add, &apply(Op::Mul, &whole, &ten), &digit);
            return digits.reduce(shift_in).unwrap();
        }
        let left = operand(text, powers);
        let op = Op::from_char(text.next().unwrap()).unwrap();
        let right = operand(text, powers);
        assert_eq!(text.next(), Some(')'));
        apply(op, &left, &right)
    }
    let named = [
        ("W", "(9^(9^T))"),
        ("T", "(2^G)"),
        ("G", "(9^(9^9))"),
        ("t", "((1/9)^(9^9))"),
        ("r", "(2^(1/2))"),
        ("s", "(3^(1/2))"),
        ("m", "(0-1)"),
        ("P", "((2^8)+1)"),
    ];
    let text =
        named.iter().fold(format!("({text})"), |text, (name, long)| text.replace(name, long));
    let mut rest = text.chars().peekable();
    let value = operand(&mut rest, powers);
    assert_eq!(rest.next(), None);
    value
}

fn assert_signs(switches: &str, cases: &[(&str, &str)]) {
    let powers = rules(switches).powers();
    let sign = |text| value_under(text, powers).sign().map_or("unknown", Sign::name);
    let wrong: Vec<_> = cases.iter().filter(|(text, expected)| sign(text) != *expected).collect();
    let found: Vec<_> = wrong.iter().map(|(text, _)| sign(text)).collect();
    assert!(wrong.is_empty(), "expected {wrong:?}, found {found:?}");
}

#[test]
fn every_trap_for_inexact_arithmetic_gets_its_sign() {
    let rows = rows("expressions.tsv");
    assert_eq!(rows.len(), 80);
    for row in rows {
        let evaluation = evaluate(&row[0].parse().unwrap(), &Rules::default()).unwrap();
        assert_eq!(evaluation.sign().map(Sign::name), Some(&*row[2]), "{row:?}");
    }
}

#[test]
fn identities_cancel() {
    let zeros = [
        "((r+s)^2)-(5+(2*(6^(1/2))))",
        "(1/(r+1))-(r-1)",
        "((r+s)/(r+s))-1",
        "((r/(r+s))+(s/(r+s)))-1",
        "(((r+s)^(1/2))^2)-(s+r)",
        "((2*(r+s))^r)-((2^r)*((r+s)^r))",
        "((r^r)^r)-2",
        "((G+1)*(G-1))-((G*G)-1)",
        "((T+T)+T)-(3*T)",
        "(2^(G+1))-(T+T)",
        "((P*P)^(1/2))-P",
        "(((P*(P+6))^(1/2))*(P^(1/2)))-(P*((P+6)^(1/2)))",
        "((((P^9)^9)+0)^(1/(9*9)))-P",
        "(((3^(8^3))*(3^(8^3)))+1)-((9^(8^3))+1)",
        "(W*t)-(W/G)",
        "(((G+1)^2)^(1/2))-(G+1)",
        "((((2^r)+1)^2)^(1/2))-((2^r)+1)",
        "(G*((3+(8^(1/2)))^(1/2)))-(G*(1+r))",
        "(2^((3+(8^(1/2)))^(1/2)))-(2^(1+r))",
        "((1+s)^(((3+(8^(1/2)))^(1/2))-r))-(1+s)",
        "(2^(((2-s)^r)*((2+s)^r)))-2",
        "((((2^r)+1)^s)*(((2^r)-1)^s))-(((4^r)-1)^s)",
        "((1+r)^((2*(9^9))+1))-((1+r)*((3+(8^(1/2)))^(9^9)))",
    ];
    assert_signs("", &zeros.map(|text| (text, "zero")));
}

#[test]
fn near_misses_keep_their_sign() {
    assert_signs(
        "",
        &[
            ("((2^t)+(3^t))-2", "positive"),
            ("((2^t)*(3^t))-(7^t)", "negative"),
            ("(2^t)-(1+t)", "negative"),
            ("(3^t)-(1+t)", "positive"),
            ("((1+t)^G)-(2+(5/7))", "positive"),
            ("((1+t)^G)-(2+(3/4))", "negative"),
            ("((G+1)^(1/2))-(G^(1/2))", "positive"),
            ("((G+1)^G)-((G+2)^G)", "negative"),
            ("((G+1)^G)-(3*(G^G))", "negative"),
            ("(9^T)-(8^T)", "positive"),
            ("((1/9)^W)-((1/8)^W)", "negative"),
            ("(2^(1/W))-1", "positive"),
            ("(W-T)-G", "positive"),
            ("((2^W)-(9^T))*m", "negative"),
            ("(1/W)-(1/T)", "negative"),
            // 577/408 is within 3e-6 of the root.
            ("r-(((((P+(8*5))+(8*5))+((8*5)*6))/(8*((7*7)+2)))+0)", "negative"),
            ("(((1+r)^(9*9))^(1/(9*9)))-((1+r)+(1/(9^(9*9))))", "negative"),
        ],
    );
}

#[test]
fn a_negative_base_asks_whether_its_exponent_is_an_integer() {
    assert_signs(
        "",
        &[
            ("m^T", "positive"),
            ("m^(T+G)", "negative"),
            ("m^((G+1)^G)", "positive"),
            ("m^((G+2)^G)", "negative"),
            ("m^(T/2)", "positive"),
            ("m^(T/3)", "undefined"),
            ("m^(G+t)", "undefined"),
            ("m^(G+r)", "undefined"),
            ("m^((G*r)+(G*s))", "undefined"),
            ("m^(2^(G*r))", "undefined"),
            ("m^(((3/2)^G)+((5/3)^G))", "undefined"),
            ("m^(2^t)", "undefined"),
            ("m^((r+1)*(r-1))", "negative"),
            ("m^((2/(r+1))-(2*r))", "positive"),
            ("m^((P*P)^(1/2))", "negative"),
            ("m^((G+1)/2)", "negative"),
            ("m^((G-1)/2)", "positive"),
            ("m^((G+1)/4)", "undefined"),
            ("m^(((3^T)-1)/8)", "positive"),
            ("m^(((W-1)/8)^G)", "negative"),
            ("m^(((3+(8^(1/2)))^(1/2))-r)", "negative"),
            ("m^((((1+r)^2000)+((1-r)^2000))/2)", "negative"),
            ("m^((1+r)^2000)", "undefined"),
        ],
    );
}

#[test]
fn odd_roots_ask_whether_the_denominator_is_odd() {
    assert_signs(
        "negative-base=odd-roots",
        &[
            ("((0-8)^(1/3))+2", "zero"),
            ("((0-8)^(2/3))-4", "zero"),
            ("m^(2/6)", "negative"),
            ("m^(1/2)", "undefined"),
            ("m^t", "negative"),
            ("m^(2*t)", "positive"),
            ("m^(t+1)", "positive"),
            ("m^(1/T)", "undefined"),
            ("m^((1/T)+(1/(2*T)))", "undefined"),
            ("m^r", "undefined"),
            ("m^(r+s)", "undefined"),
            ("m^(2^r)", "undefined"),
            ("m^(2^t)", "undefined"),
            ("m^(1/(G+2))", "negative"),
            ("m^(1/(G+1))", "undefined"),
            ("m^((r+s)^(1/2))", "undefined"),
        ],
    );
}

#[test]
fn an_undecided_part_may_be_undefined() {
    // The first-order terms cancel too, and the arithmetic expands no further.
    let doubt = "(((2^(t*r))+(2^(0-(t*r))))-2)";
    let possible = |shape: &str, switches| {
        let value = value_under(&shape.replace('D', doubt), rules(switches).powers());
        value.possible_signs().map(Sign::name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(possible("D*1", ""), "negative zero positive");
    assert_eq!(possible("D+1", ""), "positive");
    assert_eq!(possible("D*0", ""), "zero");
    assert_eq!(possible("D^2", ""), "zero positive");
    assert_eq!(possible("2^D", ""), "positive");
    assert_eq!(possible("0/D", ""), "zero undefined");
    assert_eq!(possible("(1/D)*0", ""), "zero undefined");
    assert_eq!(possible("1^(1/D)", ""), "positive undefined");
    assert_eq!(possible("D^0", ""), "positive undefined");
    assert_eq!(possible("D^0", "zero-pow-zero=one"), "positive");
    assert_eq!(possible("0^D", ""), "zero undefined");
    assert_eq!(possible("m^D", ""), "negative positive undefined");
    assert_eq!(possible("(1/D)+(1/0)", ""), "undefined");
}

#[test]
fn values_print_exactly_when_short_and_to_six_digits() {
    for (text, exact, magnitude) in [
        ("0-(9+2)", Some("-11"), "-11"),
        ("4/6", Some("2/3"), "0.666667"),
        ("8^(1/2)", Some("2*2^(1/2)"), "2.82843"),
        ("r+s", Some("2^(1/2)+3^(1/2)"), "3.14626"),
        ("(5*2)^5", Some("100000"), "100000"),
        ("(5*2)^6", Some("1000000"), "1e6"),
        ("1/((5*2)^4)", Some("1/10000"), "0.0001"),
        ("1-(1/(9^9))", Some("387420488/387420489"), "1"),
        ("9^(9*9)", Some("3^162"), "1.96627e77"),
        ("G*1", Some("3^774840978"), "4.28125e369693099"),
        ("0-t", Some("-1/3^774840978"), "-2.33577e-369693100"),
        ("T*1", Some("2^(3^774840978)"), "10^(1.28878e369693099)"),
        ("(9^(9*9))+2", None, "1.96627e77"),
        ("((((7^600)+1)^(1/2))+(((7^600)-1)^(1/2)))-(2*(7^300))", None, "-6.45214e-762"),
        ("1-1", Some("0"), "0"),
    ] {
        let value = value_under(text, Powers::default());
        assert_eq!(value.exact().as_deref(), exact, "{text}");
        assert_eq!(value.magnitude().as_deref(), Some(magnitude), "{text}");
    }
}

#[test]
fn the_fault_is_the_leftmost_operation_without_a_value() {
    for (text, cell, cause) in [
        ("(1/0)+(0^0)", 1, "division by zero"),
        ("(1+0)*(0^0)", 2, "zero to the power zero"),
        ("(0*1)^(0-1)", 0, "zero to a negative power"),
        ("(0-8)^(1/3)", 0, "a negative base under an exponent that is not an integer"),
    ] {
        let fault = evaluate(&text.parse().unwrap(), &Rules::default()).unwrap().fault().unwrap();
        assert_eq!((fault.cell(), &*fault.to_string()), (cell, cause));
    }
    let unfinished: Board = "(1/0)+(_^0)".parse().unwrap();
    let error = evaluate(&unfinished, &Rules::default()).unwrap_err();
    assert!(error.to_string().contains("cell 5 is empty"));
}
