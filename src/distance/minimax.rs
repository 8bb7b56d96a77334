//! The search for a distance over the legal moves alone, for any rules and few empty cells.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Gauge, Obstacle, Runner};
use crate::Control;
use crate::evaluation::evaluate;
use crate::game::{Move, Outcome, Position, Rules, Side};

/// A board of up to this many cells is searched however empty it is.
const SMALL_CELLS: usize = 15;
/// The nodes for one position where there is no time limit: some seconds.
const FIXED_NODES: u64 = 5_000_000;
/// The most boards that may follow a larger one, whose endings can take milliseconds: four empty leaves.
const MOST_TALL_BOARDS: u64 = 15_000;
/// What an entry of the table can cost, apart from its cells.
const ENTRY_BYTES: u64 = 160;

/// What is asked of a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    SettledFor(Side),
    Within(Runner, u32),
}

pub struct Minimax<'a> {
    rules: &'a Rules,
    control: &'a Control,
    answers: FxHashMap<(Position, Question), bool>,
    most_answers: usize,
    nodes_left: u64,
    /// How often each move has served each player. Those that did are tried first.
    successes: FxHashMap<(Runner, Move), u64>,
}

impl<'a> Minimax<'a> {
    /// A search from `start` in `memory` bytes, unless too many boards can follow it.
    pub fn new(
        rules: &'a Rules,
        start: &Position,
        memory: u64,
        control: &'a Control,
    ) -> Option<Minimax<'a>> {
        let board = start.board();
        let contents =
            board.empty_cells().map(|cell| rules.symbols(board, cell).count() as u64 + 1);
        let is_within_reach = board.cell_count() <= SMALL_CELLS
            || contents.fold(1, u64::saturating_mul) <= MOST_TALL_BOARDS;
        let most_answers = (memory / (ENTRY_BYTES + size_of_val(board.cells()) as u64)) as usize;
        let nodes_left = if control.time_left().is_some() { u64::MAX } else { FIXED_NODES };
        let (answers, successes) = Default::default();
        is_within_reach.then_some(Minimax {
            rules,
            control,
            answers,
            most_answers,
            nodes_left,
            successes,
        })
    }

    fn recall(
        &mut self,
        position: &Position,
        question: Question,
        find: impl FnOnce(&mut Self) -> Result<bool, Obstacle>,
    ) -> Result<bool, Obstacle> {
        let key = (position.clone(), question);
        if let Some(&answer) = self.answers.get(&key) {
            return Ok(answer);
        }
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Obstacle::Effort)?;
        self.control.count_nodes(1);
        self.control.check()?;
        let answer = find(self)?;
        if self.answers.len() >= self.most_answers {
            self.answers.clear();
        }
        self.answers.insert(key, answer);
        Ok(answer)
    }

    /// Whether one of `moves` `serves` the `player`.
    fn has_move(
        &mut self,
        player: Runner,
        mut moves: Vec<Move>,
        serves: impl Fn(&mut Self, Move) -> Result<bool, Obstacle>,
    ) -> Result<bool, Obstacle> {
        moves.sort_by_cached_key(|&legal| Reverse(self.successes.get(&(player, legal)).copied()));
        for legal in moves {
            if serves(self, legal)? {
                *self.successes.entry((player, legal)).or_default() += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether every way to fill the board of `position`, whose signs are claimed, suits `winner`.
    fn is_settled(&mut self, position: &Position, winner: Side) -> Result<bool, Obstacle> {
        self.recall(position, Question::SettledFor(winner), |minimax| {
            let Some(first) = position.board().empty_cells().next() else {
                let ending = evaluate(position.board(), minimax.rules).expect("a full board");
                let sign = ending.excess(minimax.rules).sign().ok_or(Obstacle::Arithmetic)?;
                return Ok(minimax.rules.outcome(sign, winner) == Outcome::Win);
            };
            // The order of the moves does not matter to the filling.
            let mut moves = position.moves(minimax.rules);
            moves.retain(|legal| matches!(legal, Move::Write { cell, .. } if *cell == first));
            let can_spoil = minimax.has_move(Runner::Loser, moves, |minimax, legal| {
                Ok(!minimax.is_settled(&position.after(legal), winner)?)
            })?;
            Ok(!can_spoil)
        })
    }
}

impl Gauge for Minimax<'_> {
    fn within(&mut self, position: &Position, mover: Runner, moves: u32) -> Result<bool, Obstacle> {
        if let Some(winner) = mover.winning_side(position.turn())
            && self.is_settled(position, winner)?
        {
            return Ok(true);
        }
        if moves == 0 || position.board().is_full() {
            return Ok(false);
        }
        self.recall(position, Question::Within(mover, moves), |minimax| {
            let wanted = mover == Runner::Winner;
            let succeeds =
                minimax.has_move(mover, position.moves(minimax.rules), |minimax, legal| {
                    Ok(minimax.within(&position.after(legal), mover.other(), moves - 1)? == wanted)
                })?;
            Ok(succeeds == wanted)
        })
    }
}
