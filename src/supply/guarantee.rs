//! What a player can be sure of in one half, whatever happens in the rest of the board.
//!
//! A player who answers each move in the half where it was made meets, in each half, an opponent
//! who may pass. Under a supply the other cells also use up symbols. So the opponent may *veto* a
//! move as well, by saying that its symbol is gone. That fills as many of the other cells as the
//! symbol had copies, so the vetoes come to an end.
//!
//! To follow such a strategy, keep a pool for the half, and strike a symbol off it only when it is
//! written there, or when you want it and find it gone. That pool has all that the true one has,
//! and the difference fits into the other cells that it still counts.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::hold::{Hold, Holds};
use super::parts::{Part, PartId, Parts, Step, Zeros};
use super::pool::{Cells, Pool};
use super::state::State;
use crate::Control;
use crate::tall::{Account, Allowance};

/// The halves of an empty board of height 3 take a minute or two, which only a long search repays.
/// So parts of three live cells are played out after this many nodes, and one cell more each time
/// that the nodes double.
const PATIENCE: u64 = 1 << 24;
const FIRST_CELLS: u16 = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    part: PartId,
    pool: Pool,
}

pub struct Guarantees {
    known: DashMap<Key, Holds, FxBuildHasher>,
    account: Account,
    /// The most memory that it takes.
    share: u64,
    patience: u64,
    nodes: AtomicU64,
}

impl Guarantees {
    pub fn new(allowance: &Arc<Allowance>) -> Guarantees {
        Guarantees {
            known: DashMap::default(),
            account: Account::new(allowance),
            share: allowance.limit() / 2,
            patience: PATIENCE,
            nodes: AtomicU64::new(0),
        }
    }

    /// Plays out from the start all that a long search would.
    #[cfg(test)]
    pub fn at_once(&mut self) {
        (self.patience, self.nodes) = (1, AtomicU64::new(u32::MAX.into()));
    }

    /// Plays out nothing, however long the search.
    #[cfg(test)]
    pub fn never(&mut self) {
        self.patience = u64::MAX;
    }

    /// Hears of nodes that the search has visited.
    pub fn count_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// The most live cells of a part that is played out by now, if any is.
    pub fn most_cells(&self) -> Option<u16> {
        let doublings = (self.nodes.load(Relaxed) / self.patience).checked_ilog2()?;
        Some(FIRST_CELLS + doublings as u16)
    }
}

/// Works out guarantees for one thread.
pub struct Guarantor<'a> {
    pub table: &'a Guarantees,
    pub parts: &'a Parts,
    pub control: &'a Control,
    pub most_cells: u16,
    /// The moves that it has looked at.
    pub nodes: u64,
}

impl Guarantor<'_> {
    /// What is sure in one `half` of `state`. Where playing it out costs too much, that is its range.
    #[inline]
    pub fn holds(&mut self, state: &State, half: PartId) -> Holds {
        let part = self.parts.get(half);
        let is_cheap = part.live() <= self.most_cells && part.can_be_played_out();
        let played = if is_cheap { self.recall(half, state.pool) } else { None };
        played.unwrap_or_else(|| Holds::of_range(&part.ranges[state.zeros() as usize]))
    }

    /// There are none after a stop, or if the memory is spent.
    #[inline]
    fn recall(&mut self, id: PartId, pool: Pool) -> Option<Holds> {
        let part = self.parts.get(id);
        let key = Key { part: id, pool: pool.as_seen_from(part.cells()) };
        match part.live() {
            0 => return Some(Holds::of_range(&part.ranges[Zeros::Left as usize])),
            1 => return Some(last_cell(self.parts.steps(part), part.cells(), &key.pool)),
            _ => {}
        }
        let Guarantees { known, account, share, .. } = self.table;
        if let Some(holds) = known.get(&key) {
            return Some(*holds);
        }
        // A quarter of the memory is left for the parts, without which the search cannot go on.
        if account.taken() > *share || account.afford(*share as usize / 2).is_err() {
            return None;
        }
        self.control.check().ok()?;
        let holds = self.play_out(key, part)?;
        account.charge_entry::<(Key, Holds)>();
        known.insert(key, holds);
        Some(holds)
    }

    fn play_out(&mut self, key: Key, part: &Part) -> Option<Holds> {
        let (pool, mut moving, mut waiting) = (key.pool, Hold::WORST, Hold::BEST);
        for step in self.parts.steps(part).iter().filter(|step| pool.count(step.symbol) > 0) {
            let (symbol, copies) = (step.symbol, pool.count(step.symbol));
            let next = self.recall(step.to, pool.without(symbol, 1))?;
            self.nodes += 1;
            waiting = waiting.and(next.moving);
            let mut own = next.waiting;
            let is_wanted = moving.or(own) != moving;
            if is_wanted && copies <= pool.rivals_for(symbol, part.cells()) {
                own = own.and(self.recall(key.part, pool.without(symbol, copies))?.moving);
            }
            moving = moving.or(own);
        }
        Some(Holds { moving, waiting: waiting.and(moving) })
    }
}

/// The holds of a part with one live cell, where each veto takes the best copy of a symbol that is left.
#[inline]
fn last_cell(steps: &[Step], own: Cells, pool: &Pool) -> Holds {
    let vetoes = usize::from(pool.rivals_for(steps[0].symbol, own));
    // Falling, in each of a hold's scores and sets by itself.
    let mut best: SmallVec<[Hold; 8]> = smallvec![Hold::WORST; vetoes + 1];
    let (best, mut waiting) = (&mut best[..], Hold::BEST);
    for step in steps {
        for _ in 0..pool.count(step.symbol) {
            waiting = waiting.and(step.sure);
            let mut rest = step.sure;
            for kept in best.iter_mut() {
                (*kept, rest) = (kept.or(rest), kept.and(rest));
            }
        }
    }
    Holds { moving: best[vetoes], waiting: waiting.and(best[vetoes]) }
}
