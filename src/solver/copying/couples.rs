//! A supply under which no copying strategy can be played at all.
//!
//! A reply must never be used up before it is needed. With each digit there once and the operators
//! unlimited, that pairs leaves with leaves, and splits the digits into couples that answer each
//! other. An odd number of digits has no such split. `docs/findings.md` has the proof.

use crate::game::{Board, Rules, Symbol};

/// True only if every copying strategy on the empty `board` can be left without its reply.
pub fn leaves_a_digit_over(rules: &Rules, board: &Board) -> bool {
    let limit = |symbol| rules.supply().limit(symbol);
    let leaves = board.cell_count().div_ceil(2);
    let digits = rules.digits().iter().map(|digit| limit(Symbol::Digit(digit)));
    let supplied: Vec<_> = digits.filter(|&limit| limit != Some(0)).collect();
    leaves >= 4
        && leaves.is_multiple_of(2)
        && supplied.iter().all(|&limit| limit == Some(1))
        && !supplied.len().is_multiple_of(2)
        && rules.ops().iter().all(|op| limit(Symbol::Op(op)).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;
    use crate::game::{Outcome, Position, Side};
    use crate::solver::Solver;

    #[test]
    fn the_search_finds_a_legal_strategy_just_where_the_digits_couple_up() {
        let (two, three, four) = ("_?_", "(_?_)?_", "(_?_)?(_?_)");
        for (shape, digits, ops, supply, is_legal) in [
            (four, "1-4", "+", "digits=1", true),
            (four, "1-5", "+", "digits=1", false),
            (four, "1-6", "+", "digits=1", true),
            (four, "1-6", "+", "digits=1,6=0", false),
            (four, "1-5", "+", "digits=1,5=4", true),
            (four, "1-5", "+*/^", "digits=1,ops=1", true),
            (three, "1-5", "+", "digits=1", true),
            (two, "1-5", "+", "digits=1", true),
        ] {
            // Positive wins every game here, so any legal strategy will do.
            let settings = [("digits", digits), ("ops", ops), ("supply", supply)];
            let rules = Rules::from_settings(settings).unwrap();
            let board = Board::parse_any_shape(shape, &rules).unwrap();
            let start = Position::with_mover(board.clone(), Side::Positive);
            let (solver, control) = (Solver::new(rules), Control::default());
            let found = solver.find_copying(&start, Side::Positive, Outcome::Win, &control);
            assert_eq!(found.unwrap().is_some(), is_legal, "{shape} under {rules}");
            assert_eq!(leaves_a_digit_over(&rules, &board), !is_legal, "{shape} under {rules}");
        }
    }
}
