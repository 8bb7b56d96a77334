//! The sets of signs that the rules give rise to.

use crate::game::{Board, Digit, Outcome, Rules, Side};
use crate::number::{Op, Powers, Sign, Signs};

/// The signs that give `side` the outcome `target` or better.
pub(super) fn goal(rules: &Rules, side: Side, target: Outcome) -> Signs {
    Sign::ALL.iter().copied().filter(|&sign| rules.outcome(sign, side) >= target).collect()
}

fn of_digit(digit: Digit) -> Sign {
    if digit == Digit::ZERO { Sign::Zero } else { Sign::Positive }
}

/// Includes the sign of every full subtree of this height.
pub(super) fn of_subtrees(rules: &Rules, height: u32) -> Signs {
    let mut signs: Signs = rules.digits().iter().map(of_digit).collect();
    for _ in 0..height {
        let results = |op| signs.apply(op, signs, rules.powers()).iter();
        signs = rules.ops().iter().flat_map(results).collect();
    }
    signs
}

/// Includes the sign of every full subtree of the shape that `board` has under `cell`.
pub(super) fn under(rules: &Rules, board: &Board, cell: usize) -> Signs {
    match board.children(cell) {
        None => of_subtrees(rules, 0),
        Some(_) if board.is_complete() => of_subtrees(rules, board.height() - (cell + 1).ilog2()),
        Some((left, right)) => {
            let (left, right) = (under(rules, board, left), under(rules, board, right));
            rules.ops().iter().flat_map(|op| left.apply(op, right, rules.powers()).iter()).collect()
        }
    }
}

/// Includes the sign of `x op x` whenever `x` has one of `signs`.
pub(super) fn doubled(signs: Signs, op: Op, powers: Powers) -> Signs {
    let double = |sign| match (op, sign) {
        (Op::Sub, Sign::Negative | Sign::Positive) => Signs::from(Sign::Zero),
        _ => Signs::from(sign).apply(op, Signs::from(sign), powers),
    };
    signs.iter().flat_map(|sign| double(sign).iter()).collect()
}
