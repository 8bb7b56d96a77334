//! The signed-sum strategy, for the operators `+` and `-` alone: keep the tree's *worth* up.
//!
//! Worth counts in halves of the least digit plus the greatest. A full tree has an even worth, and a
//! value at least that good. A move costs 1 at most, and the owner can always round an odd worth up
//! or keep an even one. `docs/proofs.md` has the proof.

use rustc_hash::FxHashMap;

use crate::game::{Complete, Digit, Outcome, Plain, Rules, Side, Symbol, Turn};
use crate::number::{Op, Sign};

/// What a subtree is worth to each side, and how many of its cells are filled.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Worth {
    positive: i32,
    negative: i32,
    filled: i32,
}

impl Worth {
    /// The worth of a subtree above height 1.
    fn joined(op: Option<Symbol>, left: Worth, right: Worth) -> Worth {
        let (positive, negative) = match op {
            Some(Symbol::Op(Op::Add)) => (right.positive, right.negative),
            Some(_) => (right.negative, right.positive),
            None => (-right.filled, -right.filled),
        };
        Worth {
            positive: left.positive + positive,
            negative: left.negative + negative,
            filled: left.filled + right.filled + i32::from(op.is_some()),
        }
    }

    /// Whether a whole tree of this worth gives `player` the `target`. An unclaimed player's own
    /// claim is left to the caller.
    pub(super) fn forces(self, rules: &Rules, player: Turn, target: Outcome, moving: bool) -> bool {
        let spare = |side| {
            let worth = if side == Side::Positive { self.positive } else { self.negative };
            if rules.outcome(Sign::Zero, side) >= target { worth } else { worth - 2 }
        };
        if let Turn::Signed(side) = player {
            return spare(side) + i32::from(moving) >= 0;
        }
        let (positive, negative) = (spare(Side::Positive), spare(Side::Negative));
        // Either claim has an answer, and after any symbol there is a sign to claim.
        !moving
            && target == Outcome::Draw
            && positive.min(negative) >= -1
            && positive.max(negative) >= 1
    }
}

/// The cells of a subtree of height 1: its operator, then its leaves.
type Block = [Option<Symbol>; 3];

/// The worth of every subtree of height 1.
#[derive(Debug)]
pub(super) struct Blocks(FxHashMap<Block, Worth>);

impl Blocks {
    /// There are none if the theorem fails for these digits. The operators must be `+` and `-`.
    pub(super) fn solve(rules: &Plain) -> Option<Blocks> {
        let digits = || rules.digits().iter().map(|digit| i32::from(digit.value()));
        let range = digits().min()? + digits().max()?;
        if range == 0 {
            return None;
        }
        let mut blocks = Blocks(Default::default());
        let empty = blocks.search([None; 3], rules, range);
        (empty.positive >= 1 && empty.negative >= -1).then_some(blocks)
    }

    fn search(&mut self, block: Block, rules: &Rules, range: i32) -> Worth {
        if let Some(&known) = self.0.get(&block) {
            return known;
        }
        let worth = match block {
            [Some(Symbol::Op(op)), Some(Symbol::Digit(left)), Some(Symbol::Digit(right))] => {
                let [left, right] = [left, right].map(Digit::value).map(i32::from);
                let value = if op == Op::Add { left + right } else { left - right };
                let [positive, negative] = [value, -value].map(|value| 2 * value.div_euclid(range));
                Worth { positive, negative, filled: 3 }
            }
            _ => {
                let after = after_each_move(block, rules).into_iter();
                let after: Vec<Worth> = after.map(|next| self.search(next, rules, range)).collect();
                Worth {
                    positive: held(after.iter().map(|worth| worth.positive)),
                    negative: held(after.iter().map(|worth| worth.negative)),
                    filled: after[0].filled - 1,
                }
            }
        };
        self.0.insert(block, worth);
        worth
    }
}

fn after_each_move(block: Block, rules: &Rules) -> Vec<Block> {
    let ops = rules.ops().iter().map(|op| (0, Symbol::Op(op)));
    let digits =
        rules.digits().iter().flat_map(|digit| [1, 2].map(|at| (at, Symbol::Digit(digit))));
    let mut after = Vec::new();
    for (cell, symbol) in ops.chain(digits).filter(|&(cell, _)| block[cell].is_none()) {
        let mut next = block;
        next[cell] = Some(symbol);
        after.push(next);
    }
    after
}

/// The most that no move lowers by more than 1, and that some move keeps or rounds up to even.
fn held(after: impl Iterator<Item = i32> + Clone) -> i32 {
    let (least, greatest) =
        (after.clone().fold(i32::MAX, i32::min), after.fold(i32::MIN, i32::max));
    (least + 1).min(greatest - greatest.rem_euclid(2))
}

/// The worth of every inner cell of one board, which obeys the rules and has height 1 or more.
pub(super) struct Ledger<'a> {
    blocks: &'a Blocks,
    board: Complete<'a>,
    cells: Vec<Worth>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(blocks: &'a Blocks, board: Complete<'a>) -> Ledger<'a> {
        let inner_cells = board.cells().len() / 2;
        let mut ledger = Ledger { blocks, board, cells: vec![Worth::default(); inner_cells] };
        for cell in (0..inner_cells).rev() {
            ledger.cells[cell] = ledger.worth(cell, |at| board.cells()[at], |at| ledger.cells[at]);
        }
        ledger
    }

    pub(super) fn root(&self) -> Worth {
        self.cells[0]
    }

    /// The worth of the whole tree once `symbol` is written in `written`.
    pub(super) fn root_after(&self, written: usize, symbol: Symbol) -> Worth {
        let content = |at| if at == written { Some(symbol) } else { self.board.cells()[at] };
        let mut cell = if self.board.is_leaf(written) { (written - 1) / 2 } else { written };
        let mut worth = self.worth(cell, content, |at| self.cells[at]);
        while cell > 0 {
            let parent = (cell - 1) / 2;
            worth =
                self.worth(parent, content, |at| if at == cell { worth } else { self.cells[at] });
            cell = parent;
        }
        worth
    }

    fn worth(
        &self,
        cell: usize,
        content: impl Fn(usize) -> Option<Symbol>,
        child: impl Fn(usize) -> Worth,
    ) -> Worth {
        let (left, right) = self.board.children(cell).expect("an inner cell");
        if self.board.is_leaf(left) {
            self.blocks.0[&[cell, left, right].map(content)]
        } else {
            Worth::joined(content(cell), child(left), child(right))
        }
    }
}
