//! Dropping the moves that a player never needs.
//!
//! Of two halves with equally many empty cells, `a` is *at least* `b` if High does no worse with
//! `a`, whatever the other half is and whoever moves. That holds if High can match in `a` every
//! move that High has in `b`, and Low can match in `b` every move that Low has in `a`. Missing a
//! case only keeps a needless move; it never changes an answer.

use super::Class;

/// The two interests in one half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Wants the half to end high in its order.
    High,
    /// Wants it low.
    Low,
}

/// Halves in a partial order, with the moves that each player needs.
pub trait Dominance {
    /// Where the moves that `player` needs lead.
    fn options(&self, class: Class, player: Player) -> &[Class];

    /// Whether `a` is at least `b`, if that shows without their moves, as it must for full halves.
    fn at_a_glance(&self, a: Class, b: Class) -> Option<bool>;

    #[inline]
    fn at_least(&self, a: Class, b: Class) -> bool {
        a == b || self.at_a_glance(a, b).unwrap_or_else(|| self.matches_moves(a, b))
    }

    /// Whether `a` is as good as `b` for `player`.
    #[inline]
    fn as_good(&self, player: Player, a: Class, b: Class) -> bool {
        match player {
            Player::High => self.at_least(a, b),
            Player::Low => self.at_least(b, a),
        }
    }

    fn matches_moves(&self, a: Class, b: Class) -> bool {
        let (high_a, high_b) = (self.options(a, Player::High), self.options(b, Player::High));
        let (low_a, low_b) = (self.options(a, Player::Low), self.options(b, Player::Low));
        high_b.iter().all(|&b| high_a.iter().any(|&a| self.at_least(a, b)))
            && low_a.iter().all(|&a| low_b.iter().any(|&b| self.at_least(a, b)))
    }

    /// Appends those of `moves` that `player` needs to `list`.
    #[inline]
    fn keep_best(&self, player: Player, moves: &[Class], list: &mut Vec<Class>) {
        let as_good = |a, b| self.as_good(player, a, b);
        let start = list.len();
        for &candidate in moves {
            if !list[start..].iter().any(|&kept| as_good(kept, candidate)) {
                list.extract_if(start.., |kept| as_good(candidate, *kept)).for_each(drop);
                list.push(candidate);
            }
        }
    }
}
