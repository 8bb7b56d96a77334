//! Goals that speak of signs and kinds alone, and the pairs of them that add up to a given goal.
//!
//! The labels of the theorems are such goals: P and Z are sets, and F is the offer of either.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

use super::fitting::{Hand, Setting};
use super::forest::Operator;
use super::goal::{Goal, Offer, Sketch, Split};
use super::hull::{Hull, Kinds, Span};
use crate::number::Powers;

/// The splits for one reading of powers, as they are asked for. There are a few thousand at most.
pub struct Vocabulary {
    powers: Powers,
    splits: DashMap<(Goal, Operator), Arc<[Split]>, FxBuildHasher>,
}

// Entries go in whole, so a panic leaves none half made. A solver is unwind safe only with this.
impl RefUnwindSafe for Vocabulary {}

impl Vocabulary {
    pub fn new(powers: Powers) -> Vocabulary {
        Vocabulary { powers, splits: DashMap::default() }
    }

    /// The easiest splits with which a tree under `operator` keeps `goal`.
    pub fn splits(&self, goal: &Goal, operator: Operator) -> Arc<[Split]> {
        let key = (by_signs(goal), operator);
        if let Some(known) = self.splits.get(&key) {
            return Arc::clone(&known);
        }
        let splits: Arc<[Split]> = self.find(&key.0, operator).into();
        self.splits.insert(key, Arc::clone(&splits));
        splits
    }

    fn find(&self, goal: &Goal, operator: Operator) -> Vec<Split> {
        let words = self.words(goal, operator);
        let is_harder = |left: &Goal, right: &Goal, than: &Split| {
            left.implies(&than.left) && right.implies(&than.right)
        };
        let mut splits: Vec<Split> = Vec::new();
        for left in &words {
            for right in &words {
                if !splits.iter().any(|old| is_harder(left, right, old))
                    && Sketch::check(operator, left, right, goal, self.powers)
                {
                    let new = Split { left: left.clone(), right: right.clone() };
                    splits.retain(|old| !is_harder(&old.left, &old.right, &new));
                    splits.push(new);
                }
            }
        }
        splits
    }

    /// The goals that an operand may be given: the usual ones, and what fits beside each set.
    fn words(&self, goal: &Goal, operator: Operator) -> Vec<Goal> {
        let none = Hull { undefined: goal.takes_undefined(), ..Hull::NONE };
        let zero = Hull { zero: true, ..none };
        let positive = Hull { positive: Span::ALL, ..none };
        let negative = positive.negated();
        let any = none.join(&Hull::DEFINED);
        let pairs = [[positive, zero], [negative, zero], [positive, negative]];

        let mut sets = vec![any];
        sets.extend(pairs.map(|[one, other]| one.join(&other)));
        sets.extend([positive, negative, zero]);
        for kinds in [Kinds::WHOLE, Kinds::EVEN, Kinds::ODD, Kinds::BROKEN] {
            sets.extend([any.of_kinds(kinds), positive.of_kinds(kinds)]);
        }
        sets.extend(none.undefined.then_some(none));

        let mut words: Vec<Goal> = sets.iter().copied().map(Goal::Set).collect();
        for [one, other] in pairs {
            let either = vec![one.join(&other)];
            let offers = [
                Offer::new(vec![one], either.clone()),
                Offer::new(vec![other], either),
                Offer::new(vec![one, other], vec![one, other]),
            ];
            words.extend(offers.map(Goal::Offer));
        }
        for sibling in sets {
            for hand in Hand::BOTH {
                let fitted = Setting { operator, hand, sibling }.fit(goal, self.powers);
                if let Some(word) = fitted.as_ref().map(by_signs)
                    && word.sets().all(|set| *set != Hull::NONE)
                    && !words.contains(&word)
                {
                    words.push(word);
                }
            }
        }
        words
    }
}

/// A goal at least as hard as `goal`, in which only signs matter.
fn by_signs(goal: &Goal) -> Goal {
    goal.map(|set| Hull::of_signs(set.whole_signs()))
}
