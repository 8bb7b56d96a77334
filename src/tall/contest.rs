//! The yes/no games that the search plays on a tree: its owner wants something, and the challenger
//! wants to prevent it.

use std::ops::{Index, IndexMut};

use super::goal::{Goal, Offer};
use super::hull::Hull;
use super::moves::Wish;
use super::summary::Stance;
use super::target::Targets;
use crate::game::Side;
use crate::number::Signs;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Owner,
    Challenger,
}

impl Role {
    pub const BOTH: [Role; 2] = [Role::Owner, Role::Challenger];

    pub fn other(self) -> Role {
        match self {
            Role::Owner => Role::Challenger,
            Role::Challenger => Role::Owner,
        }
    }
}

/// One value for each role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ByRole<T>([T; 2]);

impl<T> ByRole<T> {
    pub fn new(mut of: impl FnMut(Role) -> T) -> ByRole<T> {
        ByRole([of(Role::Owner), of(Role::Challenger)])
    }
}

impl<T> Index<Role> for ByRole<T> {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        &self.0[role as usize]
    }
}

impl<T> IndexMut<Role> for ByRole<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self.0[role as usize]
    }
}

/// In the first two, `doubt` is the role that gets an ending which the arithmetic cannot decide.
/// Once there has been such an ending, only a win for the other role is a proof.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Contest {
    /// The real game, which the owner must win. The tree has a spare cell just when that gives the
    /// last move to `last`.
    Signed { owner: Side, last: Role, doubt: Role },
    /// The real game before a claim, with this many spare cells.
    Open { spare: u16, doubt: Role },
    /// A subtree alone, where the owner keeps a goal: as a leader, or robustly. Only the owner's
    /// wins are relied on.
    Local { goal: Goal, leads: bool },
}

impl Contest {
    /// True only if an owner who wins this on a tree wins `other` there too, with the same mover.
    pub fn is_no_easier_than(&self, other: &Contest) -> bool {
        match (self, other) {
            (
                Contest::Local { goal, leads },
                Contest::Local { goal: other, leads: other_leads },
            ) => leads == other_leads && goal.implies(other),
            _ => false,
        }
    }
}

/// A contest, with what follows from it.
pub struct Terms {
    pub contest: Contest,
    /// The owner wins by holding the tree inside this.
    pub inner: Hull,
    /// The challenger wins by holding the tree outside this.
    outer: Hull,
    /// A goal with which a role would win, if it is to make plans.
    pub goals: ByRole<Option<Goal>>,
    /// While waiting.
    pub stances: ByRole<Stance>,
    /// The signs that a role can win with.
    pub signs: ByRole<Signs>,
    /// The owner's.
    pub wish: Option<Wish>,
    /// Whether only the sign of the tree matters.
    pub by_sign: bool,
}

impl Terms {
    pub fn new(contest: Contest, targets: &Targets) -> Terms {
        match &contest {
            &Contest::Signed { owner, last, .. } => {
                let target = targets.of(owner);
                let (inner, outer) = (target.inner(), target.outer());
                Terms {
                    goals: ByRole([Some(Goal::Set(inner)), Some(Goal::Set(outer.outside()))]),
                    wish: target.wish(),
                    by_sign: targets.are_by_sign(),
                    ..Terms::plain(contest, inner, outer, Some(last))
                }
            }
            // Without a claim the owner cannot win. A claim is a pass, so nobody leads.
            Contest::Open { .. } => {
                let outer = targets.positive.outer().join(&targets.negative.outer());
                Terms {
                    goals: ByRole([None, Some(unclaimed_defence(outer.outside(), targets))]),
                    ..Terms::plain(contest, Hull::NONE, outer, None)
                }
            }
            Contest::Local { goal, leads } => {
                let outer = goal.sets().fold(Hull::NONE, |all, set| all.join(set));
                let inner = match goal {
                    Goal::Set(set) => *set,
                    Goal::Offer(offer) => {
                        let common = offer.choices.iter().fold(outer, |all, set| all.meet(set));
                        if offer.follows_from(&common) { common } else { Hull::NONE }
                    }
                };
                let leader = if *leads { Role::Owner } else { Role::Challenger };
                let wish = Wish::for_goal(&outer);
                let wish = wish.filter(|_| goal.sets().all(|set| Wish::for_goal(set) == wish));
                let by_sign = goal.is_by_sign();
                Terms {
                    goals: ByRole([Some(goal.clone()), Some(Goal::Set(outer.outside()))]),
                    wish,
                    by_sign,
                    ..Terms::plain(contest, inner, outer, Some(leader))
                }
            }
        }
    }

    fn plain(contest: Contest, inner: Hull, outer: Hull, leader: Option<Role>) -> Terms {
        let stances = ByRole::new(|role| Stance {
            takes_undefined: outer.undefined == (role == Role::Owner),
            leads: leader == Some(role),
            moving: false,
        });
        Terms {
            contest,
            inner,
            outer,
            goals: ByRole([None, None]),
            stances,
            signs: ByRole([outer.signs(), outer.outside_signs()]),
            wish: None,
            by_sign: false,
        }
    }

    /// Whether `role` wins if the value is sure to be in `hull`.
    #[inline]
    pub fn suits(&self, role: Role, hull: &Hull) -> bool {
        match role {
            Role::Owner => hull.within(&self.inner),
            Role::Challenger => hull.avoids(&self.outer),
        }
    }
}

/// A goal with which a player does not lose before a claim, where nobody wins with `drawn`.
///
/// While the offer stands, the player can force a drawn value, whoever claims what. A fallback keeps
/// one side from winning, and leaves the player the move with which to claim the other.
fn unclaimed_defence(drawn: Hull, targets: &Targets) -> Goal {
    let stops = |&side| Hull { undefined: drawn.undefined, ..targets.of(side).outer().outside() };
    Goal::Offer(Offer::new(vec![drawn], Side::ALL.iter().map(stops).collect()))
}
