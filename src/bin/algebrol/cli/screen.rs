//! The part of the terminal that progress bars share with text.

use std::sync::LazyLock;

use indicatif::MultiProgress;

/// Every bar that is on show.
pub static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Runs `write` with the bars off the screen, so that its text is not drawn over.
pub fn without_bars<T>(write: impl FnOnce() -> T) -> T {
    BARS.suspend(write)
}
