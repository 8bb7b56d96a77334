//! What a game is played for: a value, and who wins on each side of it.

use super::hull::Hull;
use crate::game::{Board, Outcome, Rules, Side, Symbol};
use crate::number::{Number, Powers, Sign, Signs};

/// A defined value whose sign is known.
#[derive(Clone, Debug)]
pub struct Threshold {
    pub value: Number,
    /// Holds the value, and nothing of another sign.
    pub around: Hull,
}

impl Threshold {
    /// `value` must be a fraction of machine words.
    pub fn fraction(value: Number) -> Threshold {
        Threshold { around: Hull::around(value.fraction().expect("a fraction")), value }
    }

    /// The `value` of a full `board`, unless that may be undefined or its sign is unknown.
    pub fn of_board(board: &Board, value: Number, powers: Powers) -> Option<Threshold> {
        value.signs().ordering()?;
        if value.fraction().is_some() {
            return Some(Threshold::fraction(value));
        }
        let around = hull_under(board, 0, powers).meet(&Hull::of_signs(value.signs()));
        Some(Threshold { value, around })
    }

    pub fn is_zero(&self) -> bool {
        self.value.sign() == Some(Sign::Zero)
    }
}

fn hull_under(board: &Board, cell: usize, powers: Powers) -> Hull {
    match board.cells()[cell].expect("the board is full") {
        Symbol::Digit(digit) => Threshold::fraction(Number::digit(digit.value())).around,
        Symbol::Op(op) => {
            let [left, right] = [1, 2].map(|child| hull_under(board, 2 * cell + child, powers));
            left.apply(op, &right, powers)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Stakes {
    pub threshold: Threshold,
    /// By side. They do not overlap, and the defined values of each form one interval.
    wins: [Signs; 2],
}

impl Stakes {
    pub fn of_rules(rules: &Rules) -> Stakes {
        let wins =
            [Side::Positive, Side::Negative].map(|side| signs_giving(rules, side, Outcome::Win));
        Stakes { threshold: Threshold::fraction(rules.target().number()), wins }
    }

    /// Only `side` can win, and does so if the value less `threshold` has one of `signs`.
    pub fn for_one(side: Side, threshold: Threshold, signs: Signs) -> Stakes {
        let mut wins = [Signs::NONE; 2];
        wins[side as usize] = signs;
        Stakes { threshold, wins }
    }

    /// Only `side` can win, and does so wherever `rules` give it `outcome` or better.
    pub fn for_outcome(side: Side, outcome: Outcome, rules: &Rules) -> Stakes {
        let threshold = Threshold::fraction(rules.target().number());
        Stakes::for_one(side, threshold, signs_giving(rules, side, outcome))
    }

    /// The signs, of the value less the threshold, with which `side` wins.
    #[inline]
    pub fn wins(&self, side: Side) -> Signs {
        self.wins[side as usize]
    }
}

fn signs_giving(rules: &Rules, side: Side, outcome: Outcome) -> Signs {
    Sign::ALL.iter().copied().filter(|&sign| rules.outcome(sign, side) >= outcome).collect()
}
