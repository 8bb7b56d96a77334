//! Parallel work that other workers may be waiting for.

use std::{panic, thread};

/// Runs `work` in a rayon pool of its own, as large as the current one, and waits for it.
///
/// A lazily built table needs this. A worker that waited inside the current pool would steal other
/// tasks meanwhile, and one that needs the same table would then wait for itself.
pub fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    let pool = pool.expect("the system refused to start a thread");
    let finished = thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
    finished.unwrap_or_else(|cause| panic::resume_unwind(cause))
}
