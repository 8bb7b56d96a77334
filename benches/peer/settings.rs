//! The peer's options, and the trial that chooses among them.
//!
//! Null moves are unsound in a game with zugzwangs. Quiescence and singular extensions add nothing
//! to a search that reaches the end of the game.

use std::time::Duration;

use minimax::{IterativeOptions, Replacement};

const TABLE_MIB: [usize; 4] = [1, 8, 64, 256];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    Full,
    Aspiration,
    Mtdf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub window: Window,
    /// The adapter's own way to narrow the window.
    pub prelude: bool,
    pub null_window: bool,
    pub countermoves: bool,
    pub history: bool,
    pub double_step: bool,
    pub replacement: Replacement,
    pub table_mib: usize,
}

impl Settings {
    /// Where the trial starts.
    pub const FIRST: Settings = Settings {
        window: Window::Mtdf,
        prelude: true,
        null_window: true,
        countermoves: true,
        history: true,
        double_step: true,
        replacement: Replacement::TwoTier,
        table_mib: 8,
    };

    /// Every combination. A cold process is told its settings by their place here.
    pub fn all() -> Vec<Settings> {
        let mut all = vec![Settings::FIRST];
        for choice in CHOICES {
            all = all.into_iter().flat_map(choice).collect();
        }
        all
    }

    pub fn options(self) -> IterativeOptions {
        let mut options = IterativeOptions::new()
            .with_table_byte_size(self.table_mib << 20)
            .with_replacement_strategy(self.replacement)
            .with_null_window_search(self.null_window);
        options = match self.window {
            Window::Full => options,
            Window::Aspiration => options.with_aspiration_window(1),
            Window::Mtdf => options.with_mtdf(),
        };
        if self.countermoves {
            options = options.with_countermoves();
        }
        if self.history {
            options = options.with_countermove_history();
        }
        if self.double_step {
            options = options.with_double_step_increment();
        }
        options
    }
}

/// The settings that differ from these in one option at most.
pub type Choice = fn(Settings) -> Vec<Settings>;

pub const TABLE_SIZE: Choice = |it| TABLE_MIB.map(|table_mib| Settings { table_mib, ..it }).into();

pub const CHOICES: [Choice; 8] = [
    |it| {
        let windows = [Window::Full, Window::Aspiration, Window::Mtdf];
        windows.map(|window| Settings { window, ..it }).into()
    },
    |it| vec![it, Settings { prelude: !it.prelude, ..it }],
    |it| vec![it, Settings { null_window: !it.null_window, ..it }],
    |it| vec![it, Settings { countermoves: !it.countermoves, ..it }],
    |it| vec![it, Settings { history: !it.history, ..it }],
    |it| vec![it, Settings { double_step: !it.double_step, ..it }],
    |it| {
        let ways = [Replacement::Always, Replacement::DepthPreferred, Replacement::TwoTier];
        ways.map(|replacement| Settings { replacement, ..it }).into()
    },
    TABLE_SIZE,
];

/// Makes each choice in turn, keeping what takes the least `time`, until a round changes nothing.
///
/// `time` is also given the time to beat, after which it may give up.
pub fn trial(
    first: Settings,
    choices: &[Choice],
    time: impl Fn(Settings, Duration) -> Duration,
) -> Settings {
    let (mut best, mut least) = (first, time(first, Duration::MAX));
    let mut tried = vec![first];
    loop {
        let before = best;
        for choice in choices {
            for rival in choice(best) {
                if tried.contains(&rival) {
                    continue;
                }
                tried.push(rival);
                let taken = time(rival, least);
                if taken < least {
                    (best, least) = (rival, taken);
                }
            }
        }
        if best == before {
            return best;
        }
    }
}
