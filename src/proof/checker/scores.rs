//! Scores for the values of a half, such that a left and a right score tell whether the whole tree
//! reaches the target.

use std::cmp::Ordering;

use super::fillings::{Half, Values, negated, order, undefined};
use super::statement::Statement;
use crate::game::Side;
use crate::number::{Number, Op, Sign};

/// A rank under `+` and `-`, and a mask under the other operators.
pub(super) type Score = u16;

/// Scores under `+` and `-`, for `n` defined values. A left value scores 1 to `n`, from worst to
/// best. A right value scores one more than the number of left values that succeed with it. The
/// undefined value scores `n + 1` or 0. So the target is reached when the sum passes `n + 1`.
pub(super) fn ranks(
    values: &Values,
    statement: &Statement,
    side: Side,
    op: Op,
    half: Half,
) -> Vec<Score> {
    let is_good = |sign| statement.is_good(sign, Some(side));
    let defined = &values.sorted[1..];
    let n = defined.len();
    let mut scores = vec![if is_good(Sign::Undefined) { n + 1 } else { 0 }];
    match (half, side) {
        (Half::Left, Side::Positive) => scores.extend(1..=n),
        (Half::Left, Side::Negative) => scores.extend((1..=n).rev()),
        (Half::Right, _) => {
            for Results { negative, zero } in results(defined, op) {
                let strictly = if side == Side::Positive { n - negative - zero } else { negative };
                scores.push(1 + strictly + if is_good(Sign::Zero) { zero } else { 0 });
            }
        }
    }
    scores.into_iter().map(|score| score as Score).collect()
}

/// Whether a left and a right rank reach the target.
pub(super) fn ranks_succeed(values: &Values, left: Score, right: Score) -> bool {
    usize::from(left) + usize::from(right) > values.sorted.len()
}

/// How many left values give a result below zero with one right value, and how many give zero.
struct Results {
    negative: usize,
    zero: usize,
}

/// The results of a sum or a difference, for each of the rising values on the right.
fn results(defined: &[Number], op: Op) -> Vec<Results> {
    if op == Op::Sub {
        return (0..defined.len()).map(|place| Results { negative: place, zero: 1 }).collect();
    }
    let mut all = Vec::new();
    let mut negative = defined.len();
    for right in defined {
        let (cancels, mut zero) = (negated(right), 0);
        while negative > 0 {
            match order(&defined[negative - 1], &cancels) {
                Ordering::Less => break,
                Ordering::Equal => zero = 1,
                Ordering::Greater => {}
            }
            negative -= 1;
        }
        all.push(Results { negative, zero });
    }
    all
}

/// Scores under `* / ^`, where only the sign of the left value matters. Each of the 16 bits stands
/// for a set of signs. A left value has the sets that hold its sign, and a right value those with
/// which it always succeeds. So the target is reached when two scores share a bit.
pub(super) fn masks(
    values: &Values,
    statement: &Statement,
    side: Side,
    op: Op,
    half: Half,
) -> Vec<Score> {
    let one_of_each_sign =
        [negated(&Number::digit(1)), Number::digit(0), Number::digit(1), undefined()];
    let succeeds = |left: &Number, right: &Number| {
        let sign = Number::apply(op, left, right, statement.rules().powers()).sign();
        sign.is_some_and(|sign| statement.is_good(sign, Some(side)))
    };
    let mut scores = Vec::new();
    for value in &values.sorted {
        // A left value's own sign, or the left signs that succeed with a right value.
        let mut signs = 0;
        for (bit, sample) in one_of_each_sign.iter().enumerate() {
            let included = match half {
                Half::Left => sample.sign() == value.sign(),
                Half::Right => succeeds(sample, value),
            };
            signs |= u16::from(included) << bit;
        }
        let mut score = 0;
        for set in 0..16 {
            let has = match half {
                Half::Left => set & signs != 0,
                Half::Right => set & !signs == 0,
            };
            score |= Score::from(has) << set;
        }
        scores.push(score);
    }
    scores
}

/// Whether a left and a right mask reach the target.
pub(super) fn masks_succeed(left: Score, right: Score) -> bool {
    left & right != 0
}
