//! The two-row table for one parity of the starting pile, and the proof that it repeats.
//!
//! No take changes the parity of pile plus totals, so once that is fixed a position is a pile and
//! the parity of the opponent's total. What it is worth to *leave* a pile `m` does not depend on
//! the take that led there, since the taker's new total is whatever `m` and the opponent's total
//! leave over. A cell is therefore the best of the offers made by the columns one take away, and
//! counting those offers in a sliding window costs two updates for each run of consecutive takes,
//! however long the run.
//!
//! From the largest take `k` on, each column is one fixed function of the `k` before it. So if
//! `k` columns in a row appear twice, all that follows them repeats for ever.

use serde::Serialize;

use super::{Parity, Position, Rules, Takes, Value};
use crate::{Control, Stopped, memory};

/// Window updates between two looks at the control.
const UPDATES_PER_CHECK: usize = 1 << 20;
/// For fewer new columns the system is not asked whether it has the memory.
const WORTH_ASKING: usize = 1 << 20;

/// How a table repeats: the column of pile `n + length` is that of `n`, for every `n >= start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// The pre-period: the least pile from which the table repeats.
    pub start: u64,
    /// The least period.
    pub length: u64,
}

// A column is one byte. Each row has two bits, "at least a draw" and "a win", row E lowest.
const ROWS: u8 = 0b1111;
/// Set where the two totals differ in parity. It alternates, and makes the recurrence the same
/// at every pile.
const TOTALS_DIFFER: u8 = 0b1_0000;

/// For each column, what leaving it is worth: its four row bits, one to a 16-bit counter.
const OFFERS: [u64; 32] = {
    let mut offers = [0; 32];
    let mut column = 0;
    while column < 32 {
        let mut row = 0;
        while row < 2 {
            let reply = (column >> (2 * (row ^ (column >> 4)))) & 0b11;
            offers[column] |= ((reply != 0b11) as u64 | ((reply == 0) as u64) << 16) << (32 * row);
            row += 1;
        }
        column += 1;
    }
    offers
};

/// One bit for each of four counters below 2^15, set where the counter is not zero.
fn nonzero(counters: u64) -> u8 {
    let flags = ((counters + 0x7fff_7fff_7fff_7fff) >> 15) & 0x0001_0001_0001_0001;
    (flags.wrapping_mul(0x0001_0002_0004_0008) >> 48) as u8
}

fn bits(value: Value) -> u8 {
    match value {
        Value::Lost => 0b00,
        Value::Drawn => 0b01,
        Value::Won => 0b11,
    }
}

/// The solved columns, from the empty pile up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sheet {
    counters: Parity,
    columns: Vec<u8>,
    /// Once proven, the columns from this one to the last repeat for ever.
    cycle_start: Option<usize>,
    period: Option<Period>,
}

impl Sheet {
    /// The piles that are too small for any take of the set, where the result is forced.
    pub fn opening(rules: &Rules, counters: Parity) -> Sheet {
        Sheet::with_endings(rules.takes(), counters, |position| {
            let sweep = rules.legal_takes(position.pile()).next();
            let last = sweep.map_or(position, |take| position.after(take));
            rules.ending(&last).expect("nothing is left to take").value_for(position.to_move())
        })
    }

    fn with_endings(takes: &Takes, counters: Parity, ending: impl Fn(Position) -> Value) -> Sheet {
        let columns = (0..u64::from(takes.smallest())).map(|pile| {
            let cell = |row| Position::of_cell(pile, row, counters).expect("a small pile");
            let rows = bits(ending(cell(Parity::Even))) | bits(ending(cell(Parity::Odd))) << 2;
            rows | differ_bit(pile as usize, counters)
        });
        Sheet { counters, columns: columns.collect(), cycle_start: None, period: None }
    }

    /// The sheet that [`Sheet::rows`] and [`Sheet::cycle_start`] describe, if they are well formed.
    pub fn from_rows(
        counters: Parity,
        mut columns: Vec<u8>,
        cycle_start: Option<usize>,
    ) -> Option<Sheet> {
        let is_valid = |rows: &u8| *rows <= ROWS && rows & 0b11 != 0b10 && rows >> 2 != 0b10;
        let cycle = columns.len().checked_sub(cycle_start.unwrap_or(0))?;
        if cycle == 0 || (cycle_start.is_some() && cycle % 2 == 1) || !columns.iter().all(is_valid)
        {
            return None;
        }
        for (pile, column) in columns.iter_mut().enumerate() {
            *column |= differ_bit(pile, counters);
        }
        let mut sheet = Sheet { counters, columns, cycle_start: None, period: None };
        if let Some(start) = cycle_start {
            sheet.close(start);
        }
        Some(sheet)
    }

