//! The signed-sum lemma, for the operators `+` and `-` alone.
//!
//! A tree has a whole *worth* to each side, in units of half of `range`, which is the least digit
//! plus the greatest. A full tree has an even worth, and a value at least that good. No move lowers
//! the worth by more than 1; some move does not lower it, and raises it if it is odd. So a player
//! who waits with an even worth, or moves with one less, keeps that worth to the end.

use rustc_hash::FxHashMap;

use super::statement::{Stance, Statement};
use crate::game::{Board, DigitSet, Outcome, Side, Symbol};
use crate::number::{Op, Sign};

const OPS: [Op; 2] = [Op::Add, Op::Sub];

/// A subtree of height 1, and the side for which it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Block {
    side: Side,
    op: Option<Op>,
    left: Option<i32>,
    right: Option<i32>,
}

#[derive(Debug)]
pub(super) struct Sums {
    digits: Vec<i32>,
    range: i32,
    blocks: FxHashMap<Block, i32>,
}

impl Sums {
    /// The lemma for a statement, if it holds under those rules and at that height.
    pub fn new(statement: &Statement) -> Option<Sums> {
        let rules = statement.rules();
        let has_both = rules.ops().iter().eq(OPS) && rules.root_ops().iter().eq(OPS);
        if !has_both || statement.height() == 0 {
            return None;
        }
        let mut sums = Sums::with_digits(rules.digits())?;
        let empty = |side| Block { side, op: None, left: None, right: None };
        let [positive, negative] = [Side::Positive, Side::Negative].map(empty);
        (sums.solve(positive) >= 1 && sums.solve(negative) >= -1).then_some(sums)
    }

    fn with_digits(digits: DigitSet) -> Option<Sums> {
        let digits: Vec<i32> = digits.iter().map(|digit| digit.value().into()).collect();
        let range = digits.iter().min()? + digits.iter().max()?;
        (range > 0).then(|| Sums { digits, range, blocks: FxHashMap::default() })
    }

    /// The greatest worth that a block may be given. It is kept, as are those after every move.
    fn solve(&mut self, block: Block) -> i32 {
        let worth = if let (Some(op), Some(left), Some(right)) = (block.op, block.left, block.right)
        {
            let value = if op == Op::Add { left + right } else { left - right };
            let value = if block.side == Side::Positive { value } else { -value };
            2 * value.div_euclid(self.range)
        } else {
            let (mut least, mut greatest) = (i32::MAX, i32::MIN);
            for next in self.after_each_move(block) {
                let worth = self.solve(next);
                (least, greatest) = (least.min(worth), greatest.max(worth));
            }
            (least + 1).min(2 * greatest.div_euclid(2))
        };
        self.blocks.insert(block, worth);
        worth
    }

    fn after_each_move(&self, block: Block) -> Vec<Block> {
        let mut after = Vec::new();
        if block.op.is_none() {
            after.extend(OPS.map(|op| Block { op: Some(op), ..block }));
        }
        for &digit in &self.digits {
            if block.left.is_none() {
                after.push(Block { left: Some(digit), ..block });
            }
            if block.right.is_none() {
                after.push(Block { right: Some(digit), ..block });
            }
        }
        after
    }

    /// Whether a player reaches the target on an unfinished board that obeys the rules.
    pub fn forces(&self, statement: &Statement, board: &Board, stance: Stance) -> bool {
        // How much worth a side has to spare, if it waits.
        let spare = |side| {
            let needed = if statement.is_good(Sign::Zero, Some(side)) { 0 } else { 2 };
            self.worth(board, 0, side) - needed
        };
        match stance.player {
            Some(side) if stance.moving => spare(side) >= -1,
            Some(side) => spare(side) >= 0,
            None if stance.moving => Side::ALL.iter().any(|&claim| spare(claim) >= 0),
            // Either claim has an answer, and after any symbol there is a sign to claim.
            None => {
                statement.target() == Outcome::Draw
                    && Side::ALL.iter().all(|&side| spare(side) >= -1)
                    && Side::ALL.iter().any(|&claim| spare(claim) >= 1)
            }
        }
    }

    /// The worth of the subtree under an inner cell.
    fn worth(&self, board: &Board, cell: usize, side: Side) -> i32 {
        let (left, right) = board.children(cell).expect("an inner cell");
        let op = if let Some(Symbol::Op(op)) = board.cells()[cell] { Some(op) } else { None };
        if board.is_leaf(left) {
            let digit = |leaf: usize| match board.cells()[leaf] {
                Some(Symbol::Digit(digit)) => Some(digit.value().into()),
                _ => None,
            };
            return self.blocks[&Block { side, op, left: digit(left), right: digit(right) }];
        }
        let on_right = match op {
            Some(Op::Add) => self.worth(board, right, side),
            Some(_) => self.worth(board, right, side.opponent()),
            None => -filled_cells(board, right),
        };
        self.worth(board, left, side) + on_right
    }
}

fn filled_cells(board: &Board, cell: usize) -> i32 {
    let below = match board.children(cell) {
        Some((left, right)) => filled_cells(board, left) + filled_cells(board, right),
        None => 0,
    };
    below + i32::from(board.cells()[cell].is_some())
}
