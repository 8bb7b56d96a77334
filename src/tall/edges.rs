//! The moves of a contest: those that write, and those that pass, claim or leave an offer.

use std::cmp::Reverse;

use super::contest::{Contest, Role};
use super::goal::Goal;
use super::graph::{Edge, Key};
use super::limits::Halt;
use super::moves::Step;
use super::sight::Sight;
use crate::game::Side;

/// A move, before its node is made.
struct Candidate {
    action: Action,
    likeness: u32,
}

enum Action {
    Write(Step),
    /// The tree stays as it is.
    GoTo(Key),
}

/// The moves that the mover does not lose at sight. If one wins at sight, just that one.
pub fn edges(sight: Sight, key: Key) -> Result<Box<[Edge]>, Halt> {
    let graph = sight.graph;
    graph.account.afford(sight.forest.bytes_for_moves(key.tree))?;
    let mut candidates = candidates(sight, key);
    candidates.sort_by_cached_key(|candidate| Reverse(graph.wins(key, candidate.likeness)));
    let mut edges: Vec<Edge> = Vec::new();
    for Candidate { action, likeness } in candidates {
        let next = match action {
            Action::Write(step) => after_writing(sight, key, step),
            Action::GoTo(next) => next,
        };
        let edge = Edge { to: sight.node(next)?, likeness };
        match graph.node(edge.to).costs().winner() {
            Some(winner) if winner == key.mover => return Ok([edge].into()),
            Some(_) => {}
            None => edges.push(edge),
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    edges.retain(|edge| seen.insert(edge.to));
    Ok(edges.into())
}

fn candidates(sight: Sight, key: Key) -> Vec<Candidate> {
    let terms = sight.graph.terms(key.contest);
    let mut candidates = Vec::new();
    for (next, likeness) in without_writing(sight, key).into_iter().zip(Edge::UNWRITTEN..) {
        candidates.push(Candidate { action: Action::GoTo(next), likeness });
    }
    let wish = if key.mover == Role::Owner { terms.wish } else { terms.wish.map(|w| w.opposite()) };
    let mut steps = Vec::new();
    sight.forest.moves(key.tree, wish, &mut steps);
    for step in steps {
        candidates.push(Candidate { action: Action::Write(step), likeness: step.likeness });
    }
    candidates
}

fn after_writing(sight: Sight, key: Key, step: Step) -> Key {
    let (tree, next_mover) = (sight.forest.after(step), key.mover.other());
    match sight.graph.terms(key.contest).contest {
        Contest::Open { spare, doubt } => {
            let live = sight.forest.node(key.tree).live;
            sight.unclaimed(tree, live + spare - 1, doubt, next_mover)
        }
        _ => sight.key(tree, key.contest, next_mover),
    }
}

/// Where the mover can go with the tree as it is.
fn without_writing(sight: Sight, key: Key) -> Vec<Key> {
    let (live, next_mover) = (sight.forest.node(key.tree).live, key.mover.other());
    let enter = |contest| sight.key(key.tree, sight.graph.contest(contest), next_mover);
    let has_spare = |last: Role| live.is_multiple_of(2) == (key.mover == last);
    let pass_if =
        |may_pass: bool| Vec::from_iter(may_pass.then_some(Key { mover: next_mover, ..key }));
    match sight.graph.terms(key.contest).contest {
        Contest::Signed { last, .. } => pass_if(has_spare(last)),
        Contest::Open { spare, doubt } => {
            let last = if (live + spare).is_multiple_of(2) { key.mover } else { next_mover };
            let claims =
                Side::ALL.iter().map(|&owner| enter(Contest::Signed { owner, last, doubt }));
            let pass = || sight.unclaimed(key.tree, live + spare - 1, doubt, next_mover);
            claims.chain((spare > 0).then(pass)).collect()
        }
        Contest::Local { goal: Goal::Set(_), leads: true } => pass_if(has_spare(Role::Owner)),
        Contest::Local { goal: Goal::Set(_), leads: false } => {
            pass_if(key.mover == Role::Challenger)
        }
        Contest::Local { goal: Goal::Offer(ref offer), leads } => {
            let sets = if key.mover == Role::Owner { &offer.fallbacks } else { &offer.choices };
            let leave = |set: &_| enter(Contest::Local { goal: Goal::Set(*set), leads });
            let may_pass = if offer.is_strict {
                has_spare(Role::Challenger)
            } else {
                key.mover == Role::Owner
            };
            sets.iter().map(leave).chain(pass_if(may_pass)).collect()
        }
    }
}