    /// The row bits of every column, `count` columns at a time.
    pub fn rows(&self, count: usize) -> impl Iterator<Item = Vec<u8>> + '_ {
        self.columns.chunks(count).map(|chunk| chunk.iter().map(|column| column & ROWS).collect())
    }

    /// The first of the columns that repeat for ever, if that is proven.
    pub fn cycle_start(&self) -> Option<usize> {
        self.cycle_start
    }

    /// How many columns are held.
    pub fn len(&self) -> usize {
        self.columns.len()
    }

    /// Solves columns until there are `len`. Fails if it is stopped, or the memory is not there.
    pub fn grow(&mut self, takes: &Takes, len: usize, control: &Control) -> Result<(), Stopped> {
        let more = len.saturating_sub(self.len());
        if more >= WORTH_ASKING {
            memory::spare_after(more as u64, None).map_err(|_| Stopped)?;
        }
        self.columns.try_reserve_exact(more).map_err(|_| Stopped)?;
        while self.len() < len {
            control.check()?;
            let count = (UPDATES_PER_CHECK / takes.runs().len()).min(len - self.len());
            self.extend(takes, self.len() + count);
            control.advance(count as u64);
        }
        Ok(())
    }

    fn extend(&mut self, takes: &Takes, len: usize) {
        // A pile below zero wraps round to one that is not held, and offers nothing.
        let offer = |columns: &[u8], pile: usize, take: u32| {
            let left = columns.get(pile.wrapping_sub(take as usize));
            left.map_or(0, |column| OFFERS[usize::from(column & (ROWS | TOTALS_DIFFER))])
        };
        let last = self.len() - 1;
        let mut offers: u64 = takes.iter().map(|take| offer(&self.columns, last, take)).sum();
        for pile in self.len()..len {
            for run in takes.runs() {
                offers += offer(&self.columns, pile, *run.start());
                offers -= offer(&self.columns, pile, run.end() + 1);
            }
            self.columns.push(nonzero(offers) | differ_bit(pile, self.counters));
        }
    }

    /// Looks for an earlier copy of the last window, and on finding one keeps a single cycle.
    pub fn seek_period(&mut self, takes: &Takes) {
        let Some(window) = self.len().checked_sub(takes.largest() as usize) else {
            return;
        };
        // Columns are ASCII, and the standard substring search takes linear time.
        let text = str::from_utf8(&self.columns).expect("columns are below 128");
        let Some(copy) = text[..text.len() - 1].rfind(&text[window..]) else {
            return;
        };
        // A window that recurs is on the cycle, so its nearest copy is one least cycle away.
        let cycle = window - copy;
        let differs = |pile: &usize| self.columns[*pile] != self.columns[pile + cycle];
        let start = (0..copy).rfind(differs).map_or(0, |pile| pile + 1);
        self.columns.truncate(start + cycle);
        self.columns.shrink_to_fit();
        self.close(start);
    }

    /// Records that the columns from `start` on are a least cycle.
    fn close(&mut self, start: usize) {
        // The alternating bit makes every cycle even, so the rows alone may repeat in half of it.
        let cycle = &self.columns[start..];
        let (front, back) = cycle.split_at(cycle.len() / 2);
        let halves_agree = front.iter().zip(back).all(|(a, b)| a & ROWS == b & ROWS);
        let length = if halves_agree { front.len() } else { cycle.len() };
        self.cycle_start = Some(start);
        self.period = Some(Period { start: start as u64, length: length as u64 });
    }

    /// The proven period, if one was found.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The mover's value, or `None` past the last column of a table with no known period.
    pub fn value(&self, pile: u64, opponent: Parity) -> Option<Value> {
        let index = if pile < self.len() as u64 {
            pile as usize
        } else {
            let start = self.cycle_start?;
            start + ((pile - start as u64) % (self.len() - start) as u64) as usize
        };
        Some(match (self.columns[index] >> (2 * opponent as u8)) & 0b11 {
            0b00 => Value::Lost,
            0b01 => Value::Drawn,
            _ => Value::Won,
        })
    }
}

fn differ_bit(pile: usize, counters: Parity) -> u8 {
    ((pile ^ counters as usize) & 1) as u8 * TOTALS_DIFFER
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parell::Player;

    #[test]
    fn each_counter_gives_its_own_bit() {
        for pattern in 0..16 {
            for count in [1, 2, 255, 256, u64::from(crate::parell::MAX_TAKE)] {
                let lanes = (0..4).filter(|lane| pattern >> lane & 1 == 1);
                assert_eq!(nonzero(lanes.map(|lane| count << (16 * lane)).sum()), pattern);
            }
        }
    }

    /// The odd starting piles that the second player wins with takes 2 to 4, if the last counter
    /// goes to the last mover or to nobody, and equal parities are worth `tie` to the mover.
    fn second_wins(goal: Parity, to_last_mover: bool, tie: Value) -> Vec<u64> {
        let takes = Takes::new(2..=4).unwrap();
        let mut sheet = Sheet::with_endings(&takes, Parity::Odd, |position| {
            let gift = if to_last_mover { position.pile() } else { 0 };
            let mover = Parity::of(position.total(Player::First));
            match Parity::of(position.total(Player::Second) + gift) {
                opponent if opponent == mover => tie,
                _ if mover == goal => Value::Won,
                _ => Value::Lost,
            }
        });
        sheet.extend(&takes, 100);
        sheet.seek_period(&takes);
        odd_piles(|pile| sheet.value(pile, Parity::Even).unwrap() == Value::Lost)
    }

    fn odd_piles(keep: impl Fn(u64) -> bool) -> Vec<u64> {
        (1..1600).step_by(2).filter(|pile| keep(*pile)).collect()
    }

    #[test]
    fn other_endings_give_their_known_results() {
        use {Parity::*, Value::*};
        assert_eq!(second_wins(Even, true, Drawn), odd_piles(|n| n % 6 == 3));
        assert_eq!(second_wins(Odd, true, Drawn), odd_piles(|n| n == 1 || (n % 6 == 3 && n > 3)));
        assert_eq!(second_wins(Even, false, Lost), odd_piles(|n| n % 6 == 1));
        assert_eq!(second_wins(Odd, false, Lost), odd_piles(|n| n % 6 == 1));
        assert_eq!(second_wins(Even, false, Won), odd_piles(|n| n % 6 == 3));
        assert_eq!(second_wins(Odd, false, Won), odd_piles(|n| n % 6 == 3 && n > 3));
    }
}
