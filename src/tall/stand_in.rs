//! One empty cell that takes the place of a whole operand.
//!
//! Some wins need the timing of one operand's moves against the other's, so no pair of goals shows
//! them. Yet the other operand often serves just as a leaf would: by the pairing, an empty tree is
//! zero or at least its first digit. The *stand-in* is such a leaf. Either player may fill it with
//! any set of a short menu, and the value is then a *blur*: whichever member suits the planner least.
//!
//! A planner who keeps the menu as an [`Offer`] in an operand, and wins the tree that has the
//! stand-in there, wins the real tree. The argument is that of a [`Sketch`](super::goal::Sketch),
//! with the rest of the tree played out in full. A leader's offer is strict, so that it counts as
//! exactly one cell. Any other planner wins the rest against an opponent who may pass.

use super::forest::Forest;
use super::goal::{Goal, Offer};
use super::hull::Hull;
use super::summary::Stance;

/// What an operand must keep, for a planner with this `stance` to put the stand-in in its place.
pub fn offer(forest: &Forest, stance: Stance) -> Goal {
    let menu = forest.node(forest.stand_in()).steps.get().expect("it was planted with them");
    // An undefined operand makes the whole tree undefined, so the stand-in needs no such move.
    let set = |tree| Hull { undefined: stance.takes_undefined, ..forest.node(tree).range };
    let sets: Vec<Hull> = menu.iter().map(|step| set(step.tree)).collect();
    Goal::Offer(Offer { is_strict: stance.leads, ..Offer::new(sets.clone(), sets) })
}
