//! What is printed of a solver's runs. A run that was cut short only bounds its time from below.

use std::fmt;
use std::time::Duration;

use crate::runs::Run;

#[derive(Clone, Copy)]
pub struct Figure {
    time: Duration,
    /// Whether the true time may be longer.
    is_bound: bool,
}

impl Figure {
    /// How many times as long as `other` this is.
    pub fn over(self, other: Figure) -> String {
        let ratio = self.time.div_duration_f64(other.time);
        let ratio = format!("{ratio:.*}", if ratio < 10.0 { 2 } else { 0 });
        match (self.is_bound, other.is_bound) {
            (false, false) => ratio,
            (true, false) => format!("≥ {ratio}"),
            (false, true) => format!("≤ {ratio}"),
            (true, true) => "unknown".to_owned(),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:.1?}", if self.is_bound { "≥ " } else { "" }, self.time)
    }
}

/// The median, the 95th percentile, the slowest and the total.
pub fn figures(runs: &[Run]) -> [Figure; 4] {
    let mut runs = runs.to_vec();
    runs.sort_by_key(|run| run.time);
    let figure = |time, among: &[Run]| Figure { time, is_bound: out_of_time(among) > 0 };
    let percentile = |percent: usize| {
        let count = (runs.len() * percent).div_ceil(100);
        figure(runs[count - 1].time, &runs[..count])
    };
    let total = figure(runs.iter().map(|run| run.time).sum(), &runs);
    [percentile(50), percentile(95), percentile(100), total]
}

pub fn out_of_time(runs: &[Run]) -> usize {
    runs.iter().filter(|run| run.outcome.is_none()).count()
}
