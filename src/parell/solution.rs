//! A solved rule set, and the answers that it gives.

use serde::Serialize;

use super::sheet::Sheet;
use super::{Parity, Period, Position, Rules, Value, Winner};
use crate::Control;

/// The default bound is this many window updates, which is a second or two of work ...
const DEFAULT_UPDATES: u64 = 1_000_000_000;
/// ... but no more than this many piles, each of which takes a byte in either table.
const DEFAULT_PILES: u64 = 100_000_000;
/// No table holds a pile above this, whatever bound is asked for.
pub const MAX_BOUND: u64 = 1_000_000_000;

/// The value of every position under one rule set, as far as it is known.
///
/// Games that start from an odd and from an even pile never meet, so each has its own table. Where
/// that table's period was found every pile is answered, and otherwise the piles that were solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) rules: Rules,
    /// By the parity of the starting pile.
    pub(super) sheets: [Sheet; 2],
}

/// Who wins a position, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The result of best play.
    pub winner: Winner,
    /// The takes that keep that result, in rising order. If the mover loses, all do equally well.
    pub takes: Vec<u32>,
}

/// The pile lies beyond the solved part of a table whose period is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no period was found among the piles up to {solved}, so larger piles are unknown")]
#[non_exhaustive]
pub struct OutOfReach {
    /// The largest pile that was solved.
    pub solved: u64,
}

impl Solution {
    /// Solves piles until the tables repeat, or up to [`Solution::default_bound`].
    pub fn new(rules: Rules, control: &Control) -> Solution {
        let bound = Solution::default_bound(&rules);
        Solution::up_to(rules, bound, control)
    }

    /// The pile at which [`Solution::new`] gives up the search for a period: 10^8, or
    /// 10^9 divided by the number of runs of consecutive takes if that is less.
    pub fn default_bound(rules: &Rules) -> u64 {
        DEFAULT_PILES.min(DEFAULT_UPDATES / rules.takes().runs().len() as u64)
    }

    /// Solves piles until the tables repeat, or up to `bound`, in at most two bytes a pile.
    ///
    /// A period is found if pre-period, period (doubled if odd) and largest take add up to at most
    /// `bound + 1`. If `control` stops the work or memory runs out, the piles solved so far are
    /// kept. A bound above [`MAX_BOUND`] counts as that.
    pub fn up_to(rules: Rules, bound: u64, control: &Control) -> Solution {
        let takes = rules.takes();
        let most = bound.min(MAX_BOUND) as usize + 1;
        let mut sheets = [Parity::Even, Parity::Odd].map(|parity| Sheet::opening(&rules, parity));
        // Doubling keeps all the searches for a period, together, linear in the piles solved.
        let mut target = most.min(4 * takes.largest() as usize + 16);
        'rounds: while sheets.iter().any(|sheet| sheet.period().is_none()) {
            for sheet in sheets.iter_mut().filter(|sheet| sheet.period().is_none()) {
                if sheet.grow(takes, target, control).is_err() {
                    break 'rounds;
                }
                sheet.seek_period(takes);
            }
            if target == most {
                break;
            }
            target = most.min(2 * target);
        }
        Solution { rules, sheets }
    }

    /// The rules that were solved.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The proven period of the two-row table for starting piles of parity `counters`.
    pub fn period(&self, counters: Parity) -> Option<Period> {
        self.sheets[counters as usize].period()
    }

    /// Where that table ends, or `None` if it has a period and so answers every pile.
    pub fn limit(&self, counters: Parity) -> Option<OutOfReach> {
        let sheet = &self.sheets[counters as usize];
        sheet.period().is_none().then(|| OutOfReach { solved: sheet.len() as u64 - 1 })
    }

    /// What the position is worth to the player to move.
    ///
    /// # Errors
    /// If the pile lies beyond what was solved, and no period was found.
    pub fn value(&self, position: &Position) -> Result<Value, OutOfReach> {
        let sheet = &self.sheets[Parity::of(position.counters()) as usize];
        let value = sheet.value(position.pile(), position.opponent_parity());
        value.ok_or(OutOfReach { solved: sheet.len() as u64 - 1 })
    }

    /// The result of best play.
    ///
    /// # Errors
    /// As for [`Solution::value`].
    pub fn winner(&self, position: &Position) -> Result<Winner, OutOfReach> {
        Ok(self.value(position)?.winner(position.to_move()))
    }

    /// The result of best play, and every take that keeps it.
    ///
    /// # Errors
    /// As for [`Solution::value`].
    pub fn answer(&self, position: &Position) -> Result<Answer, OutOfReach> {
        let winner = self.winner(position)?;
        let keeps = |take: &u32| self.winner(&position.after(*take)) == Ok(winner);
        Ok(Answer {
            winner,
            takes: self.rules.legal_takes(position.pile()).filter(keeps).collect(),
        })
    }
}
