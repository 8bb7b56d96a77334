//! A minimax with no ideas, which plays every move to the end of the game.

use std::cmp::Ordering;
use std::collections::HashMap;

use algebrol::evaluation::evaluate;
use algebrol::game::{Outcome, Position, Rules, Side, Turn};
use algebrol::number::{Number, Sign};

pub struct Naive {
    rules: Rules,
    outcomes: HashMap<Position, Outcome>,
    limits: HashMap<(Position, Side), Option<Number>>,
}

impl Naive {
    pub fn new(rules: Rules) -> Naive {
        Naive { rules, outcomes: HashMap::new(), limits: HashMap::new() }
    }

    pub fn followers(&self, position: &Position) -> Vec<Position> {
        let moves = position.moves(&self.rules).into_iter();
        moves.map(|choice| position.play(choice, &self.rules).unwrap()).collect()
    }

    /// The best defined value that `side` can force, if it can force one.
    pub fn limit(&mut self, position: &Position, side: Side) -> Option<Number> {
        if let Ok(end) = evaluate(position.board(), &self.rules) {
            return Some(end.value().clone()).filter(|_| end.sign() != Some(Sign::Undefined));
        }
        if let Some(known) = self.limits.get(&(position.clone(), side)) {
            return known.clone();
        }
        let for_side = |one: &Option<Number>, other: &Option<Number>| match (one, other, side) {
            (Some(one), Some(other), Side::Positive) => one.compare(other).unwrap(),
            (Some(one), Some(other), Side::Negative) => other.compare(one).unwrap(),
            _ => one.is_some().cmp(&other.is_some()),
        };
        let later = self.followers(position).into_iter().map(|next| self.limit(&next, side));
        let is_moving = position.turn() == Turn::Signed(side);
        let limit =
            if is_moving { later.max_by(for_side) } else { later.min_by(for_side) }.unwrap();
        self.limits.insert((position.clone(), side), limit.clone());
        limit
    }

    /// The moves until every ending has the same winner, where the mover's `outcome` is not a draw.
    pub fn distance(&mut self, position: &Position, outcome: Outcome) -> u32 {
        if self.is_settled(position, outcome) {
            return 0;
        }
        let mut followers = self.followers(position);
        followers.retain(|next| self.outcome(next) == outcome.reversed());
        let later = followers.iter().map(|next| 1 + self.distance(next, outcome.reversed()));
        if outcome == Outcome::Win { later.min() } else { later.max() }.unwrap()
    }

    fn is_settled(&mut self, position: &Position, outcome: Outcome) -> bool {
        self.outcome(position) == outcome
            && self.followers(position).iter().all(|next| self.is_settled(next, outcome.reversed()))
    }

    /// For the player to move.
    pub fn outcome(&mut self, position: &Position) -> Outcome {
        if let Some(&known) = self.outcomes.get(position) {
            return known;
        }
        let outcome = match (evaluate(position.board(), &self.rules), position.turn()) {
            (Ok(_), Turn::Unclaimed(_)) => Outcome::Draw,
            (Ok(end), Turn::Signed(side)) => {
                let sign = match end.value().compare(&self.rules.target().number()) {
                    Some(Ordering::Greater) => Sign::Positive,
                    Some(Ordering::Equal) => Sign::Zero,
                    Some(Ordering::Less) => Sign::Negative,
                    None => end.sign().filter(|sign| *sign == Sign::Undefined).unwrap(),
                };
                self.rules.outcome(sign, side)
            }
            (Err(_), _) => {
                let followers = self.followers(position);
                followers.iter().map(|next| self.outcome(next).reversed()).max().unwrap()
            }
        };
        self.outcomes.insert(position.clone(), outcome);
        outcome
    }
}
