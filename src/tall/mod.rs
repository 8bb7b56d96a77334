//! Bounds for boards of any height on which few cells still matter.
//!
//! The board is first reduced to the part that can change the sign ([`forest`]); empty cells
//! elsewhere become spare moves. What is left is searched to the end ([`search`]) if it is small.
//! Every limit counts steps, not time, so an answer that is not stopped is always the same.

mod forest;
mod search;
#[cfg(test)]
mod tests;
mod wish;

use crate::Control;
use crate::game::{Bounds, Move, Position, Rules};
use search::{Search, State};

/// With up to this many live cells the search is meant to finish.
const SURE_CELLS: usize = 6;
/// The steps allowed for that: far more than it needs, but a cap on memory all the same.
const SURE_STEPS: u64 = 4_000_000;
/// With up to this many live cells a search is worth a try.
const HOPEFUL_CELLS: usize = 12;
const HOPEFUL_STEPS: u64 = 400_000;
/// With up to this many live cells, each move is looked at to see whether it settles the sign.
const GLANCE_CELLS: usize = 64;

/// What is proven for the player to move.
pub(crate) fn bounds(position: &Position, rules: &Rules, control: &Control) -> Bounds {
    let (mut search, root) = Search::new(position, rules, control);
    let bounds = solve(&mut search, root);
    control.count_nodes(search.visits());
    bounds
}

/// What is proven for the player to move after each legal move, in the order of the moves.
///
/// Whatever [`bounds`] proves that the player can force, one of these moves is proven to force.
pub(crate) fn move_bounds(
    position: &Position,
    rules: &Rules,
    control: &Control,
) -> Vec<(Move, Bounds)> {
    let (mut search, root) = Search::new(position, rules, control);
    let whole = solve(&mut search, root);
    // No move does better than the position allows.
    let ceiling = Bounds::at_most(whole.best());
    let sure = search.live_cells(root) <= SURE_CELLS + 1;
    search.allow(if sure { SURE_STEPS } else { 2 * HOPEFUL_STEPS });
    let bounds_after = |play| {
        let next = search.after(root, play);
        let reply = match search.live_cells(next) {
            ..=HOPEFUL_CELLS => search.solve(next, true),
            _ => search.by_signs(next),
        };
        (play, reply.reversed().and(ceiling))
    };
    let moves = position.moves(rules).into_iter().map(bounds_after).collect();
    control.count_nodes(search.visits());
    moves
}

fn solve(search: &mut Search, root: State) -> Bounds {
    let live = search.live_cells(root);
    let quick = if live <= GLANCE_CELLS { search.glance(root) } else { search.by_signs(root) };
    if quick.value().is_some() || live > HOPEFUL_CELLS {
        return quick;
    }
    search.allow(if live <= SURE_CELLS { SURE_STEPS } else { HOPEFUL_STEPS });
    quick.and(search.solve(root, false))
}
