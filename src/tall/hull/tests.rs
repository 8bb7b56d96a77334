//! Hulls against the exact arithmetic.

use std::cmp::Ordering;

use dashu_int::UBig;
use dashu_ratio::RBig;
use fastrand::Rng;

use super::Round::{Down, Up};
use super::*;
use crate::number::Number;

fn exact(op: Op, left: &Number, right: &Number) -> Number {
    Number::apply(op, left, right, Powers::default())
}

fn whole(value: u64) -> Number {
    let (two, mut number) = (Number::digit(2), Number::digit(0));
    for bit in (0..64).rev() {
        let doubled = exact(Op::Mul, &number, &two);
        number = exact(Op::Add, &doubled, &Number::digit((value >> bit & 1) as u8));
    }
    number
}

fn negated(number: &Number) -> Number {
    exact(Op::Sub, &Number::digit(0), number)
}

/// The exact value of a positive, normal double.
fn of_double(double: f64) -> Number {
    let (mantissa, exponent) =
        (double.to_bits() & ((1 << 52) - 1) | 1 << 52, double.to_bits() >> 52);
    let scale = exact(Op::Sub, &whole(exponent), &whole(1075));
    exact(Op::Mul, &whole(mantissa), &exact(Op::Pow, &Number::digit(2), &scale))
}

/// How a positive `number` compares with the real that `extent` stands for, by its definition.
fn compare(number: &Number, extent: Extent) -> Option<Ordering> {
    let (code, two) = (extent.code(), Number::digit(2));
    let real = match extent {
        Extent::ZERO => return Some(Ordering::Greater),
        Extent::INFINITE => return Some(Ordering::Less),
        _ if code > 2f64.powi(256) => exact(Op::Pow, &two, &of_double(code / 2f64.powi(248))),
        _ if code < 2f64.powi(-256) => {
            let log = exact(Op::Div, &Number::digit(1), &of_double(code * 2f64.powi(248)));
            exact(Op::Pow, &two, &negated(&log))
        }
        _ => of_double(code),
    };
    number.compare(&real)
}

/// Whether `number` is in `hull`, unless the exact arithmetic cannot tell.
pub fn holds(hull: &Hull, number: &Number) -> Option<bool> {
    let (span, size) = match number.sign()? {
        Sign::Undefined => return Some(hull.undefined),
        Sign::Zero => return Some(hull.zero),
        Sign::Positive => (hull.positive, number.clone()),
        Sign::Negative => (hull.negative, negated(number)),
    };
    if span.is_empty() || compare(&size, span.low)?.is_lt() || compare(&size, span.high)?.is_gt() {
        return Some(false);
    }
    if span.kinds == Kinds::ALL {
        return Some(true);
    }
    let kind = match exact(Op::Pow, &negated(&Number::digit(1)), number).sign()? {
        Sign::Positive => Kinds::EVEN,
        Sign::Negative => Kinds::ODD,
        _ => Kinds::BROKEN,
    };
    Some(span.kinds.meets(kind))
}

/// Some values, and a hull that should hold them all.
struct Sample {
    values: Vec<Number>,
    hull: Hull,
}

/// A random tree whose leaves hold one digit or two. Every part of it is checked.
fn grow(rng: &mut Rng, height: u32, powers: Powers, checked: &mut u32) -> Sample {
    if height == 0 {
        let digit = |_| Number::digit(if rng.bool() { rng.u8(..4) } else { rng.u8(..10) });
        let mut values: Vec<Number> = (0..2).map(digit).collect();
        values.truncate(if rng.u8(..4) == 0 { 2 } else { 1 });
        let hulls = values.iter().map(|value| Hull::around(value.fraction().unwrap()));
        return Sample { hull: hulls.fold(Hull::NONE, |all, one| all.join(&one)), values };
    }
    let lower = if rng.bool() { height - 1 } else { rng.u32(..height) };
    let mut operands = [height - 1, lower].map(|height| grow(rng, height, powers, checked));
    rng.shuffle(&mut operands);
    let [left, right] = operands;
    let op = *rng.choice(&[Op::Add, Op::Sub, Op::Sub, Op::Mul, Op::Div, Op::Pow, Op::Pow]).unwrap();
    let hull = left.hull.apply(op, &right.hull, powers);
    if left.values.len() == 1 && right.values.len() == 1 {
        let preview = left.hull.preview(op, &right.hull, powers);
        assert!(preview.within(hull.signs()), "{:?} {op} {:?}", left.hull, right.hull);
    }
    let mut values = Vec::new();
    for _ in 0..left.values.len().max(right.values.len()) {
        let (x, y) = (rng.choice(&left.values).unwrap(), rng.choice(&right.values).unwrap());
        let value = Number::apply(op, x, y, powers);
        let is_held = holds(&hull, &value);
        assert_ne!(is_held, Some(false), "({x}) {op} ({y}) = {value} is not in {hull:?}");
        *checked += u32::from(is_held.is_some());
        if let Some(doubled) = left.hull.doubled(op) {
            assert_ne!(holds(&doubled, &Number::apply(op, x, x, powers)), Some(false), "{x} {op}");
        }
        values.push(value);
    }
    Sample { values, hull }
}

fn check_random_trees(seed: u64, count: u32) {
    let (mut rng, mut checked) = (Rng::with_seed(seed), 0);
    for round in 0..count {
        let powers = Powers {
            zero_pow_zero: *rng.choice(ZeroPowZero::ALL).unwrap(),
            negative_base: *rng.choice(NegativeBase::ALL).unwrap(),
        };
        grow(&mut rng, 2 + round % 3, powers, &mut checked);
    }
    assert!(checked > 4 * count, "only {checked} values could be checked");
}

