//! Progress on standard error: a bar on a terminal, plain lines in a log.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use algebrol::{Control, Progress};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::output;
use super::screen::BARS;

/// Quick work shows nothing.
const QUIET: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
const LOG_EVERY: Duration = Duration::from_secs(10);

/// Runs `work` and shows the counters of `control`, which are in `unit`s, while it lasts.
///
/// Calls may nest or overlap: each gets its own bar.
pub fn watch<T>(label: &str, unit: &str, control: &Control, work: impl FnOnce() -> T) -> T {
    watch_with(label, unit, control, &|| None, work)
}

/// What has been found out so far, if there is anything to say.
pub type News<'a> = &'a (dyn Fn() -> Option<String> + Sync);

/// The same, with `news` after the counters.
pub fn watch_with<T>(
    label: &str,
    unit: &str,
    control: &Control,
    news: News,
    work: impl FnOnce() -> T,
) -> T {
    let (running, finished) = mpsc::channel::<()>();
    let watcher = Watcher { label, unit, control, news, started: Instant::now(), finished };
    thread::scope(|scope| {
        scope.spawn(
            move || {
                if io::stderr().is_terminal() { watcher.draw() } else { watcher.log() }
            },
        );
        let _running = running;
        work()
    })
}

struct Watcher<'a> {
    label: &'a str,
    unit: &'a str,
    control: &'a Control,
    news: News<'a>,
    started: Instant,
    finished: Receiver<()>,
}

impl Watcher<'_> {
    fn still_running_after(&self, wait: Duration) -> bool {
        self.finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout)
    }

    fn draw(&self) {
        if !self.still_running_after(QUIET) {
            return;
        }
        let style = |template| ProgressStyle::with_template(template).expect("a fixed template");
        let bar = BARS.add(ProgressBar::no_length().with_prefix(self.label.to_owned()));
        loop {
            let progress = self.control.progress();
            bar.set_style(match progress.total {
                0 => style("{prefix} {spinner} {wide_msg}"),
                _ => style("{prefix} {bar:20} {wide_msg}"),
            });
            bar.set_length(progress.total);
            bar.set_position(progress.done);
            bar.set_message(self.describe(progress));
            bar.tick();
            if !self.still_running_after(REDRAW) {
                bar.finish_and_clear();
                return BARS.remove(&bar);
            }
        }
    }

    fn log(&self) {
        while self.still_running_after(LOG_EVERY) {
            output::note(format!("{}: {}", self.label, self.describe(self.control.progress())));
        }
    }

    fn describe(&self, Progress { done, total, nodes, .. }: Progress) -> String {
        let elapsed = self.started.elapsed();
        let rate = done as f64 / elapsed.as_secs_f64();
        let mut parts = Vec::new();
        if total > 0 {
            parts.push(format!(
                "{}/{} {}",
                output::grouped(done),
                output::grouped(total),
                self.unit
            ));
        } else if done > 0 {
            parts.push(format!("{} {}", output::grouped(done), self.unit));
        }
        if done > 0 {
            parts.push(format!("{rate:.*}/s", if rate < 100.0 { 2 } else { 0 }));
        }
        if nodes > 0 {
            parts.push(output::counted(nodes, "node"));
        }
        parts.push(match Duration::try_from_secs_f64(total.saturating_sub(done) as f64 / rate) {
            Ok(left) if total > done => format!("ETA {:#}", HumanDuration(left)),
            _ => format!("{:#} so far", HumanDuration(elapsed)),
        });
        match (self.news)() {
            Some(news) => format!("{}; {news}", parts.join(", ")),
            None => parts.join(", "),
        }
    }
}
