//! Alpha-beta over the trees of a forest, asking yes/no questions.
//!
//! Some endings may have an undecided sign. A *yes* is a proof only if they all count against the
//! mover, and a *no* only if they all count for the mover, so there are two games. Until the first
//! such ending is met they are the same, and one search proves either answer.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::forest::{Forest, Tree};
use super::wish::Wish;
use crate::game::{Bounds, Move, Outcome, Position, Rules, Side, Turn};
use crate::{Control, Stopped};

/// All of a position that can affect its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    tree: Tree,
    /// Empty cells whose content cannot matter. Filling one is a pass.
    spare: u16,
    /// `None` until a sign is claimed.
    mover: Option<Side>,
}

pub(super) struct Search<'a> {
    forest: Forest,
    rules: &'a Rules,
    control: &'a Control,
    /// By state, and by whether undecided endings count for its mover.
    known: FxHashMap<(State, bool), Bounds>,
    /// How well each move has answered questions so far.
    history: FxHashMap<(Option<Side>, Move), u64>,
    /// Whether any result has rested on an undecided ending.
    doubted: bool,
    visits: u64,
    last_step: u64,
}

impl<'a> Search<'a> {
    pub fn new(position: &Position, rules: &'a Rules, control: &'a Control) -> (Self, State) {
        let (forest, tree) = Forest::new(position.board(), rules);
        let spare = (position.board().empty_cells().count() - forest.live_cells(tree)) as u16;
        let mover = match position.turn() {
            Turn::Signed(side) => Some(side),
            Turn::Unclaimed(_) => None,
        };
        let (known, history) = Default::default();
        let search = Search {
            forest,
            rules,
            control,
            known,
            history,
            doubted: false,
            visits: 0,
            last_step: 0,
        };
        (search, State { tree, spare, mover })
    }

    pub fn visits(&self) -> u64 {
        self.visits
    }

    pub fn live_cells(&self, state: State) -> usize {
        self.forest.live_cells(state.tree)
    }

    /// Lets the search take this many more steps: positions visited and subtrees worked out.
    pub fn allow(&mut self, steps: u64) {
        self.last_step = self.visits + self.forest.size() + steps;
    }

    /// The state after a legal move.
    pub fn after(&mut self, state: State, play: Move) -> State {
        match play {
            Move::Claim(side) => State { mover: Some(side.opponent()), ..state },
            Move::Write { cell, symbol } => {
                let tree = self.forest.write(state.tree, cell, symbol);
                let freed = (self.live_cells(state) - self.forest.live_cells(tree)) as u16;
                State {
                    tree,
                    spare: state.spare + freed - 1,
                    mover: state.mover.map(Side::opponent),
                }
            }
        }
    }

    /// What follows from the signs that the board can still have, whoever plays what.
    pub fn by_signs(&self, state: State) -> Bounds {
        let as_side = |side| {
            let outcomes =
                || self.forest.signs(state.tree).iter().map(|s| self.rules.outcome(s, side));
            let worst = outcomes().min().map_or(Bounds::ANY, Bounds::at_least);
            worst.and(outcomes().max().map_or(Bounds::ANY, Bounds::at_most))
        };
        let draw = Bounds::exactly(Outcome::Draw);
        match state.mover {
            Some(side) => as_side(side),
            None if self.is_full(state) || as_side(Side::Positive) == draw => draw,
            None => Bounds::at_least(as_side(Side::Positive).or(as_side(Side::Negative)).worst()),
        }
    }

    /// What follows from the signs that are left after each move.
    pub fn glance(&mut self, state: State) -> Bounds {
        let before = self.by_signs(state);
        if before.value().is_some() {
            return before;
        }
        let after = self.moves(state).into_iter().map(|play| {
            let next = self.next(state, play);
            self.by_signs(next).reversed()
        });
        after.reduce(Bounds::or).map_or(before, |after| after.and(before))
    }

