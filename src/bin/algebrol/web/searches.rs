//! Running searches for requests: a few at a time, each for a limited time, and only while
//! somebody waits for the answer.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use algebrol::Control;
use algebrol::game::Rules;
use algebrol::solver::{Opponent, Solver};
use axum::http::StatusCode;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use serde::Serialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::error::Refusal;
use crate::allocator;

/// How long a request waits for its turn at least, however short the time limit.
const LEAST_PATIENCE: Duration = Duration::from_secs(5);

/// What the searches may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Searches that run at once.
    pub searches: usize,
    /// Threads for each of them; 0 for one per core.
    pub threads: usize,
    /// The longest search.
    pub time: Duration,
    /// Rule sets whose tables are kept.
    pub rule_sets: usize,
}

type MakeSolver = dyn Fn(Rules) -> Solver + Send + Sync;

/// The engines, and the threads that run them.
pub struct Searches {
    limits: Limits,
    make_solver: Box<MakeSolver>,
    /// The most recently used first.
    engines: Mutex<VecDeque<Arc<Opponent>>>,
    /// One permit for each idle pool.
    turns: Arc<Semaphore>,
    /// A pool for each search: in a shared one, a long search would starve the quick ones.
    idle: Mutex<Vec<Arc<ThreadPool>>>,
    waiting: AtomicUsize,
}

/// The load on the server.
#[derive(Serialize)]
pub struct Load {
    searching: usize,
    waiting: usize,
    rule_sets: usize,
    max_searches: usize,
    max_rule_sets: usize,
    max_seconds: f64,
}

impl Searches {
    pub fn new(
        limits: Limits,
        make_solver: impl Fn(Rules) -> Solver + Send + Sync + 'static,
    ) -> Result<Searches, ThreadPoolBuildError> {
        let pool = |_| ThreadPoolBuilder::new().num_threads(limits.threads).build().map(Arc::new);
        Ok(Searches {
            limits,
            make_solver: Box::new(make_solver),
            engines: Mutex::default(),
            turns: Arc::new(Semaphore::new(limits.searches)),
            idle: Mutex::new((0..limits.searches).map(pool).collect::<Result<_, _>>()?),
            waiting: AtomicUsize::new(0),
        })
    }

    /// Waits for a turn and runs `search`, for `time` or the server's limit, whichever is less.
    ///
    /// Dropping the future stops the search. Its turn passes on only once it has really ended.
    pub(super) async fn run<T: Send + 'static>(
        self: Arc<Self>,
        rules: Rules,
        time: Option<Duration>,
        search: impl FnOnce(&Opponent, &Control) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = self.wait_for_turn().await?;
        let time = time.map_or(self.limits.time, |time| time.min(self.limits.time));
        let control = Control::with_time_limit(time);
        let _stop = OnDrop(|| control.stop());
        let (sender, receiver) = oneshot::channel();
        let pool = lock(&self.idle).pop().expect("a pool for every turn");
        let running = control.clone();
        Arc::clone(&pool).spawn(move || {
            let is_new = !lock(&self.engines).iter().any(|kept| *kept.solver().rules() == rules);
            let result = catch_unwind(AssertUnwindSafe(|| search(&self.engine(rules), &running)));
            if is_new {
                // Older tables were dropped to make room, and building these left gaps.
                allocator::give_back();
            }
            lock(&self.idle).push(pool);
            drop(turn);
            let _ = sender.send(result);
        });
        match receiver.await {
            Ok(Ok(result)) => result,
            _ => Err(Refusal::internal("the search failed; the server's log has the cause")),
        }
    }

    async fn wait_for_turn(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        self.waiting.fetch_add(1, Relaxed);
        let _waiting = OnDrop(|| _ = self.waiting.fetch_sub(1, Relaxed));
        let patience = self.limits.time.max(LEAST_PATIENCE);
        match tokio::time::timeout(patience, Arc::clone(&self.turns).acquire_owned()).await {
            Ok(Ok(turn)) => Ok(turn),
            _ => Err(Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "the server is busy with other searches; try again",
            )),
        }
    }

    fn engine(&self, rules: Rules) -> Arc<Opponent> {
        let mut engines = lock(&self.engines);
        let kept = engines.iter().position(|engine| *engine.solver().rules() == rules);
        let engine = kept.and_then(|index| engines.remove(index));
        let engine = engine.unwrap_or_else(|| Arc::new(Opponent::new((self.make_solver)(rules))));
        engines.push_front(Arc::clone(&engine));
        engines.truncate(self.limits.rule_sets);
        engine
    }

    pub(super) fn load(&self) -> Load {
        Load {
            searching: self.limits.searches - self.turns.available_permits(),
            waiting: self.waiting.load(Relaxed),
            rule_sets: lock(&self.engines).len(),
            max_searches: self.limits.searches,
            max_rule_sets: self.limits.rule_sets,
            max_seconds: self.limits.time.as_secs_f64(),
        }
    }
}

/// Both lists are valid at every step, so a panic under the lock leaves nothing to repair.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
