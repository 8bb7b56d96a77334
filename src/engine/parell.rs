//! The engine's take in Parell guanya.

use algebrol::parell::{Position, Solution, Value};

/// Of the best takes, the smallest that leaves the opponent the fewest good replies.
///
/// There is none once the game is over, or beyond the piles that `solution` has solved.
pub fn choose_take(solution: &Solution, position: &Position) -> Option<u32> {
    let good_replies = |take: u32| {
        let next = solution.rules().play(position, take).ok()?;
        let is_lost = solution.value(&next).ok()? == Value::Lost;
        Some(if is_lost { 0 } else { solution.answer(&next).ok()?.takes.len() })
    };
    solution.answer(position).ok()?.takes.into_iter().min_by_key(|&take| good_replies(take))
}
