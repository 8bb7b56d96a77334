//! The lemmas that a certificate allows besides its table, and the positions that they settle.

use super::halves::{Halves, Root};
use super::mirror::{Mirror, is_mirrored, only_root_op};
use super::statement::{Stance, Statement};
use super::sums::Sums;
use crate::game::{Board, Side, Symbol};
use crate::number::Op;

named_enum! {
    /// A written result of `docs/proofs.md` that a certificate may rely on.
    #[non_exhaustive]
    pub enum Lemma {
        /// A table of labels whose rows all pass is a strategy.
        Table = "table",
        /// Copying the opponent in the other half makes the halves equal.
        Mirror = "mirror",
        /// What a player holds in each half alone, they hold in both at once.
        Halves = "halves",
        /// The mirror serves before a claim too, if the root has only one operator.
        OpenMirror = "open-mirror",
        /// With `+` and `-` alone, a player can win back whatever a move has cost.
        SignedSum = "signed-sum",
    }
}

/// There are 16 sets of signs, so by this height every set that a half ever has has come up.
const SIGNS_REPEAT_BY: u32 = 17;

/// The lemmas allowed, all made for one statement, which every method must be given.
#[derive(Debug, Default)]
pub(super) struct Lemmas {
    mirror: Option<Mirror>,
    open_mirror: bool,
    halves: Option<Halves>,
    sums: Option<Sums>,
}

impl Lemmas {
    /// # Errors
    /// If the lemma does not hold for this statement.
    pub fn allow(&mut self, lemma: Lemma, statement: &Statement) -> Result<(), String> {
        match lemma {
            Lemma::Table => return Err("a table needs no `uses` line".to_owned()),
            Lemma::Mirror => self.mirror = Some(Mirror::new(statement, statement.height())),
            Lemma::OpenMirror => self.open_mirror = true,
            Lemma::Halves => {
                let halves = Halves::new(statement);
                self.halves = Some(halves.ok_or("the halves lemma is for heights 1 to 3")?);
            }
            Lemma::SignedSum => {
                let why = "the signed-sum lemma does not hold for these symbols at this height";
                self.sums = Some(Sums::new(statement).ok_or(why)?);
            }
        }
        Ok(())
    }

    pub fn allows(&self, lemma: Lemma) -> bool {
        match lemma {
            Lemma::Table => false,
            Lemma::Mirror => self.mirror.is_some(),
            Lemma::OpenMirror => self.open_mirror,
            Lemma::Halves => self.halves.is_some(),
            Lemma::SignedSum => self.sums.is_some(),
        }
    }

    /// Whether they give a player the target, on a board that obeys the rules. It must be
    /// unfinished, unless the player has a sign.
    pub fn settle(&self, statement: &Statement, board: &Board, stance: Stance) -> bool {
        let by_halves = |side, moving| self.by_halves(statement, board, side, moving);
        let by_halves = match stance.player {
            Some(side) => by_halves(side, stance.moving),
            None => {
                (stance.moving && Side::ALL.iter().any(|&claim| by_halves(claim, false)))
                    || self.by_open_mirror(statement, board, stance.moving)
            }
        };
        by_halves || self.sums.as_ref().is_some_and(|sums| sums.forces(statement, board, stance))
    }

    /// The mirror lemma and the halves lemma, for a player with a sign.
    fn by_halves(&self, statement: &Statement, board: &Board, side: Side, moving: bool) -> bool {
        let rules = statement.rules();
        let holds = |root, moving| match &self.halves {
            Some(halves) => halves.forces(statement, board, root, side, moving),
            None => false,
        };
        let forces = |op: Op, moving| {
            let mirrors = self.mirror.as_ref().is_some_and(|mirror| mirror.serves(op, side));
            (mirrors && is_mirrored(board, moving)) || holds(Root::Written(op), moving)
        };
        match board.cells()[0] {
            Some(Symbol::Op(op)) => forces(op, moving),
            Some(Symbol::Digit(_)) => false,
            None if moving && rules.root_ops().iter().any(|op| forces(op, false)) => true,
            None => only_root_op(rules).is_some_and(|op| holds(Root::Spare(op), moving)),
        }
    }

    fn by_open_mirror(&self, statement: &Statement, board: &Board, moving: bool) -> bool {
        let Some(mirror) = &self.mirror else { return false };
        self.open_mirror
            && mirror.serves_unclaimed(statement.rules())
            && board.cells()[0].is_none()
            && is_mirrored(board, moving)
    }

    /// Whether one lemma gives a player the target on the empty board of every height from 1.
    pub fn settle_every_height(&self, statement: &Statement, stance: Stance) -> bool {
        let rules = statement.rules();
        let mirrors_at = |height| {
            let mirror = Mirror::new(statement, height);
            let before_a_claim = self.open_mirror && stance == Stance::waiting(None);
            mirror.opens(rules, stance) || (before_a_claim && mirror.serves_unclaimed(rules))
        };
        // An empty board has the worth of its first block, whatever its height.
        let by_sums = |sums: &Sums| sums.forces(statement, statement.start().board(), stance);
        (self.mirror.is_some() && (1..=SIGNS_REPEAT_BY).all(mirrors_at))
            || self.sums.as_ref().is_some_and(by_sums)
    }
}

/// Whether the mirror lemma could settle anything.
pub(in crate::proof) fn mirror_may_serve(statement: &Statement) -> bool {
    let mirror = Mirror::new(statement, statement.height());
    Op::ALL.into_iter().any(|op| Side::ALL.iter().any(|&side| mirror.serves(op, side)))
}
