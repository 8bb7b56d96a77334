//! The hulls that a player can force a tree into, whatever happens in the rest of the board.
//!
//! A player who answers each move in the subtree where it was made needs only a way to bridge the
//! moments when the opponent has finished one subtree. There are two, and each composes:
//!
//! - A player who has the last move of the game may treat every subtree as having an even number of
//!   cells, by lending it a spare one. Spare cells come in pairs for free: whoever wins without the
//!   pair answers the one with the other. So that player *leads*, and is never made to move first.
//! - Any player can be *robust*: win each subtree against an opponent who may pass at will.
//!
//! Trees up to height 2 get their summaries by minimax, aim by aim. Taller ones combine those of
//! their operands. A summary lists only the defined values of each hull.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::aim::{AIMS, Scoreboard, Scores};
use super::forest::{Branch, Forest, Operator, Shape, Tree};
use super::hull::Hull;
use super::limits::Halt;
use crate::Control;
use crate::number::{Sign, Signs};

/// From this many live cells, the moves of a tree are solved in parallel.
const PARALLEL_CELLS: u16 = 5;

/// The terms on which a player plays in a subtree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stance {
    /// Whether the undefined value suits the player. Otherwise it must be avoided.
    pub takes_undefined: bool,
    /// Whether the player has the last move. Otherwise the opponent may pass.
    pub leads: bool,
    pub moving: bool,
}

impl Stance {
    fn index(self) -> usize {
        usize::from(self.takes_undefined) * 4
            + usize::from(self.leads) * 2
            + usize::from(self.moving)
    }

    pub fn moving(self) -> Stance {
        Stance { moving: true, ..self }
    }

    pub fn waiting(self) -> Stance {
        Stance { moving: false, ..self }
    }

    /// The waiting stances.
    fn all() -> [Stance; 4] {
        [(false, false), (false, true), (true, false), (true, true)]
            .map(|(takes_undefined, leads)| Stance { takes_undefined, leads, moving: false })
    }

    /// The defined members of `hull`, unless it has an undefined one that does not suit.
    fn tolerated(self, hull: Hull) -> Option<Hull> {
        (self.takes_undefined || !hull.undefined).then_some(Hull { undefined: false, ..hull })
    }
}

/// Works out summaries, and keeps them in the forest.
#[derive(Clone, Copy)]
pub struct Summaries<'a> {
    pub forest: &'a Forest,
    pub control: &'a Control,
}

impl<'a> Summaries<'a> {
    /// Whether the player can force `tree` into a hull that `suits`, as far as summaries show.
    ///
    /// Every part of a hull that suits must suit too. Only hulls within `signs` need be tried.
    pub fn forces(
        self,
        tree: Tree,
        stance: Stance,
        signs: Signs,
        suits: impl Fn(&Hull) -> bool,
    ) -> Result<bool, Halt> {
        let node = self.forest.node(tree);
        match node.shape {
            Shape::Branch(branch) if !self.forest.is_solved(tree) => {
                let first = |_: &Hull| ControlFlow::Break(());
                Ok(self.combine(branch, stance, signs, suits, first)?.is_break())
            }
            _ if node.live == 0 => Ok(suits(&node.range)),
            _ => Ok(self.of(tree, stance)?.iter().any(suits)),
        }
    }

