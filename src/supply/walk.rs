//! One thread's depth-first search, for a yes or a no.

use super::guarantee::{Guarantees, Guarantor};
use super::hunch::Hunch;
use super::referee::{Goal, Referee, Ruling};
use super::state::{Likeness, State};
use super::table::{Key, Table};
use crate::Control;
use crate::game::Side;
use crate::tall::Halt;

/// Positions between two looks at the clock and the memory.
const POLL_NODES: u64 = 4096;
/// With fewer live cells, a position is searched again more cheaply than it is looked up.
const KEPT_CELLS: u16 = 3;
/// With fewer, any order of the moves will do.
const ORDERED_CELLS: u16 = 3;
/// With fewer, the moves are searched more cheaply than their guarantees are looked up.
const GUARANTEED_CELLS: u16 = 4;
/// If none of the best few moves reaches the goal, the others are usually all needed, in any order.
const PICKED: usize = 8;
/// How much the record of a move counts beside the look of its position.
const RECORD_WEIGHT: f32 = 2.0;
/// How fast that record forgets.
const RECORD_RATE: f32 = 1.0 / 8.0;

/// Whether the player to move reaches the goal. There is none if the arithmetic cannot tell.
pub type Reply = Result<Option<bool>, Halt>;

/// A move that the ranges do not settle.
#[derive(Clone, Copy)]
struct Candidate {
    state: State,
    likeness: Likeness,
    promise: f32,
}

/// For each goal, how often each move has reached it of late, from -1 to 1.
#[derive(Clone)]
pub struct Records(Box<[[f32; Likeness::COUNT]; Goal::COUNT]>);

impl Default for Records {
    fn default() -> Records {
        Records(Box::new([[0.0; Likeness::COUNT]; Goal::COUNT]))
    }
}

pub struct Walk<'a> {
    pub hunch: Hunch<'a>,
    pub records: Records,
    table: &'a Table,
    guarantees: &'a Guarantees,
    /// The candidates of every position on the way down.
    stack: Vec<Candidate>,
    nodes: u64,
    reported: u64,
    most_nodes: u64,
}