    /// What can be proven in the steps allowed. `lenient` says which game to search first.
    pub fn solve(&mut self, state: State, lenient: bool) -> Bounds {
        let mut proven = self.by_signs(state);
        for goal in [Outcome::Win, Outcome::Draw] {
            for lenient in [lenient, !lenient] {
                if answer(proven, goal).is_none()
                    && let Ok(reached) = self.reaches(state, goal, lenient)
                    && (reached != lenient || !self.doubted)
                {
                    proven = proven.and(learnt(goal, reached));
                }
            }
        }
        proven
    }

    /// Whether the mover can force `goal`, with undecided endings counting for them if `lenient`.
    fn reaches(&mut self, state: State, goal: Outcome, lenient: bool) -> Result<bool, Stopped> {
        self.visits += 1;
        if let Some(reached) = answer(self.by_signs(state), goal) {
            return Ok(reached);
        }
        if state.mover.is_some() && self.live_cells(state) == 0 {
            self.doubted = true;
            return Ok(lenient);
        }
        let state = self.with_fewer_spares(state);
        let known = self.known.get(&(state, lenient)).copied().unwrap_or(Bounds::ANY);
        if let Some(reached) = answer(known, goal) {
            return Ok(reached);
        }
        if self.visits + self.forest.size() > self.last_step {
            return Err(Stopped);
        }
        let counter_goal = if goal == Outcome::Win { Outcome::Draw } else { Outcome::Win };
        let mut reached = false;
        for play in self.moves(state) {
            self.control.check()?;
            let next = self.next(state, play);
            if !self.reaches(next, counter_goal, !lenient)? {
                if let Some(play) = play {
                    let weight = 1 << self.live_cells(state);
                    *self.history.entry((state.mover, play)).or_default() += weight;
                }
                reached = true;
                break;
            }
        }
        self.known.insert((state, lenient), known.and(learnt(goal, reached)));
        Ok(reached)
    }

    fn is_full(&self, state: State) -> bool {
        state.spare == 0 && self.live_cells(state) == 0
    }

    /// An equivalent state: passes can be taken away in pairs.
    ///
    /// With n passes the outcome is max(a(n), min(-a(n-1), the outcome with n-2)), where a is the
    /// best that another move gives. That is a clamp, and clamping twice changes nothing, so it
    /// has period 2 from one pass later than a does. With signs that is from none. Without, the
    /// last cell also ends the right to claim, and by induction it is from `live + 2` passes.
    fn with_fewer_spares(&self, state: State) -> State {
        let kept = if state.mover.is_some() { 0 } else { self.live_cells(state) as u16 + 2 };
        let spare = state.spare.checked_sub(kept).map_or(state.spare, |extra| kept + extra % 2);
        State { spare, ..state }
    }

    /// The moves that may be best, most promising first. `None` is a pass.
    fn moves(&self, state: State) -> Vec<Option<Move>> {
        let mut moves = Vec::with_capacity(10 * self.live_cells(state) + 3);
        if state.mover.is_none() && !self.is_full(state) {
            moves.extend(Side::ALL.iter().map(|&side| Some(Move::Claim(side))));
        }
        self.forest.fillings(state.tree, 0, state.mover.map(Wish::of), &mut |cell, symbol| {
            moves.push(Some(Move::Write { cell, symbol }));
        });
        moves.sort_by_cached_key(|play| {
            Reverse(play.and_then(|play| self.history.get(&(state.mover, play)).copied()))
        });
        moves.extend((state.spare > 0).then_some(None));
        moves
    }

    fn next(&mut self, state: State, play: Option<Move>) -> State {
        match play {
            Some(play) => self.after(state, play),
            None => {
                State { spare: state.spare - 1, mover: state.mover.map(Side::opponent), ..state }
            }
        }
    }
}

/// Whether the mover reaches `goal`, if `bounds` say.
fn answer(bounds: Bounds, goal: Outcome) -> Option<bool> {
    let reached = bounds.worst() >= goal;
    (reached || bounds.best() < goal).then_some(reached)
}

fn learnt(goal: Outcome, reached: bool) -> Bounds {
    match (reached, goal) {
        (true, _) => Bounds::at_least(goal),
        (false, Outcome::Win) => Bounds::at_most(Outcome::Draw),
        (false, _) => Bounds::at_most(Outcome::Loss),
    }
}
