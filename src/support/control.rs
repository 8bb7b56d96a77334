//! Stopping long work from outside, and watching it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A century. The clock cannot count to every `Duration`.
const LONGEST_LIMIT: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

/// A handle on running work. Clones share one stop flag and one set of counters.
///
/// The default never stops by itself.
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    parent: Option<Control>,
    deadline: Option<Instant>,
    stop: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
    nodes: AtomicU64,
}

/// How far the work under a [`Control`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Steps finished, in the work's own unit.
    pub done: u64,
    /// Steps announced so far; 0 while their number is not known.
    pub total: u64,
    /// Positions searched.
    pub nodes: u64,
}

/// The work was stopped, by request or by its time limit, before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped before the work was finished")]
pub struct Stopped;

impl Control {
    /// A control that stops once `limit` has passed.
    pub fn with_time_limit(limit: Duration) -> Control {
        Control::new(None, Some(limit))
    }

    /// A control for one part of the work, with its own counters and time limit.
    ///
    /// It stops whenever `self` does. Stopping it leaves `self` running.
    pub fn child(&self, limit: Option<Duration>) -> Control {
        Control::new(Some(self.clone()), limit)
    }

    fn new(parent: Option<Control>, limit: Option<Duration>) -> Control {
        let deadline = limit.map(|limit| Instant::now() + limit.min(LONGEST_LIMIT));
        Control { shared: Arc::new(Shared { parent, deadline, ..Shared::default() }) }
    }

    /// Asks the work to stop soon.
    pub fn stop(&self) {
        self.shared.stop.store(true, Relaxed);
    }

    /// Whether a stop was requested or the time is up.
    pub fn is_stopped(&self) -> bool {
        let shared = &self.shared;
        shared.stop.load(Relaxed)
            || shared.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || shared.parent.as_ref().is_some_and(Control::is_stopped)
    }

    /// The time until the nearest limit, its own or a parent's. There is none without a limit.
    pub fn time_left(&self) -> Option<Duration> {
        let Shared { deadline, parent, .. } = &*self.shared;
        let own = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        own.into_iter().chain(parent.as_ref().and_then(Control::time_left)).min()
    }

    /// Fails once the work should stop.
    ///
    /// # Errors
    /// If it was told to stop, or its time is up.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.is_stopped() { Err(Stopped) } else { Ok(()) }
    }

    /// The counters as they stand.
    pub fn progress(&self) -> Progress {
        let shared = &self.shared;
        Progress {
            done: shared.done.load(Relaxed),
            total: shared.total.load(Relaxed),
            nodes: shared.nodes.load(Relaxed),
        }
    }

    /// Announces `steps` more steps of work.
    pub fn announce(&self, steps: u64) {
        self.shared.total.fetch_add(steps, Relaxed);
    }

    /// Records that `steps` more steps are finished.
    pub fn advance(&self, steps: u64) {
        self.shared.done.fetch_add(steps, Relaxed);
    }

    /// Records searched positions, here and in every parent.
    pub fn count_nodes(&self, nodes: u64) {
        self.shared.nodes.fetch_add(nodes, Relaxed);
        if let Some(parent) = &self.shared.parent {
            parent.count_nodes(nodes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_reaches_children_but_not_parents() {
        let parent = Control::default();
        let (stopped, running) = (parent.child(None), parent.child(None));
        stopped.stop();
        assert!(stopped.is_stopped() && !parent.is_stopped() && !running.is_stopped());
        parent.stop();
        assert_eq!(running.check(), Err(Stopped));
    }

    #[test]
    fn the_time_left_is_the_least_over_the_parents() {
        let hour = Duration::from_secs(3600);
        assert_eq!(Control::default().child(None).time_left(), None);
        let spent = Control::with_time_limit(Duration::ZERO);
        assert_eq!(spent.child(Some(hour)).child(None).time_left(), Some(Duration::ZERO));
        let endless = Control::with_time_limit(Duration::MAX);
        assert!(endless.time_left() > Some(hour));
        assert!(endless.child(Some(hour)).time_left().unwrap() <= hour);
    }

    #[test]
    fn a_time_limit_of_zero_has_passed_and_an_endless_one_never_does() {
        assert!(Control::with_time_limit(Duration::ZERO).is_stopped());
        assert!(!Control::with_time_limit(Duration::MAX).is_stopped());
    }
}
