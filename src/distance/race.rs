//! The search for a distance at heights 1 to 3, on the states of the search for the winner.
//!
//! It is that search with a deadline, and with "settled" for "full". A state is given up as soon as
//! its [slack](super::slack) is too small, or the winner has let the win slip.

use smallvec::SmallVec;

use super::product::Product;
use super::table::Table;
use super::term::Term;
use super::{Gauge, Obstacle, Runner};
use crate::game::{Outcome, Position, Rules, Side, Turn};
use crate::number::{Op, Sign};
use crate::short::classes::{Dominance, Player};
use crate::short::search::{Search, State};
use crate::{Control, Stopped};

/// With fewer moves left, searching is quicker than a look into the table.
const RECALL_MOVES: u32 = 3;
/// Nodes between two looks at the clock.
const POLL_NODES: u64 = 1024;

/// The tables for the classes of one search, each built on first use.
#[derive(Default)]
pub struct Tracks {
    /// By whether the winner wants low values, then whether undefined ones are theirs.
    terms: [[Table<Term>; 2]; 2],
    /// By winner, then operator.
    products: [[Table<Product>; Op::ALL.len()]; 2],
}

/// Who is to move, and the winner's sign once it is claimed.
#[derive(Clone, Copy)]
struct Seating {
    mover: Runner,
    winner: Option<Side>,
}

/// What shows in a state without a search.
#[derive(Clone, Copy)]
struct Glance {
    is_settled: bool,
    /// No more cells than this are empty when it is settled.
    slack: i32,
    /// A guess, where more is better for the winner.
    promise: i32,
}

pub struct Race<'a> {
    rules: &'a Rules,
    search: &'a Search,
    tracks: &'a Tracks,
    control: &'a Control,
    /// Not yet reported to `control`.
    nodes: u64,
}

