//! Seeded games under every switch, on trees of any shape.

use algebrol::game::{Board, Move, Position, Roles, Rules, Side, Switch};
use fastrand::Rng;

use crate::common::random;

pub fn board(text: &str) -> Board {
    Board::parse_any_shape(text, &Rules::default()).unwrap()
}

/// An empty tree with this many leaves. Some have twin halves, which a player can copy.
pub fn shape(rng: &mut Rng, leaves: usize) -> Board {
    fn text(rng: &mut Rng, leaves: usize) -> String {
        if leaves == 1 {
            return "_".to_owned();
        }
        if leaves.is_multiple_of(2) && rng.u8(..3) == 0 {
            return format!("({0}?{0})", text(rng, leaves / 2));
        }
        let left = rng.usize(1..leaves);
        format!("({}?{})", text(rng, left), text(rng, leaves - left))
    }
    board(&text(rng, leaves))
}

/// The old switches at random, and a target in about half of the games.
pub fn rules(rng: &mut Rng, digits: usize, ops: usize) -> Rules {
    let targets = ["1", "2", "-1", "1/2", "-2/3", "5", "9", "64"];
    let target = if rng.bool() { "0" } else { rng.choice(targets).unwrap() };
    random::rules(rng, digits, ops).with(Switch::Target, target).unwrap()
}

/// A few limits, which are low enough to bind on a small board.
pub fn supply(rng: &mut Rng) -> String {
    let items =
        ["digits=1", "digits=2", "digits=3", "ops=1", "ops=2", "0=1", "1=0", "-=1", "^=0", "+=2"];
    let count = rng.usize(1..=3);
    (0..count).map(|_| rng.choice(items).unwrap()).collect::<Vec<_>>().join(",")
}

/// As [`rules`], with a supply that can fill `board`.
pub fn supplied_rules(rng: &mut Rng, board: &Board, digits: usize, ops: usize) -> Rules {
    loop {
        let rules = rules(rng, digits, ops).with(Switch::Supply, &supply(rng)).unwrap();
        if rules.check_supply(board).is_ok() {
            return rules;
        }
    }
}

/// A position that legal moves reach from `start`, with at most so many empty cells and any mover.
pub fn position(rng: &mut Rng, rules: &Rules, start: Board, empties: usize) -> Position {
    let mut position = Position::with_mover(start, Side::Positive);
    while position.board().empty_cells().count() > empties {
        let choice: Move = rng.choice(position.moves(rules)).unwrap();
        position = position.play(choice, rules).unwrap();
    }
    let mover = rng.choice([None, Some(Side::Positive), Some(Side::Negative)]).unwrap();
    Position::described(position.board().clone(), Roles::Open, mover)
}
