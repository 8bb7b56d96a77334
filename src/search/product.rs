//! The search under `*`, `/` and `^`, where only signs and kinds matter.
//!
//! A *plan* is a set of signs for the left half, paired with every ending of the right half that
//! wins with all of them. A player who can hold both halves to one plan, while the opponent may
//! pass, wins by answering in the half just played in. Four signs make 16 plans: one bit each.

use smallvec::SmallVec;

use super::goal::Goal;
use super::state::State;
use super::walk::{Reply, Walk};
use crate::classes::{Coarse, Graph};
use crate::game::Side;
use crate::number::{Op, Powers, Sign};
use crate::scale::{Kind, product_sign};

const OPS: [Op; 3] = [Op::Mul, Op::Div, Op::Pow];
/// With fewer empty cells, searching is quicker than a look into the table.
const RECALL_EMPTIES: u8 = 4;

/// The plans that can be held in a half: Positive's in the low 16 bits, Negative's in the high.
#[derive(Clone, Copy)]
struct Plans {
    first: u32,
    second: u32,
}

pub struct Products {
    left: Vec<Plans>,
    /// By goal, then operator. Empty for a goal that the rules never set.
    right: [[Vec<Plans>; 3]; 4],
}

impl Products {
    pub fn build(coarse: &Coarse, goals: &[Goal], powers: Powers) -> Products {
        let left = Sign::ALL.iter().map(|&sign| plans_where(|_, set| contains(set, sign)));
        let mut right: [[Vec<Plans>; 3]; 4] = Default::default();
        for &goal in goals {
            right[goal.index()] = OPS.map(|op| {
                let plans = |kind| {
                    let wins = |side, &sign: &Sign| {
                        goal.winner(product_sign(op, sign, kind, powers)) == side
                    };
                    plans_where(|side, set| {
                        Sign::ALL
                            .iter()
                            .filter(|&&sign| contains(set, sign))
                            .all(|sign| wins(side, sign))
                    })
                };
                match op {
                    Op::Pow => held(&coarse.kinds.graph, Kind::ALL.into_iter().map(plans)),
                    _ => held(
                        &coarse.signs.graph,
                        Sign::ALL.iter().map(|&sign| plans(Kind::with_sign(sign))),
                    ),
                }
            });
        }
        Products { left: held(&coarse.signs.graph, left), right }
    }

    #[inline]
    pub fn game(&self, op: Op, goal: Goal) -> ProductGame<'_> {
        let right = &self.right[goal.index()][op as usize - OPS[0] as usize];
        ProductGame { left: &self.left, right, goal }
    }
}

fn contains(set: u32, sign: Sign) -> bool {
    set >> sign as u32 & 1 == 1
}

/// The plans for which `fits` holds of their side and their set of signs.
fn plans_where(fits: impl Fn(Side, u32) -> bool) -> u32 {
    (0..32).map(|bit| u32::from(fits(Side::ALL[bit as usize / 16], bit % 16)) << bit).sum()
}

/// The plans of every class, from those that each full class fits.
fn held(graph: &Graph, endings: impl Iterator<Item = u32>) -> Vec<Plans> {
    let mut plans = Vec::with_capacity(graph.len());
    plans.extend(endings.map(|fits| Plans { first: fits, second: fits }));
    for class in plans.len()..graph.len() {
        let options = graph.moves(class as u32).iter().map(|&option| plans[option as usize]);
        let (first, against_moves) = options
            .fold((0, !0), |(any, all), plans: Plans| (any | plans.second, all & plans.first));
        // The opponent may also pass.
        plans.push(Plans { first, second: first & against_moves });
    }
    plans
}

pub struct ProductGame<'a> {
    left: &'a [Plans],
    right: &'a [Plans],
    goal: Goal,
}

impl ProductGame<'_> {
    /// Whether the mover wins, if a plan settles it.
    #[inline]
    pub fn settled(&self, state: State, mover: Side) -> Option<bool> {
        let (left, right) = (self.left[state.left as usize], self.right[state.right as usize]);
        let own = 0xffff << (16 * mover as u32);
        let wins = (left.first & right.second | left.second & right.first) & own != 0;
        (wins || left.second & right.second & !own != 0).then_some(wins)
    }

    pub fn wins(&self, walk: &mut Walk, state: State, mover: Side) -> Reply {
        self.settled(state, mover).map_or_else(|| self.search(walk, state, mover), Ok)
    }

    /// For a state that no plan settles.
    fn search(&self, walk: &mut Walk, state: State, mover: Side) -> Reply {
        if state.empties < RECALL_EMPTIES {
            return self.expand(walk, state, mover);
        }
        walk.recall(state.signed_key(mover, self.goal), |walk| self.expand(walk, state, mover))
    }

    fn expand(&self, walk: &mut Walk, state: State, mover: Side) -> Reply {
        let mut open: SmallVec<[State; 32]> = SmallVec::new();
        for option in walk.tables.half_moves(state) {
            walk.visit(1)?;
            match self.settled(option, mover.opponent()) {
                Some(true) => {}
                Some(false) => return Ok(true),
                None => open.push(option),
            }
        }
        for option in open {
            if !self.search(walk, option, mover.opponent())? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
