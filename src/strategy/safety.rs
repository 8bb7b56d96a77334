//! From labels to outcomes: which labels of the whole tree let their owner force a result.

use super::labels::Labels;
use super::signs;
use super::vocabulary::{Label, Vocabulary};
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
    /// The safe labels for the player whose turn `player` would be.
    pub(crate) fn of(
        rules: &Rules,
        vocabulary: &Vocabulary,
        player: Turn,
        target: Outcome,
    ) -> Safety {
        let all = vocabulary.all();
        let signed = |side| {
            let goal = signs::goal(rules, side, target);
            let ending = vocabulary.such_that(all, |label| label.ends.signs().within(goal));
            Safety { moving: ending, waiting: ending }.largest(vocabulary, Labels::NONE)
        };
        if let Turn::Signed(side) = player {
            return signed(side);
        }
        let (positive, negative) = (signed(Side::Positive), signed(Side::Negative));
        // A tree that fills up unclaimed is a draw.
        let ending =
            vocabulary.such_that(all, |label| target <= Outcome::Draw || label.ends.is_empty());
        // A claim by the opponent leaves the player to move on an unfinished tree, with either sign.
        let answers = |label: &Label| {
            label.moves.meets(positive.waiting) && label.moves.meets(negative.waiting)
        };
        let safety = Safety { moving: ending, waiting: vocabulary.such_that(ending, answers) };
        safety.largest(vocabulary, positive.waiting | negative.waiting)
    }

    /// The largest part that play cannot leave. With `claimable` labels the player's move is a claim.
    fn largest(mut self, vocabulary: &Vocabulary, claimable: Labels) -> Safety {
        loop {
            let Safety { moving, waiting } = self;
            let writing = vocabulary.such_that(moving, |label| label.moves.meets(waiting));
            let contained = |label: &Label| !label.drifts.is_empty() && label.drifts.within(moving);
            let next = Safety {
                moving: (moving & claimable) | writing,
                waiting: vocabulary.such_that(waiting, contained),
            };
            if next == self {
                return next;
            }
            self = next;
        }
    }
}
