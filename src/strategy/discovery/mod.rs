//! Discovering a vocabulary from the rules alone.
//!
//! The empty leaf has an exact label. From the labels of one empty tree, `invent` finds the
//! strongest that the next taller one keeps, among those of a limited form. The limit forgets
//! detail, so that some labels come to *reproduce*: an empty cell over two of them bears one again.
//! If the root over two such labels gives a player the goal, it does so at every greater height.
//!
//! Nothing here is trusted. The result is only a vocabulary, whose table has yet to be derived and checked.

mod atoms;
mod invent;
mod pool;
mod spell;

use super::signs;
use super::vocabulary::Vocabulary;
use crate::game::{Outcome, Plain, Side, Turn};
use crate::{Control, Stopped};
use atoms::{Atoms, safe, short_of};
use invent::rows;
use pool::{ANY, Exits, Id, Pool, Promises, Row, Top};

/// The tallest empty tree for which labels are invented.
const MAX_ROUNDS: usize = 6;

/// The labels invented so far for one rule set.
pub(crate) struct Discovery<'a> {
    rules: Plain,
    control: &'a Control,
    pool: Pool<'a>,
    atoms: Atoms,
    /// The labels of the empty tree of each height, from 0.
    by_height: Vec<Vec<Id>>,
    /// The strongest that the tallest bears and that reproduce.
    lasting: Vec<Id>,
}

impl<'a> Discovery<'a> {
    pub(crate) fn new(rules: Plain, control: &'a Control) -> Discovery<'a> {
        let mut pool = Pool::new(*rules, control);
        let atoms = Atoms::new(&mut pool, &rules);
        let by_height = vec![vec![atoms.empty_leaf]];
        Discovery { rules, control, pool, atoms, by_height, lasting: Vec::new() }
    }

    /// Invents labels for one more height. It says no if there are no new ones, or no steps left.
    pub(crate) fn grow(&mut self) -> Result<bool, Stopped> {
        let below = &self.by_height[self.by_height.len() - 1];
        if self.by_height.len() > MAX_ROUNDS {
            return Ok(false);
        }
        let pool = &mut self.pool;
        invent::above(pool, &self.atoms, below);
        let mut kept = invent::borne(pool, &pool.all(), below);
        let labels = invent::strongest(pool, &kept);
        self.lasting = labels.clone();
        loop {
            let still = invent::borne(pool, &kept, &self.lasting);
            if still == kept {
                break;
            }
            kept = still;
            self.lasting = invent::strongest(pool, &kept);
        }
        self.control.check()?;
        let is_new = !pool.is_spent() && !self.by_height.contains(&labels);
        self.by_height.push(labels);
        Ok(is_new)
    }

    /// Labels that should give `player` the outcome `target` on every tall empty board.
    pub(crate) fn vocabulary(
        &mut self,
        player: Turn,
        moving: bool,
        target: Outcome,
    ) -> Option<Vocabulary> {
        for goal in self.goals(player, moving, target) {
            for root in rows(Top::EmptyRoot, &self.lasting) {
                if self.pool.bears(root, goal)
                    && let Some(needed) = self.support(root)
                    && let Some(found) =
                        spell::vocabulary(&mut self.pool, &[needed, vec![goal]].concat())
                {
                    return Some(found);
                }
            }
        }
        None
    }

    /// The weakest labels that are safe for a player.
    fn goals(&mut self, player: Turn, moving: bool, target: Outcome) -> Vec<Id> {
        let pool = &mut self.pool;
        let mut holding = |side| safe(pool, signs::goal(&self.rules, side, target));
        if let Turn::Signed(side) = player {
            let waiting = holding(side);
            return vec![if moving { short_of(pool, waiting) } else { waiting }];
        }
        let claims = vec![holding(Side::Positive), holding(Side::Negative)];
        let mut goals = if moving { claims.clone() } else { Vec::new() };
        if target == Outcome::Draw {
            // Either claim has an answer, until the owner can claim or the tree fills up unclaimed.
            let (ends, exits) = (pool.get(ANY).ends, Exits::of(&claims));
            let waiting = pool.add(Promises { ends, moves: claims, exits, ..Promises::default() });
            goals.push(if moving { short_of(pool, waiting) } else { waiting });
        }
        goals
    }

    /// The labels by which all tall enough empty trees bear those of the children of `root`.
    fn support(&mut self, root: Row) -> Option<Vec<Id>> {
        let mut cycle = vec![root.left, root.right];
        loop {
            let more = children(&mut self.pool, &cycle, &self.lasting, &cycle)?;
            if more == cycle {
                break;
            }
            cycle = more;
        }
        let grounds = (0..self.by_height.len()).find_map(|height| self.grounds(&cycle, height))?;
        Some([cycle, grounds].concat())
    }

    /// The labels of lower trees by which the empty tree of `height` bears all of `labels`.
    fn grounds(&mut self, labels: &[Id], height: usize) -> Option<Vec<Id>> {
        if height == 0 {
            let leaf = self.atoms.empty_leaf;
            return labels.iter().all(|&label| self.pool.implies(leaf, label)).then(Vec::new);
        }
        let below = children(&mut self.pool, labels, &self.by_height[height - 1], &[])?;
        Some([self.grounds(&below, height - 1)?, below].concat())
    }
}

/// `chosen`, and a few more of `offered`, such that an empty cell over two of them bears each of `labels`.
fn children(pool: &mut Pool, labels: &[Id], offered: &[Id], chosen: &[Id]) -> Option<Vec<Id>> {
    let mut chosen = chosen.to_vec();
    for &label in labels {
        let mut rows = rows(Top::Empty, offered);
        let is_new = |label| usize::from(!chosen.contains(&label));
        rows.sort_by_key(|row| (is_new(row.left) + is_new(row.right), row.left != row.right));
        let row = rows.into_iter().find(|&row| pool.bears(row, label))?;
        for child in [row.left, row.right] {
            if !chosen.contains(&child) {
                chosen.push(child);
            }
        }
    }
    Some(chosen)
}
