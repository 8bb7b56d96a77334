//! What a player undertakes to do in a subtree, and whether two undertakings add up to a third.
//!
//! The plain goal is to force the value into a set. That is too weak beside an empty operator or a
//! second unfinished operand, where the player must be able to react. An [`Offer`] adds that: it
//! makes a whole subtree behave, for its owner, at least as well as one empty cell.
//!
//! With both operands replaced by their goals, a tree becomes a game of at most three cells, a
//! [`Sketch`]. The player follows the sketch, and answers within an operand whenever that keeps its
//! goal. Any other move that changes no cell of the sketch is a pass in it.
//!
//! That serves a [leader](super::summary) too. Add many pairs of spare cells, and lend one to an
//! operand if its parity calls for that when it comes to be held in a set. The sketch is won even if
//! the opponent passes, so the leader needs a spare cell only once it is finished. By then every
//! operand is even, so a spare cell is left just when the leader must move.

use super::forest::Operator;
use super::hull::Hull;
use crate::number::Powers;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The value ends up in this set.
    Set(Hull),
    Offer(Offer),
}

/// The owner keeps the choice among `choices`, until the opponent has spent a move to end that.
///
/// That is, with the opponent to move: if the opponent passes, the owner can force any one of
/// `choices`. If the opponent moves, either the offer still stands, after a reply or without one,
/// or the owner can hold one of `fallbacks` without replying.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Offer {
    pub choices: Vec<Hull>,
    pub fallbacks: Vec<Hull>,
}

impl Offer {
    /// Without the choices that a narrower one implies, or the fallbacks that a wider one holds.
    pub fn new(choices: Vec<Hull>, fallbacks: Vec<Hull>) -> Offer {
        Offer { choices: Hull::narrowest(choices), fallbacks: Hull::widest(fallbacks) }
    }
}

/// Goals for the two operands of a tree.
#[derive(Clone)]
pub struct Split {
    pub left: Goal,
    pub right: Goal,
}

impl Goal {
    /// Every set that it mentions. They all have the undefined value, or none has.
    pub fn sets(&self) -> impl Iterator<Item = &Hull> {
        let (first, rest): (&[Hull], &[Hull]) = match self {
            Goal::Set(set) => (std::slice::from_ref(set), &[]),
            Goal::Offer(offer) => (&offer.choices, &offer.fallbacks),
        };
        first.iter().chain(rest)
    }

    pub fn takes_undefined(&self) -> bool {
        self.sets().all(|set| set.undefined)
    }

    /// Whether it speaks of signs alone.
    pub fn is_by_sign(&self) -> bool {
        self.sets().all(|set| *set == Hull::of_signs(set.signs()))
    }

    /// The same goal with each set changed.
    pub fn map(&self, mut change: impl FnMut(&Hull) -> Hull) -> Goal {
        match self {
            Goal::Set(set) => Goal::Set(change(set)),
            Goal::Offer(offer) => Goal::Offer(Offer::new(
                offer.choices.iter().map(&mut change).collect(),
                offer.fallbacks.iter().map(&mut change).collect(),
            )),
        }
    }

    /// True only if whoever keeps this goal keeps `other` too, whoever is to move.
    ///
    /// A set that is held while waiting is held while moving too, since one of the two may pass.
    pub fn implies(&self, other: &Goal) -> bool {
        let in_any = |set: &Hull, others: &[Hull]| others.iter().any(|other| set.within(other));
        let has_part = |sets: &[Hull], other: &Hull| sets.iter().any(|set| set.within(other));
        match (self, other) {
            (Goal::Set(set), Goal::Set(other)) => set.within(other),
            (Goal::Set(set), Goal::Offer(other)) => other.choices.iter().all(|c| set.within(c)),
            (Goal::Offer(offer), Goal::Set(other)) => {
                has_part(&offer.choices, other) && offer.fallbacks.iter().all(|f| f.within(other))
            }
            (Goal::Offer(offer), Goal::Offer(other)) => {
                other.choices.iter().all(|choice| has_part(&offer.choices, choice))
                    && offer.fallbacks.iter().all(|fallback| in_any(fallback, &other.fallbacks))
            }
        }
    }
}

/// An operand of a [`Sketch`].
#[derive(Clone, Copy)]
enum Part<'a> {
    Held(&'a Hull),
    Open(&'a Offer),
}

/// A tree whose operands are known only by the goals that the player keeps in them.
#[derive(Clone, Copy)]
pub struct Sketch<'a> {
    operator: Operator,
    left: Part<'a>,
    right: Part<'a>,
    powers: Powers,
}

#[derive(Clone, Copy)]
enum Mover {
    Player,
    Opponent,
}

impl<'a> Sketch<'a> {
    pub fn new(operator: Operator, left: &'a Goal, right: &'a Goal, powers: Powers) -> Sketch<'a> {
        let part = |goal: &'a Goal| match goal {
            Goal::Set(set) => Part::Held(set),
            Goal::Offer(offer) => Part::Open(offer),
        };
        Sketch { operator, left: part(left), right: part(right), powers }
    }

    /// Whether the player keeps `goal`, with the opponent to move.
    pub fn keeps(self, goal: &Goal) -> bool {
        let offer = match goal {
            Goal::Set(set) => return self.holds(set),
            Goal::Offer(offer) => offer,
        };
        let survives = |next: Sketch| {
            offer.fallbacks.iter().any(|fallback| next.holds(fallback))
                || next.keeps(goal)
                || next.any_move(Mover::Player, |reply| reply.keeps(goal))
        };
        offer.choices.iter().all(|choice| self.forces(choice))
            && !self.any_move(Mover::Opponent, |next| !survives(next))
    }

    /// Whether the player forces a value in `set`, where the opponent moves or passes first.
    fn holds(self, set: &Hull) -> bool {
        self.forces(set) && !self.any_move(Mover::Opponent, |next| !next.forces(set))
    }

    /// Whether the player, moving first, forces a value in `set`.
    fn forces(self, set: &Hull) -> bool {
        match (self.operator, self.left, self.right) {
            (Operator::Written(op), Part::Held(left), Part::Held(right)) => {
                left.apply(op, right, self.powers).within(set)
            }
            _ => self.any_move(Mover::Player, |next| next.holds(set)),
        }
    }

    fn any_move(self, mover: Mover, mut test: impl FnMut(Sketch<'a>) -> bool) -> bool {
        let options = |part: Part<'a>| -> &'a [Hull] {
            match (part, mover) {
                (Part::Held(_), _) => &[],
                (Part::Open(offer), Mover::Player) => &offer.choices,
                (Part::Open(offer), Mover::Opponent) => &offer.fallbacks,
            }
        };
        if let Operator::OneOf(ops) = self.operator
            && ops.iter().any(|op| test(Sketch { operator: Operator::Written(op), ..self }))
        {
            return true;
        }
        options(self.left).iter().any(|set| test(Sketch { left: Part::Held(set), ..self }))
            || options(self.right).iter().any(|set| test(Sketch { right: Part::Held(set), ..self }))
    }
}
