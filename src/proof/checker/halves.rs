//! The halves lemma, for boards of height 1 to 3: play each half as a game of its own.
//!
//! Every full half gets a score, such that a left and a right score tell whether the whole tree
//! reaches the target. Minimax inside one half, which has height 2 at most, finds the score that
//! the player can hold there. Answering each move in its own half then holds both scores at once.
//!
//! When the opponent fills a half's last cell, the player must move in the other half, as if the
//! opponent had passed there. So a half is searched with passes allowed to the opponent, unless the
//! other half has an even number of empty cells and the root is filled: then that never happens.

use std::sync::OnceLock;

use super::fillings::{Filling, Half, Numbering, Values};
use super::scores::{self, Score};
use super::statement::Statement;
use crate::game::{Board, Side};
use crate::number::Op;

/// The operator at the root.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Root {
    Written(Op),
    /// It is the only one allowed, and either player may still write it as a pass.
    Spare(Op),
}

/// The score that the player holds in a half, by who moves there next.
#[derive(Clone, Copy, Debug)]
struct ByTurn {
    moving: Score,
    waiting: Score,
}

#[derive(Clone, Copy, Debug)]
struct Held {
    /// If turns alternate.
    strictly: ByTurn,
    /// If the opponent may pass.
    robustly: ByTurn,
}

/// What one side holds in every half, by the half's number. Each is searched on first use.
#[derive(Debug, Default)]
struct Searches {
    left_by_rank: OnceLock<Vec<Held>>,
    left_by_sign: OnceLock<Vec<Held>>,
    right_by_op: [OnceLock<Vec<Held>>; Op::ALL.len()],
}

#[derive(Debug)]
pub(super) struct Halves {
    numbering: Numbering,
    values: OnceLock<Values>,
    positive: Searches,
    negative: Searches,
}

impl Halves {
    /// The lemma for one statement, which every other method must be given too.
    pub fn new(statement: &Statement) -> Option<Halves> {
        (1..=3).contains(&statement.height()).then(|| Halves {
            numbering: Numbering::new(statement.start().board(), statement.rules()),
            values: OnceLock::new(),
            positive: Searches::default(),
            negative: Searches::default(),
        })
    }

    /// Whether `side`, to move or not, reaches the target on `board`.
    pub fn forces(
        &self,
        statement: &Statement,
        board: &Board,
        root: Root,
        side: Side,
        moving: bool,
    ) -> bool {
        let (Root::Written(op) | Root::Spare(op)) = root;
        let left = self.numbering.read(board, Half::Left);
        let right = self.numbering.read(board, Half::Right);
        let holds = |moves_in: Option<Half>| {
            let score = |half: Half, own: Filling, other: Filling| {
                let held = self.held(statement, side, op, half)[own.number];
                let moves_in_other = moves_in.is_some_and(|chosen| chosen != half);
                let other_empty = other.empty_cells - usize::from(moves_in_other);
                let alternates = other_empty.is_multiple_of(2) && root == Root::Written(op);
                let held = if alternates { held.strictly } else { held.robustly };
                if moves_in == Some(half) { held.moving } else { held.waiting }
            };
            let (left, right) = (score(Half::Left, left, right), score(Half::Right, right, left));
            match op {
                Op::Add | Op::Sub => scores::ranks_succeed(self.values(statement), left, right),
                _ => scores::masks_succeed(left, right),
            }
        };
        if moving {
            (left.empty_cells > 0 && holds(Some(Half::Left)))
                || (right.empty_cells > 0 && holds(Some(Half::Right)))
        } else {
            holds(None)
        }
    }

    fn values(&self, statement: &Statement) -> &Values {
        self.values.get_or_init(|| Values::of(&self.numbering, statement.rules().powers()))
    }

    fn held(&self, statement: &Statement, side: Side, op: Op, half: Half) -> &[Held] {
        let searches = match side {
            Side::Positive => &self.positive,
            Side::Negative => &self.negative,
        };
        let by_rank = matches!(op, Op::Add | Op::Sub);
        let search = match half {
            Half::Left if by_rank => &searches.left_by_rank,
            Half::Left => &searches.left_by_sign,
            Half::Right => &searches.right_by_op[op as usize],
        };
        search.get_or_init(|| {
            let values = self.values(statement);
            if by_rank {
                let ranks = scores::ranks(values, statement, side, op, half);
                self.search(values, &ranks, Score::max, Score::min)
            } else {
                let masks = scores::masks(values, statement, side, op, half);
                self.search(values, &masks, |a, b| a | b, |a, b| a & b)
            }
        })
    }

    /// Minimax over every half, the fuller ones first.
    fn search(
        &self,
        values: &Values,
        scores: &[Score],
        best: impl Fn(Score, Score) -> Score,
        worst: impl Fn(Score, Score) -> Score,
    ) -> Vec<Held> {
        let consider = |now: &mut ByTurn, next: ByTurn| {
            now.moving = best(now.moving, next.waiting);
            now.waiting = worst(now.waiting, next.moving);
        };
        let mut held: Vec<Held> = Vec::with_capacity(values.places.len());
        for (number, place) in values.places.iter().enumerate() {
            if let Some(place) = *place {
                let score = scores[usize::from(place)];
                let full = ByTurn { moving: score, waiting: score };
                held.push(Held { strictly: full, robustly: full });
                continue;
            }
            let mut strictly = ByTurn { moving: 0, waiting: Score::MAX };
            let mut robustly = strictly;
            self.numbering.each_move(number, |next| {
                consider(&mut strictly, held[next].strictly);
                consider(&mut robustly, held[next].robustly);
            });
            // The opponent's pass.
            robustly.waiting = worst(robustly.waiting, robustly.moving);
            held.push(Held { strictly, robustly });
        }
        held
    }
}
