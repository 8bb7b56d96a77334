//! Partly filled subtrees, each kept once, with all that cannot matter cut away.
//!
//! A subtree whose value no filling can change is replaced by that value: a full one, but also
//! `0*x` for a defined `x`, or anything above an undefined part. Where only its sign reaches the
//! root, a known sign is enough. Equal subtrees share one [`Tree`], so each is evaluated once, and
//! a `Tree` is an exact key.

use std::cell::OnceCell;
use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::wish::{Descent, Wish};
use crate::game::{Board, OpSet, Rules, Symbol};
use crate::number::{Number, Op, Sign, Signs};

/// A subtree in a [`Forest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tree(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operator {
    Written(Op),
    OneOf(OpSet),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shape {
    Settled,
    EmptyLeaf,
    Branch(Operator, Tree, Tree),
}

pub(super) struct Node {
    shape: Shape,
    /// What holds for every way to fill the subtree.
    value: Number,
    /// The empty cells that may still matter.
    live: u16,
    /// This subtree where only its sign matters, once that is known.
    coarse: Option<Tree>,
    against_one: OnceCell<Option<Ordering>>,
}

impl Node {
    pub fn is_never(&self, sign: Sign) -> bool {
        !self.value.signs().contains(sign)
    }

    /// How the value compares with 1, which can be slow to prove.
    pub fn against_one(&self) -> Option<Ordering> {
        *self.against_one.get_or_init(|| self.value.compare(&Number::digit(1)))
    }
}

pub(super) struct Forest {
    rules: Rules,
    nodes: Vec<Node>,
    by_value: FxHashMap<Number, Tree>,
    by_shape: FxHashMap<Shape, Tree>,
}

const EMPTY_LEAF: Tree = Tree(0);

impl Forest {
    /// The forest of `board`, and the board's own tree.
    pub fn new(board: &Board, rules: &Rules) -> (Forest, Tree) {
        let mut forest = Forest {
            rules: *rules,
            nodes: Vec::new(),
            by_value: FxHashMap::default(),
            by_shape: FxHashMap::default(),
        };
        let digits = rules.digits().iter().map(|digit| Number::digit(digit.value()));
        let signs = digits.flat_map(|digit| digit.possible_signs()).collect();
        forest.push(Shape::EmptyLeaf, Number::any_of(signs), 1);
        let tree = forest.plant(board, 0);
        let tree = forest.coarse(tree);
        (forest, tree)
    }

    /// How many subtrees have been worked out.
    pub fn size(&self) -> u64 {
        self.by_shape.len() as u64
    }

    pub fn signs(&self, tree: Tree) -> Signs {
        self.node(tree).value.signs()
    }

    pub fn live_cells(&self, tree: Tree) -> usize {
        self.node(tree).live.into()
    }

    /// Gives `visit` the ways to fill a live cell of `tree`, which stands at `cell`.
    ///
    /// If `wish` says which values of `tree` are best for the mover however the board is filled,
    /// a leaf that moves the value one way gets only its best digit.
    pub fn fillings(
        &self,
        tree: Tree,
        cell: usize,
        wish: Option<Wish>,
        visit: &mut impl FnMut(usize, Symbol),
    ) {
        match self.node(tree).shape {
            Shape::Settled => {}
            Shape::EmptyLeaf => {
                let digits = self.rules.digits().iter().map(Symbol::Digit);
                let mut visit = |symbol| visit(cell, symbol);
                match wish {
                    Some(Wish::High) => digits.max().into_iter().for_each(&mut visit),
                    Some(Wish::Low) => digits.min().into_iter().for_each(&mut visit),
                    None => digits.for_each(&mut visit),
                }
            }
            Shape::Branch(operator, left, right) => {
                if let Operator::OneOf(ops) = operator {
                    ops.iter().for_each(|op| visit(cell, Symbol::Op(op)));
                }
                let operands = (self.node(left), self.node(right));
                let sides: [(Tree, usize, Descent); 2] =
                    [(left, 2 * cell + 1, Wish::of_left), (right, 2 * cell + 2, Wish::of_right)];
                for (child, cell, descend) in sides {
                    if self.node(child).live == 0 {
                        continue;
                    }
                    let under = |op| descend(wish?, op, operands.0, operands.1);
                    let wish = match operator {
                        Operator::Written(op) => under(op),
                        Operator::OneOf(ops) => {
                            ops.iter().map(under).reduce(|a, b| a.filter(|_| a == b)).flatten()
                        }
                    };
                    self.fillings(child, cell, wish, visit);
                }
            }
        }
    }

