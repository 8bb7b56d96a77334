//! The moves in one half that a plane has to try.

use rayon::prelude::*;

use super::question::Goal;
use crate::game::Rules;
use crate::number::{Op, Sign};
use crate::short::classes::{Class, Classes, Dominance, Graph, Player, Scoring};
use crate::short::scale::{self, Kind, Ranked};

/// Emptier halves are the moves of pushed rows, which try every move anyway.
const MOST_COMPARED_EMPTIES: usize = 1;

#[derive(Clone, Copy)]
pub enum Options<'a> {
    All(&'a Graph),
    /// The undominated moves under `+`, or on the left of `-`.
    Added(&'a Scoring),
    Rootless(&'a Rootless),
}

impl<'a> Options<'a> {
    #[inline]
    pub fn of(self, class: Class, player: Player) -> &'a [Class] {
        match self {
            Options::All(graph) => graph.moves(class),
            Options::Added(scoring) => scoring.moves(class, player),
            Options::Rootless(rootless) => &rootless.0[class as usize][player as usize],
        }
    }
}

/// The undominated moves in the left half while the root is empty.
///
/// A higher left value is never worse for High under `+` or `-`. So it is at least as good under
/// every root, provided that its sign is as good under `*`, `/` and `^`. The right half has no such
/// order: `+` and `-` pull it opposite ways.
pub struct Rootless(Vec<[Box<[Class]>; 2]>);

impl Rootless {
    /// `scoring` must rank an undefined value as `goal` does.
    pub fn new(rules: &Rules, goal: Goal, classes: &Classes, scoring: &Scoring) -> Rootless {
        let products = rules.root_ops().iter().filter(|op| !matches!(op, Op::Add | Op::Sub));
        let sign_at_least = |a: usize, b: usize| {
            products.clone().all(|op| {
                let high = |left: usize, right| {
                    goal.suits_high(scale::product_sign(op, Sign::ALL[left], right, rules.powers()))
                };
                Kind::ALL.into_iter().all(|right| high(a, right) || !high(b, right))
            })
        };
        let graph = classes.graph();
        let mut order = Order {
            ranks: classes.ranks(),
            scoring,
            compared: graph.layer(graph.cells().min(MOST_COMPARED_EMPTIES)).end,
            signs: std::array::from_fn(|a| std::array::from_fn(|b| sign_at_least(a, b))),
            lists: vec![Default::default(); classes.ranks().len()],
        };
        for layer in (1..=graph.cells()).map(|empties| graph.layer(empties)) {
            let best = |class| {
                [Player::High, Player::Low].map(|player| {
                    let mut list = Vec::new();
                    order.keep_best(player, graph.moves(class), &mut list);
                    list.into_boxed_slice()
                })
            };
            let lists: Vec<_> = layer.into_par_iter().map(best).collect();
            order.lists.extend(lists);
        }
        Rootless(order.lists)
    }
}

struct Order<'a> {
    ranks: &'a [Ranked],
    scoring: &'a Scoring,
    /// Only the classes below this are compared.
    compared: Class,
    /// Whether one sign on the left is as good as another under every product.
    signs: [[bool; 4]; 4],
    lists: Vec<[Box<[Class]>; 2]>,
}

impl Dominance for Order<'_> {
    fn options(&self, class: Class, player: Player) -> &[Class] {
        &self.lists[class as usize][player as usize]
    }

    fn at_a_glance(&self, a: Class, b: Class) -> Option<bool> {
        if a >= self.compared {
            return Some(false);
        }
        let as_a_score = self.scoring.at_a_glance(a, b);
        let Some((a, b)) = self.ranks.get(a as usize).zip(self.ranks.get(b as usize)) else {
            return as_a_score.filter(|at_least| !at_least);
        };
        let as_a_sign = self.signs[a.kind.sign() as usize][b.kind.sign() as usize];
        Some(as_a_score == Some(true) && as_a_sign)
    }
}
