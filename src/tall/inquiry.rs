//! The questions of one caller, pursued for as long as time, effort and memory allow.
//!
//! Now and then the costly proofs are written down as positions. When the memory is full the table
//! is emptied and the search goes on from those, for as long as each filling adds to them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};

use super::contest::Role;
use super::library::Library;
use super::limits::Halt;
use super::search::{Question, Search, Standing};
use super::spot::{Planted, Spot};
use crate::Control;
use crate::game::{Bounds, Move, Outcome, Position};

/// The steps for one question where there is no time limit: a few seconds.
pub const FIXED_STEPS: u64 = 400_000;
/// How often costly proofs are written down.
const NOTE_EVERY: Duration = Duration::from_secs(60);
/// A proof of fewer steps is found again more cheaply than it is kept.
const COSTLY_STEPS: u32 = 2_000;
/// How many positions are looked at for costly proofs, from the top down.
const MOST_NOTED: usize = 4_000;

/// How long to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// On one thread. If the control has no time limit, the answer is then the same wherever the
    /// memory does not run out.
    Steps(u64),
    /// On all the threads of the current pool, until the control stops.
    Unlimited,
}

/// Why a question is still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Halted(Halt),
    /// An ending that the arithmetic cannot decide.
    Arithmetic,
    /// What was learnt from elsewhere disagrees with a proof.
    Contradiction,
}

/// What a question came to, and why that is not all.
pub struct Reached<T> {
    pub proven: T,
    pub obstacle: Option<Obstacle>,
}

/// What to do after looking at the table.
enum Next {
    Finish,
    Continue,
}

/// Hears of what is proven while the work goes on, and says whether that fits what it knew.
type Listener<'a> = Box<dyn Fn(&Position, Bounds) -> bool + 'a>;

pub struct Inquiry<'a> {
    library: &'a Library,
    search: Search<'a>,
    listener: Option<Listener<'a>>,
    /// What outlives the table.
    notes: FxHashMap<Position, Bounds>,
    /// How often a note was made or tightened.
    notes_made: u64,
    is_contradicted: bool,
}