    /// A whole board's tree after `symbol` is written in an empty `cell`, live or not.
    pub fn write(&mut self, root: Tree, cell: usize, symbol: Symbol) -> Tree {
        let tree = self.write_below(root, cell + 1, (cell + 1).ilog2(), symbol);
        self.coarse(tree)
    }

    /// The last `depth` bits of `path` are the turns, with 1 for right.
    fn write_below(&mut self, tree: Tree, path: usize, depth: u32, symbol: Symbol) -> Tree {
        match (self.node(tree).shape, symbol, depth.checked_sub(1)) {
            (Shape::Settled, ..) => tree,
            (Shape::Branch(operator, mut left, mut right), _, Some(depth)) => {
                let child = if path >> depth & 1 == 0 { &mut left } else { &mut right };
                *child = self.write_below(*child, path, depth, symbol);
                self.branch(operator, left, right)
            }
            (Shape::Branch(_, left, right), Symbol::Op(op), None) => {
                self.branch(Operator::Written(op), left, right)
            }
            (Shape::EmptyLeaf, Symbol::Digit(digit), None) => {
                self.settled(Number::digit(digit.value()))
            }
            _ => unreachable!("a legal move writes a symbol of its cell's kind"),
        }
    }

    fn node(&self, tree: Tree) -> &Node {
        &self.nodes[tree.0 as usize]
    }

    fn push(&mut self, shape: Shape, value: Number, live: u16) -> Tree {
        self.nodes.push(Node { shape, value, live, coarse: None, against_one: OnceCell::new() });
        Tree(self.nodes.len() as u32 - 1)
    }

    fn plant(&mut self, board: &Board, cell: usize) -> Tree {
        let operator = match board.cells()[cell] {
            Some(Symbol::Digit(digit)) => return self.settled(Number::digit(digit.value())),
            Some(Symbol::Op(op)) => Operator::Written(op),
            None if board.is_leaf(cell) => return EMPTY_LEAF,
            None if cell == 0 => Operator::OneOf(self.rules.root_ops()),
            None => Operator::OneOf(self.rules.ops()),
        };
        let (left, right) = (self.plant(board, 2 * cell + 1), self.plant(board, 2 * cell + 2));
        self.branch(operator, left, right)
    }

    fn settled(&mut self, value: Number) -> Tree {
        if let Some(&tree) = self.by_value.get(&value) {
            return tree;
        }
        let tree = self.push(Shape::Settled, value.clone(), 0);
        self.by_value.insert(value, tree);
        tree
    }

    fn branch(&mut self, operator: Operator, left: Tree, right: Tree) -> Tree {
        let shape = Shape::Branch(operator, left, right);
        if let Some(&tree) = self.by_shape.get(&shape) {
            return tree;
        }
        let (left, right) = (self.node(left), self.node(right));
        let powers = self.rules.powers();
        let (value, own) = match operator {
            Operator::Written(op) => (Number::apply(op, &left.value, &right.value, powers), 0),
            Operator::OneOf(ops) => {
                let under = |op| left.value.signs().apply(op, right.value.signs(), powers).iter();
                (Number::any_of(ops.iter().flat_map(under).collect()), 1)
            }
        };
        let live = own + left.live + right.live;
        let fixed = live == 0 || value.is_exact() || value.sign() == Some(Sign::Undefined);
        let tree = if fixed { self.settled(value) } else { self.push(shape, value, live) };
        self.by_shape.insert(shape, tree);
        tree
    }

    /// `tree` where only its sign matters: at the root, and from there down through products,
    /// quotients and the bases of powers.
    fn coarse(&mut self, tree: Tree) -> Tree {
        let node = self.node(tree);
        if let Some(coarse) = node.coarse {
            return coarse;
        }
        let signs = node.value.signs();
        let coarse = match node.shape {
            _ if node.live == 0 || signs.only().is_some() => self.settled(Number::any_of(signs)),
            Shape::Branch(
                operator @ Operator::Written(op @ (Op::Mul | Op::Div | Op::Pow)),
                l,
                r,
            ) => {
                let left = self.coarse(l);
                let right = if op == Op::Pow { r } else { self.coarse(r) };
                self.branch(operator, left, right)
            }
            _ => tree,
        };
        self.nodes[tree.0 as usize].coarse = Some(coarse);
        coarse
    }
}
