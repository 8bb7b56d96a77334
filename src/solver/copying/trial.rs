//! Plays a copying strategy against every line.
//!
//! First no reply may ever be out of supply. After that the order of the opponent's moves makes no
//! difference, so the pairs are filled in one order, and boards that play alike are met once.

use std::collections::BTreeMap;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::rote::{CopyingStrategy, Exchange, Flaw};
use crate::Control;
use crate::game::{Board, Position, Rules, Stock};
use crate::solver::Shortfall;
use crate::supply::{Inquiry, Outline, Ruling};

/// Most strategies fail in one of this many random games, which is far quicker to see.
const SAMPLES: usize = 60;
/// The most boards that are remembered at once. Forgetting them only costs time.
const MOST_SEEN: usize = 1 << 20;

pub struct Trial<'a> {
    rules: &'a Rules,
    start: &'a Position,
    /// Only the first player can win in it.
    referee: Inquiry<'a>,
    control: &'a Control,
    rng: Rng,
    /// The exchanges that lead to the position in hand.
    played: Vec<Exchange>,
}

type Found = Result<Option<Flaw>, Shortfall>;

impl<'a> Trial<'a> {
    pub fn new(
        rules: &'a Rules,
        start: &'a Position,
        referee: Inquiry<'a>,
        control: &'a Control,
    ) -> Trial<'a> {
        Trial { rules, start, referee, control, rng: Rng::with_seed(0), played: Vec::new() }
    }

    /// A line in which `strategy` fails, if there is one.
    pub fn flaw(&mut self, strategy: &CopyingStrategy) -> Found {
        let opened = self.start.after(strategy.opening);
        let pairs = by_pair(strategy, opened.board());
        self.played.clear();
        if self.rules.independent_on(opened.board()).is_none() {
            for last in 0..pairs.len() {
                let mut others = pairs.clone();
                let last = others.remove(last);
                if let Some(flaw) =
                    self.exhaust(&opened, &others, &last, &mut FxHashSet::default())?
                {
                    return Ok(Some(flaw));
                }
            }
        }
        for _ in 0..SAMPLES {
            if let Some(flaw) = self.sample(&opened, &pairs) {
                return Ok(Some(flaw));
            }
        }
        self.refute(&opened, &pairs, &mut FxHashSet::default())
    }

    /// Looks for exchanges in some of `others` that use up a reply of the `last` pair.
    fn exhaust(
        &mut self,
        position: &Position,
        others: &[Vec<Exchange>],
        last: &[Exchange],
        seen: &mut FxHashSet<(usize, Stock, bool)>,
    ) -> Found {
        let (board, rules) = (position.board(), self.rules);
        self.control.check().or(Err(Shortfall::Time))?;
        if !seen.insert((others.len(), rules.stock(board), board.cells()[0].is_some())) {
            return Ok(None);
        }
        let is_unanswerable = |one: &&Exchange| {
            let attacked = position.play(one.attack.to_move(), rules);
            attacked.is_ok_and(|attacked| attacked.play(one.reply.to_move(), rules).is_err())
        };
        if let Some(&exchange) = last.iter().find(is_unanswerable) {
            return Ok(Some(Flaw { played: self.played.clone(), unanswerable: Some(exchange) }));
        }
        let Some((pair, later)) = others.split_first() else { return Ok(None) };
        let flaw =
            self.each(position, pair, |trial, next| trial.exhaust(next, later, last, seen))?;
        if flaw.is_some() { Ok(flaw) } else { self.exhaust(position, later, last, seen) }
    }

    fn sample(&mut self, opened: &Position, pairs: &[Vec<Exchange>]) -> Option<Flaw> {
        let (mut position, mut played) = (opened.clone(), Vec::new());
        for pair in pairs {
            let exchange = *self.rng.choice(pair)?;
            if let Some(next) = exchange.play(&position, self.rules) {
                position = next;
                played.push(exchange);
            }
        }
        (self.referee.glance(&position) == Ruling::Yes)
            .then_some(Flaw { played, unanswerable: None })
    }

    /// Looks for exchanges in all of `pairs` that lose the game's value.
    fn refute(
        &mut self,
        position: &Position,
        pairs: &[Vec<Exchange>],
        seen: &mut FxHashSet<Outline>,
    ) -> Found {
        match self.referee.glance(position) {
            Ruling::Yes => {
                return Ok(Some(Flaw { played: self.played.clone(), unanswerable: None }));
            }
            Ruling::No => return Ok(None),
            Ruling::Undecidable => return Err(Shortfall::Arithmetic),
            Ruling::Open => {}
        }
        self.control.check().or(Err(Shortfall::Time))?;
        if self.referee.is_full() {
            return Err(Shortfall::Memory);
        }
        if seen.len() >= MOST_SEEN {
            seen.clear();
        }
        if !seen.insert(self.referee.outline(position.board())) {
            return Ok(None);
        }
        let (pair, later) = pairs.split_first().expect("an open position has an empty cell");
        self.each(position, pair, |trial, next| trial.refute(next, later, seen))
    }

    /// The first flaw that `search` finds after a legal exchange of `pair`.
    fn each(
        &mut self,
        position: &Position,
        pair: &[Exchange],
        mut search: impl FnMut(&mut Self, &Position) -> Found,
    ) -> Found {
        for &exchange in pair {
            let Some(next) = exchange.play(position, self.rules) else { continue };
            self.played.push(exchange);
            let flaw = search(self, &next)?;
            self.played.pop();
            if flaw.is_some() {
                return Ok(flaw);
            }
        }
        Ok(None)
    }
}

/// The exchanges of each pair, in an order that finishes subtrees early.
fn by_pair(strategy: &CopyingStrategy, board: &Board) -> Vec<Vec<Exchange>> {
    // Where a cell stands from left to right, in a picture of the tree.
    let column = |cell: usize| (2 * (cell + 1) + 1) << (board.height() - (cell + 1).ilog2());
    let mut pairs: BTreeMap<_, Vec<Exchange>> = BTreeMap::new();
    for &exchange in &strategy.exchanges {
        let (one, other) = exchange.pair();
        pairs.entry(column(one).min(column(other))).or_default().push(exchange);
    }
    pairs.into_values().collect()
}
