//! The checker. This folder, the rules and the exact numbers are all that a sceptic must trust:
//! however an `Argument` was found or read, its statement holds if `Argument::check` passes.
//!
//! A certificate argues that players reach one *target*: a win, or at least a draw. Three lemmas
//! (`labels`, the mirror, `halves`) settle some positions outright, and the certificate lists a
//! reply for each other position that comes up. A reply is good if every opposing move after it
//! leads to a settled position or to another listed one. Moves use up cells, so by induction on the
//! moves left every listed position reaches the target: there is nothing to go round in a circle.

pub(super) mod halves;
pub(super) mod labels;
pub(super) mod signs;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::game::{Board, Move, Outcome, Position, Roles, Rules, Side, Symbol, Turn, Winner};
use crate::number::{Number, Op, Sign};
use halves::{Halves, in_half};
use labels::{Set, Table};

/// On taller boards opposing moves are not tried one by one: a lemma must cover them all.
pub(super) const MAX_BRANCHING_HEIGHT: u32 = 3;

/// A player by their sign, which they lack until one is claimed.
pub(super) type Player = Option<Side>;

/// A statement, and the evidence offered for it.
#[derive(Debug)]
pub(super) struct Argument {
    pub rules: Rules,
    pub roles: Roles,
    pub start: Position,
    /// What the first player is said to get.
    pub value: Outcome,
    pub target: Outcome,
    pub table: Table,
    pub mirror: bool,
    pub halves: Option<Halves>,
    pub replies: FxHashMap<Position, Move>,
    /// Whether equal halves reach the target, for each side and root operator.
    pub mirrors: [[bool; 5]; 2],
}

impl Argument {
    /// The statement, with no evidence yet.
    pub fn new(
        rules: Rules,
        empty: Board,
        roles: Roles,
        winner: Winner,
    ) -> Result<Argument, String> {
        let (height, start) = (empty.height(), Position::new(empty, roles));
        let value = Outcome::ALL.into_iter().find(|&value| start.turn().winner(value) == winner);
        let value =
            value.ok_or(format!("the roles `{roles}` cannot have the winner `{winner}`"))?;
        let target = value.max(value.reversed());
        let mirrors = [Side::Positive, Side::Negative].map(|side| {
            let good = |sign: &Sign| rules.outcome(*sign, side) >= target;
            Op::ALL.map(|op| height > 0 && signs::mirrored(op, height, &rules).iter().all(good))
        });
        let (table, replies) = Default::default();
        let (mirror, halves) = (false, None);
        Ok(Argument { rules, roles, start, value, target, table, mirror, halves, replies, mirrors })
    }

    /// Allows the halves lemma, and says whether that is new.
    pub fn use_halves(&mut self) -> Result<bool, String> {
        let halves = Halves::new(self.rules, self.start.board().height(), self.target);
        Ok(self.halves.replace(halves.ok_or("the halves lemma is for heights 1 to 3")?).is_none())
    }

    /// Checks everything, or names a gap. It calls `proceed` before each reply.
    pub fn check(&self, proceed: impl Fn() -> bool + Sync) -> Result<(), String> {
        self.table.check(&self.rules, self.target)?;
        self.replies.par_iter().try_for_each(|(position, &reply)| {
            let checked =
                if proceed() { self.check_reply(position, reply) } else { Err("stopped".into()) };
            checked.map_err(|gap| {
                let (board, who) = (position.board().compact(), position.turn().name());
                format!("the reply for `{board:.63} {who}` fails: {gap}")
            })
        })?;
        if self.value >= Outcome::Draw && !self.replies.contains_key(&self.start) {
            return Err("it gives the first player no opening move".to_owned());
        }
        if self.value <= Outcome::Draw {
            let second = self.check_waiting(&self.start);
            second.map_err(|gap| format!("the second player's strategy fails: {gap}"))?;
        }
        Ok(())
    }

    fn check_reply(&self, position: &Position, reply: Move) -> Result<(), String> {
        if position.board().height() != self.start.board().height() {
            return Err("its board is not of the statement's height".to_owned());
        }
        self.check_waiting(&position.play(reply, &self.rules).map_err(|error| error.to_string())?)
    }

    /// Checks that the player who is not to move reaches the target.
    pub fn check_waiting(&self, position: &Position) -> Result<(), String> {
        if self.settles(position, false) {
            return Ok(());
        }
        if position.board().height() > MAX_BRANCHING_HEIGHT {
            return Err("no lemma settles the position".to_owned());
        }
        let moves = position.moves(&self.rules);
        match moves.iter().find(|&&attack| !self.covers(&position.after(attack))) {
            Some(attack) => Err(format!("the opposing move `{attack}` has no answer")),
            None if moves.is_empty() => Err("the game ends badly".to_owned()),
            None => Ok(()),
        }
    }

