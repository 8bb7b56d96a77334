//! The questions of one caller, about real positions.
//!
//! The top of the tree is searched here, on real boards, so that a costly answer can be handed over
//! as soon as it is found. The threads part here too. Each then goes on in a [`Walk`].

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use dashmap::DashMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::guarantee::Guarantees;
use super::outline::Outline;
use super::parts::Parts;
use super::pool::MOST_EMPTIES;
use super::referee::{Goal, Referee, Ruling};
use super::state::{Game, State};
use super::table::{Key, Table};
use super::walk::{Records, Reply, Walk};
use crate::Control;
use crate::game::{Board, Bounds, Move, Outcome, Position, Rules};
use crate::tall::{Allowance, Effort, Halt, Obstacle, Reached, Stakes};

/// A position with fewer live cells is neither shared between threads nor handed over.
const TOP_CELLS: u16 = 11;
/// So many moves of a position are tried before the threads part.
const TRIED_ALONE: usize = 2;
/// A quicker answer is found again more cheaply than it is kept.
const COSTLY: Duration = Duration::from_millis(250);
/// So many positions take about as long as a step of the tall search.
const NODES_PER_STEP: u64 = 64;

/// What all the searches under one rule set share, and the memory that they share it in.
pub struct Library {
    rules: Rules,
    allowance: Arc<Allowance>,
    parts: Mutex<Option<Arc<Parts>>>,
}

impl Library {
    pub fn new(rules: Rules, memory: u64) -> Library {
        Library { rules, allowance: Allowance::new(memory), parts: Mutex::new(None) }
    }

    /// The parts that earlier searches have met, unless they take half of the memory.
    fn parts(&self) -> Arc<Parts> {
        let mut shared = self.parts.lock().expect("nothing panics under this lock");
        shared.take_if(|parts| parts.forest.account.taken() > self.allowance.limit() / 2);
        Arc::clone(shared.get_or_insert_with(|| Arc::new(Parts::new(self.rules, &self.allowance))))
    }
}

/// Hears of what is proven while the work goes on, and says whether that fits what it knew.
type Listener<'a> = Box<dyn Fn(&Position, Bounds) -> bool + Sync + 'a>;

pub struct Inquiry<'a> {
    parts: Arc<Parts>,
    stakes: Stakes,
    control: &'a Control,
    table: Table,
    guarantees: Guarantees,
    /// The answers that were learnt or costly, which the table might drop.
    notes: DashMap<(State, Goal), bool, FxBuildHasher>,
    listener: Option<Listener<'a>>,
    is_contradicted: AtomicBool,
}

/// A move, where it leads, and how good that looks.
struct Follower {
    legal: Move,
    position: Position,
    promise: f32,
}

impl<'a> Inquiry<'a> {
    pub fn new(library: &Library, stakes: Stakes, control: &'a Control) -> Inquiry<'a> {
        Inquiry {
            parts: library.parts(),
            stakes,
            control,
            table: Table::new(&library.allowance),
            guarantees: Guarantees::new(&library.allowance),
            notes: DashMap::default(),
            listener: None,
            is_contradicted: false.into(),
        }
    }

    pub fn listen(&mut self, listener: impl Fn(&Position, Bounds) -> bool + Sync + 'a) {
        self.listener = Some(Box::new(listener));
    }

    /// Uses the guarantees as a long search does.
    #[cfg(test)]
    pub(super) fn with_guarantees(mut self) -> Self {
        self.guarantees.at_once();
        self
    }

    #[cfg(test)]
    pub(super) fn without_guarantees(mut self) -> Self {
        self.guarantees.never();
        self
    }

    fn game(&self) -> Game<'_> {
        Game { parts: &self.parts, by_sign: self.stakes.threshold.is_zero() }
    }

    /// Takes what was proven elsewhere as a cut-off.
    pub fn learn(&self, position: &Position, bounds: Bounds) {
        if bounds == Bounds::ANY || position.board().empty_cells().count() > MOST_EMPTIES {
            return;
        }
        let state = self.game().state(position.board());
        for outcome in [Outcome::Draw, Outcome::Win] {
            if bounds.worst() >= outcome || bounds.best() < outcome {
                let answer = bounds.worst() >= outcome;
                let before =
                    self.notes.insert((state, Goal::new(position.turn(), outcome)), answer);
                self.is_contradicted.fetch_or(before == Some(!answer), Relaxed);
            }
        }
    }

    /// What is left of `board` for a player who is bound to particular cells.
    pub fn outline(&self, board: &Board) -> Outline {
        Outline::new(board, &self.parts)
    }

    /// Whether the ranges alone keep the player to move from losing.
    pub fn glance(&self, position: &Position) -> Ruling {
        let referee = Referee::new(self.game(), &self.stakes);
        let state = referee.game.state(position.board());
        referee.rule(&state, Goal::new(position.turn(), Outcome::Draw))
    }

