//! A half under `+` or `-`, with its values turned into scores that the winner wants high.
//!
//! A sum is settled when the worst scores of its halves add up to enough. Moves are dropped by
//! [`Dominance`], but not by the search's: that one also drops a move that wins sooner than the
//! one it keeps. Here a class is at least another only if it matches it move for move, down to the
//! full halves, so that its worst score is as high at every moment.

use std::sync::OnceLock;

use super::slack::Slack;
use super::table::poll;
use crate::short::classes::{Class, Classes, Dominance, Player};
use crate::{Control, Stopped};

/// Beyond any sum of two ranks, and far from overflow.
const BEYOND: i32 = 1 << 24;
/// Comparing emptier halves move for move takes seconds, cannot be stopped, and drops few moves.
const COMPARED_EMPTIES: usize = 3;

/// What a half can still score. Where one half is at least another, so is each of these.
#[derive(Clone, Copy)]
struct Scores {
    worst: i32,
    best: i32,
    /// With the players taking turns in this half alone.
    winner_first: i32,
    loser_first: i32,
}

impl Scores {
    fn before(moves: &[Class], scores: &[Scores]) -> Scores {
        let (min, max) = (i32::MIN, i32::MAX);
        let mut own = Scores { worst: max, best: min, winner_first: min, loser_first: max };
        for next in moves.iter().map(|&class| scores[class as usize]) {
            own.worst = own.worst.min(next.worst);
            own.best = own.best.max(next.best);
            own.winner_first = own.winner_first.max(next.loser_first);
            own.loser_first = own.loser_first.min(next.winner_first);
        }
        own
    }
}

/// The moves that each player needs in one class.
struct Options {
    moves: Box<[Class]>,
    /// The winner's come first.
    winners: usize,
}

pub struct Term {
    classes: Classes,
    scores: Vec<Scores>,
    pub slacks: Vec<Slack>,
    /// By class, on first use.
    options: Vec<OnceLock<Box<Options>>>,
    /// Classes below this have at most one empty cell, so that their scores tell all.
    simple: Class,
    /// Classes below this have at most [`COMPARED_EMPTIES`].
    compared: Class,
}

impl Term {
    /// `negated` if the winner wants low values here.
    pub fn build(
        classes: &Classes,
        negated: bool,
        wins_undefined: bool,
        control: &Control,
    ) -> Result<Term, Stopped> {
        let graph = classes.graph();
        let mut scores = Vec::with_capacity(graph.len());
        scores.extend(classes.ranks().iter().map(|ranked| {
            let score = match ranked.rank {
                Some(rank) if negated => -rank,
                Some(rank) => rank,
                None if wins_undefined => BEYOND,
                None => -BEYOND,
            };
            Scores { worst: score, best: score, winner_first: score, loser_first: score }
        }));
        for class in graph.layer(0).end..graph.len() as Class {
            poll(class, control)?;
            scores.push(Scores::before(graph.moves(class), &scores));
        }
        Ok(Term {
            slacks: Slack::of_all(graph, control, |class| scores[class].worst > -BEYOND)?,
            options: (0..graph.len()).map(|_| OnceLock::new()).collect(),
            simple: graph.layer(1).end,
            compared: graph.layer(COMPARED_EMPTIES.min(graph.cells())).end,
            classes: classes.clone(),
            scores,
        })
    }

    /// The lowest score that any filling gives.
    #[inline]
    pub fn worst(&self, class: Class) -> i32 {
        self.scores[class as usize].worst
    }

    /// A guess at how good the half is for the winner, to order moves by.
    #[inline]
    pub fn promise(&self, class: Class) -> i32 {
        let Scores { worst, winner_first, loser_first, .. } = self.scores[class as usize];
        worst + winner_first + loser_first
    }
}

/// The winner is High.
impl Dominance for Term {
    fn options(&self, class: Class, player: Player) -> &[Class] {
        // Choosing looks only at fuller classes, so it never waits for itself.
        let Options { moves, winners } = &**self.options[class as usize].get_or_init(|| {
            let (all, mut moves) = (self.classes.graph().moves(class), Vec::new());
            self.keep_best(Player::High, all, &mut moves);
            let winners = moves.len();
            self.keep_best(Player::Low, all, &mut moves);
            Box::new(Options { moves: moves.into(), winners })
        });
        match player {
            Player::High => &moves[..*winners],
            Player::Low => &moves[*winners..],
        }
    }

    #[inline]
    fn at_a_glance(&self, a: Class, b: Class) -> Option<bool> {
        let (x, y) = (&self.scores[a as usize], &self.scores[b as usize]);
        let scores_as_much = (x.worst >= y.worst)
            & (x.best >= y.best)
            & (x.winner_first >= y.winner_first)
            & (x.loser_first >= y.loser_first);
        if !scores_as_much || a < self.simple || x.worst >= y.best {
            return Some(scores_as_much);
        }
        (a >= self.compared).then_some(false)
    }
}