impl<'a> Inquiry<'a> {
    pub fn new(library: &'a Library, control: &'a Control) -> Inquiry<'a> {
        let search = library.search(control);
        Inquiry {
            library,
            search,
            listener: None,
            notes: FxHashMap::default(),
            notes_made: 0,
            is_contradicted: false,
        }
    }

    pub fn listen(&mut self, listener: impl Fn(&Position, Bounds) -> bool + 'a) {
        self.listener = Some(Box::new(listener));
    }

    /// Takes what was proven elsewhere as a cut-off.
    pub fn learn(&mut self, position: Position, bounds: Bounds) {
        if bounds != Bounds::ANY {
            let spot = Planted::new(&self.search.forest, &position).spot;
            self.is_contradicted |= !self.search.learn(spot, bounds);
            self.notes.insert(position, bounds);
        }
    }

    /// The outcome for the player to move, of which `known` is proven already.
    pub fn judge(&mut self, position: &Position, known: Bounds, effort: Effort) -> Reached<Bounds> {
        let mut proven = known;
        let obstacle = self.pursue(position, effort, |inquiry, planted| {
            let before = proven;
            proven = standing_bounds(&inquiry.search, planted.spot, proven)?;
            if proven != before {
                inquiry.tell(position, proven)?;
            }
            work_on_open(&inquiry.search, &[(planted.spot, proven)])
        });
        Reached { proven, obstacle }
    }

    /// Adds to what is known of each of `moves`, for the player who makes it.
    pub fn moves(
        &mut self,
        position: &Position,
        mut moves: Vec<(Move, Bounds)>,
        effort: Effort,
    ) -> Reached<Vec<(Move, Bounds)>> {
        let obstacle = self.pursue(position, effort, |inquiry, planted| {
            let mut open = Vec::new();
            for (legal, bounds) in moves.iter_mut().filter(|(_, bounds)| bounds.value().is_none()) {
                let spot = planted.after(*legal);
                let for_opponent = standing_bounds(&inquiry.search, spot, bounds.reversed())?;
                if for_opponent != bounds.reversed() {
                    inquiry.tell(&position.after(*legal), for_opponent)?;
                }
                *bounds = for_opponent.reversed();
                open.push((spot, for_opponent));
            }
            work_on_open(&inquiry.search, &open)
        });
        Reached { proven: moves, obstacle }
    }

    /// The first move that is proven to secure `outcome`, a draw or a win, as soon as one is.
    pub fn best_move(
        &mut self,
        position: &Position,
        outcome: Outcome,
        effort: Effort,
    ) -> Reached<Option<Move>> {
        let moves = position.moves(self.library.rules());
        let chooser = if outcome == Outcome::Win { Role::Owner } else { Role::Challenger };
        let mut proven = None;
        let obstacle = self.pursue(position, effort, |Inquiry { search, .. }, planted| {
            let (mut open, mut cause) = (Vec::new(), Obstacle::Contradiction);
            for &legal in &moves {
                match search
                    .standing(Question { spot: planted.after(legal), mover: chooser.other() })
                {
                    Standing::Won(winner) if winner == chooser => {
                        proven = Some(legal);
                        return Ok(Next::Finish);
                    }
                    Standing::Won(_) => {}
                    Standing::Open(key) => open.push(key),
                    Standing::Undecidable => cause = Obstacle::Arithmetic,
                }
            }
            if open.is_empty() {
                return Err(cause);
            }
            search.work_on_any(&open).map_err(Obstacle::Halted)?;
            Ok(Next::Continue)
        });
        Reached { proven, obstacle }
    }

    /// Repeats `round`, which looks at the table and then works, until it finishes or cannot go on.
    fn pursue(
        &mut self,
        position: &Position,
        effort: Effort,
        round: impl FnMut(&Inquiry, &Planted) -> Result<Next, Obstacle>,
    ) -> Option<Obstacle> {
        let obstacle = self.fill_tables(position, effort, round);
        self.is_contradicted |= obstacle == Some(Obstacle::Contradiction);
        obstacle
    }

    fn fill_tables(
        &mut self,
        position: &Position,
        effort: Effort,
        mut round: impl FnMut(&Inquiry, &Planted) -> Result<Next, Obstacle>,
    ) -> Option<Obstacle> {
        loop {
            if self.is_contradicted {
                return Some(Obstacle::Contradiction);
            }
            let notes_made = self.notes_made;
            let result = self.fill_table(position, effort, &mut round);
            let is_full = result == Err(Obstacle::Halted(Halt::Memory));
            // A fixed effort only gets a second try, if others had filled the forest before it.
            let may_go_on = is_full && effort == Effort::Unlimited;
            if (may_go_on || self.listener.is_some())
                && let Err(obstacle) = self.note_costly(position)
            {
                return Some(obstacle);
            }
            if !is_full {
                return result.err();
            }
            let was_fresh = self.search.is_fresh;
            self.start_afresh();
            if was_fresh && !(may_go_on && self.notes_made > notes_made) {
                return result.err();
            }
        }
    }

    fn fill_table(
        &mut self,
        position: &Position,
        effort: Effort,
        round: &mut impl FnMut(&Inquiry, &Planted) -> Result<Next, Obstacle>,
    ) -> Result<(), Obstacle> {
        let (steps, threads) = match effort {
            Effort::Steps(steps) => (steps, 1),
            Effort::Unlimited => (u64::MAX, rayon::current_num_threads()),
        };
        self.search.graph().allow(steps);
        self.search.threads = threads;
        let forest = Arc::clone(&self.search.forest);
        let planted = Planted::new(&forest, position);
        let mut last_noted = Instant::now();
        loop {
            let before = self.search.graph().steps();
            let next = round(self, &planted);
            self.search.control.count_nodes(self.search.graph().steps() - before);
            match next {
                Ok(Next::Continue) => {}
                Ok(Next::Finish) => return Ok(()),
                // The round that was cut short may have proven something, so look once more.
                Err(Obstacle::Halted(halt)) => {
                    self.search.graph().allow(0);
                    return match round(self, &planted) {
                        Ok(Next::Finish) => Ok(()),
                        Ok(Next::Continue) | Err(Obstacle::Halted(_)) => {
                            Err(Obstacle::Halted(halt))
                        }
                        Err(obstacle) => Err(obstacle),
                    };
                }
                Err(obstacle) => return Err(obstacle),
            }
            let is_long = effort == Effort::Unlimited && self.listener.is_some();
            if is_long && last_noted.elapsed() > NOTE_EVERY {
                self.note_costly(position)?;
                last_noted = Instant::now();
            }
        }
    }

    /// Gives back all the memory, and keeps only the notes.
    fn start_afresh(&mut self) {
        self.library.clear();
        self.search = Search { is_fresh: true, ..self.library.search(self.search.control) };
        for (position, &bounds) in &self.notes {
            let spot = Planted::new(&self.search.forest, position).spot;
            self.is_contradicted |= !self.search.learn(spot, bounds);
        }
    }

    fn noted(&self, position: &Position) -> Bounds {
        self.notes.get(position).copied().unwrap_or(Bounds::ANY)
    }

    fn tell(&self, position: &Position, bounds: Bounds) -> Result<(), Obstacle> {
        let fits = self.listener.as_ref().is_none_or(|listener| listener(position, bounds));
        if fits { Ok(()) } else { Err(Obstacle::Contradiction) }
    }

    /// Writes down the costly proofs at and under `top`, nearest first.
    fn note_costly(&mut self, top: &Position) -> Result<(), Obstacle> {
        let search = &self.search;
        let is_costly =
            |spot| Question::both(spot).iter().any(|&q| search.spent(q) >= COSTLY_STEPS);
        let mut queue = VecDeque::from([top.clone()]);
        let mut seen = FxHashSet::default();
        while let Some(position) = queue.pop_front() {
            let planted = Planted::new(&search.forest, &position);
            let known = self.noted(&position);
            let proven = standing_bounds(search, planted.spot, known)?;
            if proven != known && is_costly(planted.spot) {
                self.tell(&position, proven)?;
                self.notes.insert(position.clone(), proven);
                self.notes_made += 1;
            }
            for legal in position.moves(self.library.rules()) {
                let spot = planted.after(legal);
                if seen.len() < MOST_NOTED && is_costly(spot) && seen.insert(spot) {
                    queue.push_back(position.after(legal));
                }
            }
        }
        Ok(())
    }
}

