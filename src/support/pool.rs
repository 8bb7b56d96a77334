//! Parallel work that other workers may be waiting for.

use std::panic::{self, AssertUnwindSafe};
use std::thread;

/// Runs `work` in a rayon pool of its own, as large as the current one, and waits for it.
///
/// A lazily built table needs this. A worker that waited inside the current pool would steal other
/// tasks meanwhile, and one that needs the same table would then wait for itself.
pub fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    run_apart(rayon::current_num_threads(), work)
        .unwrap_or_else(|cause| panic::resume_unwind(cause))
}

/// The same with so many threads, and with a panic as the error.
pub fn run_apart<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> thread::Result<T> {
    let in_pool = || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.expect("failed to spawn thread").install(work)
    };
    // The spawn itself panics where the system refuses a thread, and a waiter must hear of that too.
    panic::catch_unwind(AssertUnwindSafe(|| thread::scope(|scope| scope.spawn(in_pool).join())))?
}
