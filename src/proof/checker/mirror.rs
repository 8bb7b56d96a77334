//! The mirror lemma: a player who copies each move into the other half ends with `x op x`.
//!
//! The open-mirror lemma is the same before a claim, where the root has only one operator. The root
//! and the claim then answer each other, and whichever sign the player gets, `x op x` must do.

use super::signs;
use super::statement::{Stance, Statement};
use crate::game::{Board, Rules, Side};
use crate::number::Op;

/// The root operators with which equal halves give each side the target.
#[derive(Debug)]
pub(super) struct Mirror {
    positive: Vec<Op>,
    negative: Vec<Op>,
}

impl Mirror {
    /// The lemma for the statement's rules and target, on a board of `height`.
    pub fn new(statement: &Statement, height: u32) -> Mirror {
        let rules = statement.rules();
        let good_ops = |side| {
            let is_good = |sign| statement.is_good(sign, Some(side));
            let serves = |op| signs::mirrored(op, height, rules).into_iter().all(is_good);
            Op::ALL.into_iter().filter(|&op| height > 0 && serves(op)).collect()
        };
        Mirror { positive: good_ops(Side::Positive), negative: good_ops(Side::Negative) }
    }

    /// Whether equal halves under `op` give `side` the target.
    pub fn serves(&self, op: Op, side: Side) -> bool {
        match side {
            Side::Positive => self.positive.contains(&op),
            Side::Negative => self.negative.contains(&op),
        }
    }

    /// Whether the root has one operator, and it serves both sides. The target is then a draw.
    pub fn serves_unclaimed(&self, rules: &Rules) -> bool {
        let serves_both = |op| Side::ALL.iter().all(|&side| self.serves(op, side));
        only_root_op(rules).is_some_and(serves_both)
    }

    /// Whether a player with a sign can open the empty board with an operator that serves.
    pub fn opens(&self, rules: &Rules, stance: Stance) -> bool {
        let Some(side) = stance.player else { return false };
        stance.moving && rules.root_ops().iter().any(|op| self.serves(op, side))
    }
}

/// The operator that the root must hold, if the rules leave no choice.
pub(super) fn only_root_op(rules: &Rules) -> Option<Op> {
    let mut ops = rules.root_ops().iter();
    ops.next().filter(|_| ops.next().is_none())
}

/// Whether the halves are equal or, for a player who is `moving`, one copied symbol short of it.
pub(super) fn is_mirrored(board: &Board, moving: bool) -> bool {
    let mut uncopied = 0;
    for (cell, &content) in board.cells().iter().enumerate() {
        let (Some(symbol), Some(twin)) = (content, board.twin(cell)) else { continue };
        match board.cells()[twin] {
            None => uncopied += 1,
            Some(copy) if copy == symbol => {}
            Some(_) => return false,
        }
    }
    uncopied == usize::from(moving)
}
