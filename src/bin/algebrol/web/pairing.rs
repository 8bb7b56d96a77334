//! The pairings of `docs/proofs.md`, cell by cell, so that the page can draw and play them.
//!
//! The library proves them through tables of labels, which name no pairs. Here each cell but one
//! has a partner. Positive writes the lone cell, and then completes each pair that Negative starts.
//! A pair *matches* if both its symbols stand for zero or neither does, and a full tree whose pairs
//! all match is above zero.

use algebrol::game::{Board, Digit, Move, OpSet, Position, Rules, Side, Switch, Symbol, Turn};
use algebrol::number::Op;
use algebrol::strategy::Theorem;
use serde::Serialize;

/// The switches that the proofs take into account. Under any other, no pairing is claimed.
const COVERED: [Switch; 7] = [
    Switch::Digits,
    Switch::Ops,
    Switch::RootOps,
    Switch::ZeroPowZero,
    Switch::NegativeBase,
    Switch::OnZero,
    Switch::OnUndefined,
];

/// A pairing that wins the empty tree for Positive, and how a position stands with it.
#[derive(Debug, Serialize)]
pub struct Pairing {
    theorem: Theorem,
    /// The cell that has no partner.
    lone: usize,
    pairs: Vec<[usize; 2]>,
    /// Whether Positive still wins by it from this position.
    holds: bool,
    /// Positive's move, if it holds and Positive is to move.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    reply: Option<Move>,
}

impl Pairing {
    /// `None` if neither theorem applies to this tree under these rules.
    pub fn of(position: &Position, rules: &Rules) -> Option<Pairing> {
        let board = position.board();
        let theorem = theorem_for(board, rules)?;
        let mut pairs = Vec::new();
        let lone = pair_up(board, 0, theorem, &mut pairs)?;
        let mut pairing = Pairing { theorem, lone, pairs, holds: false, reply: None };
        match (pairing.owed(board, rules).as_deref(), position.turn()) {
            (Some([]), Turn::Signed(Side::Negative)) => pairing.holds = true,
            (Some(&[reply]), Turn::Signed(Side::Positive)) => {
                (pairing.holds, pairing.reply) = (true, Some(reply));
            }
            _ => {}
        }
        Some(pairing)
    }

    /// The moves that would fill the lone cell and complete every started pair. `None` if
    /// something that is written already does not match.
    fn owed(&self, board: &Board, rules: &Rules) -> Option<Vec<Move>> {
        let mut owed = Vec::new();
        let mut require = |cell: usize, fits: &dyn Fn(Symbol) -> bool| {
            if let Some(written) = board.cells()[cell] {
                return fits(written).then_some(());
            }
            let symbol = rules.symbols(board, cell).find(|&symbol| fits(symbol))?;
            owed.push(Move::Write { cell, symbol });
            Some(())
        };
        require(self.lone, &|symbol| !is_zero(symbol))?;
        for &[left, right] in &self.pairs {
            match (board.cells()[left], board.cells()[right]) {
                (Some(written), _) => require(right, &|symbol| is_match(written, symbol))?,
                (None, Some(written)) => require(left, &|symbol| is_match(symbol, written))?,
                (None, None) => {}
            }
        }
        Some(owed)
    }
}

fn theorem_for(board: &Board, rules: &Rules) -> Option<Theorem> {
    // The root's operators are among the others, so what it has, every cell has.
    let has = |symbols: &str| has_any(rules.root_ops(), symbols);
    let is_covered = rules.changes().iter().all(|(switch, _)| match switch {
        Switch::Supply => rules.supply_suffices_for(board),
        _ => COVERED.contains(switch),
    });
    if !is_covered || !has("*/^") {
        None
    } else if rules.digits().contains(Digit::ZERO) {
        (has("+-") && rules.digits().iter().count() > 1).then_some(Theorem::Pairing)
    } else {
        (has("-") && !board.is_leaf(0)).then_some(Theorem::BlockPairing)
    }
}

fn has_any(ops: OpSet, symbols: &str) -> bool {
    ops.iter().any(|op| symbols.contains(op.to_char()))
}

/// Adds the pairs under `cell`, each in infix order, and returns the one cell that is left over:
/// the first digit, or without a zero the operator of the first block.
fn pair_up(
    board: &Board,
    cell: usize,
    theorem: Theorem,
    pairs: &mut Vec<[usize; 2]>,
) -> Option<usize> {
    let by_blocks = theorem == Theorem::BlockPairing;
    let Some((left, right)) = board.children(cell) else {
        return (!by_blocks).then_some(cell);
    };
    if by_blocks && board.is_leaf(left) && board.is_leaf(right) {
        pairs.push([left, right]);
        return Some(cell);
    }
    let first = pair_up(board, left, theorem, pairs)?;
    let partner = pair_up(board, right, theorem, pairs)?;
    pairs.push([cell, partner]);
    Some(first)
}

