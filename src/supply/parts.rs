//! The halves of a board, each kept once, with its range of values and its moves.
//!
//! A [`Part`] is a tree of the tall search's forest. That forest merges subtrees with equal values
//! and cuts away cells that cannot matter, by ranges alone, which hold under any supply.

use std::sync::{Arc, OnceLock};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use super::hold::{Hold, Holds, Range};
use super::pool::Cells;
use super::signs::SignTables;
use crate::game::{Board, Digit, Rules, Symbol};
use crate::number::Number;
use crate::tall::{Allowance, Branch, Forest, Hull, Operator, Shape, Tree};

/// Parts up to this height merge enough to be played out, however empty. Others need few live cells.
const PLAYED_HEIGHT: u8 = 2;
pub const PLAYED_CELLS: u16 = 4;

/// The number of a [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId(pub u32);

/// Whether a zero can still be written. Without one, far fewer parts can be zero or undefined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Zeros {
    Left,
    Gone,
}

/// A move in a cell that can still matter.
#[derive(Clone, Copy)]
pub struct Step {
    pub to: PartId,
    pub symbol: Symbol,
    /// The cell's place in the part, folded into a byte. It only tells moves apart for their order.
    pub place: u8,
    /// Whether it seems to write a digit beside the same digit. That too is only for the order.
    pub repeats: bool,
    /// What the range of the part that it leads to holds by itself.
    pub sure: Hold,
}

/// The arrays are indexed by [`Zeros`].
#[repr(C)]
pub struct Part {
    pub ranges: [Range; 2],
    /// The empty cells of each kind that can still matter.
    pub leaves: u16,
    pub operators: u16,
    height: u8,
    pub holds: [OnceLock<Holds>; 2],
    pub hulls: [Hull; 2],
    tree: Tree,
    steps: OnceLock<Box<[Step]>>,
    by_sign: OnceLock<PartId>,
}

impl Part {
    pub fn live(&self) -> u16 {
        self.leaves + self.operators
    }

    /// Whether all the ways to fill it are few enough to be looked at.
    #[inline]
    pub fn can_be_played_out(&self) -> bool {
        self.height <= PLAYED_HEIGHT || self.live() <= PLAYED_CELLS
    }

    /// The live cells by kind, for a part that can be played out.
    #[inline]
    pub fn cells(&self) -> Cells {
        Cells { leaves: self.leaves as u8, operators: self.operators as u8 }
    }
}

pub struct Parts {
    pub rules: Rules,
    pub forest: Forest,
    pub signs: SignTables,
    parts: boxcar::Vec<Part>,
    by_tree: DashMap<Tree, PartId, FxBuildHasher>,
}

impl Parts {
    pub fn new(rules: Rules, allowance: &Arc<Allowance>) -> Parts {
        let forest = Forest::new(rules.without_supply(), 0, allowance);
        let signs = SignTables::new(rules.powers());
        Parts { rules, forest, signs, parts: boxcar::Vec::new(), by_tree: DashMap::default() }
    }

    #[inline]
    pub fn get(&self, id: PartId) -> &Part {
        &self.parts[id.0 as usize]
    }

    /// The part under `cell`, which is not an operator at the root.
    pub fn under(&self, board: &Board, cell: usize) -> PartId {
        self.of(self.tree_under(board, cell))
    }

    pub fn zero(&self) -> PartId {
        self.of(self.forest.cell(Some(Symbol::Digit(Digit::ZERO)), None, false))
    }

    fn tree_under(&self, board: &Board, cell: usize) -> Tree {
        let operands =
            board.children(cell).map(|(l, r)| [l, r].map(|child| self.tree_under(board, child)));
        self.forest.cell(board.cells()[cell], operands, false)
    }

    fn of(&self, tree: Tree) -> PartId {
        if let Some(known) = self.by_tree.get(&tree) {
            return *known;
        }
        let part = self.describe(tree);
        self.forest.account.charge(size_of::<Part>() + 8);
        self.forest.account.charge_entry::<(Tree, PartId)>();
        let number = |part| self.parts.push(part).try_into().expect("the memory limits the count");
        *self.by_tree.entry(tree).or_insert_with(|| PartId(number(part)))
    }