impl Drop for Inquiry<'_> {
    fn drop(&mut self) {
        // The next search must not inherit a false cut-off, or a table that a panic left half made.
        if !self.is_contradicted && !std::thread::panicking() {
            self.library.keep_table(&self.search);
        }
    }
}

/// `known`, with what the table says of `spot`.
fn standing_bounds(search: &Search, spot: Spot, mut known: Bounds) -> Result<Bounds, Obstacle> {
    for question in Question::both(spot) {
        if let Standing::Won(winner) = search.standing(question) {
            known = known.checked_and(question.bounds(winner)).ok_or(Obstacle::Contradiction)?;
        }
    }
    Ok(known)
}

/// Works for a round on the questions that the bounds of these spots leave open.
fn work_on_open(search: &Search, spots: &[(Spot, Bounds)]) -> Result<Next, Obstacle> {
    if spots.iter().all(|(_, bounds)| bounds.value().is_some()) {
        return Ok(Next::Finish);
    }
    let mut open = Vec::new();
    for &(spot, bounds) in spots {
        for question in Question::both(spot).into_iter().filter(|q| q.winner(bounds).is_none()) {
            if let Standing::Open(key) = search.standing(question) {
                open.push(key);
            }
        }
    }
    if open.is_empty() {
        return Err(Obstacle::Arithmetic);
    }
    search.work_on_all(&open).map_err(Obstacle::Halted)?;
    Ok(Next::Continue)
}
