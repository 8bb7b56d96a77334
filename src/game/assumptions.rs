//! What an engine assumes of a game, as types that it asks for.
//!
//! Under a rule that breaks its assumption an engine would not fail: it would answer wrongly. So
//! each takes one of these types, and only the checks in this file make one.
//!
//! | type | assumes | asked for by |
//! |---|---|---|
//! | [`Independent`] | no supply that can run out | the tall search |
//! | [`Plain`] | that, and a target of 0 | classes, their bounds and search, the retrograde solve, theorems, certificates |
//! | [`Complete`] | a complete tree | classes, and the theorem on signed sums |

use std::fmt;
use std::ops::Deref;

use super::{Board, Rules, Supply, Switch, Symbol, Target};

/// Rules under which a move in one subtree leaves the moves of every other alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Independent(Rules);

/// Independent rules under which the sign of the value decides the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Plain(Independent);

/// A board whose leaves are all on one level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Complete<'a>(&'a Board);

impl Rules {
    /// Whether no symbol can run out on a board of this shape, so that the supply changes nothing.
    pub fn supply_suffices_for(&self, board: &Board) -> bool {
        let suffices = |symbol| {
            let cells = || board.cell_count() / 2 + usize::from(matches!(symbol, Symbol::Digit(_)));
            self.supply().limit(symbol).is_none_or(|limit| limit >= cells())
        };
        let digits = self.digits().iter().map(Symbol::Digit);
        let mut symbols = digits.chain(self.ops().iter().map(Symbol::Op));
        symbols.all(suffices)
    }

    /// Independent rules that give the same game on a board of this shape, if no symbol can run out.
    pub(crate) fn independent_on(&self, board: &Board) -> Option<Independent> {
        self.supply_suffices_for(board).then(|| self.without_supply())
    }

    /// Another game, in which every way to fill a board under these rules is legal too. The values
    /// that a subtree can have there are sound bounds here. What a player can force there is not.
    pub(crate) fn without_supply(&self) -> Independent {
        Independent(self.with_supply(Supply::UNLIMITED))
    }

    /// Plain rules that give the same game on a board of this shape, if there are any.
    pub(crate) fn plain_on(&self, board: &Board) -> Option<Plain> {
        self.independent_on(board)?.plain().ok()
    }

    /// These rules, or the switch that keeps them from being plain on every board.
    pub(crate) fn plain(&self) -> Result<Plain, Switch> {
        self.needs_search().map_or(Ok(Plain(Independent(*self))), Err)
    }

    /// A switch of these rules under which there are no databases and no certificates, if any.
    pub fn needs_search(&self) -> Option<Switch> {
        let supply = (*self.supply() != Supply::UNLIMITED).then_some(Switch::Supply);
        supply.or((self.target() != Target::ZERO).then_some(Switch::Target))
    }
}

impl Board {
    pub(crate) fn complete(&self) -> Option<Complete<'_>> {
        self.is_complete().then_some(Complete(self))
    }
}

impl Deref for Independent {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.0
    }
}

impl Deref for Plain {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.0
    }
}

impl Deref for Complete<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.0
    }
}

impl From<Plain> for Independent {
    fn from(rules: Plain) -> Independent {
        rules.0
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Rules::fmt(self, f)
    }
}