    /// Whether the memory is spent.
    pub fn is_full(&self) -> bool {
        self.parts.forest.account.afford(0).is_err()
    }

    /// The outcome for the player to move, of which `known` is proven already.
    pub fn judge(&self, position: &Position, known: Bounds, effort: Effort) -> Reached<Bounds> {
        let mut proven = known;
        let obstacle = self.pursue(effort, |top, walk| top.narrow(walk, position, &mut proven));
        Reached { proven, obstacle }
    }

    /// Adds to what is known of each of `moves`, for the player who makes it.
    pub fn moves(
        &self,
        position: &Position,
        mut moves: Vec<(Move, Bounds)>,
        effort: Effort,
    ) -> Reached<Vec<(Move, Bounds)>> {
        let obstacle = self.pursue(effort, |top, walk| {
            let mut is_decided = true;
            for (legal, bounds) in &mut moves {
                let mut for_opponent = bounds.reversed();
                let result = top.narrow(walk, &position.after(*legal), &mut for_opponent);
                *bounds = for_opponent.reversed();
                is_decided &= result?;
            }
            Ok(is_decided)
        });
        Reached { proven: moves, obstacle }
    }

    /// The most promising move that secures `outcome`, a draw or a win.
    pub fn best_move(
        &self,
        position: &Position,
        outcome: Outcome,
        effort: Effort,
    ) -> Reached<Option<Move>> {
        let spoiler = outcome.spoiler().expect("a draw or a win");
        let mut proven = None;
        let obstacle = self.pursue(effort, |top, walk| {
            let mut is_decided = true;
            for follower in top.followers(walk, position, spoiler)? {
                match top.reaches(walk, &follower.position, spoiler)? {
                    Some(false) => {
                        proven = Some(follower.legal);
                        return Ok(true);
                    }
                    spoils => is_decided &= spoils.is_some(),
                }
            }
            // No move achieves what the position was said to be worth.
            self.is_contradicted.fetch_or(is_decided, Relaxed);
            Ok(false)
        });
        Reached { proven, obstacle }
    }

    /// Runs `work`, which says whether the arithmetic decided all that it needed.
    fn pursue(
        &self,
        effort: Effort,
        work: impl FnOnce(&Top, &mut Walk) -> Result<bool, Halt>,
    ) -> Option<Obstacle> {
        let most_nodes = match effort {
            Effort::Steps(steps) => steps.saturating_mul(NODES_PER_STEP),
            Effort::Unlimited => u64::MAX,
        };
        let referee = &Referee::new(self.game(), &self.stakes);
        let is_unlimited = most_nodes == u64::MAX;
        let mut walk = Walk::new(
            referee,
            &self.table,
            &self.guarantees,
            self.control,
            Records::default(),
            most_nodes,
        );
        match work(&Top { inquiry: self, referee, is_unlimited }, &mut walk) {
            _ if self.is_contradicted.load(Relaxed) => Some(Obstacle::Contradiction),
            Ok(true) => None,
            Ok(false) => Some(Obstacle::Arithmetic),
            Err(halt) => Some(Obstacle::Halted(halt)),
        }
    }

    fn tell(&self, position: &Position, bounds: Bounds) {
        if self.listener.as_ref().is_some_and(|listener| !listener(position, bounds)) {
            self.is_contradicted.store(true, Relaxed);
        }
    }
}

/// The search near the top of the tree.
struct Top<'a> {
    inquiry: &'a Inquiry<'a>,
    referee: &'a Referee<'a>,
    /// Otherwise the effort is fixed, and this search's course may depend on neither threads nor the clock.
    is_unlimited: bool,
}

