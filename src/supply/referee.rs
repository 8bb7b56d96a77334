//! What a player is after, and whether the ranges or the holds of the two halves settle that already.

use super::hold::{Hold, Holds, Range, Wish};
use super::parts::Part;
use super::state::{Game, State};
use crate::game::{Outcome, Side, Turn};
use crate::number::{Number, Op, Sign, Signs};
use crate::tall::Stakes;

/// The question whether the player to move can win, or can keep from losing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Goal {
    /// There is none until a sign is claimed.
    pub side: Option<Side>,
    pub must_win: bool,
}

impl Goal {
    pub const COUNT: usize = 6;

    /// For a draw or a win.
    pub fn new(turn: Turn, outcome: Outcome) -> Goal {
        let side = if let Turn::Signed(side) = turn { Some(side) } else { None };
        Goal { side, must_win: outcome == Outcome::Win }
    }

    /// What the opponent needs after a move, to spoil this.
    pub fn next(self) -> Goal {
        Goal { side: self.side.map(Side::opponent), must_win: !self.must_win }
    }

    /// The same after a claim of `side`.
    pub fn after_claim(self, side: Side) -> Goal {
        Goal { side: Some(side), ..self }.next()
    }

    pub fn index(self) -> usize {
        2 * self.side.map_or(2, |side| side as usize) + usize::from(self.must_win)
    }
}

/// What is known of a yes/no question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Yes,
    No,
    /// It depends on the moves to come.
    Open,
    /// It depends on an ending that the arithmetic cannot decide.
    Undecidable,
}

pub struct Referee<'a> {
    pub game: Game<'a>,
    pub stakes: &'a Stakes,
    pub threshold: Range,
    /// By side and by `must_win`: the signs of the value itself that give that side what it must get.
    sure_signs: [[Signs; 2]; 2],
}

