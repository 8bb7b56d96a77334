//! The checker. This folder, the rules and the exact numbers are all that a sceptic must trust:
//! however an `Argument` was found or read, its statement holds if `Argument::check` passes.
//!
//! A certificate argues that players reach one *target*: a win, or at least a draw. Lemmas
//! (`promises`, `lemmas`) settle some positions outright, and the certificate lists a
//! reply for each other position that comes up. A reply is good if every opposing move after it
//! leads to a settled position or to another listed one. Moves use up cells, so by induction on the
//! moves left every listed position reaches the target: there is nothing to go round in a circle.

mod fillings;
mod halves;
pub(super) mod labels;
pub(super) mod lemmas;
mod mirror;
mod promises;
mod scores;
pub(super) mod signs;
pub(super) mod statement;
mod sums;
pub(super) mod zones;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::game::{Board, Move, Outcome, Position, Rules, Symbol};
use crate::number::Number;
use labels::{Set, Table};
use lemmas::{Lemma, Lemmas};
use statement::{Stance, Statement};

/// On taller boards opposing moves are not tried one by one: a lemma must cover them all.
pub(super) const MAX_BRANCHING_HEIGHT: u32 = 3;

/// A statement, and the evidence offered for it.
///
/// The public fields are evidence: they may hold anything, since all of it is checked. What the
/// checker takes on trust follows from the statement, and is private.
#[derive(Debug)]
pub(super) struct Argument {
    pub table: Table,
    pub replies: FxHashMap<Position, Move>,
    statement: Statement,
    lemmas: Lemmas,
}

impl Argument {
    /// The statement, with no evidence yet.
    pub fn new(statement: Statement) -> Argument {
        let (table, replies, lemmas) = Default::default();
        Argument { table, replies, statement, lemmas }
    }

    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    pub fn rules(&self) -> &Rules {
        self.statement.rules()
    }

    /// Allows a lemma other than the table's.
    ///
    /// # Errors
    /// If it does not hold for the statement.
    pub fn allow(&mut self, lemma: Lemma) -> Result<(), String> {
        self.lemmas.allow(lemma, &self.statement)
    }

    pub fn uses(&self, lemma: Lemma) -> bool {
        match lemma {
            Lemma::Table => !self.table.lines.is_empty(),
            _ => self.lemmas.allows(lemma),
        }
    }

    /// Checks everything. It calls `proceed` before each reply.
    ///
    /// # Errors
    /// Names a gap in the argument, or fails because `proceed` said no.
    pub fn check(&self, proceed: impl Fn() -> bool + Sync) -> Result<(), String> {
        self.table.check(&self.statement)?;
        self.replies.par_iter().try_for_each(|(position, &reply)| {
            let checked =
                if proceed() { self.check_reply(position, reply) } else { Err("stopped".into()) };
            checked.map_err(|gap| {
                let (board, who) = (position.board().compact(), position.turn().name());
                format!("the reply for `{board:.63} {who}` fails: {gap}")
            })
        })?;
        let start = self.statement.start();
        for stance in self.statement.players() {
            if !stance.moving {
                let second = self.check_waiting(start);
                second.map_err(|gap| format!("the second player's strategy fails: {gap}"))?;
            } else if !self.replies.contains_key(start) {
                return Err("it gives the first player no opening move".to_owned());
            }
        }
        Ok(())
    }

    fn check_reply(&self, position: &Position, reply: Move) -> Result<(), String> {
        if position.board().height() != self.statement.height() {
            return Err("its board is not of the statement's height".to_owned());
        }
        if !self.rules().allows_board(position.board()) {
            return Err("its board breaks the rules".to_owned());
        }
        self.check_waiting(&position.play(reply, self.rules()).map_err(|error| error.to_string())?)
    }

    /// Checks that the player who is not to move reaches the target.
    ///
    /// # Errors
    /// Names what the evidence leaves unanswered.
    pub fn check_waiting(&self, position: &Position) -> Result<(), String> {
        if self.settles(position, false) {
            return Ok(());
        }
        if position.board().height() > MAX_BRANCHING_HEIGHT {
            return Err("no lemma settles the position".to_owned());
        }
        let moves = position.moves(self.rules());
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
        self.settles_as(position, moving, || {
            self.table.of(position.board(), 0, self.rules()).labels
        })
    }

    /// The same, for a caller who has a quicker way to the `labels` of the tree.
    pub fn settles_as(&self, position: &Position, moving: bool, labels: impl Fn() -> Set) -> bool {
        let (board, stance) = (position.board(), Stance::at(position.turn(), moving));
        if board.is_full() {
            if stance.player.is_none() {
                return self.statement.target() == Outcome::Draw;
            }
            // The table can know a sign that is too hard to compute.
            if let Some(sign) = value(board, 0, self.rules()).and_then(|value| value.sign()) {
                return self.statement.is_good(sign, stance.player);
            }
        }
        self.lemmas.settle(&self.statement, board, stance)
            || (self.uses(Lemma::Table) && self.by_table(labels(), board, stance))
    }

    fn by_table(&self, labels: Set, board: &Board, stance: Stance) -> bool {
        // A label that is safe before a claim has a move for either sign after it.
        let answers_a_claim = || {
            stance.moving
                && stance.player.is_some()
                && self.table.is_safe(labels, Stance::waiting(None))
                && !board.is_full()
        };
        self.table.serves(labels, stance) || answers_a_claim()
    }

    /// The least height from which the table and the lemmas prove the statement at every greater one.
    pub fn every_height_from(&self) -> Option<u32> {
        let mut from = 0;
        for stance in self.statement.players() {
            let by_lemma = self.lemmas.settle_every_height(&self.statement, stance).then_some(1);
            let by_table = self.table.serves_from(self.rules(), stance);
            from = from.max(by_table.into_iter().chain(by_lemma).min()?);
        }
        Some(from)
    }
}

/// The value of the subtree under `cell`, if it is full.
fn value(board: &Board, cell: usize, rules: &Rules) -> Option<Number> {
    match board.cells()[cell]? {
        Symbol::Digit(digit) => Some(Number::digit(digit.value())),
        Symbol::Op(op) => {
            let (left, right) = board.children(cell)?;
            let (left, right) = (value(board, left, rules)?, value(board, right, rules)?);
            Some(Number::apply(op, &left, &right, rules.powers()))
        }
    }
}
