//! A table that is built on first use, whole or not at all.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::thread;
use std::time::Duration;

use crate::short::classes::Class;
use crate::{Control, Stopped};

/// Classes between two looks at the clock. The tables below height 3 have fewer in all.
const POLL_CLASSES: Class = 4096;
/// How often a thread that waits for another's build looks at its control.
const LOOK_EVERY: Duration = Duration::from_millis(1);

pub struct Table<T> {
    built: OnceLock<T>,
    builder: Mutex<()>,
}

impl<T> Default for Table<T> {
    fn default() -> Table<T> {
        Table { built: OnceLock::new(), builder: Mutex::new(()) }
    }
}

impl<T> Table<T> {
    /// Builds it, or waits for the thread that does. If that one is stopped, the next takes over.
    pub fn prepare(
        &self,
        control: &Control,
        build: impl Fn() -> Result<T, Stopped>,
    ) -> Result<(), Stopped> {
        while self.built.get().is_none() {
            let turn = self.builder.try_lock();
            if matches!(turn, Err(TryLockError::WouldBlock)) {
                control.check()?;
                thread::sleep(LOOK_EVERY);
            } else if self.built.get().is_none() {
                let table = build()?;
                self.built.get_or_init(|| table);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self) -> &T {
        self.built.get().expect("the table is prepared")
    }
}

/// For a pass over all classes: looks at `control` now and then.
#[inline]
pub fn poll(class: Class, control: &Control) -> Result<(), Stopped> {
    if (class + 1).is_multiple_of(POLL_CLASSES) { control.check() } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_ends_a_build_and_the_wait_for_one_and_leaves_nothing() {
        let (table, stopped) = (Table::default(), Control::with_time_limit(Duration::ZERO));
        let interrupted = table.prepare(&Control::default(), || {
            let waiter = || table.prepare(&stopped, || Ok(1));
            assert_eq!(thread::scope(|scope| scope.spawn(waiter).join().unwrap()), Err(Stopped));
            Err(Stopped)
        });
        assert_eq!(interrupted, Err(Stopped));
        assert_eq!(table.prepare(&Control::default(), || Ok(2)), Ok(()));
        assert_eq!(table.prepare(&stopped, || Ok(3)), Ok(()));
        assert_eq!(*table.get(), 2);
    }
}
