//! The six yes/no questions that together solve a board for every mover.

use crate::game::{Award, Outcome, Rules};
use crate::number::Sign;
use crate::short::classes::{Player, Undefined};

/// The game, played by a *maker* to win and by a *breaker* to prevent it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duel {
    /// The maker is Positive.
    Positive,
    /// The maker is Negative.
    Negative,
    /// Nobody has a sign yet.
    Open,
}

impl Duel {
    pub const ALL: [Duel; 3] = [Duel::Positive, Duel::Negative, Duel::Open];
    pub const SIGNED: [Duel; 2] = [Duel::Positive, Duel::Negative];

    /// The number, below [`QUESTIONS`], of "is the mover thwarted?" in this duel.
    pub fn question(self, maker_moves: bool) -> usize {
        self as usize * 2 + usize::from(maker_moves)
    }

    /// The mover's interest in the score. In the open duel it means nothing, and is not used.
    pub fn player(self, maker_moves: bool) -> Player {
        if maker_moves == (self == Duel::Positive) { Player::High } else { Player::Low }
    }

    /// The questions "does this duel's maker, on the move, fail to win?" and "... lose?".
    pub fn deciders(self) -> [usize; 2] {
        let opponents = [Duel::Negative, Duel::Positive, Duel::Open][self as usize];
        [self.question(true), opponents.question(false)]
    }

    /// The outcome for this duel's maker on the move, from one bit for each question.
    pub fn outcome(self, thwarted: u8) -> Outcome {
        match self.deciders().map(|question| thwarted >> question & 1 == 1) {
            [false, false] => Outcome::Win,
            [true, false] => Outcome::Draw,
            [true, true] => Outcome::Loss,
            [false, true] => unreachable!("both players win one position"),
        }
    }
}

pub const QUESTIONS: usize = 6;

/// Where a signed duel draws the line between the results.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub rules: Rules,
    pub duel: Duel,
}

impl Goal {
    /// Whether a result of this sign is what Positive, the high player, is after.
    pub fn suits_high(self, sign: Sign) -> bool {
        match self.duel {
            Duel::Positive => self.rules.award(sign) == Award::Positive,
            _ => self.rules.award(sign) != Award::Negative,
        }
    }

    /// Where an undefined value ranks: as part of the result, and when it is subtracted.
    pub fn undefined(self) -> [Undefined; 2] {
        match self.suits_high(Sign::Undefined) {
            true => [Undefined::Highest, Undefined::Lowest],
            false => [Undefined::Lowest, Undefined::Highest],
        }
    }
}
