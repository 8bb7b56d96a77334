//! Signs and values that are known by argument.

use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Rules};

#[test]
fn every_trap_for_inexact_arithmetic_gets_its_sign() {
    let mut checked = 0;
    for line in include_str!("../data/expressions.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let board: Board = fields[0].parse().unwrap();
        let evaluation = evaluate(&board, &Rules::default()).unwrap();
        println!("{line} {} {:?}", evaluation.value(), evaluation.value().magnitude());
        assert_eq!(evaluation.sign().map(|sign| sign.name()), Some(fields[2]), "{line}");
        checked += 1;
    }
    assert_eq!(checked, 80);
}
