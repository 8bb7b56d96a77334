//! Partly filled subtrees of any shape, each kept once, with all that cannot matter cut away.
//!
//! A subtree that no filling can change becomes its value, `x + 0` becomes `x`, and a cell that has
//! one legal symbol is filled in. So a [`Tree`] plays as its subtree does, apart from the cells that
//! were cut away. Those are *spare*: filling one is a pass.
//!
//! Equal subtrees share one `Tree`, which is therefore an exact key. What a tree looks like does
//! not depend on which trees were planted before it, so any number of searches may share a forest.
//!
//! A tree that has the [stand-in](super::stand_in) is no board's subtree. It serves plans alone.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use super::aim::Scoreboard;
use super::hull::{Extent, Hull, Kinds, Span};
use super::limits::{Account, Allowance};
use crate::game::{Independent, OpSet, Symbol};
use crate::number::{Fraction, Number, Op, Powers, Sign};

/// A subtree in a [`Forest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tree(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Written(Op),
    /// An empty cell, with more than one choice.
    OneOf(OpSet),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Branch {
    pub operator: Operator,
    pub left: Tree,
    pub right: Tree,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A fraction, or the undefined value.
    Value,
    EmptyLeaf,
    Branch(Branch),
    /// A full tree, of whose value only the range is known.
    Blur,
    /// The [stand-in](super::stand_in), whose moves are the node's `steps`.
    StandIn,
}

/// The hulls that a player can force a tree into, for each stance, as they are asked for.
pub type Summary = [OnceLock<Box<[Hull]>>; 8];

/// A move, with the tree that it leads to.
#[derive(Clone, Copy)]
pub struct PlantedStep {
    pub tree: Tree,
    pub likeness: u32,
}

pub struct Node {
    pub shape: Shape,
    /// Covers every way to fill the tree.
    pub range: Hull,
    /// The empty cells that may still matter.
    pub live: u16,
    /// A value counts as the lowest tree that has it, or as height 2 if that is higher.
    pub height: u8,
    /// Whether all its cells are empty.
    pub is_blank: bool,
    /// Whether it has a blur or the stand-in. Two occurrences of it may then have different values.
    pub is_blurred: bool,
    /// A hash of the structure. It only puts things in an order that is the same in every run.
    pub mark: u32,
    pub scores: OnceLock<Box<Scoreboard>>,
    pub summary: OnceLock<Box<Summary>>,
    /// Its moves for a player without a wish, once it has been an operand. The stand-in always has them.
    pub steps: OnceLock<Box<[PlantedStep]>>,
    value: OnceLock<Box<Number>>,
    by_sign: OnceLock<Tree>,
}

pub struct Forest {
    pub rules: Independent,
    pub account: Account,
    solved_height: u8,
    nodes: boxcar::Vec<Node>,
    by_branch: DashMap<Branch, Tree, FxBuildHasher>,
    by_fraction: DashMap<Fraction, Tree, FxBuildHasher>,
    by_hull: DashMap<Hull, Tree, FxBuildHasher>,
    /// The legal digits, rising.
    digits: Vec<Tree>,
    stand_in: Tree,
}

pub const UNDEFINED: Tree = Tree(0);
const ZERO: Tree = Tree(1);
const ONE: Tree = Tree(2);
const MINUS_ONE: Tree = Tree(3);
pub const EMPTY_LEAF: Tree = Tree(4);

impl Forest {
    pub fn new(rules: Independent, solved_height: u8, allowance: &Arc<Allowance>) -> Forest {
        let mut forest = Forest {
            rules,
            account: Account::new(allowance),
            solved_height,
            nodes: boxcar::Vec::new(),
            by_branch: DashMap::default(),
            by_fraction: DashMap::default(),
            by_hull: DashMap::default(),
            digits: Vec::new(),
            stand_in: UNDEFINED,
        };
        let (zero, one) = (Number::digit(0), Number::digit(1));
        let minus_one = Number::apply(Op::Sub, &zero, &one, Powers::default());
        let undefined = Number::any_of(Sign::Undefined.into());
        forest.push(Node::new(Shape::Value, Hull::UNDEFINED, 0, 0, 0).worth(undefined));
        for number in [zero, one, minus_one] {
            forest.fraction(number, 0);
        }
        let digits: Vec<_> = rules.digits().iter().map(|d| Number::digit(d.value())).collect();
        let hulls = digits.iter().filter_map(Number::fraction).map(Hull::around);
        let range = hulls.fold(Hull::NONE, |range, digit| range.join(&digit));
        forest.push(Node { is_blank: true, ..Node::new(Shape::EmptyLeaf, range, 1, 0, 1) });
        forest.digits = digits.iter().map(|digit| forest.fraction(digit.clone(), 0)).collect();
        for op in rules.ops().iter() {
            for left in &digits {
                for right in &digits {
                    forest.fraction(Number::apply(op, left, right, rules.powers()), 1);
                }
            }
        }
        forest.stand_in = forest.plant_stand_in();
        forest
    }

