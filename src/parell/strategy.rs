//! Best play as a rule on the residue of the pile.

use serde::Serialize;

use super::{OutOfReach, Parity, Position, Solution, Value};
use crate::{Control, Stopped};

/// The control is first looked at after this many piles, so a short rule is found even after a stop.
const PILES_PER_CHECK: u64 = 256;

/// One best take for every large enough pile, from its residue and the opponent's parity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Strategy {
    /// Residues are taken modulo this: the period, doubled if it is odd.
    pub modulus: u64,
    /// The least pile from which the rule always holds.
    pub from_pile: u64,
    /// The clauses for an opponent with an odd total (row O), covering each residue once, in order.
    pub opponent_odd: Vec<Clause>,
    /// The same for an opponent with an even total (row E).
    pub opponent_even: Vec<Clause>,
}

/// What to do at a stretch of residues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Clause {
    /// The first residue.
    pub from: u64,
    /// The last residue.
    pub to: u64,
    /// What these positions are worth to the mover.
    pub value: Value,
    /// How to keep that value; `None` where the position is lost.
    #[serde(flatten)]
    pub advice: Option<Advice>,
}

/// A take, given the residue of the pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Advice {
    /// Take this many.
    Take(u32),
    /// Take the residue plus this, which always leaves the same residue.
    TakeResiduePlus(i64),
}

/// Why there is no rule to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// The table's period is not known.
    #[error(transparent)]
    NoPeriod(#[from] OutOfReach),
    /// The rule is longer than was asked for.
    #[error("the rule has more than {0} clauses in a row")]
    TooLong(usize),
    /// The control stopped the work.
    #[error("stopped before the rule was found")]
    Stopped(#[from] Stopped),
}

impl Advice {
    /// The take at `residue`, which must lie in the advice's clause.
    pub fn take(self, residue: u64) -> u32 {
        match self {
            Advice::Take(take) => take,
            Advice::TakeResiduePlus(offset) => residue.wrapping_add_signed(offset) as u32,
        }
    }
}

impl Strategy {
    /// The clause that covers `pile`, or `None` below [`Strategy::from_pile`].
    pub fn clause(&self, pile: u64, opponent: Parity) -> Option<&Clause> {
        let row = match opponent {
            Parity::Odd => &self.opponent_odd,
            Parity::Even => &self.opponent_even,
        };
        let index = row.partition_point(|clause| clause.to < pile % self.modulus);
        row.get(index).filter(|_| pile >= self.from_pile)
    }
}

impl Solution {
    /// The rule for games whose starting pile has parity `counters`.
    ///
    /// # Errors
    /// If no period was found, or a row of the rule needs more than `max_clauses`.
    pub fn strategy(
        &self,
        counters: Parity,
        max_clauses: usize,
    ) -> Result<Strategy, StrategyError> {
        self.strategy_until(counters, max_clauses, &Control::default())
    }

    /// The same, for a caller that may stop it: a long rule takes seconds.
    ///
    /// # Errors
    /// If no period is known, a row needs more than `max_clauses`, or `control` stops.
    pub fn strategy_until(
        &self,
        counters: Parity,
        max_clauses: usize,
        control: &Control,
    ) -> Result<Strategy, StrategyError> {
        if let Some(limit) = self.limit(counters) {
            return Err(limit.into());
        }
        let period = self.period(counters).expect("a table without a limit repeats");
        let modulus = period.length << (period.length % 2);
        // From here on every take is legal and lands in the repeating part.
        let settled = period.start + u64::from(self.rules.takes().largest());
        let base = settled.next_multiple_of(modulus);
        let [odd, even] = [Parity::Odd, Parity::Even].map(|opponent| RowView {
            solution: self,
            counters,
            opponent,
        });
        let mut strategy = Strategy {
            modulus,
            from_pile: 0,
            opponent_odd: odd.clauses(base, modulus, max_clauses, control)?,
            opponent_even: even.clauses(base, modulus, max_clauses, control)?,
        };
        let holds = |row: &RowView, pile| {
            let clause = strategy.clause(pile, row.opponent);
            clause.is_some_and(|clause| row.obeys(pile, pile % modulus, clause))
        };
        let mut from_pile = settled;
        while from_pile > 1 && holds(&odd, from_pile - 1) && holds(&even, from_pile - 1) {
            if from_pile.is_multiple_of(PILES_PER_CHECK) {
                control.check()?;
            }
            from_pile -= 1;
        }
        strategy.from_pile = from_pile;
        Ok(strategy)
    }
}

/// One row of a table whose period is known.
struct RowView<'a> {
    solution: &'a Solution,
    counters: Parity,
    opponent: Parity,
}

impl RowView<'_> {
    fn position(&self, pile: u64) -> Position {
        Position::of_cell(pile, self.opponent, self.counters).expect("a period fits in memory")
    }

    fn value(&self, pile: u64) -> Value {
        self.solution.value(&self.position(pile)).expect("the table repeats")
    }

    fn is_best(&self, pile: u64, take: u32) -> bool {
        let (solution, position) = (self.solution, self.position(pile));
        let next = solution.rules.play(&position, take);
        next.is_ok_and(|next| solution.winner(&next) == solution.winner(&position))
    }

    fn obeys(&self, pile: u64, residue: u64, clause: &Clause) -> bool {
        let takes = self.solution.rules.takes();
        // Ruling out takes that are never legal spares `play` its costly explanation.
        let is_good = |take: u32| {
            u64::from(take) <= pile
                && (takes.contains(take) || u64::from(take) == pile)
                && self.is_best(pile, take)
        };
        self.value(pile) == clause.value
            && clause.advice.is_none_or(|advice| is_good(advice.take(residue)))
    }

    /// Covers the residues greedily, each clause as long as its first residue's takes allow.
    fn clauses(
        &self,
        base: u64,
        modulus: u64,
        most: usize,
        control: &Control,
    ) -> Result<Vec<Clause>, StrategyError> {
        let takes = self.solution.rules.takes();
        let mut clauses = Vec::new();
        let mut from = 0;
        while from < modulus {
            if clauses.len() == most {
                return Err(StrategyError::TooLong(most));
            }
            if from >= PILES_PER_CHECK {
                control.check()?;
            }
            let value = self.value(base + from);
            let stretched = |advice| {
                let clause = Clause { from, to: from, value, advice };
                let obeying = (from..modulus).take_while(|r| self.obeys(base + r, *r, &clause));
                Clause { to: obeying.last().unwrap_or(from), ..clause }
            };
            let mut best = takes.iter().filter(|take| self.is_best(base + from, *take));
            let clause = match best.next().filter(|_| value != Value::Lost) {
                None => stretched(None),
                Some(least) => {
                    let choices = [
                        Advice::TakeResiduePlus(i64::from(least) - from as i64),
                        Advice::Take(best.next_back().unwrap_or(least)),
                        Advice::Take(least),
                    ];
                    // Of equally long clauses the last is kept, which is the plainest.
                    let candidates = choices.into_iter().map(Some).map(stretched);
                    candidates.max_by_key(|clause| clause.to).expect("three choices")
                }
            };
            from = clause.to + 1;
            clauses.push(clause);
        }
        Ok(clauses)
    }
}
