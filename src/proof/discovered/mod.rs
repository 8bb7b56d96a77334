//! Bounds from discovered labels, each taken only once the checker has passed its table.

#[cfg(test)]
mod tests;

use super::checker::statement::{Stance, Statement};
use super::tables::{export, serves};
use crate::game::{Bounds, Outcome, Plain, Position, Roles};
use crate::strategy::{Discovery, Vocabulary};
use crate::{Control, Stopped};

/// What is proven of an empty board for the first player, and the new labels that it took.
pub(super) struct Discovered {
    pub bounds: Bounds,
    pub vocabularies: Vec<Vocabulary>,
}

impl Discovered {
    /// Nothing more than is `known` already.
    pub fn beyond(known: Bounds) -> Discovered {
        Discovered { bounds: known, vocabularies: Vec::new() }
    }

    /// Narrows the bounds of `start`, until they leave one value or discovery has no more to give.
    pub fn search(
        &mut self,
        rules: &Plain,
        start: &Position,
        roles: Roles,
        control: &Control,
    ) -> Result<(), Stopped> {
        if self.bounds.value().is_some() {
            return Ok(());
        }
        let height = start.board().height();
        let mut discovery = Discovery::new(*rules, control);
        while self.bounds.value().is_none() && discovery.grow()? {
            for (target, moving) in GOALS {
                let (player, value, gain) = if moving {
                    (start.turn(), target, Bounds::at_least(target))
                } else {
                    (start.turn().next(), target.reversed(), Bounds::at_least(target).reversed())
                };
                if !self.bounds.contains(value) || self.bounds.and(gain) == self.bounds {
                    continue;
                }
                let Some(labels) = discovery.vocabulary(player, moving, target) else { continue };
                let statement = Statement::new(*rules, height, roles, start.turn().winner(value))
                    .expect("a winner of this game");
                let table = export(&statement, &labels);
                let heights = serves(&statement, &table, Stance::at(start.turn(), moving));
                if heights & 1 << height != 0 && table.check(&statement).is_ok() {
                    self.bounds = self.bounds.and(gain);
                    self.vocabularies.push(labels);
                }
            }
        }
        control.check()
    }
}

/// Each outcome that a player might force, and whether that player moves first.
const GOALS: [(Outcome, bool); 4] =
    [(Outcome::Win, true), (Outcome::Win, false), (Outcome::Draw, true), (Outcome::Draw, false)];
