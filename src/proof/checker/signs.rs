//! What the signs of two values say of the sign of their sum, product or power.

use crate::game::{Digit, Rules};
use crate::number::Sign::{Negative, Positive, Undefined, Zero};
use crate::number::{Op, Powers, Sign, ZeroPowZero};

/// Every sign that `x op y` can have.
pub(in crate::proof) fn results(op: Op, x: Sign, y: Sign, powers: Powers) -> &'static [Sign] {
    match (op, x, y) {
        (_, Undefined, _) | (_, _, Undefined) | (Op::Div, _, Zero) => &[Undefined],
        (Op::Add | Op::Sub | Op::Mul, Zero, Zero) | (Op::Mul | Op::Div, Zero, _) => &[Zero],
        (Op::Mul, _, Zero) => &[Zero],
        (Op::Mul | Op::Div, ..) if x == y => &[Positive],
        (Op::Mul | Op::Div, ..) => &[Negative],
        (Op::Add, Zero | Positive, Zero | Positive) => &[Positive],
        (Op::Add, Zero | Negative, Zero | Negative) => &[Negative],
        (Op::Sub, Zero | Positive, Zero | Negative) => &[Positive],
        (Op::Sub, Zero | Negative, Zero | Positive) => &[Negative],
        (Op::Add | Op::Sub, ..) => &[Negative, Zero, Positive],
        (Op::Pow, Positive, _) | (Op::Pow, Negative, Zero) => &[Positive],
        (Op::Pow, Negative, _) => &[Negative, Positive, Undefined],
        (Op::Pow, Zero, Positive) => &[Zero],
        (Op::Pow, Zero, Zero) if powers.zero_pow_zero == ZeroPowZero::One => &[Positive],
        (Op::Pow, Zero, _) => &[Undefined],
    }
}

/// Every sign that `x op y` can have, for `x` and `y` with any of these signs.
fn all_results(op: Op, xs: &[Sign], ys: &[Sign], powers: Powers) -> Vec<Sign> {
    let occurs = |sign: &Sign| {
        xs.iter().any(|&x| ys.iter().any(|&y| results(op, x, y, powers).contains(sign)))
    };
    Sign::ALL.iter().copied().filter(occurs).collect()
}

fn of_digit(digit: Digit) -> Sign {
    if digit == Digit::ZERO { Zero } else { Positive }
}

/// Every sign that a tree of this height can have if `op` is its root and its halves are equal.
pub(super) fn mirrored(op: Op, height: u32, rules: &Rules) -> Vec<Sign> {
    let mut half: Vec<Sign> = rules.digits().iter().map(of_digit).collect();
    for _ in 1..height {
        let ops = rules.ops().iter();
        half = ops.flat_map(|op| all_results(op, &half, &half, rules.powers())).collect();
    }
    let twice = |x| match (op, x) {
        (Op::Sub, Negative | Positive) => &[Zero],
        _ => results(op, x, x, rules.powers()),
    };
    half.into_iter().flat_map(twice).copied().collect()
}
