//! The computer's take in a game.

use super::{Position, Solution, Value};

impl Solution {
    /// Of the best takes, the smallest that leaves the other player the fewest good replies.
    ///
    /// There is none once the game is over, or beyond the piles that are solved.
    pub fn choose_take(&self, position: &Position) -> Option<u32> {
        let good_replies = |take: u32| {
            let next = self.rules().play(position, take).ok()?;
            let is_lost = self.value(&next).ok()? == Value::Lost;
            Some(if is_lost { 0 } else { self.answer(&next).ok()?.takes.len() })
        };
        self.answer(position).ok()?.takes.into_iter().min_by_key(|&take| good_replies(take))
    }
}

#[cfg(test)]
mod tests {
    use crate::Control;
    #[test]
    fn in_a_lost_game_of_parell_it_leaves_a_single_winning_take() {
        use crate::parell::{Player, Position, Rules, Solution};

        let solution = Solution::new(Rules::default(), &Control::default());
        assert_eq!(solution.choose_take(&Position::start(27).unwrap()), Some(2));
        // Taking 1 to 4 leaves 10 to 7 counters, and only from 10 is there just one way to win.
        let lost = Position::new(11, [1, 1], Player::First).unwrap();
        assert_eq!(solution.choose_take(&lost), Some(1));
        let over = Position::new(0, [2, 1], Player::First).unwrap();
        assert_eq!(solution.choose_take(&over), None);
    }
}