impl Top<'_> {
    /// Narrows `bounds` as far as it can, and says whether one value is left.
    fn narrow(
        &self,
        walk: &mut Walk,
        position: &Position,
        bounds: &mut Bounds,
    ) -> Result<bool, Halt> {
        let state = self.referee.game.state(position.board());
        let goal = |outcome| Goal::new(position.turn(), outcome);
        // A win settles it, and so does a loss. The likelier of the two is tried first.
        let seems_won = bounds.value().is_none()
            && self.referee.rule(&state, goal(Outcome::Win)) == Ruling::Open
            && walk.hunch.worth(&state, goal(Outcome::Win)) > 0.0;
        let order =
            if seems_won { [Outcome::Win, Outcome::Draw] } else { [Outcome::Draw, Outcome::Win] };
        for outcome in order {
            if bounds.worst() < outcome
                && outcome <= bounds.best()
                && let Some(answer) = self.reaches(walk, position, outcome)?
            {
                *bounds = bounds.and(bounds_of(outcome, answer));
                self.inquiry.tell(position, *bounds);
            }
        }
        Ok(bounds.value().is_some())
    }

    /// Whether the player to move gets `outcome`, a draw or a win, or better.
    fn reaches(&self, walk: &mut Walk, position: &Position, outcome: Outcome) -> Reply {
        let (game, Inquiry { notes, table, .. }) = (&self.referee.game, self.inquiry);
        let (state, goal) = (game.state(position.board()), Goal::new(position.turn(), outcome));
        let is_open = self.referee.rule(&state, goal) == Ruling::Open;
        if is_open && position.board().empty_cells().count() > MOST_EMPTIES {
            return Err(Halt::Effort);
        }
        if let Some(noted) = notes.get(&(state, goal)).filter(|_| is_open) {
            return Ok(Some(*noted));
        }
        let key = is_open.then(|| game.key(&state)).flatten().map(|state| Key::new(state, goal));
        if let Some(known) = key.and_then(|key| table.get(key)) {
            return Ok(Some(known));
        }
        let (started, is_top) = (Instant::now(), is_open && game.live(&state) >= TOP_CELLS);
        let reply =
            if is_top { self.expand(walk, position, outcome) } else { walk.reaches(&state, goal) };
        if let Ok(Some(answer)) = reply {
            if let Some(key) = key.filter(|_| is_top) {
                table.put(key, answer, u64::MAX);
            }
            if started.elapsed() > COSTLY {
                if self.is_unlimited {
                    notes.insert((state, goal), answer);
                }
                self.inquiry.tell(position, bounds_of(outcome, answer));
            }
        }
        reply
    }

    /// The likeliest moves run alone. If they fail, all the others will probably be needed, and they run
    /// in parallel until one succeeds.
    fn expand(&self, walk: &mut Walk, position: &Position, outcome: Outcome) -> Reply {
        let spoiler = outcome.spoiler().expect("a draw or a win");
        let followers = self.followers(walk, position, spoiler)?;
        let forks = self.is_unlimited && rayon::current_num_threads() > 1;
        let alone = followers.len().min(if forks { TRIED_ALONE } else { usize::MAX });
        let (succeeds, is_doubtful) = (AtomicBool::new(false), AtomicBool::new(false));
        for follower in &followers[..alone] {
            match self.reaches(walk, &follower.position, spoiler)? {
                Some(false) => return Ok(Some(true)),
                spoils => is_doubtful.fetch_or(spoils.is_none(), Relaxed),
            };
        }
        let (branch, halt) = (walk.hunch.control.child(None), OnceLock::new());
        let records = &walk.records;
        let fork = || {
            Walk::new(
                self.referee,
                &self.inquiry.table,
                &self.inquiry.guarantees,
                &branch,
                records.clone(),
                u64::MAX,
            )
        };
        if alone < followers.len() {
            followers[alone..].iter().par_bridge().try_for_each_init(fork, |walk, follower| {
                match walk.poll().and_then(|()| self.reaches(walk, &follower.position, spoiler)) {
                    Ok(Some(true)) => return Some(()),
                    Ok(None) => {
                        is_doubtful.store(true, Relaxed);
                        return Some(());
                    }
                    Ok(Some(false)) => succeeds.store(true, Relaxed),
                    Err(cause) => drop(halt.set(cause)),
                }
                branch.stop();
                None
            });
        }
        match halt.into_inner() {
            _ if succeeds.into_inner() => Ok(Some(true)),
            Some(halt) => Err(halt),
            None => Ok((!is_doubtful.into_inner()).then_some(false)),
        }
    }

    /// One move to each state that follows, the most promising first, where the opponent needs `spoiler`.
    fn followers(
        &self,
        walk: &mut Walk,
        position: &Position,
        spoiler: Outcome,
    ) -> Result<Vec<Follower>, Halt> {
        let (mut followers, mut seen) = (Vec::new(), FxHashSet::default());
        for legal in position.moves(&self.inquiry.parts.rules) {
            let position = position.after(legal);
            let (state, goal) =
                (self.referee.game.state(position.board()), Goal::new(position.turn(), spoiler));
            walk.visit(position.board().cells().len() as u64)?;
            if seen.insert((state, goal)) {
                let noted = self.inquiry.notes.get(&(state, goal)).map(|noted| *noted);
                let promise = match (self.referee.rule(&state, goal), noted) {
                    (Ruling::No, _) | (_, Some(false)) => f32::MAX,
                    (Ruling::Open, None) => walk.hunch.promise(&state, goal),
                    _ => f32::MIN,
                };
                followers.push(Follower { legal, position, promise });
            }
        }
        followers.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        Ok(followers)
    }
}

/// What it shows that the player to move gets `outcome` or better, or does not.
fn bounds_of(outcome: Outcome, is_reached: bool) -> Bounds {
    match (is_reached, outcome) {
        (true, _) => Bounds::at_least(outcome),
        (false, Outcome::Win) => Bounds::at_most(Outcome::Draw),
        (false, _) => Bounds::exactly(Outcome::Loss),
    }
}