    /// Whether the player to move reaches the target, once all replies are checked.
    pub fn covers(&self, position: &Position) -> bool {
        self.settles(position, true) || self.replies.contains_key(position)
    }

    /// Whether a lemma or the end of the game gives the target to the player who is to move (or,
    /// without `moving`, to the other one).
    pub fn settles(&self, position: &Position, moving: bool) -> bool {
        self.settles_as(position, moving, || self.table.of(position.board(), 0, &self.rules))
    }

    /// The same, for a caller who has a quicker way to the `labels` of the tree.
    pub fn settles_as(&self, position: &Position, moving: bool, labels: impl Fn() -> Set) -> bool {
        let board = position.board();
        let player = player(position.turn(), moving);
        if board.is_full() {
            let Some(side) = player else { return Outcome::Draw >= self.target };
            // The table can know a sign that is too hard to compute.
            if let Some(sign) = value(board, 0, &self.rules).and_then(|value| value.sign()) {
                return self.rules.outcome(sign, side) >= self.target;
            }
        }
        let by_halves = |side, moving| self.by_halves(board, side, moving);
        let by_halves = match player {
            Some(side) => by_halves(side, moving),
            None => moving && Side::ALL.iter().any(|&claimed| by_halves(claimed, false)),
        };
        by_halves || (!self.table.safe.is_empty() && self.by_table(labels(), player, moving))
    }

    /// The table lemma, for a tree with these labels that is unfinished or has its signs settled.
    pub fn by_table(&self, labels: Set, player: Player, moving: bool) -> bool {
        let claim = |&side| self.table.is_safe(labels, Some(side), false);
        self.table.is_safe(labels, player, moving)
            || (player.is_none() && moving && Side::ALL.iter().any(claim))
    }

    /// The two lemmas that look at the halves of the board.
    fn by_halves(&self, board: &Board, side: Side, moving: bool) -> bool {
        let holds = |op, spare, moving| {
            self.halves.as_ref().is_some_and(|halves| halves.forces(board, op, spare, side, moving))
        };
        let forces = |op: Op, moving| {
            (self.mirror && self.mirrors[side as usize][op as usize] && is_mirrored(board, moving))
                || holds(op, false, moving)
        };
        let mut ops = self.rules.root_ops().iter();
        match board.cells()[0] {
            Some(Symbol::Op(op)) => forces(op, moving),
            Some(Symbol::Digit(_)) => false,
            None if moving && ops.clone().any(|op| forces(op, false)) => true,
            None => {
                ops.next().is_some_and(|only| ops.next().is_none() && holds(only, true, moving))
            }
        }
    }

    /// The least height from which the table alone proves the statement at every greater one.
    pub fn every_height_from(&self) -> Option<u32> {
        let proves = |labels| {
            let reaches = |moving| self.by_table(labels, player(self.start.turn(), moving), moving);
            (self.value < Outcome::Draw || reaches(true))
                && (self.value > Outcome::Draw || reaches(false))
        };
        let mut empty = self.table.above(1, None, None, &self.rules);
        let mut from = proves(empty).then_some(0);
        for height in 1..64 {
            let [root, inner] =
                [0, 1].map(|cell| self.table.above(cell, None, Some([empty; 2]), &self.rules));
            from = from.or(Some(height)).filter(|_| proves(root));
            // From here on, every empty tree has the same labels.
            if std::mem::replace(&mut empty, inner) == inner {
                return from;
            }
        }
        None
    }
}

/// The player whose turn it is, or the other one.
pub(super) fn player(turn: Turn, moving: bool) -> Player {
    match if moving { turn } else { turn.next() } {
        Turn::Signed(side) => Some(side),
        Turn::Unclaimed(_) => None,
    }
}

/// The value of the subtree under `cell`, if it is full.
fn value(board: &Board, cell: usize, rules: &Rules) -> Option<Number> {
    let child = |at| value(board, 2 * cell + at, rules);
    Some(match board.cells()[cell]? {
        Symbol::Digit(digit) => Number::digit(digit.value()),
        Symbol::Op(op) => Number::apply(op, &child(1)?, &child(2)?, rules.powers()),
    })
}

/// Whether the halves are equal or, for a player who is `moving`, one copied symbol short of it.
fn is_mirrored(board: &Board, moving: bool) -> bool {
    let twins = (0..board.cells().len() / 2)
        .map(|cell| [0, 1].map(|half| board.cells()[in_half(cell, half)]));
    let mut unequal = twins.filter(|[left, right]| left != right);
    (!moving || unequal.next().is_some_and(|pair| pair.contains(&None))) && unequal.next().is_none()
}
