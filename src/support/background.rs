//! A table that is built on threads of its own, so that whoever waits for it can stop at any time.
//!
//! A stop does not waste the work: the table is there for the next question.

use std::mem;
use std::panic::UnwindSafe;
use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::{Control, Stopped};

/// How often a waiting thread looks at its control.
const LOOK_EVERY: Duration = Duration::from_millis(5);

/// Builds that nobody waits for any more. New ones start after them, or they would pile up.
static ABANDONED: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

pub struct Background<T> {
    shared: Arc<Shared<T>>,
    builder: Option<JoinHandle<()>>,
}

// The public `Solver` is unwind-safe, which a thread's handle would hide. No panic can leave half
// a table here: it is there whole or not at all.
impl<T: UnwindSafe> UnwindSafe for Background<T> {}

struct Shared<T> {
    /// There is no value if the build panicked.
    built: OnceLock<Option<T>>,
    lock: Mutex<()>,
    finished: Condvar,
}

impl<T: Send + Sync + 'static> Background<T> {
    /// Starts `build` in a rayon pool of its own, as large as the current one.
    pub fn start(build: impl FnOnce() -> T + Send + 'static) -> Background<T> {
        let (built, lock, finished) = Default::default();
        let shared = Arc::new(Shared { built, lock, finished });
        let wanted = Arc::downgrade(&shared);
        let threads = rayon::current_num_threads();
        let earlier = mem::take(&mut *ABANDONED.lock().expect("no holder panics"));
        let builder = thread::spawn(move || {
            earlier.into_iter().for_each(|builder| drop(builder.join()));
            let Some(shared) = wanted.upgrade() else { return };
            shared.built.get_or_init(|| super::pool::run_apart(threads, build).ok());
            let _lock = shared.lock.lock();
            shared.finished.notify_all();
        });
        Background { shared, builder: Some(builder) }
    }

    /// The table, if it is built.
    pub fn get(&self) -> Option<&T> {
        Some(self.shared.built.get()?.as_ref().expect("the build of a table panicked"))
    }

    /// The table, as soon as it is built.
    pub fn wait(&self, control: &Control) -> Result<&T, Stopped> {
        loop {
            if let Some(table) = self.get() {
                return Ok(table);
            }
            control.check()?;
            let lock = self.shared.lock.lock().expect("no holder panics");
            if self.shared.built.get().is_none() {
                drop(self.shared.finished.wait_timeout(lock, LOOK_EVERY));
            }
        }
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        if self.shared.built.get().is_none() {
            ABANDONED.lock().expect("no holder panics").extend(self.builder.take());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_stop_ends_the_wait_and_keeps_the_work() {
        let (release, released) = mpsc::channel();
        let table = Background::start(move || released.recv().unwrap());
        assert_eq!(table.wait(&Control::with_time_limit(LOOK_EVERY)), Err(Stopped));
        release.send(7).unwrap();
        assert_eq!(table.wait(&Control::default()), Ok(&7));
        assert_eq!(table.wait(&Control::with_time_limit(Duration::ZERO)), Ok(&7));
    }
}