#[test]
fn a_hull_holds_every_result_of_its_operands() {
    check_random_trees(1, 1_500);
}

#[test]
#[ignore = "takes a minute"]
fn a_hull_holds_every_result_in_many_more_trees() {
    check_random_trees(2, 40_000);
}

#[test]
fn ties_overflow_and_underflow_are_held() {
    let digit = |value| {
        let number = Number::digit(value);
        (Hull::around(number.fraction().unwrap()), number)
    };
    let powers = Powers::default();
    let apply = |op, left: &(Hull, Number), right: &(Hull, Number)| {
        (left.0.apply(op, &right.0, powers), exact(op, &left.1, &right.1))
    };
    let mut edges = vec![digit(0), digit(1), digit(2), apply(Op::Div, &digit(1), &digit(3))];
    let giant_exponent = apply(Op::Pow, &digit(9), &digit(9));
    // 2^256 is where doubles give way to logarithms, and 2^52 where parity can no longer be read.
    edges.push(apply(Op::Pow, &digit(2), &apply(Op::Pow, &digit(2), &digit(8))));
    edges.push(apply(Op::Pow, &digit(2), &apply(Op::Mul, &digit(6), &digit(9))));
    edges.push(apply(Op::Pow, &digit(9), &giant_exponent));
    edges.push(apply(Op::Pow, &digit(9), &edges[6]));
    for index in 4..8 {
        edges.push(apply(Op::Div, &digit(1), &edges[index]));
    }
    for index in 1..edges.len() {
        edges.push(apply(Op::Sub, &digit(0), &edges[index]));
    }
    let mut decided = 0;
    for left in &edges {
        for right in &edges {
            for op in Op::ALL {
                let (hull, value) = apply(op, left, right);
                let is_held = holds(&hull, &value);
                assert_ne!(is_held, Some(false), "({}) {op} ({}): {hull:?}", left.1, right.1);
                decided += usize::from(is_held.is_some());
            }
        }
    }
    assert!(decided > edges.len() * edges.len() * 4, "{decided}");
    // Holding everything would be sound too, so check that giants are told apart.
    let smaller = apply(Op::Pow, &digit(8), &giant_exponent);
    assert_eq!(apply(Op::Sub, &edges[6], &smaller).0.signs().only(), Some(Sign::Positive));
    assert_eq!(apply(Op::Sub, &edges[4], &edges[4]).0.only_whole(), Some(0));
}

#[test]
fn rounded_doubles_enclose_the_exact_results() {
    type Rounded = fn(Round, f64, f64) -> f64;
    let mut rng = Rng::with_seed(3);
    let fraction = |double: f64| RBig::try_from(double).unwrap();
    for _ in 0..2_000 {
        let mut draw = || (0.5 + rng.f64()) * 2f64.powi(rng.i32(-250..250) / rng.i32(1..60));
        let (a, b) = (draw(), draw());
        let cases: [(Rounded, RBig); 3] = [
            (|round, a, b| round.sum(a, -b), fraction(a) - fraction(b)),
            (Round::product, fraction(a) * fraction(b)),
            (Round::quotient, fraction(a) / fraction(b)),
        ];
        for (rounded, truth) in cases {
            let (low, high) = (rounded(Down, a, b), rounded(Up, a, b));
            assert!(fraction(low) <= truth && truth <= fraction(high), "{a} {b}");
            assert!(high <= low.next_up());
        }
        let power = |log: f64| {
            let size = of_double(log.abs());
            exact(Op::Pow, &Number::digit(2), &if log < 0.0 { negated(&size) } else { size })
        };
        assert_eq!(power(Down.log2(a)).compare(&of_double(a)), Some(Ordering::Less), "{a}");
        assert_eq!(power(Up.log2(a)).compare(&of_double(a)), Some(Ordering::Greater), "{a}");
        let log = a.log2();
        assert_eq!(of_double(Down.exp2(log)).compare(&power(log)), Some(Ordering::Less));
        assert_eq!(of_double(Up.exp2(log)).compare(&power(log)), Some(Ordering::Greater));
    }
    let large = u64::MAX - 2;
    assert!(fraction(Extent::of_whole(large, Down).code()) < RBig::from(UBig::from(large)));
    assert!(fraction(Extent::of_whole(large, Up).code()) > RBig::from(UBig::from(large)));
}

#[test]
fn set_operations_agree_with_membership() {
    let (mut rng, powers) = (Rng::with_seed(4), Powers::default());
    for _ in 0..400 {
        let [one, other] = [0; 2].map(|_| grow(&mut rng, 2, powers, &mut 0));
        let (a, b) = (one.hull, other.hull.join(&grow(&mut rng, 1, powers, &mut 0).hull));
        assert!(a.outside().avoids(&a), "{a:?}");
        for value in &one.values {
            let Some(in_b) = holds(&b, value) else { continue };
            assert_ne!(holds(&a.meet(&b), value), Some(!in_b), "{value} {a:?} {b:?}");
            assert_ne!(holds(&a.join(&b), value), Some(false));
            assert_ne!(holds(&a.outside(), value), Some(true));
            assert!(if in_b { !a.avoids(&b) } else { !a.within(&b) });
        }
    }
}
