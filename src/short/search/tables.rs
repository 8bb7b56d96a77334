//! Everything that the search precomputes for one rule set and height.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::effort::Efforts;
use super::goal::Goal;
use super::product::Products;
use super::stalemate::Stalemates;
use super::state::{CLASS_BITS, State};
use super::sum::Sums;
use super::takeover::Takeover;
use super::threats::Threats;
use crate::game::{Complete, Outcome, Plain, Side, Symbol};
use crate::number::Op;
use crate::short::classes::{Classes, Coarse, Graph};

pub struct Tables {
    pub rules: Plain,
    pub classes: Classes,
    pub coarse: Coarse,
    pub sums: Sums,
    pub products: Products,
    pub stalemates: Stalemates,
    /// By goal, then side. Empty for a goal that the rules never set.
    takeovers: Vec<Takeover>,
    /// Only a long unclaimed search needs these.
    efforts: OnceLock<Efforts>,
    /// The same, under `+` and `-`.
    threats: [OnceLock<Threats>; 2],
    /// The operators that the root may hold, those with the quickest search first.
    pub root_ops: Vec<Op>,
}

impl Tables {
    pub fn build(rules: &Plain, classes: Classes) -> Tables {
        assert!(classes.graph().len() <= 1 << CLASS_BITS, "too many classes for a key");
        let goals = [Outcome::Win, Outcome::Draw].map(|o| Goal::of(rules, Side::Positive, o));
        let (sums, (products, stalemates, coarse)) = rayon::join(
            || Sums::build(&classes),
            || {
                let coarse = classes.coarse();
                (
                    Products::build(&coarse, &goals, rules.powers()),
                    Stalemates::build(&coarse, rules),
                    coarse,
                )
            },
        );
        let takeover = |index: usize| match goals.iter().find(|goal| goal.index() == index / 2) {
            Some(&goal) => Takeover::build(
                (&sums, &products, &coarse),
                rules.root_ops(),
                goal,
                Side::ALL[index % 2],
            ),
            None => Takeover::default(),
        };
        let takeovers = (0..8).into_par_iter().with_max_len(1).map(takeover).collect();
        let root_ops = [Op::Pow, Op::Add, Op::Sub, Op::Mul, Op::Div];
        let root_ops = root_ops.into_iter().filter(|&op| rules.root_ops().contains(op)).collect();
        Tables {
            rules: *rules,
            classes,
            coarse,
            sums,
            products,
            stalemates,
            takeovers,
            efforts: OnceLock::new(),
            threats: Default::default(),
            root_ops,
        }
    }

    #[inline]
    pub fn takeover(&self, goal: Goal, side: Side) -> &Takeover {
        &self.takeovers[goal.index() * 2 + side as usize]
    }

    #[inline]
    pub fn efforts(&self) -> &Efforts {
        self.efforts.get_or_init(|| Efforts::new(self.classes.graph(), &self.coarse))
    }

    /// For `+` or `-`.
    #[inline]
    pub fn threats(&self, op: Op) -> &Threats {
        let Tables { rules, sums, stalemates, coarse, .. } = self;
        self.threats[op as usize].get_or_init(|| Threats::new(rules, op, sums, stalemates, coarse))
    }

    pub fn state(&self, board: Complete) -> Option<State> {
        let (left, right) = self.classes.halves(board)?;
        let graph = self.classes.graph();
        let empties = 1 + (graph.empties(left) + graph.empties(right)) as u8;
        let rootless = State { root: None, left, right, empties };
        match board.cells()[0] {
            Some(Symbol::Op(op)) if self.root_ops.contains(&op) => Some(self.rooted(rootless, op)),
            Some(_) => None,
            None => Some(rootless),
        }
    }

    /// The state after `op` is written in the empty root.
    #[inline]
    pub fn rooted(&self, rootless: State, op: Op) -> State {
        let State { left, right, empties, .. } = rootless;
        let Coarse { signs, kinds } = &self.coarse;
        let (left, right) = match op {
            Op::Add | Op::Sub => (left, right),
            Op::Mul | Op::Div => (signs.classes[left as usize], signs.classes[right as usize]),
            Op::Pow => (signs.classes[left as usize], kinds.classes[right as usize]),
        };
        State { root: Some(op), left, right, empties: empties - 1 }
    }

    /// Whether the player to move, and whether the other player, is shown to hold a draw.
    #[inline]
    pub fn stalemate(&self, state: State) -> (bool, bool) {
        match state.root {
            Some(op) => self.stalemates.under(op, state, &self.coarse),
            None => (self.root_moves(state).any(|rooted| self.stalemate(rooted).1), false),
        }
    }

    /// The graphs of the left and the right half under `root`.
    #[inline]
    fn graphs(&self, root: Option<Op>) -> (&Graph, &Graph) {
        let Coarse { signs, kinds } = &self.coarse;
        match root {
            None | Some(Op::Add | Op::Sub) => (self.classes.graph(), self.classes.graph()),
            Some(Op::Mul | Op::Div) => (&signs.graph, &signs.graph),
            Some(Op::Pow) => (&signs.graph, &kinds.graph),
        }
    }

    /// The states after any move that fills a cell.
    #[inline]
    pub fn moves(&self, state: State) -> impl Iterator<Item = State> + '_ {
        self.root_moves(state).chain(self.half_moves(state))
    }

    /// The number of those.
    #[inline]
    pub fn move_count(&self, state: State) -> usize {
        let (left, right) = self.graphs(state.root);
        let in_root = if state.root.is_none() { self.root_ops.len() } else { 0 };
        in_root + left.moves(state.left).len() + right.moves(state.right).len()
    }

    /// The states after a move in the root: none if it is filled.
    #[inline]
    pub fn root_moves(&self, state: State) -> impl Iterator<Item = State> + '_ {
        let ops = if state.root.is_none() { &self.root_ops[..] } else { &[] };
        ops.iter().map(move |&op| self.rooted(state, op))
    }

    /// The states after a move below the root.
    #[inline]
    pub fn half_moves(&self, state: State) -> impl Iterator<Item = State> + '_ {
        let (left, right) = self.graphs(state.root);
        state.after(left.moves(state.left), right.moves(state.right))
    }
}
