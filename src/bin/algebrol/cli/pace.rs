//! How the positions of `query` share the time and the threads.
//!
//! A tall position that has a time limit is searched alone, on all the threads. Side by side, each
//! would get less than its time suggests, and their tables together would pass `--memory`.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use algebrol::Control;
use algebrol::game::{Position, Rules};
use algebrol::solver::{Answer, Request, SolveError, Solver, is_tabled};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::input::InputArgs;

/// Less would answer nothing, in a list that is too long for its time anyway.
const LEAST_SHARE: Duration = Duration::from_millis(100);

pub struct Pace<'a> {
    input: &'a InputArgs,
    time_each: Option<Duration>,
    whole: &'a Control,
    /// The number of positions, if it can be known.
    total: OnceLock<Option<u32>>,
    answered: AtomicU32,
    queue: Queue,
    /// The workers of the usual pool may all be waiting in the queue.
    pool: OnceLock<ThreadPool>,
}

impl<'a> Pace<'a> {
    pub fn new(input: &'a InputArgs, time_each: Option<Duration>, whole: &'a Control) -> Pace<'a> {
        let (total, answered, queue, pool) = Default::default();
        Pace { input, time_each, whole, total, answered, queue, pool }
    }

    /// The tall position that is being searched against the clock, with its rules.
    pub fn current(&self) -> Option<(Position, Rules)> {
        self.queue.lock().current.clone()
    }

    /// As [`Solver::answer`], in the time that is due to `position`.
    pub fn solve(
        &self,
        solver: &Solver,
        position: &Position,
        request: Request,
    ) -> Result<Answer, SolveError> {
        let height = position.board().height();
        let is_timed = self.time_each.is_some() || self.whole.time_left().is_some();
        let turn = (is_timed && !is_tabled(position.board(), solver.rules()))
            .then(|| self.queue.wait(position, *solver.rules()));
        let answer = match self.time_each {
            _ if turn.is_some() => {
                let time = self.time_each.or_else(|| self.share());
                self.on_all_threads(|| solver.answer(position, request, &self.whole.child(time)))
            }
            // The tables serve every position, so the first does not pay for them.
            Some(time) => solver
                .prepare(height, self.whole)
                .and_then(|()| solver.answer(position, request, &self.whole.child(Some(time)))),
            None => solver.answer(position, request, self.whole),
        };
        self.answered.fetch_add(1, Relaxed);
        answer
    }

    /// An equal part of the time left, or half of it if nobody knows how many positions follow.
    fn share(&self) -> Option<Duration> {
        let left = self.whole.time_left()?;
        let most = left.div_duration_f64(LEAST_SHARE) as u32;
        let sharers = match self.total.get_or_init(|| self.input.count(most, self.whole)) {
            Some(total) => total.saturating_sub(self.answered.load(Relaxed)).max(1),
            None => 2,
        };
        Some((left / sharers).max(LEAST_SHARE))
    }

    fn on_all_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let pool = self.pool.get_or_init(|| {
            let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
            pool.build().expect("failed to spawn thread")
        });
        // A worker that waited for the pool itself would take up other positions meanwhile.
        let result = thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
        result.unwrap_or_else(|cause| panic::resume_unwind(cause))
    }
}

/// Gives turns in the order of arrival, so that no answer holds up the printing of later ones.
#[derive(Default)]
struct Queue {
    state: Mutex<Tickets>,
    moved: Condvar,
}

#[derive(Default)]
struct Tickets {
    issued: u64,
    served: u64,
    current: Option<(Position, Rules)>,
}

struct Turn<'a>(&'a Queue);

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Tickets> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait(&self, position: &Position, rules: Rules) -> Turn<'_> {
        let mut tickets = self.lock();
        let own = tickets.issued;
        tickets.issued += 1;
        let waited = self.moved.wait_while(tickets, |tickets| tickets.served != own);
        waited.unwrap_or_else(PoisonError::into_inner).current = Some((position.clone(), rules));
        Turn(self)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut tickets = self.0.lock();
        tickets.served += 1;
        tickets.current = None;
        self.0.moved.notify_all();
    }
}