impl<'a> Referee<'a> {
    pub fn new(game: Game<'a>, stakes: &'a Stakes) -> Referee<'a> {
        let (threshold, powers) = (Range::of(&stakes.threshold.around), game.parts.rules.powers());
        let mut referee = Referee { game, stakes, threshold, sure_signs: [[Signs::NONE; 2]; 2] };
        for &side in Side::ALL {
            for must_win in [false, true] {
                let wanted = referee.wanted(side, must_win);
                let excess = |sign: Sign| Signs::from(sign).apply(Op::Sub, threshold.signs, powers);
                referee.sure_signs[side as usize][usize::from(must_win)] =
                    Sign::ALL.iter().copied().filter(|&sign| excess(sign).within(wanted)).collect();
            }
        }
        referee
    }

    /// The signs, of the value less the threshold, that give `side` what it must get.
    #[inline]
    pub fn wanted(&self, side: Side, must_win: bool) -> Signs {
        if must_win { self.stakes.wins(side) } else { !self.stakes.wins(side.opponent()) }
    }

    /// Whether the player to move reaches `goal`, as far as that shows without a move.
    #[inline]
    pub fn rule(&self, state: &State, goal: Goal) -> Ruling {
        let Some(side) = goal.side else {
            let decisive = self.stakes.wins(Side::Positive) | self.stakes.wins(Side::Negative);
            let is_drawn = state.empties() == 0 || !self.outlook(state).meets(decisive);
            return match (is_drawn, goal.must_win) {
                (false, _) => Ruling::Open,
                (true, true) => Ruling::No,
                (true, false) => Ruling::Yes,
            };
        };
        let (possible, wanted) = (self.outlook(state), self.wanted(side, goal.must_win));
        if possible.within(wanted) {
            Ruling::Yes
        } else if !possible.meets(wanted) {
            Ruling::No
        } else if self.game.live(state) > 0 {
            Ruling::Open
        } else {
            Ruling::Undecidable
        }
    }

    /// Whether `mover` gets what they must, if that follows from what is sure in the two `halves`.
    #[inline]
    pub fn by_holds(
        &self,
        state: &State,
        mover: Side,
        must_win: bool,
        [left, right]: &[Holds; 2],
    ) -> Option<bool> {
        let waits =
            |op, side, must_win| self.suffice(op, &left.waiting, &right.waiting, side, must_win);
        let Some(op) = state.root else {
            return self.game.root_ops(state).any(|op| waits(op, mover, must_win)).then_some(true);
        };
        if self.suffice(op, &left.moving, &right.waiting, mover, must_win)
            || self.suffice(op, &left.waiting, &right.moving, mover, must_win)
        {
            return Some(true);
        }
        waits(op, mover.opponent(), !must_win).then_some(false)
    }

    /// Whether halves that keep these holds are sure to give `side` what it must get.
    #[inline]
    fn suffice(&self, op: Op, left: &Hold, right: &Hold, side: Side, must_win: bool) -> bool {
        let wanted = self.wanted(side, must_win);
        if !matches!(op, Op::Add | Op::Sub) {
            let signs = self.sure_signs[side as usize][usize::from(must_win)];
            return self.game.parts.signs.combine(op, left.sign_sets, right.sign_sets, signs);
        }
        let is_low = side == Side::Negative;
        let (beyond, needed) = match side {
            Side::Positive => (Sign::Positive, self.threshold.high),
            Side::Negative => (Sign::Negative, -self.threshold.low),
        };
        let wish = Wish { is_low, takes_undefined: wanted.contains(Sign::Undefined) };
        let one = f64::from(left.score(wish));
        let other = f64::from(right.score(Wish { is_low: is_low != (op == Op::Sub), ..wish }));
        let sum = one + other;
        // Rounding keeps the order, so only a tie needs the sum to be exact.
        let ties = || sum == needed && sum - one == other && sum - other == one;
        let is_undefined = one.max(other) == f64::INFINITY;
        is_undefined
            || wanted.contains(beyond) && (sum > needed || wanted.contains(Sign::Zero) && ties())
    }

    /// Includes the sign, of the value less the threshold, of every way to fill the board.
    #[inline]
    fn outlook(&self, state: &State) -> Signs {
        let (left, right) = (self.game.parts.get(state.left), self.game.parts.get(state.right));
        let zeros = state.zeros() as usize;
        let Some(op) = state.root else {
            let mut possible = Signs::NONE;
            for op in self.game.root_ops(state) {
                possible = possible | self.by_range(op, left, right, zeros);
                if Signs::DEFINED.within(possible) {
                    return !Signs::NONE;
                }
            }
            return possible;
        };
        let possible = self.by_range(op, left, right, zeros);
        if possible.only().is_some() || left.live() + right.live() > 0 {
            return possible;
        }
        let (parts, powers) = (self.game.parts, self.game.parts.rules.powers());
        let value = Number::apply(op, parts.value(left), parts.value(right), powers);
        let excess = match self.game.by_sign {
            true => value,
            false => Number::apply(Op::Sub, &value, &self.stakes.threshold.value, powers),
        };
        possible & excess.signs()
    }

    /// The hulls decide. The cases before them are the common ones, and need only the ranges.
    #[inline]
    fn by_range(&self, op: Op, left: &Part, right: &Part, zeros: usize) -> Signs {
        let (one, other) = (&left.ranges[zeros], &right.ranges[zeros]);
        let by_signs = self.game.parts.signs.product(op, one.signs, other.signs);
        if !by_signs.meets(Signs::DEFINED) {
            return by_signs;
        }
        let undefined = by_signs & !Signs::DEFINED;
        match op {
            Op::Add | Op::Sub => {
                let (low, high) = match op {
                    Op::Add => (one.low + other.low, one.high + other.high),
                    _ => (one.low - other.high, one.high - other.low),
                };
                // Rounding keeps the order, so a rounded sum passes a double only if the true one does.
                if low > self.threshold.high {
                    return undefined | Sign::Positive.into();
                } else if high < self.threshold.low {
                    return undefined | Sign::Negative.into();
                } else if low < self.threshold.low && high > self.threshold.high {
                    return undefined | Signs::DEFINED;
                }
            }
            // A negative base needs the kind of its exponent.
            Op::Pow if one.signs.contains(Sign::Negative) && right.live() <= 1 => {}
            _ if self.game.by_sign => return by_signs,
            _ => {}
        }
        let powers = self.game.parts.rules.powers();
        let hull = left.hulls[zeros].apply(op, &right.hulls[zeros], powers);
        match self.game.by_sign {
            true => hull.signs(),
            false => hull.apply(Op::Sub, &self.stakes.threshold.around, powers).signs(),
        }
    }
}
