//! One search: real positions put as yes/no questions, and the threads that work on them.
//!
//! A position's outcome follows from two questions, whether the mover wins and whether the other
//! player does. Work goes in rounds, and all that a round proves stays in the table.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::contest::{Contest, Role};
use super::forest::Forest;
use super::graph::{Costs, Edge, Graph, Key, NodeId};
use super::limits::Halt;
use super::plans::Playbook;
use super::sight::Sight;
use super::spot::Spot;
use super::walk::Walk;
use crate::Control;
use crate::game::{Bounds, Outcome, Turn};

/// How long threads work before their results are looked at.
const ROUND: Duration = Duration::from_millis(250);

/// Whether the player to move at `spot` wins, as [`Role::Owner`], or loses, as the challenger.
#[derive(Clone, Copy)]
pub struct Question {
    pub spot: Spot,
    pub mover: Role,
}

impl Question {
    pub fn both(spot: Spot) -> [Question; 2] {
        Role::BOTH.map(|mover| Question { spot, mover })
    }

    /// What a win for `winner` says of the outcome for the player to move.
    pub fn bounds(self, winner: Role) -> Bounds {
        let for_owner = match winner {
            Role::Owner => Bounds::exactly(Outcome::Win),
            Role::Challenger => Bounds::at_most(Outcome::Draw),
        };
        if self.mover == Role::Owner { for_owner } else { for_owner.reversed() }
    }

    /// The role that wins, if `bounds` say.
    pub fn winner(self, bounds: Bounds) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| bounds.checked_and(self.bounds(role)) == Some(bounds))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Won(Role),
    /// This contest is the next to be played out.
    Open(Key),
    /// It turns on an ending that the arithmetic cannot decide.
    Undecidable,
}

/// All that a search has worked out. Its keys are trees of one forest.
pub struct Table {
    pub graph: Graph,
    pub playbook: Playbook,
}

pub struct Search<'a> {
    pub forest: Arc<Forest>,
    /// Whether the forest was new when the search began.
    pub is_fresh: bool,
    pub table: Arc<Table>,
    /// The library's, when the search began. Once that has moved on, the table is not kept.
    pub generation: u64,
    pub control: &'a Control,
    /// With one, every step is the same in every run.
    pub threads: usize,
}

impl Search<'_> {
    pub fn graph(&self) -> &Graph {
        &self.table.graph
    }

    pub fn sight(&self) -> Sight<'_> {
        Sight { forest: &self.forest, graph: self.graph(), control: self.control }
    }

    pub fn key(&self, Question { spot, mover }: Question, doubt: Role) -> Key {
        let sight = self.sight();
        let Turn::Signed(side) = spot.turn else {
            return sight.unclaimed(spot.tree, spot.empty_cells, doubt, mover);
        };
        let owner = if mover == Role::Owner { side } else { side.opponent() };
        let last = if spot.empty_cells.is_multiple_of(2) { mover.other() } else { mover };
        sight.key(spot.tree, self.graph().contest(Contest::Signed { owner, last, doubt }), mover)
    }

    /// What the table says, without any work.
    pub fn standing(&self, question: Question) -> Standing {
        // A win is a proof if the undecided endings went to the other role, or if there were none.
        for doubt in [Role::Challenger, Role::Owner] {
            let key = self.key(question, doubt);
            let searched =
                self.graph().find(key).and_then(|id| self.graph().node(id).costs().winner());
            match searched.or_else(|| self.sight().winner_whatever_happens(key)) {
                None => return Standing::Open(key),
                Some(winner) if winner != doubt || !self.graph().is_doubted() => {
                    return Standing::Won(winner);
                }
                Some(_) => {}
            }
        }
        Standing::Undecidable
    }

    /// How many steps have been spent under `question`.
    pub fn spent(&self, question: Question) -> u32 {
        let found = self.graph().find(self.key(question, Role::Challenger));
        found.map_or(0, |id| self.graph().node(id).spent())
    }

    /// Takes `bounds`, which were proven elsewhere, as a cut-off. False if the table denies them.
    #[must_use]
    pub fn learn(&self, spot: Spot, bounds: Bounds) -> bool {
        for question in Question::both(spot) {
            let Some(winner) = question.winner(bounds) else { continue };
            if self.standing(question) == Standing::Won(winner.other()) {
                return false;
            }
            // The true winner is a sound result whoever gets the undecided endings.
            for doubt in Role::BOTH {
                let id = self.graph().insert(self.key(question, doubt), Costs::won_by(winner));
                self.graph().node(id).set_costs(Costs::won_by(winner));
            }
        }
        true
    }

    /// Works on all of `keys` in turn, for one round.
    pub fn work_on_all(&self, keys: &[Key]) -> Result<(), Halt> {
        let nodes: Result<Vec<_>, _> = keys.iter().map(|&key| self.sight().node(key)).collect();
        self.round(&nodes?)
    }

    /// Works for one round towards a win at any of `keys`, for the role that has just moved there.
    pub fn work_on_any(&self, keys: &[Key]) -> Result<(), Halt> {
        let chooser = keys[0].mover.other();
        let mut edges = Vec::new();
        for (index, &key) in keys.iter().enumerate() {
            let to = self.sight().node(key)?;
            if self.graph().node(to).costs().winner() == Some(chooser) {
                return Ok(());
            }
            edges.push(Edge { to, likeness: index as u32 });
        }
        self.round(&[self.graph().fork(Key { mover: chooser, ..keys[0] }, edges.into())])
    }

    /// It ends early once one of `nodes` is won.
    fn round(&self, nodes: &[NodeId]) -> Result<(), Halt> {
        let is_won = |&id: &NodeId| self.graph().node(id).costs().winner().is_some();
        if nodes.iter().any(is_won) {
            return Ok(());
        }
        let least_tried = |id: &&NodeId| {
            let node = self.graph().node(**id);
            (node.visitors.load(Relaxed), node.spent())
        };
        let descend = |round: &Control| {
            let id = *nodes.iter().min_by_key(least_tried).expect("there is an open question");
            Walk::new(self.sight(), &self.table.playbook, round).descend(id)?;
            if is_won(&id) {
                round.stop();
            }
            Ok(())
        };
        if self.threads == 1 {
            return descend(&Control::default());
        }
        let round = Control::with_time_limit(ROUND);
        let halt = std::sync::OnceLock::new();
        let work = || {
            while !round.is_stopped() {
                if let Err(cause) = descend(&round) {
                    halt.get_or_init(|| cause);
                    round.stop();
                }
            }
        };
        rayon::in_place_scope(|scope| {
            for _ in 1..self.threads {
                scope.spawn(|_| work());
            }
            work();
        });
        halt.into_inner().map_or(Ok(()), Err)
    }
}
