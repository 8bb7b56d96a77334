//! The mirror lemma: a player who copies each move into the other half ends with `x op x`.

use super::signs;
use super::statement::Statement;
use crate::game::{Board, Side};
use crate::number::Op;

/// The root operators with which equal halves give each side the target.
#[derive(Debug)]
pub(super) struct Mirror {
    positive: Vec<Op>,
    negative: Vec<Op>,
}

impl Mirror {
    pub fn new(statement: &Statement) -> Mirror {
        let (height, rules) = (statement.height(), statement.rules());
        let good_ops = |side| {
            let is_good = |sign| statement.is_good(sign, Some(side));
            let serves = |&op: &Op| signs::mirrored(op, height, rules).into_iter().all(is_good);
            Op::ALL.into_iter().filter(|op| height > 0 && serves(op)).collect()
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
