//! The table that all threads of a search share: every contest met so far, and what it may cost to win.
//!
//! A key is a tree, a contest and a mover, so it is exact. Costs are guesses, which threads may
//! overwrite in any order. A cost of zero is a proof, and is never overwritten. The contests on one
//! tree are kept together, since a win for a hard goal settles the easier ones.

use std::hash::BuildHasher;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU32, AtomicU64};
use std::sync::{Arc, OnceLock};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::contest::{ByRole, Contest, Role, Terms};
use super::forest::Tree;
use super::limits::{Account, Allowance, Halt};
use super::target::{Target, Targets};
use crate::game::Side;

/// The slots for counting the wins of moves. Unlike moves may share one, which only misleads.
const HISTORY_BITS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ContestId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub tree: Tree,
    pub contest: ContestId,
    pub mover: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// Stands for every contest that `winner` wins without a search.
    pub const fn won_by(winner: Role) -> NodeId {
        NodeId(winner as u32)
    }
}

/// For each role, about how many more nodes a proof of its win needs.
pub type Costs = ByRole<f32>;

impl Costs {
    pub fn won_by(winner: Role) -> Costs {
        ByRole::new(|role| if role == winner { 0.0 } else { f32::INFINITY })
    }

    pub fn winner(self) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| self[role] == 0.0)
    }

    fn packed(self) -> u64 {
        u64::from(self[Role::Owner].to_bits()) << 32 | u64::from(self[Role::Challenger].to_bits())
    }

    fn unpacked(word: u64) -> Costs {
        ByRole::new(|role| {
            f32::from_bits((word >> if role == Role::Owner { 32 } else { 0 }) as u32)
        })
    }
}

/// A way for one role to win a node: by winning a local contest, as its owner, in each operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    pub planner: Role,
    pub parts: [NodeId; 2],
}

/// A move to a node that was not lost for the mover at first sight.
#[derive(Clone, Copy)]
pub struct Edge {
    pub to: NodeId,
    pub likeness: u32,
}

impl Edge {
    /// The first likeness of the moves that write nothing.
    pub const UNWRITTEN: u32 = 100;
}

pub struct Node {
    /// There is none in the two nodes of [`NodeId::won_by`].
    pub key: Option<Key>,
    /// Whether it is just a choice among given moves, and no plan will do in place of one.
    pub is_fork: bool,
    /// The costs that it began with.
    pub guess: Costs,
    costs: AtomicU64,
    /// How many threads are at work under it.
    pub visitors: AtomicU16,
    spent: AtomicU32,
    pub plans: OnceLock<Box<[Plan]>>,
    pub edges: OnceLock<Box<[Edge]>>,
}

impl Node {
    fn new(key: Option<Key>, guess: Costs) -> Node {
        Node {
            key,
            is_fork: false,
            guess,
            costs: guess.packed().into(),
            visitors: AtomicU16::new(0),
            spent: AtomicU32::new(0),
            plans: OnceLock::new(),
            edges: OnceLock::new(),
        }
    }

    pub fn costs(&self) -> Costs {
        Costs::unpacked(self.costs.load(Acquire))
    }

    /// Stores `costs` unless the node has been won meanwhile.
    pub fn set_costs(&self, costs: Costs) {
        let unless_won = |old| Costs::unpacked(old).winner().is_none().then(|| costs.packed());
        let _ = self.costs.fetch_update(AcqRel, Acquire, unless_won);
    }

    /// About how many steps were taken while a thread was at work under it.
    pub fn spent(&self) -> u32 {
        self.spent.load(Relaxed)
    }

    pub fn spend(&self, steps: u64) {
        let steps = u32::try_from(steps + 1).unwrap_or(u32::MAX);
        self.spent.store(self.spent().saturating_add(steps), Relaxed);
    }
}

/// A key without its contest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Site {
    tree: Tree,
    mover: Role,
}

impl Key {
    fn site(self) -> Site {
        Site { tree: self.tree, mover: self.mover }
    }
}

type Entries = SmallVec<[Entry; 2]>;

/// One of the contests at a site.
#[derive(Clone, Copy)]
struct Entry {
    contest: ContestId,
    node: NodeId,
}

pub struct Graph {
    pub account: Account,
    targets: Arc<Targets>,
    by_sign: bool,
    terms: boxcar::Vec<Terms>,
    by_contest: DashMap<Contest, ContestId, FxBuildHasher>,
    nodes: boxcar::Vec<Node>,
    by_site: DashMap<Site, Entries, FxBuildHasher>,
    history: Box<[AtomicU32]>,
    doubted: AtomicBool,
    steps: AtomicU64,
    last_step: AtomicU64,
}

