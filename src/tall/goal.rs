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
//!
//! A leader has a second kind of sketch, for pairings that would fail if the opponent could pass.
//! Its offers are *strict*: each is made odd with a spare cell, and takes an odd number of moves to
//! become a set, which is even. At the opponent's turn the whole tree is even for a set, and odd for
//! a strict offer. So the sketch's own cells say whether it has a spare one, and that is its only pass.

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
    /// For a leader only. The subtree is lent a spare cell if that makes it odd at the opponent's
    /// turn. Filling that cell counts as a move in it, and the offer never stands without a reply.
    pub is_strict: bool,
}

impl Offer {
    /// Without the choices that a narrower one implies, or the fallbacks that a wider one holds.
    pub fn new(choices: Vec<Hull>, fallbacks: Vec<Hull>) -> Offer {
        let (choices, fallbacks) = (Hull::narrowest(choices), Hull::widest(fallbacks));
        Offer { choices, fallbacks, is_strict: false }
    }

    /// Whether whoever holds `set` keeps the offer by that alone.
    pub fn follows_from(&self, set: &Hull) -> bool {
        // The opponent has the last move of a strict offer, so it always ends in a fallback.
        self.choices.iter().all(|choice| set.within(choice))
            && (!self.is_strict || self.fallbacks.iter().any(|fallback| set.within(fallback)))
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
            Goal::Offer(offer) => {
                let choices = offer.choices.iter().map(&mut change).collect();
                let fallbacks = offer.fallbacks.iter().map(&mut change).collect();
                Goal::Offer(Offer { is_strict: offer.is_strict, ..Offer::new(choices, fallbacks) })
            }
        }
    }

    /// The strict form of an offer that is not strict yet.
    pub fn strict(self) -> Option<Goal> {
        match self {
            Goal::Offer(offer) if !offer.is_strict => {
                Some(Goal::Offer(Offer { is_strict: true, ..offer }))
            }
            _ => None,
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
            (Goal::Set(set), Goal::Offer(other)) => other.follows_from(set),
            (Goal::Offer(offer), Goal::Set(other)) => {
                !offer.is_strict
                    && has_part(&offer.choices, other)
                    && offer.fallbacks.iter().all(|f| f.within(other))
            }
            (Goal::Offer(offer), Goal::Offer(other)) => {
                offer.is_strict == other.is_strict
                    && other.choices.iter().all(|choice| has_part(&offer.choices, choice))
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

impl Part<'_> {
    fn of(goal: &Goal) -> Part<'_> {
        match goal {
            Goal::Set(set) => Part::Held(set),
            Goal::Offer(offer) => Part::Open(offer),
        }
    }
}

/// A tree whose operands are known only by the goals that the player keeps in them.
#[derive(Clone, Copy)]
pub struct Sketch<'a> {
    operator: Operator,
    left: Part<'a>,
    right: Part<'a>,
    powers: Powers,
    is_strict: bool,
}

#[derive(Clone, Copy)]
enum Mover {
    Player,
    Opponent,
}

impl<'a> Sketch<'a> {
    /// Whether a player who keeps `left` and `right` keeps `goal`, with the opponent to move.
    pub fn check(
        operator: Operator,
        left: &Goal,
        right: &Goal,
        goal: &Goal,
        powers: Powers,
    ) -> bool {
        let has_offer = |is_strict: bool| {
            let mut goals = [left, right, goal].into_iter();
            goals.any(|goal| matches!(goal, Goal::Offer(offer) if offer.is_strict == is_strict))
        };
        let is_strict = has_offer(true);
        // The two kinds count their cells differently, so they do not mix.
        if is_strict && has_offer(false) {
            return false;
        }
        let (left, right) = (Part::of(left), Part::of(right));
        match (Sketch { operator, left, right, powers, is_strict }, goal) {
            (sketch, Goal::Set(set)) => sketch.holds(set),
            (sketch, Goal::Offer(offer)) => sketch.offers(offer),
        }
    }

    /// Whether it is strict, with an even number of cells of its own.
    fn is_even(self) -> bool {
        let is_open = |part| matches!(part, Part::Open(_));
        let has_operator = matches!(self.operator, Operator::OneOf(_));
        self.is_strict && !(has_operator ^ is_open(self.left) ^ is_open(self.right))
    }

    /// Whether the player keeps `offer`, with the opponent to move.
    fn offers(self, offer: &Offer) -> bool {
        let survives = |next: Sketch| {
            offer.fallbacks.iter().any(|fallback| next.holds(fallback))
                || !next.is_even() && next.offers(offer)
                || next.any_move(Mover::Player, |reply| reply.offers(offer))
        };
        offer.choices.iter().all(|choice| self.forces(choice))
            && (!self.is_even() || survives(self))
            && !self.any_move(Mover::Opponent, |next| !survives(next))
    }

    /// Whether the player forces a value in `set`, where the opponent moves first, or passes unless
    /// the sketch is even.
    fn holds(self, set: &Hull) -> bool {
        if let Some(value) = self.value() {
            return value.within(set);
        }
        (self.is_even() || self.forces(set))
            && !self.any_move(Mover::Opponent, |next| !next.forces(set))
    }

    /// Whether the player forces a value in `set`, moving first, or passing if the sketch is even.
    fn forces(self, set: &Hull) -> bool {
        if let Some(value) = self.value() {
            return value.within(set);
        }
        self.any_move(Mover::Player, |next| next.holds(set)) || self.is_even() && self.holds(set)
    }

    /// There is one once no cell is left.
    fn value(self) -> Option<Hull> {
        match (self.operator, self.left, self.right) {
            (Operator::Written(op), Part::Held(left), Part::Held(right)) => {
                Some(left.apply(op, right, self.powers))
            }
            _ => None,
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
