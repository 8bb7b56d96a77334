//! From labels to outcomes: which labels of the whole tree let their owner force a result.

use super::signs;
use super::vocabulary::{Label, Labels};
use crate::game::{Outcome, Rules, Side, Turn};

/// The labels with which a player forces a given outcome or better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Safety {
    /// With the player to move.
    pub(crate) moving: Labels,
    /// With the opponent to move.
    pub(crate) waiting: Labels,
}

impl Safety {
    /// The safe labels, among `all`, for the player whose turn `player` would be.
    pub(crate) fn of(rules: &Rules, all: Labels, player: Turn, target: Outcome) -> Safety {
        let signed = |side| {
            let goal = signs::goal(rules, side, target);
            let ending = all.such_that(|label| label.ends.within(goal));
            Safety::largest(all, Safety { moving: ending, waiting: ending }, Labels::NONE)
        };
        if let Turn::Signed(side) = player {
            return signed(side);
        }
        let (positive, negative) = (signed(Side::Positive), signed(Side::Negative));
        // A tree that fills up unclaimed is a draw.
        let ending = all.such_that(|label| target <= Outcome::Draw || label.ends.is_empty());
        // A claim by the opponent leaves the player to move, with either sign.
        let waiting = ending & positive.moving & negative.moving;
        Safety::largest(
            all,
            Safety { moving: ending, waiting },
            positive.waiting | negative.waiting,
        )
    }

    /// The largest part of `safety` that play cannot leave. With `claimable` labels the player's
    /// move is a claim.
    fn largest(all: Labels, mut safety: Safety, claimable: Labels) -> Safety {
        loop {
            let Safety { moving, waiting } = safety;
            let contained =
                |label: &Label| label.drifts.meets(all) && (label.drifts & all).within(moving);
            let next = Safety {
                moving: (moving & claimable) | moving.such_that(|label| label.moves.meets(waiting)),
                waiting: waiting.such_that(contained),
            };
            if std::mem::replace(&mut safety, next) == next {
                return next;
            }
        }
    }
}
