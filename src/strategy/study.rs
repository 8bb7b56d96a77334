//! Asking the theorems about one position and its moves.

use super::labelling::Labelling;
use super::mirror::Symmetry;
use super::signs;
use super::values::Values;
use super::worth::{Ledger, Worth};
use super::{Derived, Floor, Guarantee, Strategies, TARGETS, Theorem};
use crate::game::{Move, Outcome, Plain, Position, Side, Turn};
use crate::number::Signs;

/// One position, prepared so that each of its moves costs only a walk to the root.
pub(super) struct Study<'a> {
    strategies: &'a Strategies,
    position: &'a Position,
    /// There are none where no theorem applies, as to a board that breaks the rules.
    rules: Option<Plain>,
    empty_cells: usize,
    symmetry: Symmetry,
    values: Values<'a>,
    /// One for each theorem, made when it is first asked.
    labellings: Vec<Option<Labelling<'a>>>,
    ledger: Option<Ledger<'a>>,
}

/// The position, or one that follows it.
struct View {
    choice: Option<Move>,
    turn: Turn,
    full: bool,
    symmetry: Symmetry,
    /// The signs of the subtrees that the move completes.
    completed: Vec<Signs>,
}

impl<'a> Study<'a> {
    pub(super) fn new(strategies: &'a Strategies, position: &'a Position) -> Study<'a> {
        let (board, rules) = (position.board(), &strategies.rules);
        Study {
            strategies,
            position,
            rules: rules.plain_on(board).filter(|_| rules.allows_board(board)),
            empty_cells: board.empty_cells().count(),
            symmetry: Symmetry::of(board, rules),
            values: Values::of(board, rules.powers()),
            labellings: strategies.theorems.iter().map(|_| None).collect(),
            ledger: None,
        }
    }

    fn view(&self, choice: Option<Move>) -> View {
        let (board, turn) = (self.position.board(), self.position.turn());
        let full = self.empty_cells == 0;
        let same = View { choice, turn, full, symmetry: self.symmetry, completed: Vec::new() };
        match choice {
            None => same,
            Some(Move::Claim(side)) => View { turn: Turn::Signed(side.opponent()), ..same },
            Some(Move::Write { cell, symbol }) => View {
                choice,
                turn: turn.next(),
                full: self.empty_cells == 1,
                symmetry: self.symmetry.after(board, cell, symbol),
                completed: self.values.completed_by(cell, symbol),
            },
        }
    }

    /// What is proven for the player to move, before or after `choice`.
    pub(super) fn guarantee(&mut self, choice: Option<Move>) -> Guarantee {
        let view = self.view(choice);
        let mut floor = |moving: bool| {
            self.floor(&view, if moving { view.turn } else { view.turn.next() }, moving)
        };
        let own = floor(choice.is_none());
        let won = matches!(own, Some((Outcome::Win, _)));
        Guarantee { own, opposing: if won { None } else { floor(choice.is_some()) } }
    }

    /// Whether the player who makes this move is sure of `target` or better.
    pub(super) fn keeps(&mut self, choice: Move, target: Outcome) -> bool {
        let view = self.view(Some(choice));
        self.floor(&view, view.turn.next(), false).is_some_and(|(sure, _)| sure >= target)
    }

    fn floor(&mut self, view: &View, player: Turn, moving: bool) -> Floor {
        let (rules, theorems) = (&self.rules?, &self.strategies.theorems);
        TARGETS.iter().enumerate().rev().find_map(|(goal, &target)| {
            let index =
                (0..theorems.len()).find(|&at| self.forces(rules, at, view, player, goal, moving));
            Some((target, theorems[index?].0.cited(rules, player)))
        })
    }

    /// Whether the theorem at `index` gives `player` the outcome `TARGETS[goal]` or better.
    fn forces(
        &mut self,
        rules: &Plain,
        index: usize,
        view: &View,
        player: Turn,
        goal: usize,
        moving: bool,
    ) -> bool {
        let target = TARGETS[goal];
        if matches!(player, Turn::Unclaimed(_)) && moving && !view.full {
            let mut sides = Side::ALL.iter();
            if sides.any(|&side| self.forces(rules, index, view, Turn::Signed(side), goal, false)) {
                return true;
            }
        }
        let good = |side| signs::goal(rules, side, target);
        match (self.strategies.theorems[index].0, player) {
            (Theorem::Mirror | Theorem::OpenMirror, Turn::Signed(side)) => {
                view.symmetry.forces(rules, good(side), moving)
            }
            (Theorem::Mirror, Turn::Unclaimed(_)) => false,
            (Theorem::OpenMirror | Theorem::SignedSum, Turn::Unclaimed(_)) if view.full => {
                target == Outcome::Draw
            }
            (Theorem::OpenMirror, Turn::Unclaimed(_)) => {
                let serves = |&side| view.symmetry.forces_unclaimed(rules, good(side), moving);
                Side::ALL.iter().all(serves)
            }
            (Theorem::SignedSum, _) => self
                .worth(rules, view)
                .is_some_and(|worth| worth.forces(rules, player, target, moving)),
            _ => self.by_table(rules, index, view, player, goal, moving),
        }
    }

    fn worth(&mut self, rules: &Plain, view: &View) -> Option<Worth> {
        let board = self.position.board().complete()?;
        let blocks = self.strategies.blocks(rules).filter(|_| board.height() > 0)?;
        let ledger = self.ledger.get_or_insert_with(|| Ledger::new(blocks, board));
        Some(match view.choice {
            Some(Move::Write { cell, symbol }) => ledger.root_after(cell, symbol),
            _ => ledger.root(),
        })
    }

    fn by_table(
        &mut self,
        rules: &Plain,
        index: usize,
        view: &View,
        player: Turn,
        goal: usize,
        moving: bool,
    ) -> bool {
        let Derived { table, safety } = self.strategies.derived(rules, index);
        let labelling = self.labellings[index]
            .get_or_insert_with(|| Labelling::new(table, self.position.board(), &self.values));
        let labels = match view.choice {
            Some(Move::Write { cell, symbol }) => {
                labelling.root_after(cell, symbol, &view.completed)
            }
            _ => labelling.root(),
        };
        let [positive, negative, unclaimed] = safety.each_ref().map(|safety| safety[goal]);
        let own = match player {
            Turn::Signed(Side::Positive) => positive,
            Turn::Signed(Side::Negative) => negative,
            Turn::Unclaimed(_) => unclaimed,
        };
        // A label that is safe before a claim has a move for either sign after it.
        let after_a_claim = matches!(player, Turn::Signed(_)) && !view.full;
        labels.meets(match moving {
            true if after_a_claim => own.moving | unclaimed.waiting,
            true => own.moving,
            false => own.waiting,
        })
    }
}
