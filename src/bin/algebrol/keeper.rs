//! Saving a ledger while the work that fills it goes on.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use algebrol::container::FileError;
use algebrol::database::Ledger;

/// The wait before the first save. It doubles, so that a kill never costs most of the work.
pub const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Runs `work`, and meanwhile saves `ledger` now and then. The last save is left to the caller.
///
/// A save that fails goes to `complain` and does not stop the work: the next may succeed.
pub fn keeping<T>(
    ledger: &Ledger,
    path: &Path,
    complain: impl Fn(FileError) + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut wait = FIRST_WAIT;
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                ledger.save(path).unwrap_or_else(&complain);
                wait = (2 * wait).min(LONGEST_WAIT);
            }
        });
        let _running = running;
        work()
    })
}