    #[inline]
    pub fn node(&self, tree: Tree) -> &Node {
        &self.nodes[tree.0 as usize]
    }

    /// The legal digits, rising.
    pub fn digits(&self) -> &[Tree] {
        &self.digits
    }

    /// Whether the summary of `tree` comes from minimax, rather than from those of its operands.
    pub fn is_solved(&self, tree: Tree) -> bool {
        let node = self.node(tree);
        node.height <= self.solved_height || node.live <= 1
    }

    /// The tree under a cell whose content obeys the rules. A leaf has no operands.
    pub fn cell(
        &self,
        content: Option<Symbol>,
        operands: Option<[Tree; 2]>,
        is_root: bool,
    ) -> Tree {
        let Some([left, right]) = operands else {
            return match (content, &self.digits[..]) {
                (Some(Symbol::Digit(digit)), _) => self.fraction(Number::digit(digit.value()), 0),
                (_, &[only]) => only,
                _ => EMPTY_LEAF,
            };
        };
        let ops = if is_root { self.rules.root_ops() } else { self.rules.ops() };
        let mut choices = ops.iter();
        let operator = match (content, choices.next(), choices.next()) {
            (Some(Symbol::Op(op)), ..) | (_, Some(op), None) => Operator::Written(op),
            _ => Operator::OneOf(ops),
        };
        self.branch(Branch { operator, left, right })
    }

    /// The simplest tree that plays as `branch` does.
    pub fn branch(&self, mut branch: Branch) -> Tree {
        use Op::{Add, Div, Mul, Pow, Sub};
        let Branch { operator, left, right } = branch;
        match (operator, left, right) {
            (_, UNDEFINED, _) | (_, _, UNDEFINED) => return UNDEFINED,
            (Operator::Written(Add | Sub), same, ZERO)
            | (Operator::Written(Add), ZERO, same)
            | (Operator::Written(Mul | Div | Pow), same, ONE)
            | (Operator::Written(Mul), ONE, same) => return same,
            (Operator::Written(Add | Mul), ..) if self.node(left).mark > self.node(right).mark => {
                branch = Branch { operator, left: right, right: left };
            }
            _ => {}
        }
        if let Some(known) = self.by_branch.get(&branch) {
            return *known;
        }
        let tree = self.grow(branch);
        self.account.charge_entry::<(Branch, Tree)>();
        // Where two threads grew it at once, both use the first.
        *self.by_branch.entry(branch).or_insert(tree)
    }

    fn grow(&self, branch: Branch) -> Tree {
        let (left, right) = (self.node(branch.left), self.node(branch.right));
        if let (Operator::Written(op), Shape::Value, Shape::Value) =
            (branch.operator, left.shape, right.shape)
            && let Some(number) =
                Number::apply_to_fractions(op, self.value(branch.left), self.value(branch.right))
        {
            return self.fraction(number, 2);
        }
        let powers = self.rules.powers();
        let mut range = Hull::NONE;
        for op in branch.operator.choices() {
            range = range.join(&left.range.apply(op, &right.range, powers));
        }
        let is_empty = matches!(branch.operator, Operator::OneOf(_));
        let live = left.live + right.live + u16::from(is_empty);
        let is_blank = is_empty && left.is_blank && right.is_blank;
        let is_blurred = left.is_blurred || right.is_blurred;
        if is_blurred && live == 0 {
            return self.blur(range);
        }
        let height = if live == 0 { 2 } else { left.height.max(right.height) + 1 };
        let mark = mark_of((branch.operator, left.mark, right.mark));
        let mut node = Node {
            is_blank,
            is_blurred,
            ..Node::new(Shape::Branch(branch), range, live, height, mark)
        };
        let is_vague = range.positive.may_be_whole_or_not() || range.negative.may_be_whole_or_not();
        if live == 0 && (is_vague || range.signs().only().is_none()) {
            let number = self.evaluate(branch);
            if number.fraction().is_some() {
                return self.fraction(number, 2);
            }
            node.range = range.meet(&Hull::of_signs(number.signs()));
            node = node.worth(number);
        }
        constant(&node.range).unwrap_or_else(|| self.push(node))
    }

    fn blur(&self, range: Hull) -> Tree {
        constant(&range).unwrap_or_else(|| {
            *self.by_hull.entry(range).or_insert_with(|| {
                self.account.charge_entry::<(Hull, Tree)>();
                let node = Node::new(Shape::Blur, range, 0, 2, mark_of(range));
                self.push(Node { is_blurred: true, ..node })
            })
        })
    }

    /// The [stand-in](super::stand_in).
    pub fn stand_in(&self) -> Tree {
        self.stand_in
    }

