//! Full boards, 256 left values at a time.

use super::axis::Axis;
use super::pass::Plane;
use super::question::{Duel, Goal};
use super::simd::{self, ALL, NONE, Word};
use crate::game::Rules;
use crate::number::Op;
use crate::short::classes::{Class, Player};
use crate::short::scale::Ranked;

/// The full classes of a strip, in groups of one sign.
///
/// Within a group, a higher left value is never worse for High, whatever the root. So the lanes
/// that suit High are a tail of the group, and a binary search finds it.
pub struct Endings(Vec<Group>);

struct Group {
    /// Rising.
    values: Vec<Ranked>,
    /// The lanes of `values[i..]`.
    tails: Vec<Word>,
}

impl Group {
    #[inline]
    fn first_for_high(&self, suits_low: impl Fn(&Ranked) -> bool) -> usize {
        // The values of a strip lie close together, so mostly they all suit one player.
        if !suits_low(&self.values[0]) {
            0
        } else if suits_low(&self.values[self.values.len() - 1]) {
            self.values.len()
        } else {
            self.values.partition_point(suits_low)
        }
    }
}

impl Endings {
    pub fn new(axis: Axis, rows: &[Class]) -> Endings {
        let mut lanes: Vec<_> =
            rows.iter().map(|&row| axis.values[row as usize]).zip(0..).collect();
        lanes.sort_by_key(|(value, _)| (value.kind.sign(), value.rank));
        let group = |lanes: &[(Ranked, usize)]| {
            let mut tails = vec![NONE; lanes.len() + 1];
            for (index, &(_, lane)) in lanes.iter().enumerate().rev() {
                tails[index] = tails[index + 1];
                simd::set(&mut tails[index], lane);
            }
            Group { values: lanes.iter().map(|&(value, _)| value).collect(), tails }
        };
        Endings(lanes.chunk_by(|a, b| a.0.kind.sign() == b.0.kind.sign()).map(group).collect())
    }

    /// The lanes where the mover is thwarted, under the root `op` and with the value `right`.
    pub fn thwarted(
        &self,
        rules: &Rules,
        plane: &Plane,
        maker_moves: bool,
        op: Op,
        right: Ranked,
    ) -> Word {
        if plane.duel == Duel::Open {
            // A board that fills up unclaimed is a draw.
            return if maker_moves { ALL } else { NONE };
        }
        let goal = Goal { rules: *rules, duel: plane.duel };
        let suits_low =
            |left: &Ranked| !goal.suits_high(left.sign_under(op, right, rules.powers()));
        let high = self.0.iter().fold(NONE, |high, group| {
            let tail = group.tails[group.first_for_high(suits_low)];
            std::array::from_fn(|part| high[part] | tail[part])
        });
        match plane.duel.player(maker_moves) {
            Player::High => high.map(|part| !part),
            Player::Low => high,
        }
    }
}
