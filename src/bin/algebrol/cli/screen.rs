//! The part of the terminal that progress bars share with text.

use std::io;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use console::Term;
use indicatif::{MultiProgress, ProgressDrawTarget, TermLike};

const REDRAWS_A_SECOND: u8 = 20;

/// Every bar that is on show.
pub static BARS: LazyLock<MultiProgress> = LazyLock::new(|| {
    let bars = MultiProgress::new();
    if !bars.is_hidden() {
        let screen = Box::new(Screen { term: Term::buffered_stderr(), is_lost: false.into() });
        bars.set_draw_target(ProgressDrawTarget::term_like_with_hz(screen, REDRAWS_A_SECOND));
    }
    bars
});

/// Runs `write` with the bars off the screen, so that its text is not drawn over.
pub fn without_bars<T>(write: impl FnOnce() -> T) -> T {
    BARS.suspend(write)
}

/// A terminal that may be closed while the work goes on. indicatif would panic at its errors.
#[derive(Debug)]
struct Screen {
    term: Term,
    is_lost: AtomicBool,
}

impl Screen {
    fn draw(&self, action: impl FnOnce(&Term) -> io::Result<()>) -> io::Result<()> {
        if !self.is_lost.load(Relaxed) && action(&self.term).is_err() {
            self.is_lost.store(true, Relaxed);
        }
        Ok(())
    }
}

impl TermLike for Screen {
    fn width(&self) -> u16 {
        self.term.width()
    }

    fn height(&self) -> u16 {
        self.term.height()
    }

    fn move_cursor_up(&self, lines: usize) -> io::Result<()> {
        self.draw(|term| term.move_cursor_up(lines))
    }

    fn move_cursor_down(&self, lines: usize) -> io::Result<()> {
        self.draw(|term| term.move_cursor_down(lines))
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.draw(|term| term.move_cursor_right(columns))
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.draw(|term| term.move_cursor_left(columns))
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.draw(|term| term.write_line(text))
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.draw(|term| term.write_str(text))
    }

    fn clear_line(&self) -> io::Result<()> {
        self.draw(Term::clear_line)
    }

    fn flush(&self) -> io::Result<()> {
        self.draw(Term::flush)
    }
}
