//! Everything that the search precomputes for one rule set and height.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::effort::Efforts;
use super::goal::Goal;
use super::product::Products;
use super::stalemate::Stalemates;
use super::stands::Stands;
use super::state::{CLASS_BITS, State};
use super::sum::Sums;
use super::takeover::Takeover;
use super::threats::{Claims, Defences, Threats};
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
    /// By goal, side and parity. One question needs few of them.
    takeovers: [[[OnceLock<Stands<Takeover>>; 2]; 2]; 4],
    /// Only an unclaimed search needs these.
    efforts: OnceLock<Efforts>,
    /// Under `+` and `-`, by parity.
    threats: [[Threats; 2]; 2],
    /// The operators that the root may hold, those with the quickest search first.
    pub root_ops: Vec<Op>,
}

/// The goals that the rules set.
fn goals(rules: &Plain) -> [Goal; 2] {
    [Outcome::Win, Outcome::Draw].map(|outcome| Goal::of(rules, Side::Positive, outcome))
}

impl Tables {
    pub fn build(rules: &Plain, classes: Classes) -> Tables {
        assert!(classes.graph().len() <= 1 << CLASS_BITS, "too many classes for a key");
        let goals = goals(rules);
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
        let root_ops = [Op::Pow, Op::Add, Op::Sub, Op::Mul, Op::Div];
        let root_ops = root_ops.into_iter().filter(|&op| rules.root_ops().contains(op)).collect();
        Tables {
            rules: *rules,
            classes,
            coarse,
            sums,
            products,
            stalemates,
            takeovers: Default::default(),
            efforts: OnceLock::new(),
            threats: Default::default(),
            root_ops,
        }
    }

    /// Makes now what [`Tables::takeover`] would make for the questions that first need it.
    pub fn build_takeovers(&self) {
        let goals = goals(&self.rules);
        (0..8).into_par_iter().with_max_len(1).for_each(|index: usize| {
            self.takeover(goals[index / 4], Side::ALL[index / 2 % 2], index as u8);
        });
    }

    /// For the boards with an empty root that have so many empty cells.
    #[inline]
    pub fn takeover(&self, goal: Goal, side: Side, empties: u8) -> &Stands<Takeover> {
        let odd = empties.is_multiple_of(2);
        self.takeovers[goal.index()][side as usize][usize::from(odd)].get_or_init(|| {
            let parts = (&self.sums, &self.products, &self.coarse, self.classes.graph());
            Takeover::stands(parts, self.rules.root_ops(), goal, side, odd)
        })
    }

    #[inline]
    pub fn efforts(&self) -> &Efforts {
        self.efforts.get_or_init(|| Efforts::new(self.classes.graph(), &self.coarse))
    }

    /// The claims that win, on the boards with `+` or `-` at the root and so many empty cells.
    #[inline]
    pub fn winning_claims(&self, op: Op, empties: u8) -> &Stands<Claims> {
        let threats = &self.threats[op as usize][usize::from(empties % 2)];
        threats.wins.get_or_init(|| self.claims(op, Outcome::Win, empties))
    }

    /// What holds a draw on those.
    #[inline]
    pub fn defences(&self, op: Op, empties: u8) -> &Stands<Defences> {
        self.threats[op as usize][usize::from(empties % 2)].draws.get_or_init(|| {
            let claims = self.claims(op, Outcome::Draw, empties);
            Defences::stands(&claims, (&self.stalemates, &self.coarse), op)
        })
    }

    fn claims(&self, op: Op, outcome: Outcome, empties: u8) -> Stands<Claims> {
        let odd = !empties.is_multiple_of(2);
        Claims::stands((&self.sums, self.classes.graph()), &self.rules, op, outcome, odd)
    }

    pub fn state(&self, board: Complete) -> Option<State> {
        let (left, right) = self.classes.halves(board)?;
        let graph = self.classes.graph();
        let left_empties = graph.empties(left) as u8;
        let empties = 1 + left_empties + graph.empties(right) as u8;
        let rootless = State { root: None, left, right, empties, left_empties };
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
        State { root: Some(op), left, right, empties: empties - 1, ..rootless }
    }

    /// Whether the player to move, and whether the other player, is shown to hold a draw.
    #[inline]
    pub fn stalemate(&self, state: State) -> (bool, bool) {
        match state.root {
            _ if !self.stalemates.exist => (false, false),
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