/// A block over equal digits is zero exactly if its operator is `-`.
fn is_zero(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Digit(Digit::ZERO) | Symbol::Op(Op::Sub))
}

fn is_match(left: Symbol, right: Symbol) -> bool {
    match left {
        Symbol::Digit(_) => left == right,
        Symbol::Op(op) => matches!(op, Op::Add | Op::Sub) == is_zero(right),
    }
}

#[cfg(test)]
mod tests {
    use algebrol::evaluation::evaluate;
    use algebrol::game::{Outcome, Roles};
    use algebrol::number::Sign;
    use algebrol::strategy::Strategies;

    use super::*;

    fn rules(digits: &str, ops: &str, root_ops: &str) -> Option<Rules> {
        Rules::from_settings([("digits", digits), ("ops", ops), ("root-ops", root_ops)]).ok()
    }

    fn start(height: u32) -> Position {
        Position::new(Board::empty(height).unwrap(), Roles::PositiveFirst)
    }

    /// Follows the pairing against every reply, and counts the endings.
    fn endings(position: &Position, rules: &Rules) -> usize {
        let pairing = Pairing::of(position, rules).unwrap();
        assert!(pairing.holds, "{} under {rules}", position.board());
        if let Ok(value) = evaluate(position.board(), rules) {
            assert_eq!(value.sign(), Some(Sign::Positive), "{} under {rules}", position.board());
            return 1;
        }
        let moves = pairing.reply.map_or_else(|| position.moves(rules), |reply| vec![reply]);
        moves.into_iter().map(|next| endings(&position.play(next, rules).unwrap(), rules)).sum()
    }

    #[test]
    fn wherever_a_pairing_is_offered_it_beats_every_line() {
        let sets = ["+", "-", "^", "+-", "+*", "-/", "-^", "*/", "+-*/^"];
        let mut offered = 0;
        for digits in ["0", "7", "0,3", "2,5"] {
            let pairs = sets.iter().flat_map(|ops| sets.map(|root| rules(digits, ops, root)));
            for rules in pairs.flatten().filter(|rules| Pairing::of(&start(2), rules).is_some()) {
                assert!(endings(&start(2), &rules) > 1);
                offered += 1;
            }
        }
        // Seven choices of operators serve `0,3`. The five with `-` serve both sets without 0.
        assert_eq!(offered, 7 + 5 + 5);
    }

    #[test]
    fn it_wins_on_other_shapes_but_is_not_offered_for_a_target() {
        let few = |digits| rules(digits, "+-/^", "+-/^").unwrap();
        let on = |shape| {
            let board = Board::parse_any_shape(shape, &Rules::default()).unwrap();
            Position::new(board, Roles::PositiveFirst)
        };
        for shape in ["((_?_)?_)?_", "_?((_?_)?_)"] {
            assert!(endings(&on(shape), &few("0,3")) > 1);
            assert!(Pairing::of(&on(shape), &few("2,5")).is_none(), "a leaf is in no block");
        }
        assert!(endings(&on("(_?_)?((_?_)?(_?_))"), &few("2")) > 1);
        let handicap = Rules::default().with(Switch::Target, "1").unwrap();
        assert!(Pairing::of(&start(2), &handicap).is_none());
    }

    #[test]
    fn it_is_offered_under_a_supply_only_if_that_cannot_run_out() {
        let under =
            |supply| rules("0,3", "+/", "+/").unwrap().with(Switch::Supply, supply).unwrap();
        assert!(endings(&start(2), &under("digits=4,ops=3")) > 1);
        assert!(Pairing::of(&start(2), &under("0=3")).is_none());
    }

    #[test]
    fn where_it_is_said_to_hold_the_theorems_give_positive_the_win() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut held, mut broken) = (0, 0);
        for rules in [Rules::default(), rules("1-9", "+-*/^", "+-*/^").unwrap()] {
            let strategies = Strategies::new(rules);
            for game in 0..60 {
                let mut position = start(1 + game % 4);
                while let Some(any) = random.choice(position.moves(&rules)) {
                    let pairing = Pairing::of(&position, &rules).unwrap();
                    if pairing.holds {
                        let wanted = pairing.reply.map_or(Outcome::Loss, |_| Outcome::Win);
                        let proven = strategies.guarantee(&position).bounds().value();
                        assert_eq!(proven, Some(wanted), "{}", position.board());
                    }
                    *(if pairing.holds { &mut held } else { &mut broken }) += 1;
                    let next = pairing.reply.filter(|_| random.u8(..8) > 0).unwrap_or(any);
                    position = position.play(next, &rules).unwrap();
                }
            }
        }
        assert!(held > 300 && broken > 300, "{held} {broken}");
    }
}