impl<'a> Walk<'a> {
    pub fn new(
        referee: &'a Referee<'a>,
        table: &'a Table,
        guarantees: &'a Guarantees,
        control: &'a Control,
        records: Records,
        most_nodes: u64,
    ) -> Walk<'a> {
        let hunch = Hunch { referee, control };
        Walk {
            hunch,
            records,
            table,
            guarantees,
            stack: Vec::new(),
            nodes: 0,
            reported: 0,
            most_nodes,
        }
    }

    /// Counts positions, and fails if the work should end.
    #[inline]
    pub fn visit(&mut self, nodes: u64) -> Result<(), Halt> {
        self.nodes += nodes;
        if self.nodes - self.reported < POLL_NODES {
            return Ok(());
        }
        self.poll()
    }

    pub fn poll(&mut self) -> Result<(), Halt> {
        let Hunch { referee, control } = self.hunch;
        self.report();
        referee.game.parts.forest.account.check(control)?;
        if self.nodes >= self.most_nodes { Err(Halt::Effort) } else { Ok(()) }
    }

    fn report(&mut self) {
        let nodes = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.hunch.control.count_nodes(nodes);
        self.guarantees.count_nodes(nodes);
    }

    pub fn reaches(&mut self, state: &State, goal: Goal) -> Reply {
        match self.hunch.referee.rule(state, goal) {
            Ruling::Yes => Ok(Some(true)),
            Ruling::No => Ok(Some(false)),
            Ruling::Undecidable => Ok(None),
            Ruling::Open => self.recall(state, goal),
        }
    }

    /// For a state that the referee leaves open.
    fn recall(&mut self, state: &State, goal: Goal) -> Reply {
        let game = &self.hunch.referee.game;
        let live = game.live(state);
        let is_kept = live >= KEPT_CELLS || state.empties() > KEPT_CELLS;
        let key = is_kept.then(|| game.key(state)).flatten().map(|state| Key::new(state, goal));
        if let Some(known) = key.and_then(|key| self.table.get(key)) {
            return Ok(Some(known));
        }
        let (nodes, depth) = (self.nodes, self.stack.len());
        let reply = self.expand(state, goal, live);
        self.stack.truncate(depth);
        if let (Some(key), Ok(Some(answer))) = (key, reply) {
            self.table.put(key, answer, self.nodes - nodes);
        }
        reply
    }

    fn expand(&mut self, state: &State, goal: Goal, live: u16) -> Reply {
        let (referee, first, next) = (self.hunch.referee, self.stack.len(), goal.next());
        let (mut is_doubtful, mut moves) = (false, 0);
        for &side in Side::ALL.iter().filter(|_| goal.side.is_none()) {
            match self.reaches(state, goal.after_claim(side))? {
                Some(false) => return Ok(Some(true)),
                spoils => is_doubtful |= spoils.is_none(),
            }
        }
        let wins_at_once = referee.game.any_move(state, |state, likeness| {
            moves += 1;
            let ruling = referee.rule(&state, next);
            if ruling == Ruling::Open {
                self.stack.push(Candidate { state, likeness, promise: 0.0 });
            }
            is_doubtful |= ruling == Ruling::Undecidable;
            ruling == Ruling::No
        });
        self.visit(moves)?;
        if wins_at_once {
            return Ok(Some(true));
        }
        if live >= GUARANTEED_CELLS && self.is_guaranteed(first, next)? {
            return Ok(Some(true));
        }
        let (end, is_ordered) = (self.stack.len(), live >= ORDERED_CELLS);
        if is_ordered {
            let records = &self.records.0[goal.index()];
            for candidate in &mut self.stack[first..] {
                let record = records[usize::from(candidate.likeness.0)];
                candidate.promise =
                    RECORD_WEIGHT * record + self.hunch.promise(&candidate.state, next);
            }
        }
        for tried in first..end {
            if is_ordered && tried < first + PICKED {
                let promise = |index: &usize| self.stack[*index].promise;
                let best = (tried..end).rev().max_by(|a, b| promise(a).total_cmp(&promise(b)));
                self.stack.swap(tried, best.expect("one is left"));
            }
            let Candidate { state, .. } = self.stack[tried];
            match self.recall(&state, next)? {
                Some(false) if is_ordered => {
                    self.remember(goal, first, tried);
                    return Ok(Some(true));
                }
                Some(false) => return Ok(Some(true)),
                spoils => is_doubtful |= spoils.is_none(),
            }
        }
        Ok((!is_doubtful).then_some(false))
    }

    /// Whether the guarantees show that the opponent fails to reach `next` after one of the
    /// candidates from `first` on. Those after which the opponent is shown to reach it are dropped.
    fn is_guaranteed(&mut self, first: usize, next: Goal) -> Result<bool, Halt> {
        let Hunch { referee, control } = self.hunch;
        let (Some(most_cells), Some(side)) = (self.guarantees.most_cells(), next.side) else {
            return Ok(false);
        };
        let (table, parts) = (self.guarantees, referee.game.parts);
        let mut guarantor = Guarantor { table, parts, control, most_cells, nodes: 0 };
        let mut index = first;
        while let Some(Candidate { state, .. }) = self.stack.get(index) {
            let halves = [state.left, state.right].map(|half| guarantor.holds(state, half));
            match referee.by_holds(state, side, next.must_win, &halves) {
                Some(false) => break,
                Some(true) => _ = self.stack.swap_remove(index),
                None => index += 1,
            }
        }
        self.visit(guarantor.nodes)?;
        Ok(index < self.stack.len())
    }

    /// The candidate at `good` has reached `goal`, and those from `first` up to it did not.
    fn remember(&mut self, goal: Goal, first: usize, good: usize) {
        for tried in first..=good {
            let record =
                &mut self.records.0[goal.index()][usize::from(self.stack[tried].likeness.0)];
            *record += RECORD_RATE * (if tried == good { 1.0 } else { -1.0 } - *record);
        }
    }
}

impl Drop for Walk<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
