//! A half under `+` or `-`, as a game in which High and Low fight over a score.
//!
//! Each class gets the scores that a player can *hold* while the opponent may pass at will and
//! the player may not. A player who always answers in the half just played in meets exactly such
//! an opponent in each half, so what is held in the two halves adds up to a sound bound.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::dominance::{Dominance, Player};
use super::level::Level;
use super::lists::{Batch, Lists};
use super::{Class, Classes};

/// Beyond any sum of two ranks, and far from overflow.
const BEYOND: i32 = 1 << 24;
/// Emptier classes are few and slow to compare, and most searches meet hardly any of them.
const EAGER_EMPTIES: usize = 2;

/// Where an undefined value stands among the scores. It decides the game, whatever it is added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    Highest,
    Lowest,
}

/// What one player can hold in a half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hold {
    /// Moving first.
    pub first: i32,
    /// Moving second, which is never better.
    pub second: i32,
}

impl std::ops::Neg for Hold {
    type Output = Hold;

    #[inline]
    fn neg(self) -> Hold {
        Hold { first: -self.first, second: -self.second }
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// High can keep the score this high or higher.
    floor: Hold,
    /// Low can keep the score this low or lower.
    ceiling: Hold,
}

impl Node {
    /// From the nodes after each move.
    fn above(options: impl Iterator<Item = Node>) -> Node {
        let (mut floor, mut pressed_down) = (i32::MIN, i32::MAX);
        let (mut ceiling, mut pushed_up) = (i32::MAX, i32::MIN);
        for option in options {
            floor = floor.max(option.floor.second);
            pressed_down = pressed_down.min(option.floor.first);
            ceiling = ceiling.min(option.ceiling.second);
            pushed_up = pushed_up.max(option.ceiling.first);
        }
        // Moving second, a player may face a pass, and then moves first after all.
        Node {
            floor: Hold { first: floor, second: pressed_down.min(floor) },
            ceiling: Hold { first: ceiling, second: pushed_up.max(ceiling) },
        }
    }
}

/// The exact classes with their scores and the moves that each player needs.
pub struct Scoring {
    level: Arc<Level>,
    nodes: Vec<Node>,
    /// What [`Scoring::choose`] writes, for the classes up to [`EAGER_EMPTIES`].
    eager: Lists,
    /// The same for the classes after those, on first use.
    lazy: Vec<OnceLock<Box<[Class]>>>,
    /// Classes below this have at most one empty cell, so that their holds tell all.
    simple: Class,
}

impl Scoring {
    pub fn build(classes: &Classes, undefined: Undefined) -> Scoring {
        let graph = classes.graph();
        let beyond = if undefined == Undefined::Highest { BEYOND } else { -BEYOND };
        let mut nodes = Vec::with_capacity(graph.len());
        nodes.extend(classes.ranks().iter().map(|ranked| {
            let score = ranked.rank.unwrap_or(beyond);
            let hold = Hold { first: score, second: score };
            Node { floor: hold, ceiling: hold }
        }));
        for class in graph.layer(0).end..graph.len() as Class {
            nodes.push(Node::above(graph.moves(class).iter().map(|&next| nodes[next as usize])));
        }
        let mut scoring = Scoring {
            level: classes.top().clone(),
            nodes,
            eager: Lists::blank(0),
            lazy: Vec::new(),
            simple: graph.layer(1).end,
        };
        graph.layer(0).for_each(|_| scoring.eager.push(&[0]));
        for layer in (1..=graph.cells().min(EAGER_EMPTIES)).map(|empties| graph.layer(empties)) {
            let batch = Batch::make(layer.len(), |index, list| {
                scoring.choose(graph.moves(layer.start + index as Class), list);
            });
            (0..layer.len()).for_each(|index| scoring.eager.push(batch.get(index)));
        }
        scoring.lazy.resize(graph.len() - scoring.eager.len(), OnceLock::new());
        scoring
    }

    /// Writes High's options and Low's, each best first, then the number of High's.
    fn choose(&self, moves: &[Class], list: &mut Vec<Class>) {
        self.keep_strongest(Player::High, moves, list);
        let high_count = list.len();
        self.keep_strongest(Player::Low, moves, list);
        let (high, low) = list.split_at_mut(high_count);
        high.sort_by_key(|&class| (-self.floor(class).second, -self.ceiling(class).first));
        low.sort_by_key(|&class| (self.ceiling(class).second, self.floor(class).first));
        list.push(high_count as Class);
    }

    /// As [`Dominance::keep_best`], but quicker for taking the moves in order of their holds: a move
    /// can only be dominated by one that holds as much.
    #[inline(always)]
    fn keep_strongest(&self, player: Player, moves: &[Class], list: &mut Vec<Class>) {
        let strength = |&class: &Class| {
            let Node { floor, ceiling, .. } = self.nodes[class as usize];
            let total = floor.first + floor.second + ceiling.first + ceiling.second;
            i64::from(if player == Player::High { total } else { -total }) << 32 | i64::from(class)
        };
        if moves[0] < self.level.graph.layer(0).end {
            return list.extend(moves.iter().map(strength).max().map(|best| best as Class));
        }
        let mut rest: SmallVec<[i64; 64]> = moves.iter().map(strength).collect();
        let (mut ties, mut last) = (list.len(), i64::MAX);
        while let Some(&strongest) = rest.iter().max() {
            let best = strongest as Class;
            if strongest >> 32 != last {
                (ties, last) = (list.len(), strongest >> 32);
            } else {
                list.extract_if(ties.., |kept| self.as_good(player, best, *kept)).for_each(drop);
            }
            list.push(best);
            rest.retain(|other| !self.as_good(player, best, *other as Class));
        }
    }

    /// The score that High can hold or exceed.
    #[inline]
    pub fn floor(&self, class: Class) -> Hold {
        self.nodes[class as usize].floor
    }

    /// The score that Low can hold or undercut.
    #[inline]
    pub fn ceiling(&self, class: Class) -> Hold {
        self.nodes[class as usize].ceiling
    }

    /// Where the moves that `player` needs lead, the likeliest first.
    #[inline]
    pub fn moves(&self, class: Class, player: Player) -> &[Class] {
        let list = match (class as usize).checked_sub(self.eager.len()) {
            None => self.eager.get(class as usize),
            // Choosing looks only at fuller classes, so it never waits for itself.
            Some(index) => self.lazy[index].get_or_init(|| {
                let mut list = Vec::new();
                self.choose(self.level.graph.moves(class), &mut list);
                list.into()
            }),
        };
        let (options, high_count) = (&list[..list.len() - 1], list[list.len() - 1] as usize);
        match player {
            Player::High => &options[..high_count],
            Player::Low => &options[high_count..],
        }
    }
}

impl Dominance for Scoring {
    #[inline]
    fn options(&self, class: Class, player: Player) -> &[Class] {
        self.moves(class, player)
    }

    #[inline]
    fn at_a_glance(&self, a: Class, b: Class) -> Option<bool> {
        let (x, y) = (&self.nodes[a as usize], &self.nodes[b as usize]);
        let holds_as_much = (x.floor.first >= y.floor.first)
            & (x.floor.second >= y.floor.second)
            & (x.ceiling.first >= y.ceiling.first)
            & (x.ceiling.second >= y.ceiling.second);
        // If one score separates the two, each can stand in for a half fixed at that score.
        let settled = !holds_as_much || a < self.simple || x.floor.second >= y.ceiling.second;
        settled.then_some(holds_as_much)
    }
}