    /// Hulls that the player can force `tree` into. None of them is part of another.
    pub fn of(self, tree: Tree, stance: Stance) -> Result<&'a [Hull], Halt> {
        let node = self.forest.node(tree);
        let summary = node.summary.get_or_init(|| {
            let summary = Box::default();
            self.forest.account.charge_block(&*summary);
            summary
        });
        let slot = &summary[stance.index()];
        if let Some(hulls) = slot.get() {
            return Ok(hulls);
        }
        self.forest.account.check(self.control)?;
        let hulls = match node.shape {
            _ if node.live == 0 => stance.tolerated(node.range).into_iter().collect(),
            _ if node.live == 1 => self.of_last_cell(tree, stance),
            Shape::Branch(branch) if !self.forest.is_solved(tree) => {
                let mut best = Best::default();
                let tolerable = |hull: &Hull| stance.tolerated(*hull).is_some();
                let signs = Hull::DEFINED.signs().with_if(Sign::Undefined, stance.takes_undefined);
                let _ = self.combine(branch, stance, signs, tolerable, |hull| best.offer(hull))?;
                best.hulls()
            }
            _ => {
                let promises = self.scores(tree)?[stance.index()].promises();
                promises.map(|promise| promise.meet(&node.range)).collect()
            }
        };
        let hulls = Hull::narrowest(hulls).into_boxed_slice();
        self.forest.account.charge_block(&*hulls);
        Ok(slot.get_or_init(|| hulls))
    }

    fn of_last_cell(self, tree: Tree, stance: Stance) -> Vec<Hull> {
        let mut steps = Vec::new();
        self.forest.moves(tree, None, &mut steps);
        let endings = steps.iter().map(|&step| self.forest.node(self.forest.after(step)).range);
        if stance.moving {
            let mut best = Best::default();
            for ending in endings.filter_map(|ending| stance.tolerated(ending)) {
                let _ = best.offer(&ending);
            }
            return best.hulls();
        }
        let all = endings.fold(Hull::NONE, |all, ending| all.join(&ending));
        stance.tolerated(all).into_iter().collect()
    }

    /// Gives `visit` each hull that `suits`, of those that follow from the operands' summaries.
    fn combine(
        self,
        branch: Branch,
        stance: Stance,
        signs: Signs,
        suits: impl Fn(&Hull) -> bool,
        mut visit: impl FnMut(&Hull) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Halt> {
        let powers = self.forest.rules.powers();
        let mut pair = |operator: Operator, lefts: &[Hull], rights: &[Hull]| {
            for left in lefts {
                'pairs: for right in rights {
                    if !operator.choices().all(|op| left.preview(op, right, powers).within(signs)) {
                        continue;
                    }
                    let mut all = Hull::NONE;
                    for op in operator.choices() {
                        all = all.join(&left.apply(op, right, powers));
                        if !suits(&all) {
                            continue 'pairs;
                        }
                    }
                    visit(&all)?;
                }
            }
            ControlFlow::Continue(())
        };
        let held_left = self.of(branch.left, stance.waiting())?;
        let held_right = self.of(branch.right, stance.waiting())?;
        let mut flow = ControlFlow::Continue(());
        let is_empty = matches!(branch.operator, Operator::OneOf(_));
        if !stance.moving {
            flow = pair(branch.operator, held_left, held_right);
        } else {
            for op in branch.operator.choices().filter(|_| is_empty) {
                if flow.is_continue() {
                    flow = pair(Operator::Written(op), held_left, held_right);
                }
            }
            if flow.is_continue() && !held_right.is_empty() {
                flow = pair(branch.operator, self.of(branch.left, stance)?, held_right);
            }
            if flow.is_continue() && !held_left.is_empty() {
                flow = pair(branch.operator, held_left, self.of(branch.right, stance)?);
            }
        }
        // A leader can copy each move into an equal operand, once the operator is written.
        let left = self.forest.node(branch.left);
        let are_equal = branch.left == branch.right && !left.is_blurred;
        if are_equal && stance.leads && (stance.moving || !is_empty) {
            for hull in branch.operator.choices().filter_map(|op| left.range.doubled(op)) {
                if flow.is_continue() && suits(&hull) {
                    flow = visit(&hull);
                }
            }
        }
        Ok(flow)
    }

    /// Minimax for every aim and stance at once.
    fn scores(self, tree: Tree) -> Result<&'a Scoreboard, Halt> {
        let node = self.forest.node(tree);
        if let Some(scores) = node.scores.get() {
            return Ok(scores);
        }
        let mut scores = [Scores::LOST; 8];
        if node.live == 0 {
            let defined = Scores::of(&node.range);
            for stance in Stance::all().into_iter().filter(|s| s.tolerated(node.range).is_some()) {
                scores[stance.index()] = defined;
                scores[stance.moving().index()] = defined;
            }
        } else {
            if node.live > 1 {
                self.forest.account.check(self.control)?;
            }
            for stance in Stance::all() {
                scores[stance.index()] = Scores::VOID;
            }
            let mut steps = Vec::with_capacity(10 * usize::from(node.live));
            self.forest.moves(tree, None, &mut steps);
            let scores_after = |step| self.scores(self.forest.after(step));
            if node.live >= PARALLEL_CELLS {
                steps.par_iter().try_for_each(|&step| scores_after(step).map(drop))?;
            }
            for step in steps {
                let next = scores_after(step)?;
                for stance in Stance::all() {
                    let (waiting, moving) = (stance.index(), stance.moving().index());
                    scores[moving] = scores[moving].max(next[waiting]);
                    scores[waiting] = scores[waiting].min(next[moving]);
                }
            }
            for stance in Stance::all() {
                let (waiting, moving) = (stance.index(), stance.moving().index());
                // A leader's spare cell is there when the parity calls for one.
                if stance.leads && node.live.is_multiple_of(2) {
                    scores[moving] = scores[moving].max(scores[waiting]);
                } else {
                    scores[waiting] = scores[waiting].min(scores[moving]);
                }
            }
        }
        self.forest.account.charge_block(&scores);
        Ok(node.scores.get_or_init(|| Box::new(scores)))
    }
}

/// For each aim, the best hull so far.
struct Best {
    scores: Scores,
    hulls: [Option<Hull>; AIMS],
}

impl Default for Best {
    fn default() -> Best {
        Best { scores: Scores::LOST, hulls: [None; AIMS] }
    }
}

impl Best {
    /// Breaks once nothing can be better.
    fn offer(&mut self, hull: &Hull) -> ControlFlow<()> {
        let hull = Hull { undefined: false, ..*hull };
        let scores = Scores::of(&hull);
        for kept in self.hulls.iter_mut().flatten() {
            if hull.within(kept) {
                *kept = hull;
            }
        }
        for aim in scores.beats(self.scores) {
            self.hulls[aim] = Some(hull);
        }
        self.scores = self.scores.max(scores);
        if hull.has_real() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn hulls(&self) -> Vec<Hull> {
        self.hulls.iter().flatten().copied().collect()
    }
}
