//! Measuring a game tree without building it, and building one that is small enough.

use std::collections::BTreeMap;

use algebrol::parell::{OutOfReach, Parity, Player, Position, Solution, Winner};
use serde::Serialize;

/// Counting stops at this many nodes, which no sum of a few thousand such counts can overflow.
const MAX_COUNT: u128 = 10_u128.pow(30);
/// In a tree that is already too large it also stops after this much work, so that a refusal is
/// quick. The unit is one take weighed.
const MAX_WORK: usize = 20_000_000;
/// What it costs to count one edge of the tree, in that unit.
const WORK_PER_EDGE: usize = 50;

/// Which takes a tree follows.
pub struct Shape<'a> {
    pub solution: &'a Solution,
    /// The player who keeps to one best take, if any.
    pub owner: Option<Player>,
}

/// How large a tree is.
pub struct Size {
    pub nodes: u128,
    /// The moves of the longest game.
    pub depth: u64,
    /// If not, counting was given up, and both figures are lower bounds.
    pub is_exact: bool,
}

/// A position of the tree. Every node comes before its descendants, which follow it directly.
#[derive(Serialize)]
pub struct Node {
    pub id: usize,
    #[serde(flatten)]
    pub step: Option<Step>,
    pub depth: usize,
    pub pile: u64,
    /// The result of best play from here.
    pub winner: Winner,
    pub over: bool,
}

/// The take that led to a node.
#[derive(Clone, Copy, Serialize)]
pub struct Step {
    pub parent: usize,
    pub player: Player,
    pub take: u32,
    /// What the player holds afterwards.
    pub total: u64,
    /// Whether it made the player's result worse.
    pub mistake: bool,
}

impl Shape<'_> {
    fn children(&self, position: &Position) -> Result<Vec<(u32, Position)>, OutOfReach> {
        let rules = self.solution.rules();
        let takes: Vec<_> = if self.owner == Some(position.to_move()) {
            // The largest best take ends the game soonest.
            self.solution.answer(position)?.takes.pop().into_iter().collect()
        } else {
            rules.legal_takes(position.pile()).collect()
        };
        let play = |take| (take, rules.play(position, take).expect("a legal take"));
        Ok(takes.into_iter().map(play).collect())
    }

    /// Counts the paths into each state, largest pile first. Exact up to `max_nodes` at least.
    pub fn size(&self, root: &Position, max_nodes: u128) -> Result<Size, OutOfReach> {
        let state = |at: &Position| (at.pile(), at.to_move(), Parity::of(at.total(Player::First)));
        let mut waiting = BTreeMap::from([(state(root), (*root, 1, 0))]);
        let mut size = Size { nodes: 1, depth: 0, is_exact: true };
        let (mut work, take_count) = (0, self.solution.rules().takes().iter().count());
        while let Some((_, (position, paths, depth))) = waiting.pop_last() {
            if size.nodes >= MAX_COUNT || (size.nodes > max_nodes && work > MAX_WORK) {
                let shortest = root.pile() / u64::from(self.solution.rules().takes().largest());
                let nodes = size.nodes.max(shortest.into()).min(MAX_COUNT);
                return Ok(Size { nodes, is_exact: false, ..size });
            }
            work += take_count;
            size.depth = size.depth.max(depth);
            for (_, child) in self.children(&position)? {
                let (_, known, deepest) = waiting.entry(state(&child)).or_insert((child, 0, 0));
                *known += paths;
                *deepest = (depth + 1).max(*deepest);
                size.nodes += paths;
                work += WORK_PER_EDGE;
            }
        }
        Ok(size)
    }

    /// Every node, smaller takes first.
    pub fn nodes(&self, root: &Position) -> Result<Vec<Node>, OutOfReach> {
        let mut nodes = Vec::new();
        let mut waiting = vec![(*root, 0, None)];
        while let Some((position, depth, step)) = waiting.pop() {
            let (id, player) = (nodes.len(), position.to_move());
            let (winner, children) = (self.solution.winner(&position)?, self.children(&position)?);
            let (pile, over) = (position.pile(), children.is_empty());
            nodes.push(Node { id, step, depth, pile, winner, over });
            for (take, child) in children.into_iter().rev() {
                let mistake = self.solution.winner(&child)? != winner;
                let step = Step { parent: id, player, take, total: child.total(player), mistake };
                waiting.push((child, depth + 1, Some(step)));
            }
        }
        Ok(nodes)
    }
}
