//! How good a position looks, from what each player could hold in the halves if no symbol but the
//! zero ran out. Under a supply that proves nothing, but it is a good guess, and quick to make.

use super::hold::{Hold, Holds, Wish};
use super::parts::{PLAYED_CELLS, Part, Step, Zeros};
use super::referee::{Goal, Referee};
use super::state::State;
use crate::Control;
use crate::game::{Digit, Side, Symbol};
use crate::number::{Op, Sign};

/// A lead of this much counts half as much as the greatest.
const FAIR_LEAD: f32 = 8.0;
/// What counts against a move for each cell that it leaves live.
const LEAF_COST: f32 = 0.2;
const OPERATOR_COST: f32 = 0.4;
/// What each set of signs that a half can be held in adds, under a root that needs only signs.
const FREEDOM_WORTH: f32 = 0.02;

pub struct Hunch<'a> {
    pub referee: &'a Referee<'a>,
    /// After a stop, or with the memory spent, no more parts are played out.
    pub control: &'a Control,
}

impl Hunch<'_> {
    /// How well a move to `state` serves its maker, where the opponent then needs `goal`.
    pub fn promise(&self, state: &State, goal: Goal) -> f32 {
        // Of two good moves, the one that leaves less to play has the shorter proof.
        let (leaves, operators) = self.referee.game.live_cells(state);
        -self.worth(state, goal)
            - LEAF_COST * f32::from(leaves)
            - OPERATOR_COST * f32::from(operators)
    }

    /// Above zero if the player to move seems to reach `goal`, and the further, the surer.
    pub fn worth(&self, state: &State, goal: Goal) -> f32 {
        let Some(side) = goal.side else {
            let claim = |&side| -self.worth(state, goal.after_claim(side));
            return Side::ALL.iter().map(claim).fold(f32::MIN, f32::max);
        };
        let parts = self.referee.game.parts;
        let [left, right] =
            [state.left, state.right].map(|id| self.holds(parts.get(id), state.zeros()));
        let moving = |op, side, must_win| {
            let lead = |left, right| self.lead(op, left, right, side, must_win);
            lead(&left.moving, &right.waiting).max(lead(&left.waiting, &right.moving))
        };
        let waiting =
            |op, side, must_win| self.lead(op, &left.waiting, &right.waiting, side, must_win);
        let (own, other) = (goal.must_win, !goal.must_win);
        match state.root {
            Some(op) => moving(op, side, own) - waiting(op, side.opponent(), other),
            None => (self.referee.game.root_ops(state))
                .map(|op| waiting(op, side, own) - moving(op, side.opponent(), other))
                .fold(f32::MIN, f32::max),
        }
    }

    /// Above zero if these holds give `side` what it must get, and else below.
    #[inline]
    fn lead(&self, op: Op, left: &Hold, right: &Hold, side: Side, must_win: bool) -> f32 {
        let wanted = self.referee.wanted(side, must_win);
        if !matches!(op, Op::Add | Op::Sub) {
            let signs = &self.referee.game.parts.signs;
            let suffices = signs.combine(op, left.sign_sets, right.sign_sets, wanted);
            let freedom = (left.sign_sets.count_ones() + right.sign_sets.count_ones()) as f32;
            return FREEDOM_WORTH * freedom + if suffices { 1.5 } else { -1.5 };
        }
        let is_low = side == Side::Negative;
        let wish = Wish { is_low, takes_undefined: wanted.contains(Sign::Undefined) };
        let threshold = (self.referee.threshold.low as f32).clamp(-1e30, 1e30);
        // A half that is sure to be undefined outweighs whatever the other may be.
        let finite = |score: f32| score.clamp(-1e35, 1e36);
        let lead = finite(left.score(wish))
            + finite(right.score(Wish { is_low: is_low != (op == Op::Sub), ..wish }))
            - if is_low { -threshold } else { threshold };
        let suffices = lead > 0.0 || lead == 0.0 && wanted.contains(Sign::Zero);
        lead / (lead.abs() + FAIR_LEAD) + if suffices { 1.0 } else { -1.0 }
    }

    #[inline]
    fn holds(&self, part: &Part, zeros: Zeros) -> Holds {
        match part.holds[zeros as usize].get() {
            Some(&known) => known,
            None => self.play_out(part, zeros),
        }
    }

    fn play_out(&self, part: &Part, zeros: Zeros) -> Holds {
        let (parts, range) = (self.referee.game.parts, part.ranges[zeros as usize]);
        let halted = || parts.forest.account.check(self.control).is_err();
        let rough = || Holds::of_range(&range);
        if part.live() == 0 || !part.can_be_played_out() {
            return *part.holds[zeros as usize].get_or_init(rough);
        }
        if part.live() >= PLAYED_CELLS && halted() {
            return rough();
        }
        let zero = Symbol::Digit(Digit::ZERO);
        let is_single = |symbol| parts.rules.supply().limit(symbol) == Some(1);
        let after_zero = if is_single(zero) { Zeros::Gone } else { zeros };
        let is_used_up = |step: &Step| {
            step.symbol == zero && zeros == Zeros::Gone || step.repeats && is_single(step.symbol)
        };
        let (mut moving, mut waiting) = (Hold::WORST, Hold::BEST);
        for step in parts.steps(part).iter().filter(|step| !is_used_up(step)) {
            let next = self
                .holds(parts.get(step.to), if step.symbol == zero { after_zero } else { zeros });
            (moving, waiting) = (moving.or(next.waiting), waiting.and(next.moving));
        }
        let holds = Holds { moving, waiting: waiting.and(moving) };
        // What was cut short is not kept, so that no later search depends on this one.
        if part.live() > PLAYED_CELLS && halted() {
            return holds;
        }
        *part.holds[zeros as usize].get_or_init(|| holds)
    }
}