impl<'a> Race<'a> {
    /// `tracks` must serve no other search.
    pub fn new(
        rules: &'a Rules,
        search: &'a Search,
        tracks: &'a Tracks,
        control: &'a Control,
    ) -> Race<'a> {
        Race { rules, search, tracks, control, nodes: 0 }
    }

    fn wins_with(&self, sign: Sign, winner: Side) -> bool {
        self.rules.outcome(sign, winner) == Outcome::Win
    }

    /// Whether the winner wants low values in the left half, and in the right, under `+` or `-`.
    fn negated(op: Op, winner: Side) -> [bool; 2] {
        let left = winner == Side::Negative;
        [left, left != (op == Op::Sub)]
    }

    fn term(&self, negated: bool, winner: Side) -> &'a Table<Term> {
        let undefined = self.wins_with(Sign::Undefined, winner);
        &self.tracks.terms[usize::from(negated)][usize::from(undefined)]
    }

    /// The left and the right half under `op`, which is `+` or `-`.
    fn terms(&self, op: Op, winner: Side) -> [&'a Term; 2] {
        Race::negated(op, winner).map(|negated| self.term(negated, winner).get())
    }

    fn product(&self, op: Op, winner: Side) -> &'a Table<Product> {
        &self.tracks.products[winner as usize][op as usize]
    }

    /// Builds the tables for all that can follow `state`.
    fn prepare(&self, state: State, winner: Side) -> Result<(), Stopped> {
        let Race { rules, search, control, .. } = *self;
        match state.root() {
            Some(op @ (Op::Add | Op::Sub)) => {
                let undefined = self.wins_with(Sign::Undefined, winner);
                Race::negated(op, winner).into_iter().try_for_each(|negated| {
                    let build = || Term::build(search.classes(), negated, undefined, control);
                    self.term(negated, winner).prepare(control, build)
                })
            }
            Some(op) => {
                let build = || Product::build(search.coarse(), rules, op, winner, control);
                self.product(op, winner).prepare(control, build)
            }
            None => search.root_moves(state).try_for_each(|rooted| self.prepare(rooted, winner)),
        }
    }

    fn glance(&self, state: State, mover: Runner, winner: Side) -> Glance {
        let (left, right) = state.halves();
        match state.root() {
            Some(op @ (Op::Add | Op::Sub)) => {
                let [a, b] = self.terms(op, winner);
                let needed = i32::from(!self.wins_with(Sign::Zero, winner));
                Glance {
                    is_settled: a.worst(left) + b.worst(right) >= needed,
                    slack: a.slacks[left as usize].with(b.slacks[right as usize], mover),
                    promise: a.promise(left) + b.promise(right),
                }
            }
            Some(op) => {
                let product = self.product(op, winner).get();
                let (a, b) =
                    (product.left_slacks[left as usize], product.right_slacks[right as usize]);
                Glance {
                    is_settled: product.is_settled(left, right),
                    slack: a.with(b, mover),
                    promise: 0,
                }
            }
            None => self.glance_at_empty_root(state, mover, winner),
        }
    }

    fn glance_at_empty_root(&self, state: State, mover: Runner, winner: Side) -> Glance {
        let empties = state.empties() as i32;
        let mut own = Glance { is_settled: true, slack: empties, promise: 0 };
        for rooted in self.search.root_moves(state) {
            let after = self.glance(rooted, Runner::Winner, winner);
            own.is_settled &= after.is_settled;
            own.promise += after.slack;
            // The loser may take the root.
            if mover == Runner::Loser {
                own.slack = own.slack.min(after.slack);
            }
        }
        if own.is_settled { Glance { slack: empties, ..own } } else { own }
    }

    fn within(&mut self, state: State, seating: Seating, moves: u32) -> Result<bool, Stopped> {
        let Some(winner) = seating.winner else {
            let is_open = moves > 0 && state.empties() > 0;
            return if is_open { self.recall(state, seating, moves) } else { Ok(false) };
        };
        match self.glance(state, seating.mover, winner).answer(state, moves) {
            Some(answer) => Ok(answer),
            None => self.recall(state, seating, moves),
        }
    }

    /// For a state that a glance leaves open.
    fn recall(&mut self, state: State, seating: Seating, moves: u32) -> Result<bool, Stopped> {
        if moves < RECALL_MOVES {
            return self.expand(state, seating, moves);
        }
        let sign = seating.winner.map_or(2, |side| side as u8);
        let question = (moves.min(state.empties() + 1) as u8 * 3 + sign) * 2 + seating.mover as u8;
        if let Some(answer) = self.search.recall(state, question) {
            return Ok(answer);
        }
        let answer = self.expand(state, seating, moves)?;
        self.search.remember(state, question, answer);
        Ok(answer)
    }

    fn expand(&mut self, state: State, seating: Seating, moves: u32) -> Result<bool, Stopped> {
        self.nodes += 1;
        if self.nodes >= POLL_NODES {
            self.control.count_nodes(std::mem::take(&mut self.nodes));
            self.control.check()?;
        }
        let Seating { mover, winner } = seating;
        let Some(winner) = winner else { return self.expand_unclaimed(state, mover, moves) };
        if moves >= state.empties() {
            return self.is_won(state, mover, winner);
        }
        // Under an empty root that search may cost more than this one.
        if moves >= RECALL_MOVES && state.root().is_some() && !self.is_won(state, mover, winner)? {
            return Ok(false);
        }
        let wanted = mover == Runner::Winner;
        let mut open: SmallVec<[(Glance, State); 32]> = SmallVec::new();
        for option in self.options(state, mover, winner) {
            let glance = self.glance(option, mover.other(), winner);
            match glance.answer(option, moves - 1) {
                Some(answer) if answer == wanted => return Ok(wanted),
                Some(_) => {}
                None => open.push((glance, option)),
            }
        }
        open.sort_by_key(|(glance, option)| {
            let turned = if wanted { -1 } else { 1 };
            (option.root().is_none(), turned * glance.slack, turned * glance.promise)
        });
        let next = Seating { mover: mover.other(), winner: Some(winner) };
        for (_, option) in open {
            if self.recall(option, next, moves - 1)? == wanted {
                return Ok(wanted);
            }
        }
        Ok(!wanted)
    }

    fn expand_unclaimed(
        &mut self,
        state: State,
        mover: Runner,
        moves: u32,
    ) -> Result<bool, Stopped> {
        let search = self.search;
        let claims = Side::ALL.iter().map(|&side| (state, Some(side)));
        let wanted = mover == Runner::Winner;
        for (option, winner) in claims.chain(search.moves(state).map(|option| (option, None))) {
            if self.within(option, Seating { mover: mover.other(), winner }, moves - 1)? == wanted {
                return Ok(wanted);
            }
        }
        Ok(!wanted)
    }

    /// The states after the moves that `mover` needs.
    fn options(&self, state: State, mover: Runner, winner: Side) -> SmallVec<[State; 32]> {
        let Some(op @ (Op::Add | Op::Sub)) = state.root() else {
            return self.search.moves(state).collect();
        };
        let player = if mover == Runner::Winner { Player::High } else { Player::Low };
        let ([a, b], (left, right)) = (self.terms(op, winner), state.halves());
        state.after(a.options(left, player), b.options(right, player)).collect()
    }

    fn is_won(&self, state: State, mover: Runner, winner: Side) -> Result<bool, Stopped> {
        let reaches =
            |side, outcome| self.search.reaches(state, Turn::Signed(side), outcome, self.control);
        match mover {
            Runner::Winner => reaches(winner, Outcome::Win),
            Runner::Loser => Ok(!reaches(winner.opponent(), Outcome::Draw)?),
        }
    }
}

impl Glance {
    /// Whether `state` is settled within `moves`, if that shows.
    #[inline]
    fn answer(self, state: State, moves: u32) -> Option<bool> {
        let is_late = moves == 0 || self.slack < state.empties().saturating_sub(moves) as i32;
        (self.is_settled || is_late).then_some(self.is_settled)
    }
}

impl Gauge for Race<'_> {
    fn within(&mut self, position: &Position, mover: Runner, moves: u32) -> Result<bool, Obstacle> {
        let state = position.board().complete().and_then(|board| self.search.state(board));
        let state = state.expect("the board is complete, and the rules allow its symbols");
        let winner = mover.winning_side(position.turn());
        for &side in Side::ALL.iter().filter(|&&side| winner.is_none_or(|known| known == side)) {
            self.prepare(state, side)?;
        }
        Ok(Race::within(self, state, Seating { mover, winner }, moves)?)
    }
}

impl Drop for Race<'_> {
    fn drop(&mut self) {
        self.control.count_nodes(self.nodes);
    }
}