    fn describe(&self, tree: Tree) -> Part {
        let node = self.forest.node(tree);
        let (leaves, operators, without_zero) = match node.shape {
            Shape::EmptyLeaf => (1, 0, Hull { zero: false, ..node.range }),
            Shape::Branch(Branch { operator, left, right }) if node.live > 0 => {
                let [left, right] = [left, right].map(|operand| self.get(self.of(operand)));
                let (leaves, gone) = (left.leaves + right.leaves, Zeros::Gone as usize);
                let apply =
                    |op| left.hulls[gone].apply(op, &right.hulls[gone], self.rules.powers());
                let hull = match leaves {
                    0 => node.range,
                    _ => operator.choices().fold(Hull::NONE, |hull, op| hull.join(&apply(op))),
                };
                (leaves, node.live - leaves, hull)
            }
            _ => (0, 0, node.range),
        };
        let hulls = [node.range, without_zero];
        Part {
            ranges: hulls.each_ref().map(Range::of),
            leaves,
            operators,
            height: node.height,
            holds: Default::default(),
            hulls,
            tree,
            steps: OnceLock::new(),
            by_sign: OnceLock::new(),
        }
    }

    /// Every move in a cell that can still matter, with any symbol that the supply has at the start.
    #[inline]
    pub fn steps<'a>(&self, part: &'a Part) -> &'a [Step] {
        part.steps.get_or_init(|| {
            let steps = self.find_steps(part).into_boxed_slice();
            self.forest.account.charge_block(&*steps);
            steps
        })
    }

    fn find_steps(&self, part: &Part) -> Vec<Step> {
        let step = |tree, symbol| {
            let to = self.of(tree);
            let sure = Holds::of_range(&self.get(to).ranges[Zeros::Left as usize]).waiting;
            Step { to, symbol, place: 0, repeats: false, sure }
        };
        let is_supplied = |symbol| self.rules.supply().limit(symbol) != Some(0);
        let branch = match self.forest.node(part.tree).shape {
            Shape::Branch(branch) if part.live() > 0 => branch,
            Shape::EmptyLeaf => {
                let digits =
                    self.rules.digits().iter().map(Symbol::Digit).zip(self.forest.digits());
                let supplied = digits.filter(|&(digit, _)| is_supplied(digit));
                return supplied.map(|(digit, &tree)| step(tree, digit)).collect();
            }
            _ => return Vec::new(),
        };
        let mut steps = Vec::new();
        if let Operator::OneOf(ops) = branch.operator {
            for op in ops.iter().filter(|&op| is_supplied(Symbol::Op(op))) {
                let written = Branch { operator: Operator::Written(op), ..branch };
                steps.push(step(self.forest.branch(written), Symbol::Op(op)));
            }
        }
        for (side, operand, other) in
            [(1, branch.left, branch.right), (2, branch.right, branch.left)]
        {
            let operand = self.get(self.of(operand));
            for below in self.steps(operand) {
                let to = self.get(below.to).tree;
                let changed = match side {
                    1 => Branch { left: to, ..branch },
                    _ => Branch { right: to, ..branch },
                };
                steps.push(Step {
                    place: below.place.wrapping_mul(2).wrapping_add(side),
                    repeats: below.repeats || operand.height == 0 && to == other,
                    ..step(self.forest.branch(changed), below.symbol)
                });
            }
        }
        steps
    }

    /// A part that plays as `id` does where only its sign matters.
    #[inline]
    pub fn by_sign(&self, id: PartId) -> PartId {
        let part = self.get(id);
        *part.by_sign.get_or_init(|| self.of(self.forest.by_sign(part.tree)))
    }

    /// The exact value of a part that has no live cell.
    pub fn value(&self, part: &Part) -> &Number {
        self.forest.value(part.tree)
    }
}
