//! A line for people: the winner is direct, and the loser resists.
//!
//! Every move keeps the result. Among those that do, the most [promising](super::promise) is
//! played. Where the distance was asked for, the line also takes exactly that long to settle.

use super::answer::{Answer, Distance, Shortfall, Source};
use super::method::Method;
use super::promise::Promise;
use super::request::Request;
use super::{SolveError, Solver, is_tabled};
use crate::Control;
use crate::distance::{Gauge, Minimax, Obstacle, Race, Runner};
use crate::game::{Board, Move, Outcome, Rules};

/// A taller game does not fit in a line.
const MAX_PLAY_HEIGHT: u32 = 5;
/// With this many empty cells and an empty root, judging other moves than the usual ones is slow.
const OPENING_EMPTIES: usize = 12;
/// With this many empty cells below the root, the shipped database still holds every move.
const STORED_EMPTIES: usize = 10;
/// The tables for a half with no more empty cells take milliseconds.
const NARROW_EMPTIES: usize = 5;

impl Solver {
    /// Adds to `answer`, which `method` found, what `request` asks for beside its detail.
    pub(super) fn enrich(
        &self,
        answer: &mut Answer,
        request: Request,
        method: &dyn Method,
        control: &Control,
    ) -> Result<(), SolveError> {
        let outcome = answer.verdict.bounds().value();
        if request.distance && outcome != Some(Outcome::Draw) {
            answer.distance = Some(Distance::Unknown);
            if let Some(outcome) = outcome {
                let missing = self.measure(answer, outcome, request.best_play, control)?;
                answer.shortfall = answer.shortfall.or(missing);
            }
        }
        if request.best_play && answer.best_play.is_none() {
            let board = answer.position.board();
            // A second line costs a tall search as much as the first, and a strategy nothing.
            let is_strategy = matches!(answer.source, Source::Theorem | Source::Certificate);
            let is_cheap =
                is_tabled(board, &self.rules) || is_strategy && board.height() <= MAX_PLAY_HEIGHT;
            let line = match outcome.filter(|_| is_cheap && !control.is_stopped()) {
                Some(outcome) => promising_line(&self.rules, answer, outcome, method)?,
                None => None,
            };
            answer.best_play = Some(line.unwrap_or_else(|| answer.line.clone()));
        }
        Ok(())
    }

    /// Finds the distance of a won position, or else why it cannot be found.
    fn measure(
        &self,
        answer: &mut Answer,
        outcome: Outcome,
        with_line: bool,
        control: &Control,
    ) -> Result<Option<Shortfall>, SolveError> {
        let position = &answer.position;
        let height = position.board().height();
        if is_tabled(position.board(), &self.rules) {
            self.prepare(height, control)?;
        }
        let gauge: &mut dyn Gauge = match self.search_of(position.board()) {
            Some(search) => {
                &mut Race::new(&self.rules, search, &self.tracks[height as usize], control)
            }
            None if control.is_stopped() => return Ok(Some(Shortfall::Time)),
            None => match Minimax::new(&self.rules, position, self.minimax_memory(), control) {
                Some(minimax) => &mut { minimax },
                None => return Ok(Some(Shortfall::Size)),
            },
        };
        let mover = if outcome == Outcome::Win { Runner::Winner } else { Runner::Loser };
        let distance = match gauge.distance(position, mover) {
            Ok(distance) => distance,
            Err(obstacle) => return Ok(Some(shortfall(obstacle))),
        };
        answer.distance = Some(Distance::Moves(distance));
        if !with_line {
            return Ok(None);
        }
        match exact_line(&self.rules, answer, mover, distance, gauge) {
            Ok(Some(line)) => answer.best_play = Some(line),
            Ok(None) => return Err(self.contradiction(position)),
            Err(obstacle) => return Ok(Some(shortfall(obstacle))),
        }
        Ok(None)
    }

    /// Each thread may be measuring a position of its own.
    fn minimax_memory(&self) -> u64 {
        self.short_memory() / rayon::current_num_threads() as u64
    }
}

fn shortfall(obstacle: Obstacle) -> Shortfall {
    match obstacle {
        Obstacle::Stopped => Shortfall::Time,
        Obstacle::Effort => Shortfall::Effort,
        Obstacle::Arithmetic => Shortfall::Arithmetic,
    }
}

/// A line that is settled after exactly `distance` moves. There is none if the position is not won.
fn exact_line(
    rules: &Rules,
    answer: &Answer,
    mut mover: Runner,
    mut distance: u32,
    gauge: &mut dyn Gauge,
) -> Result<Option<Vec<Move>>, Obstacle> {
    let mut position = answer.position.clone();
    let (mut promise, mut line) = (Promise::new(rules, position.board()), Vec::new());
    while !position.board().is_full() {
        let mut order = promise.order(&position);
        if line.is_empty() && mover == Runner::Winner {
            order.sort_by_key(|&legal| Some(legal) != answer.best_move);
        }
        let Some(step) = gauge.step(&position, mover, distance, &order)? else { return Ok(None) };
        line.push(step);
        promise.play(step);
        (position, mover) = (position.after(step), mover.other());
        distance = distance.saturating_sub(1);
    }
    Ok(Some(line))
}

/// The line from the position of `answer`, unless `method` does not see it to its end.
fn promising_line(
    rules: &Rules,
    answer: &Answer,
    mut outcome: Outcome,
    method: &dyn Method,
) -> Result<Option<Vec<Move>>, SolveError> {
    let mut position = answer.position.clone();
    let (mut promise, mut line) = (Promise::new(rules, position.board()), Vec::new());
    while !position.board().is_full() {
        let board = position.board();
        let is_opening =
            board.cells()[0].is_none() && board.empty_cells().count() >= OPENING_EMPTIES;
        let order = || {
            let mut moves = promise.order(&position);
            if let Some(half) = half_to_leave(board).filter(|_| is_tabled(board, rules)) {
                let is_there = |cell| Board::half_of(cell) == Some(half);
                moves.sort_by_key(
                    |&legal| matches!(legal, Move::Write { cell, .. } if is_there(cell)),
                );
            }
            moves
        };
        let step = match outcome {
            Outcome::Loss => order().first().copied(),
            // No draw is more direct than another.
            Outcome::Draw if line.is_empty() => answer.best_move,
            _ if is_opening && line.is_empty() => answer.best_move,
            _ if is_opening => method.best_move(&position, outcome)?,
            _ => method.best_among(&position, outcome, &order())?,
        };
        let Some(step) = step else { return Ok(None) };
        line.push(step);
        promise.play(step);
        (position, outcome) = (position.after(step), outcome.reversed());
    }
    Ok(Some(line))
}

/// The half that had better wait for the other.
///
/// A line that left a database with one half still nearly empty would need the whole tables, which
/// cost many times what the rest of the answer does.
fn half_to_leave(board: &Board) -> Option<usize> {
    let mut empties = [0; 2];
    board.empty_cells().filter_map(Board::half_of).for_each(|half| empties[half] += 1);
    let is_stored = empties[0] + empties[1] >= STORED_EMPTIES;
    let is_narrow = |half: usize| empties[half] <= NARROW_EMPTIES;
    (0..2).find(|&half| is_stored && is_narrow(half) && !is_narrow(1 - half))
}
