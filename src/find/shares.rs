//! Sharing a time limit between boards, any one of which could use it all.
//!
//! In each round the boards that still want time get equal shares of what is left. They start in
//! order, so those that have had a turn are the first so many, and a sample that is cut short is fair.

use std::sync::Mutex;
use std::time::Duration;

use rayon::prelude::*;

use super::judge::Ruling;
use crate::Control;
use crate::solver::SolveError;

/// Less would answer nothing, where the boards are too many for the time anyway.
const LEAST_SHARE: Duration = Duration::from_millis(10);

/// What has come of the turns so far.
struct Tally<Enter> {
    enter: Enter,
    /// The boards that have been entered.
    settled: u64,
    /// Those that have run out of time in this round.
    waiting: Vec<u64>,
}

/// Rules on boards `0..count`, and says whether each had the time that it wanted.
///
/// Each board that had a turn is entered once, in any order: as unknown, if it ran out to the last.
/// `enter` runs under a lock, so it must not search.
pub fn rule_all(
    count: u64,
    control: &Control,
    rule: impl Fn(u64, &Control) -> Result<Ruling, SolveError> + Sync,
    enter: impl FnMut(u64, Ruling) -> Result<(), SolveError> + Send,
) -> Result<bool, SolveError> {
    let tally = Mutex::new(Tally { enter, settled: 0, waiting: Vec::new() });
    let lock = || tally.lock().expect("no turn panics");
    let turn = |index, share| {
        let ruling = rule(index, &control.child(share))?;
        let mut tally = lock();
        if matches!(ruling, Ruling::Stopped) {
            tally.waiting.push(index);
            return Ok(());
        }
        tally.settled += 1;
        control.advance(1);
        (tally.enter)(index, ruling)
    };
    let share_among = |boards: u64| {
        let turns = boards.div_ceil(rayon::current_num_threads() as u64).max(1);
        control.time_left().map(|left| left.div_f64(turns as f64).max(LEAST_SHARE))
    };

    let share = share_among(count);
    let firsts = (0..count).take_while(|_| !control.is_stopped());
    firsts.par_bridge().try_for_each(|index| turn(index, share))?;
    while !control.is_stopped() && !lock().waiting.is_empty() {
        let mut waiting = std::mem::take(&mut lock().waiting);
        waiting.sort_unstable();
        let share = share_among(waiting.len() as u64);
        waiting.into_iter().par_bridge().try_for_each(|index| turn(index, share))?;
    }

    let Tally { mut enter, settled, waiting } = tally.into_inner().expect("no turn panics");
    waiting.into_iter().try_for_each(|index| enter(index, Ruling::Unknown))?;
    Ok(settled == count)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);
    const BOARDS: u64 = 50_000;

    struct Run {
        is_finished: bool,
        /// Sorted.
        entered: Vec<u64>,
        unknown: Vec<u64>,
    }

    /// Runs on four threads. A board is a miss if it has enough time.
    fn run(control: &Control, has_enough: impl Fn(u64, Duration) -> bool + Sync) -> Run {
        let (mut entered, mut unknown) = (Vec::new(), Vec::new());
        let rule = |index, own: &Control| {
            let is_judged = has_enough(index, own.time_left().unwrap());
            Ok(if is_judged { Ruling::Miss } else { Ruling::Stopped })
        };
        let enter = |index, ruling| {
            entered.push(index);
            unknown.extend(matches!(ruling, Ruling::Unknown).then_some(index));
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        let is_finished = pool.install(|| rule_all(BOARDS, control, rule, enter)).unwrap();
        entered.sort_unstable();
        Run { is_finished, entered, unknown }
    }

    #[test]
    fn a_board_that_runs_out_gets_what_the_others_leave() {
        let turns = AtomicU64::new(0);
        let run = run(&Control::with_time_limit(HOUR), |index, share| {
            turns.fetch_add(1, Relaxed);
            index != 0 || share > HOUR / 2
        });
        assert!(run.is_finished && run.unknown.is_empty());
        assert!(run.entered.into_iter().eq(0..BOARDS));
        assert_eq!(turns.into_inner(), BOARDS + 1);
    }

    #[test]
    fn it_is_not_finished_while_a_board_wants_time() {
        let control = Control::with_time_limit(HOUR);
        let run = run(&control, |index, share| {
            if share > HOUR / 2 {
                control.stop();
            }
            index != 7
        });
        assert!(!run.is_finished);
        assert_eq!((run.entered.len() as u64, run.unknown), (BOARDS, vec![7]));
    }

    #[test]
    fn a_stop_leaves_the_first_boards_and_loses_none_of_them() {
        let (control, turns) = (Control::with_time_limit(HOUR), AtomicU64::new(0));
        let run = run(&control, |_, _| {
            // Long enough for every thread to join in.
            std::thread::sleep(Duration::from_millis(1));
            if turns.fetch_add(1, Relaxed) == 100 {
                control.stop();
            }
            true
        });
        assert!(!run.is_finished);
        assert!(run.entered.into_iter().eq(0..turns.into_inner()));
    }
}
