//! Every value up to height 2, in order, so that a board up to height 3 needs no arithmetic.
//!
//! Such a value has a canonical form ([`Value`]), which makes equality structural. Distinct
//! magnitudes are ordered by logarithms with proven error bounds. From then on a value is a
//! [`Ranked`] integer, and the sign at the root follows from the two halves' ranks and kinds.

mod kind;
mod logarithm;
mod value;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::number::{Op, Powers, Sign};
pub use kind::Kind;
pub use value::Value;

/// All that the root needs to know of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranked {
    /// The place among the values ranked with this one, unless it is undefined.
    ///
    /// Zero has rank 0, and opposite values have opposite ranks.
    pub rank: Option<i32>,
    pub kind: Kind,
}

impl Ranked {
    /// The sign of `self op right`, where both were ranked together.
    pub fn sign_under(self, op: Op, right: Ranked, powers: Powers) -> Sign {
        let Some((left_rank, right_rank)) = self.rank.zip(right.rank) else {
            return Sign::Undefined;
        };
        match op {
            Op::Add => sign_of((left_rank + right_rank).into()),
            Op::Sub => sign_of((left_rank - right_rank).into()),
            _ => product_sign(op, self.kind.sign(), right.kind, powers),
        }
    }
}

/// The sign under `*`, `/` or `^`, where sizes do not matter.
pub fn product_sign(op: Op, left: Sign, right: Kind, powers: Powers) -> Sign {
    debug_assert!(!matches!(op, Op::Add | Op::Sub));
    match (op, left, right.sign()) {
        (_, Sign::Undefined, _) | (_, _, Sign::Undefined) => Sign::Undefined,
        (Op::Pow, base, _) => right.raises(base, powers),
        (Op::Div, _, Sign::Zero) => Sign::Undefined,
        (_, Sign::Zero, _) | (_, _, Sign::Zero) => Sign::Zero,
        (_, left, right) if left == right => Sign::Positive,
        _ => Sign::Negative,
    }
}

fn sign_of(number: i64) -> Sign {
    [Sign::Negative, Sign::Zero, Sign::Positive][(number.signum() + 1) as usize]
}

/// Ranks `values` among themselves.
///
/// # Panics
/// If two magnitudes are too close to order. A test ranks every value that any rules allow.
pub fn rank(values: &[Value], powers: Powers) -> Vec<Ranked> {
    let mut seen = FxHashMap::with_capacity_and_hasher(values.len() / 2, Default::default());
    let mut magnitudes = Vec::new();
    let mut index_of = |magnitude| {
        *seen.entry(magnitude).or_insert_with(|| {
            magnitudes.push(magnitude);
            magnitudes.len() - 1
        })
    };
    let indices: Vec<_> = values.iter().map(|value| value.magnitude().map(&mut index_of)).collect();

    let mut order: Vec<_> =
        magnitudes.par_iter().map(|magnitude| magnitude.log2()).enumerate().collect();
    order.par_sort_unstable_by_key(|(_, log)| log.low);
    assert!(order.windows(2).all(|pair| pair[0].1.high < pair[1].1.low), "too close to order");
    let mut places = vec![0; order.len()];
    for (place, (index, _)) in (1..).zip(order) {
        places[index] = place;
    }

    let ranked = |(value, index): (&Value, Option<usize>)| {
        let place = index.map_or(0, |index| places[index]);
        let rank = match value.sign() {
            Sign::Undefined => None,
            Sign::Negative => Some(-place),
            Sign::Zero | Sign::Positive => Some(place),
        };
        Ranked { rank, kind: value.kind(powers) }
    };
    values.iter().zip(indices).map(ranked).collect()
}
