//! Strategies that work at every height, and the bounds that they prove.
//!
//! All but the mirror are tables of labels: `vocabulary` says what a label promises, `table`
//! derives the rows that keep those promises under the rules given, and `safety` turns the label
//! of the whole tree into an outcome. `docs/proofs.md` has the theorems in full.
//!
//! The strategies have no memory. Once a position gives a player a bound, that player's
//! [`Strategies::best_move`] keeps it until the game ends, whatever the opponent does.

mod labelling;
mod mirror;
mod safety;
mod signs;
mod study;
mod table;
mod values;
mod vocabulary;

use std::sync::OnceLock;

use crate::game::{Bounds, Digit, Move, Outcome, Position, Rules, Seat, Side, Turn};
pub(crate) use safety::Safety;
use study::Study;
pub(crate) use table::Table;
pub(crate) use vocabulary::{Labels, VOCABULARY};

named_enum! {
    /// A theorem of `docs/proofs.md`. Where several prove a bound, the first is named.
    #[non_exhaustive]
    pub enum Theorem {
        /// Whoever moves first in an empty tree chooses between a value above zero and zero.
        ThreeLabels = "three-labels",
        /// Pairing each operator with the digit after it gives the tree the sign of its first digit.
        Pairing = "pairing",
        /// Whoever moves first can make the value zero or undefined.
        Nullify = "nullify",
        /// Whoever moves second can keep the value from being negative.
        Hold = "hold",
        /// The second player does not lose when the signs are open.
        OpenDefence = "open-defence",
        /// Copying the opponent in the other half makes the halves equal.
        Mirror = "mirror",
        /// The general theorem on label tables, with every label that this crate knows.
        SignLabels = "sign-labels",
    }
}

impl Theorem {
    /// The theorem to cite where this one's labels serve `player`.
    ///
    /// Labels may work beyond the written conditions; only the general theorem covers that.
    fn cited(self, rules: &Rules, player: Turn) -> Theorem {
        let digits = rules.digits();
        let (zero, other) = (digits.contains(Digit::ZERO), digits.iter().any(|d| d != Digit::ZERO));
        let has = |any: &str| rules.root_ops().iter().any(|op| any.contains(op.to_char()));
        let as_written = match self {
            Theorem::ThreeLabels => zero && other && has("+") && has("*"),
            Theorem::Pairing => zero && other && has("+-") && has("*/^"),
            Theorem::Nullify => zero && has("*/"),
            Theorem::Hold => zero && has("*") && has("^"),
            Theorem::OpenDefence => {
                zero && has("*") && has("^") && matches!(player, Turn::Unclaimed(_))
            }
            Theorem::Mirror | Theorem::SignLabels => true,
        };
        if as_written { self } else { Theorem::SignLabels }
    }
}

/// What the theorems prove of one position or move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guarantee {
    own: Floor,
    opposing: Floor,
}

/// The best outcome that one player is sure of, and the theorem that says so.
type Floor = Option<(Outcome, Theorem)>;

impl Guarantee {
    /// The outcomes that are not excluded.
    pub fn bounds(&self) -> Bounds {
        let bounds = |floor: Floor| floor.map_or(Bounds::ANY, |(worst, _)| Bounds::at_least(worst));
        bounds(self.own).and(bounds(self.opposing).reversed())
    }

    /// The theorems that the bounds rest on: none, one, or one for each player.
    pub fn theorems(&self) -> Vec<Theorem> {
        let floors = [self.own, self.opposing].into_iter().flatten();
        let mut theorems: Vec<Theorem> = floors.map(|(_, theorem)| theorem).collect();
        theorems.dedup();
        theorems
    }
}

/// The strategies for one rule set. Their tables are derived on first use, so keep the value.
///
/// ```
/// use algebrol::game::{Board, Outcome, Position, Roles, Rules};
/// use algebrol::strategy::{Strategies, Theorem};
///
/// let strategies = Strategies::new(Rules::default());
/// let start = Position::new(Board::empty(12)?, Roles::PositiveFirst);
/// assert_eq!(strategies.guarantee(&start).bounds().value(), Some(Outcome::Win));
/// assert_eq!(strategies.guarantee(&start).theorems(), [Theorem::ThreeLabels]);
/// assert_eq!(strategies.best_move(&start).unwrap().to_string(), "+ in cell 0");
/// # Ok::<(), algebrol::game::HeightError>(())
/// ```
#[derive(Debug)]
pub struct Strategies {
    rules: Rules,
    theorems: Vec<(Theorem, OnceLock<Derived>)>,
}

/// A theorem's table, and its safe labels for each of `PLAYERS` and `TARGETS`.
#[derive(Debug)]
struct Derived {
    table: Table,
    safety: [[Safety; 2]; 3],
}

const TARGETS: [Outcome; 2] = [Outcome::Draw, Outcome::Win];
const PLAYERS: [Turn; 3] =
    [Turn::Signed(Side::Positive), Turn::Signed(Side::Negative), Turn::Unclaimed(Seat::First)];

impl Strategies {
    /// Every strategy, as far as it holds under `rules`.
    pub fn new(rules: Rules) -> Strategies {
        let theorems = Theorem::ALL.iter().map(|&theorem| (theorem, OnceLock::new()));
        Strategies { rules, theorems: theorems.collect() }
    }

    /// The strategy of one theorem alone.
    pub fn only(mut self, theorem: Theorem) -> Strategies {
        self.theorems.retain(|(kept, _)| *kept == theorem);
        self
    }

    /// What is proven for the player to move. Nothing is, of a board that breaks the rules.
    pub fn guarantee(&self, position: &Position) -> Guarantee {
        Study::new(self, position).guarantee(None)
    }

    /// Every legal move, in order, with what is proven for the player who makes it.
    pub fn moves(&self, position: &Position) -> Vec<(Move, Guarantee)> {
        let mut study = Study::new(self, position);
        let moves = position.moves(&self.rules).into_iter();
        moves.map(|choice| (choice, study.guarantee(Some(choice)))).collect()
    }

    /// The first move that keeps what [`Strategies::guarantee`] gives the player to move. There is
    /// none if the game is over or a loss is not excluded.
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        let mut study = Study::new(self, position);
        let (target, _) = study.guarantee(None).own?;
        position.moves(&self.rules).into_iter().find(|&choice| study.keeps(choice, target))
    }

    fn derived(&self, index: usize) -> &Derived {
        let (theorem, derived) = &self.theorems[index];
        derived.get_or_init(|| {
            let labels = Labels::of(*theorem);
            let safety = |player| TARGETS.map(|goal| Safety::of(&self.rules, labels, player, goal));
            Derived { table: Table::derive(&self.rules, labels), safety: PLAYERS.map(safety) }
        })
    }
}
