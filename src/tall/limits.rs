//! What a search may spend, and why it ends without an answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Control;

/// With no more memory than this, 32 bits number all the trees and nodes.
const MOST_MEMORY: u64 = 256 << 30;

/// Why the work did not finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// By request, or at the time limit.
    Stopped,
    /// The steps allowed are used up.
    Effort,
    Memory,
}

/// The memory that the forests and searches of one solver share.
#[derive(Debug)]
pub struct Allowance {
    limit: u64,
    used: AtomicU64,
}

impl Allowance {
    pub fn new(limit: u64) -> Arc<Allowance> {
        Arc::new(Allowance { limit: limit.min(MOST_MEMORY), used: AtomicU64::new(0) })
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }
}

/// What one table has taken from an [`Allowance`]. Dropping it gives that back.
pub struct Account {
    allowance: Arc<Allowance>,
    taken: AtomicU64,
}

impl Account {
    /// A generous mean for a number that is not a small fraction.
    pub const SYMBOLIC_NUMBER: usize = 600;

    pub fn new(allowance: &Arc<Allowance>) -> Account {
        Account { allowance: Arc::clone(allowance), taken: AtomicU64::new(0) }
    }

    pub fn taken(&self) -> u64 {
        self.taken.load(Relaxed)
    }

    pub fn charge(&self, bytes: usize) {
        self.taken.fetch_add(bytes as u64, Relaxed);
        self.allowance.used.fetch_add(bytes as u64, Relaxed);
    }

    /// Charges for a block of its own, with the allocator's overhead.
    pub fn charge_block<T: ?Sized>(&self, block: &T) {
        self.charge(size_of_val(block) + 16);
    }

    /// Charges for an entry of a hash map, which is over half empty just after it has grown.
    pub fn charge_entry<T>(&self) {
        self.charge((size_of::<T>() + 1) * 5 / 2);
    }

    /// Fails unless there is room for `bytes` more.
    pub fn afford(&self, bytes: usize) -> Result<(), Halt> {
        let used = self.allowance.used.load(Relaxed).saturating_add(bytes as u64);
        if used > self.allowance.limit { Err(Halt::Memory) } else { Ok(()) }
    }

    /// Fails once the work should stop, or the memory is spent.
    pub fn check(&self, control: &Control) -> Result<(), Halt> {
        self.afford(0)?;
        control.check().or(Err(Halt::Stopped))
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.allowance.used.fetch_sub(*self.taken.get_mut(), Relaxed);
    }
}