    fn plant_stand_in(&self) -> Tree {
        let menu = menu(self.node(EMPTY_LEAF).range);
        let range = menu.iter().fold(Hull::NONE, |range, hull| range.join(hull));
        let step = |hull| PlantedStep { tree: self.blur(hull), likeness: mark_of(hull) };
        let steps: Box<[_]> = menu.map(step).into();
        let node = Node::new(Shape::StandIn, range, 1, 0, 2);
        self.push(Node { is_blurred: true, steps: steps.into(), ..node })
    }

    /// The tree that is just `number`, a fraction or undefined. A new one has this `height`.
    fn fraction(&self, number: Number, height: u8) -> Tree {
        let Some(fraction) = number.fraction() else { return UNDEFINED };
        *self.by_fraction.entry(fraction).or_insert_with(|| {
            self.account.charge_entry::<(Fraction, Tree, Number)>();
            let node =
                Node::new(Shape::Value, Hull::around(fraction), 0, height, mark_of(fraction));
            self.push(node.worth(number))
        })
    }

    fn push(&self, node: Node) -> Tree {
        self.account.charge(size_of::<Node>() + 8);
        Tree(self.nodes.push(node).try_into().expect("the memory limit keeps the count in range"))
    }

    /// The exact value of a tree that has no live cell.
    pub fn value(&self, tree: Tree) -> &Number {
        let node = self.node(tree);
        node.value.get_or_init(|| match node.shape {
            Shape::Branch(branch) => Box::new(self.evaluate(branch)),
            _ => unreachable!("a value is stored with its number, and a blur is never evaluated"),
        })
    }

    fn evaluate(&self, branch: Branch) -> Number {
        let Operator::Written(op) = branch.operator else { unreachable!("the tree is full") };
        self.account.charge(Account::SYMBOLIC_NUMBER);
        Number::apply(op, self.value(branch.left), self.value(branch.right), self.rules.powers())
    }

    /// A tree that plays as `tree` does where only its sign matters. Then only the signs of
    /// factors, divisors and bases matter too, and one whose sign is known has no live cell.
    ///
    /// Applying it again may cut away more.
    pub fn by_sign(&self, tree: Tree) -> Tree {
        let node = self.node(tree);
        *node.by_sign.get_or_init(|| match (node.range.signs().only(), node.shape) {
            (Some(Sign::Positive), _) => ONE,
            (Some(Sign::Negative), _) => MINUS_ONE,
            (None, Shape::Branch(branch)) if node.live > 0 => {
                let right = match branch.operator {
                    Operator::Written(Op::Mul | Op::Div) => self.by_sign(branch.right),
                    Operator::Written(Op::Pow) => branch.right,
                    _ => return tree,
                };
                self.branch(Branch { left: self.by_sign(branch.left), right, ..branch })
            }
            _ => tree,
        })
    }
}

impl Operator {
    /// The operators that the cell may end up with.
    pub fn choices(self) -> impl Iterator<Item = Op> {
        Op::ALL.into_iter().filter(move |&op| match self {
            Operator::Written(written) => op == written,
            Operator::OneOf(ops) => ops.contains(op),
        })
    }
}

impl Node {
    fn new(shape: Shape, range: Hull, live: u16, height: u8, mark: u32) -> Node {
        Node {
            shape,
            range,
            live,
            height,
            is_blank: false,
            is_blurred: false,
            mark,
            scores: OnceLock::new(),
            summary: OnceLock::new(),
            steps: OnceLock::new(),
            value: OnceLock::new(),
            by_sign: OnceLock::new(),
        }
    }

    fn worth(self, number: Number) -> Node {
        Node { value: Box::new(number).into(), ..self }
    }
}

/// What the stand-in can become, where an empty leaf has the range `digits`: zero, one, at least one,
/// or at least the greatest digit. These are the digits that a winner writes in a leaf, widened to
/// what a larger operand can be held to.
fn menu(digits: Hull) -> [Hull; 4] {
    let between = |low, high| Hull { positive: Span::new(low, high, Kinds::ALL), ..Hull::NONE };
    let greatest = Extent::from_code(digits.greatest().max(1.0));
    [
        Hull { zero: true, ..Hull::NONE },
        between(Extent::ONE, Extent::ONE),
        between(Extent::ONE, Extent::INFINITE),
        between(greatest, Extent::INFINITE),
    ]
}

/// The tree that every tree with this range is, if that is one of the simplest.
fn constant(range: &Hull) -> Option<Tree> {
    match range.only_whole() {
        _ if !range.has_real() => Some(UNDEFINED),
        Some(0) => Some(ZERO),
        Some(1) => Some(ONE),
        Some(-1) => Some(MINUS_ONE),
        _ => None,
    }
}

fn mark_of(structure: impl std::hash::Hash) -> u32 {
    (FxBuildHasher.hash_one(structure).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}
