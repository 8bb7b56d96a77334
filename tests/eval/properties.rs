//! Laws that exact numbers obey on seeded boards, and a comparison with plain floats.

// A number fills its caches lazily, and they are no part of its hash.
#![allow(clippy::mutable_key_type)]

use std::collections::HashSet;

use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Symbol};
use algebrol::number::{Number, Op, Powers, Sign};
use fastrand::Rng;

use crate::common::{random, rules};

const READINGS: [&str; 4] = [
    "",
    "zero-pow-zero=one",
    "negative-base=odd-roots",
    "zero-pow-zero=one negative-base=odd-roots",
];

/// Every defined value of this height, once.
fn values(height: u32, powers: Powers) -> Vec<Number> {
    let Some(lower) = height.checked_sub(1).map(|height| values(height, powers)) else {
        return (0..10).map(Number::digit).collect();
    };
    let pairs = lower.iter().flat_map(|left| lower.iter().map(move |right| (left, right)));
    let all =
        pairs.flat_map(|(left, right)| Op::ALL.map(|op| Number::apply(op, left, right, powers)));
    let mut seen = HashSet::new();
    all.filter(|value| value.sign() != Some(Sign::Undefined) && seen.insert(value.clone()))
        .collect()
}

/// A value of this height in which no part is undefined, as most tall random boards are.
fn defined(rng: &mut Rng, height: u32, ops: &[Op]) -> Number {
    if height == 0 {
        return Number::digit(rng.u8(1..10));
    }
    let (left, right) = (defined(rng, height - 1, ops), defined(rng, height - 1, ops));
    let value = Number::apply(*rng.choice(ops).unwrap(), &left, &right, Powers::default());
    if value.possible_signs().all(|sign| sign != Sign::Undefined) { value } else { left }
}

/// Neighbours in the order are the closest pairs, so this covers every root of `+` and `-`.
#[test]
fn all_values_of_height_two_are_ordered_and_serve_as_exponents() {
    assert_eq!(values(1, Powers::default()).len(), 138);
    assert_eq!(values(2, Powers::default()).len(), 37_752);

    // The widest reading has every value that the others have.
    let widest = rules(READINGS[3]).powers();
    let minus_one = Number::apply(Op::Sub, &Number::digit(0), &Number::digit(1), widest);
    let values = values(2, widest);
    for powers in READINGS.map(|reading| rules(reading).powers()) {
        let decided =
            |exponent| Number::apply(Op::Pow, &minus_one, exponent, powers).sign().is_some();
        assert!(values.iter().all(decided));
    }
    let size = |value: &Number| match value.sign() {
        Some(Sign::Negative) => Number::apply(Op::Mul, value, &minus_one, widest),
        _ => value.clone(),
    };
    let mut seen = HashSet::new();
    let mut sizes: Vec<Number> =
        values.iter().map(size).filter(|n| seen.insert(n.clone())).collect();
    sizes.sort_unstable_by(|a, b| a.compare(b).unwrap());
    assert!(sizes.is_sorted_by(|a, b| a.compare(b).unwrap().is_lt()));
}

#[test]
fn every_seeded_board_of_height_three_has_a_sign() {
    let mut rng = Rng::with_seed(1);
    for reading in READINGS {
        let rules = rules(reading);
        for _ in 0..10_000 {
            let board = random::board(&mut rng, &rules, 3, 0);
            assert!(evaluate(&board, &rules).unwrap().sign().is_some(), "{board} {rules}");
        }
    }
}

/// The value in floats, unless some step is one that floats get wrong.
fn tame_value(board: &Board, cell: usize) -> Option<f64> {
    let op = match board.cells()[cell]? {
        Symbol::Digit(digit) => return Some(digit.value().into()),
        Symbol::Op(op) => op,
    };
    let (left, right) = (tame_value(board, 2 * cell + 1)?, tame_value(board, 2 * cell + 2)?);
    let value = match op {
        Op::Add => left + right,
        Op::Sub => left - right,
        Op::Mul => left * right,
        Op::Div => left / right,
        Op::Pow if left > 0.0 && right.abs() < 100.0 => left.powf(right),
        Op::Pow => return None,
    };
    let cancels = matches!(op, Op::Add | Op::Sub) && value.abs() < 1e-2 * left.abs();
    (!cancels && (1e-100..1e100).contains(&value.abs())).then_some(value)
}

#[test]
fn magnitudes_agree_with_floats_where_floats_are_safe() {
    let (mut rng, rules) = (Rng::with_seed(2), rules("digits=1-9"));
    for (height, wanted) in [(2, 2000), (3, 3000), (4, 3000), (5, 500)] {
        let boards = std::iter::repeat_with(|| random::board(&mut rng, &rules, height, 0));
        for (expected, board) in boards.filter_map(|b| Some((tame_value(&b, 0)?, b))).take(wanted) {
            let evaluation = evaluate(&board, &rules).unwrap();
            let found: f64 = evaluation.value().magnitude().unwrap().parse().unwrap();
            assert!((found / expected - 1.0).abs() < 1e-5, "{board}: {found} for {expected}");
        }
    }
}

#[test]
fn the_laws_of_algebra_are_never_contradicted() {
    let mut rng = Rng::with_seed(3);
    let apply =
        |op, left: &Number, right: &Number| Number::apply(op, left, right, Powers::default());
    let [add, mul, div, pow] = [Op::Add, Op::Mul, Op::Div, Op::Pow]
        .map(|op| move |a: &Number, b: &Number| apply(op, a, b));
    let (mut proven, mut asked) = (0, 0);
    for _ in 0..600 {
        let [a, b, c] = [(); 3].map(|()| {
            let height = rng.u32(1..=3);
            defined(&mut rng, height, &Op::ALL)
        });
        if [&a, &b].iter().any(|base| base.sign() != Some(Sign::Positive)) {
            continue;
        }
        for (left, right) in [
            (add(&add(&a, &b), &c), add(&a, &add(&c, &b))),
            (mul(&a, &add(&b, &c)), add(&mul(&a, &b), &mul(&c, &a))),
            (mul(&div(&c, &a), &a), c.clone()),
            (pow(&a, &add(&b, &c)), mul(&pow(&a, &b), &pow(&a, &c))),
            (pow(&pow(&a, &b), &c), pow(&a, &mul(&b, &c))),
            (pow(&mul(&a, &b), &c), mul(&pow(&a, &c), &pow(&b, &c))),
        ] {
            let order = left.compare(&right);
            assert!(order.is_none_or(|order| order.is_eq()), "{a}, {b}, {c}: {left} and {right}");
            let more = add(&left, &a).compare(&right);
            assert!(more.is_none_or(|order| order.is_gt()), "{a}, {b}, {c}: {left} and {right}");
            proven += usize::from(order.is_some());
            asked += 1;
        }
    }
    assert!(proven * 10 > asked * 9, "{proven} of {asked}");
}

#[test]
fn the_tallest_values_are_worked_out_and_cancel_with_their_mirror() {
    use Op::{Add, Div, Mul, Pow, Sub};
    for (seed, ops) in
        [&Op::ALL[..], &[Pow], &[Add, Mul], &[Sub, Div], &[Add, Div, Pow]].iter().enumerate()
    {
        let [left, right] = [(); 2].map(|()| defined(&mut Rng::with_seed(seed as u64), 11, ops));
        assert!(left.sign().is_some(), "{ops:?}");
        assert_eq!(Number::apply(Sub, &left, &right, Powers::default()).sign(), Some(Sign::Zero));
    }
}
