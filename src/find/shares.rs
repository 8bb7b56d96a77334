//! Sharing a time limit between boards, any one of which could use it all.

use std::ops::Range;
use std::time::Duration;

use rayon::prelude::*;

use super::judge::Ruling;
use crate::Control;
use crate::solver::SolveError;

/// Less would answer nothing, where the boards are too many for the time anyway.
const LEAST_SHARE: Duration = Duration::from_millis(10);

struct Trial {
    index: u64,
    /// `Stopped` until it has had a turn.
    ruling: Ruling,
    wants_time: bool,
}

/// Gives each board at `indices` an equal share of the time, with as much for so many `later` ones.
///
/// If there are none, what is left goes to the boards that ran out. One that still does is unknown.
pub fn rule_all(
    indices: Range<u64>,
    later: u64,
    control: &Control,
    rule: impl Fn(u64, &Control) -> Result<Ruling, SolveError> + Sync,
) -> Result<Vec<Ruling>, SolveError> {
    let trial = |index| Trial { index, ruling: Ruling::Stopped, wants_time: true };
    let mut trials: Vec<Trial> = indices.map(trial).collect();
    loop {
        let waiting: Vec<&mut Trial> = trials.iter_mut().filter(|one| one.wants_time).collect();
        if waiting.is_empty() || control.is_stopped() {
            break;
        }
        let turns = (waiting.len() as u64 + later).div_ceil(rayon::current_num_threads() as u64);
        let share = control.time_left().map(|left| left.div_f64(turns as f64).max(LEAST_SHARE));
        waiting.into_par_iter().with_max_len(1).try_for_each(|one| {
            if !control.is_stopped() {
                let ruling = rule(one.index, &control.child(share))?;
                control.advance(matches!(one.ruling, Ruling::Stopped).into());
                one.wants_time = matches!(ruling, Ruling::Stopped);
                one.ruling = if one.wants_time { Ruling::Unknown } else { ruling };
            }
            Ok::<(), SolveError>(())
        })?;
        if later > 0 {
            break;
        }
    }
    Ok(trials.into_iter().map(|one| one.ruling).collect())
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn a_board_that_runs_out_gets_what_the_others_leave() {
        let (hour, turns) = (Duration::from_secs(3600), Mutex::new(Vec::new()));
        // The first board needs over half of the time.
        let rule = |index, own: &Control| {
            turns.lock().unwrap().push(index);
            let is_short = index == 0 && own.time_left().unwrap() < hour / 2;
            Ok(if is_short { Ruling::Stopped } else { Ruling::Miss })
        };
        let count = 4 * rayon::current_num_threads() as u64;
        let first = |later| {
            rule_all(0..count, later, &Control::with_time_limit(hour), rule).unwrap().remove(0)
        };
        assert!(matches!(first(0), Ruling::Miss));
        assert_eq!(turns.lock().unwrap().len() as u64, count + 1);
        assert!(matches!(first(1), Ruling::Unknown));
    }
}