impl Graph {
    pub fn new(targets: Arc<Targets>, allowance: &Arc<Allowance>) -> Graph {
        let graph = Graph {
            account: Account::new(allowance),
            by_sign: targets.are_by_sign(),
            targets,
            terms: boxcar::Vec::new(),
            by_contest: DashMap::default(),
            nodes: boxcar::Vec::new(),
            by_site: DashMap::default(),
            history: (0..1 << HISTORY_BITS).map(|_| AtomicU32::new(0)).collect(),
            doubted: AtomicBool::new(false),
            steps: AtomicU64::new(0),
            last_step: AtomicU64::new(0),
        };
        graph.account.charge_block(&*graph.history);
        for winner in Role::BOTH {
            graph.push(Node::new(None, Costs::won_by(winner)));
        }
        graph
    }

    pub fn is_for(&self, targets: &Arc<Targets>) -> bool {
        Arc::ptr_eq(&self.targets, targets)
    }

    pub fn target(&self, side: Side) -> &Target {
        self.targets.of(side)
    }

    /// Whether the sign of a full board says who wins.
    pub fn is_by_sign(&self) -> bool {
        self.by_sign
    }

    pub fn contest(&self, contest: Contest) -> ContestId {
        if let Some(known) = self.by_contest.get(&contest) {
            return *known;
        }
        *self.by_contest.entry(contest.clone()).or_insert_with(|| {
            // The terms, and three copies of the goal.
            self.account.charge(4 * size_of::<Terms>());
            ContestId(self.terms.push(Terms::new(contest, &self.targets)) as u32)
        })
    }

    pub fn terms(&self, contest: ContestId) -> &Terms {
        &self.terms[contest.0 as usize]
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub fn find(&self, key: Key) -> Option<NodeId> {
        let entries = self.by_site.get(&key.site())?;
        entries.iter().find(|entry| entry.contest == key.contest).map(|entry| entry.node)
    }

    /// The winner at `key`, if that follows from a win in another contest on the same tree.
    pub fn winner_by_kin(&self, key: Key) -> Option<Role> {
        let contest @ Contest::Local { .. } = &self.terms(key.contest).contest else { return None };
        let entries = self.by_site.get(&key.site())?;
        entries.iter().rev().find_map(|entry| {
            let winner = self.node(entry.node).costs().winner()?;
            let kin = &self.terms(entry.contest).contest;
            let follows = match winner {
                Role::Owner => kin.is_no_easier_than(contest),
                Role::Challenger => contest.is_no_easier_than(kin),
            };
            follows.then_some(winner)
        })
    }

    /// The node of `key`. If there is none yet, it starts with these costs.
    pub fn insert(&self, key: Key, costs: Costs) -> NodeId {
        let mut entries = self.by_site.entry(key.site()).or_insert_with(|| {
            self.account.charge_entry::<(Site, Entries)>();
            SmallVec::new()
        });
        if let Some(known) = entries.iter().find(|entry| entry.contest == key.contest) {
            return known.node;
        }
        self.account.charge_entry::<Entry>();
        let node = match costs.winner() {
            Some(winner) => NodeId::won_by(winner),
            None => self.push(Node::new(Some(key), costs)),
        };
        entries.push(Entry { contest: key.contest, node });
        node
    }

    /// A node outside the table, at which the mover of `key` chooses among `edges`.
    pub fn fork(&self, key: Key, edges: Box<[Edge]>) -> NodeId {
        self.account.charge_block(&*edges);
        let node = Node::new(Some(key), ByRole::new(|_| 1.0));
        self.push(Node {
            is_fork: true,
            plans: Box::<[Plan]>::default().into(),
            edges: edges.into(),
            ..node
        })
    }

    fn push(&self, node: Node) -> NodeId {
        self.account.charge(size_of::<Node>() + 8);
        NodeId(self.nodes.push(node).try_into().expect("the memory limit keeps the count in range"))
    }

    /// How often moves of this likeness have won, for this mover in this contest.
    pub fn wins(&self, key: Key, likeness: u32) -> u32 {
        self.history_of(key, likeness).load(Relaxed)
    }

    pub fn count_win(&self, key: Key, likeness: u32) {
        self.history_of(key, likeness).fetch_add(1, Relaxed);
    }

    fn history_of(&self, key: Key, likeness: u32) -> &AtomicU32 {
        let hash = FxBuildHasher.hash_one((key.contest, key.mover, likeness));
        &self.history[(hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HISTORY_BITS)) as usize]
    }

    /// Whether the real game has met an ending that the arithmetic cannot decide.
    ///
    /// It is set before any win that rests on such an ending is stored, so read the win first.
    pub fn is_doubted(&self) -> bool {
        self.doubted.load(Acquire)
    }

    pub fn set_doubted(&self) {
        self.doubted.store(true, Release);
    }

    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    /// Lets the search take this many more steps.
    pub fn allow(&self, steps: u64) {
        self.last_step.store(self.steps().saturating_add(steps), Relaxed);
    }

    pub fn take_steps(&self, steps: u16) -> Result<(), Halt> {
        let before = self.steps.fetch_add(steps.into(), Relaxed);
        if before < self.last_step.load(Relaxed) { Ok(()) } else { Err(Halt::Effort) }
    }
}
