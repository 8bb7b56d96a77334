//! Answers from a checked certificate, for the positions that its strategies cover.

use rustc_hash::FxHashMap;

use super::Proof;
use super::checker::labels::{Children, Set, Subtree};
use super::checker::{Argument, MAX_BRANCHING_HEIGHT};
use crate::game::{Board, Bounds, Move, Position};

impl Proof {
    /// What the certificate proves for the player to move: nothing, where it covers neither player.
    pub fn bounds(&self, position: &Position) -> Bounds {
        if !self.is_of_this_game(position) {
            return Bounds::ANY;
        }
        let argument = &self.argument;
        self.bounds_if(argument.covers(position), argument.check_waiting(position).is_ok())
    }

    /// Every legal move, in order, with what the certificate proves for the player who makes it.
    pub fn moves(&self, position: &Position) -> Vec<(Move, Bounds)> {
        let moves = position.moves(self.rules()).into_iter();
        if self.height() <= MAX_BRANCHING_HEIGHT || !self.is_of_this_game(position) {
            let bounds = |choice| self.bounds(&position.after(choice)).reversed();
            return moves.map(|choice| (choice, bounds(choice))).collect();
        }
        let ahead = Lookahead::new(&self.argument, position);
        let bounds =
            |choice| self.bounds_if(ahead.settles(choice, false), ahead.settles(choice, true));
        moves.map(|choice| (choice, bounds(choice))).collect()
    }

    /// The certificate's move, if it covers the player to move. Play that follows it stays covered.
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        if !self.is_of_this_game(position) || !self.argument.covers(position) {
            return None;
        }
        let listed = self.argument.replies.get(position).copied();
        listed.or_else(|| settling_move(&self.argument, position))
    }

    fn bounds_if(&self, player_reaches: bool, opponent_reaches: bool) -> Bounds {
        let target = Bounds::at_least(self.argument.statement().target());
        let bounds = |reaches| if reaches { target } else { Bounds::ANY };
        bounds(player_reaches).and(bounds(opponent_reaches).reversed())
    }

    fn is_of_this_game(&self, position: &Position) -> bool {
        position.board().has_shape_of(self.argument.statement().start().board())
            && self.rules().allows_board(position.board())
    }
}

/// The first move after which a lemma gives the target to the player who made it.
pub(super) fn settling_move(argument: &Argument, position: &Position) -> Option<Move> {
    let ahead = Lookahead::new(argument, position);
    position.moves(argument.rules()).into_iter().find(|&choice| ahead.settles(choice, false))
}

/// A position with the labels of all its subtrees, so that a move relabels only its own path.
pub(super) struct Lookahead<'a> {
    argument: &'a Argument,
    position: &'a Position,
    subtrees: Vec<Subtree>,
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(argument: &'a Argument, position: &'a Position) -> Lookahead<'a> {
        let (board, rules) = (position.board(), argument.rules());
        let mut subtrees = vec![Subtree::default(); board.cells().len()];
        // A tall board repeats a few subtrees many times.
        let mut known = FxHashMap::default();
        for (cell, &content) in board.cells().iter().enumerate().rev() {
            let below = children(board, cell, |child| subtrees[child]);
            let find = || argument.table.above(cell == 0, content, below, rules);
            subtrees[cell] = *known.entry((cell == 0, content, below)).or_insert_with(find);
        }
        Lookahead { argument, position, subtrees }
    }

    pub(super) fn settles(&self, choice: Move, moving: bool) -> bool {
        self.argument.settles_as(&self.position.after(choice), moving, || self.root_after(choice))
    }

    fn root_after(&self, choice: Move) -> Set {
        let Move::Write { mut cell, symbol } = choice else { return self.subtrees[0].labels };
        let (board, table, rules) =
            (self.position.board(), &self.argument.table, self.argument.rules());
        let below = children(board, cell, |child| self.subtrees[child]);
        let mut subtree = table.above(cell == 0, Some(symbol), below, rules);
        while cell > 0 {
            let parent = (cell - 1) / 2;
            let of_child = |child| if child == cell { subtree } else { self.subtrees[child] };
            let below = children(board, parent, of_child);
            subtree = table.above(parent == 0, board.cells()[parent], below, rules);
            cell = parent;
        }
        subtree.labels
    }
}

fn children(board: &Board, cell: usize, subtree: impl Fn(usize) -> Subtree) -> Option<Children> {
    let (left, right) = board.children(cell)?;
    Some(Children { left: subtree(left), right: subtree(right) })
}
