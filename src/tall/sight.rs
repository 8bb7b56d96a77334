//! What a contest is at first sight: won by the summaries, or open at a guessed cost.

use super::contest::{ByRole, Contest, Role, Terms};
use super::forest::{Forest, Operator, Shape, Tree};
use super::goal::Goal;
use super::graph::{ContestId, Costs, Graph, Key, NodeId};
use super::hull::Hull;
use super::limits::Halt;
use super::summary::{Stance, Summaries};
use crate::Control;

/// How much harder a waiting player's win is taken to be if even a free move would not show it.
const NO_THREAT: f32 = 4.0;
/// A new node counts as one step more for each this many live cells, since it takes longer.
const CELLS_PER_STEP: u16 = 32;

/// Makes the nodes of a graph.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub forest: &'a Forest,
    pub graph: &'a Graph,
    pub control: &'a Control,
}

impl<'a> Sight<'a> {
    pub fn summaries(self) -> Summaries<'a> {
        Summaries { forest: self.forest, control: self.control }
    }

    /// Not for [`Contest::Open`], which must count the cells that this may cut away.
    pub fn key(self, tree: Tree, contest: ContestId, mover: Role) -> Key {
        let terms = self.graph.terms(contest);
        debug_assert!(!matches!(terms.contest, Contest::Open { .. }));
        Key { tree: if terms.by_sign { self.forest.by_sign(tree) } else { tree }, contest, mover }
    }

    /// The contest before a claim, on a board with this tree and this many empty cells.
    ///
    /// From `live + 2` spare cells on, two more change nothing. Let a(n) be the best that a move
    /// other than a pass gives with n spare cells. The outcome with n is then
    /// max(a(n), min(-a(n-1), the outcome with n-2)). That is a clamp, and clamping twice changes
    /// nothing, so the outcome has period 2 from one later than a has. With no live cell, a is the
    /// better claim, which is the same for every n from 1. Each live cell more delays it by one.
    pub fn unclaimed(self, tree: Tree, empty_cells: u16, doubt: Role, mover: Role) -> Key {
        let tree = if self.graph.is_by_sign() { self.forest.by_sign(tree) } else { tree };
        let live = self.forest.node(tree).live;
        let (spare, kept) = (empty_cells - live, live + 2);
        let spare = if spare > kept { kept + (spare - kept) % 2 } else { spare };
        Key { tree, contest: self.graph.contest(Contest::Open { spare, doubt }), mover }
    }

    pub fn node(self, key: Key) -> Result<NodeId, Halt> {
        if let Some(known) = self.graph.find(key) {
            return Ok(known);
        }
        self.graph.take_steps(1 + self.forest.node(key.tree).live / CELLS_PER_STEP)?;
        self.graph.account.check(self.control)?;
        let costs = match self.winner(key)? {
            Some(winner) => Costs::won_by(winner),
            None => self.guess(key)?,
        };
        Ok(self.graph.insert(key, costs))
    }

    /// The role that wins however the tree is filled. This is quick on a board of any size.
    pub fn winner_whatever_happens(self, key: Key) -> Option<Role> {
        let (terms, node) = (self.graph.terms(key.contest), self.forest.node(key.tree));
        match Role::BOTH.into_iter().find(|&role| terms.suits(role, &node.range)) {
            None if node.live == 0 => self.winner_of_ending(key.tree, terms),
            by_range => by_range,
        }
    }

    /// For a tree that has no live cell, and whose hull says too little.
    fn winner_of_ending(self, tree: Tree, terms: &Terms) -> Option<Role> {
        match terms.contest {
            Contest::Signed { owner, doubt, .. } => {
                Some(match self.graph.target(owner).holds(self.forest.value(tree)) {
                    Some(true) => Role::Owner,
                    Some(false) => Role::Challenger,
                    None => {
                        self.graph.set_doubted();
                        doubt
                    }
                })
            }
            Contest::Open { spare: 0, .. } | Contest::Local { goal: Goal::Set(_), .. } => {
                Some(Role::Challenger)
            }
            // There are still moves that write nothing.
            Contest::Open { .. } | Contest::Local { .. } => None,
        }
    }

    fn winner(self, key: Key) -> Result<Option<Role>, Halt> {
        if let Some(winner) = self.winner_whatever_happens(key) {
            return Ok(Some(winner));
        }
        if let Some(winner) = self.graph.winner_by_kin(key) {
            return Ok(Some(winner));
        }
        let terms = self.graph.terms(key.contest);
        if let Contest::Local { goal: Goal::Offer(offer), .. } = &terms.contest {
            // The mover may leave the offer for one of its sets, without writing anything.
            let leaves = |hull: &Hull| match key.mover {
                Role::Owner => offer.fallbacks.iter().any(|set| hull.within(set)),
                Role::Challenger => offer.choices.iter().any(|set| hull.avoids(set)),
            };
            let signs = match key.mover {
                Role::Owner => terms.signs[Role::Owner],
                Role::Challenger => terms.inner.outside_signs(),
            };
            if self.summaries().forces(key.tree, terms.stances[key.mover], signs, leaves)? {
                return Ok(Some(key.mover));
            }
        }
        for role in [key.mover, key.mover.other()] {
            if self.forces(key, role, role == key.mover)? {
                return Ok(Some(role));
            }
        }
        Ok(None)
    }

    fn forces(self, key: Key, role: Role, moving: bool) -> Result<bool, Halt> {
        let terms = self.graph.terms(key.contest);
        if role == Role::Owner && terms.inner == Hull::NONE {
            return Ok(false);
        }
        let stance = Stance { moving, ..terms.stances[role] };
        self.summaries().forces(key.tree, stance, terms.signs[role], |hull| terms.suits(role, hull))
    }

    /// The mover must find one move and the other must answer all, and an empty operator near the
    /// top makes both harder.
    fn guess(self, key: Key) -> Result<Costs, Halt> {
        let node = self.forest.node(key.tree);
        let is_open = |tree: Tree| {
            matches!(self.forest.node(tree).shape, Shape::Branch(branch)
                if matches!(branch.operator, Operator::OneOf(_)) && !self.forest.is_solved(tree))
        };
        let open = match node.shape {
            Shape::Branch(branch) => {
                [key.tree, branch.left, branch.right].into_iter().filter(|&t| is_open(t)).count()
            }
            _ => 0,
        };
        let live = f32::from(node.live.max(1));
        let moving = (1 + open) as f32 * live;
        let threatens = self.forces(key, key.mover.other(), true)?;
        let waiting = moving * live * if threatens { 1.0 } else { NO_THREAT };
        Ok(ByRole::new(|role| if role == key.mover { moving } else { waiting }))
    }
}
