//! Strategies that work at every height, and the bounds that they prove.
//!
//! Most are tables of labels: `definitions` names the labels, `vocabulary` says what they promise,
//! `table` derives the rows that keep those promises under the rules given, and `safety` turns the
//! label of the whole tree into an outcome. The others are `mirror` and `worth`. `docs/proofs.md`
//! has the theorems in full.
//!
//! The strategies have no memory. Once a position gives a player a bound, that player's
//! [`Strategies::best_move`] keeps it until the game ends, whatever the opponent does.

mod definitions;
mod discovery;
mod labelling;
mod labels;
mod mirror;
mod safety;
mod signs;
mod study;
mod table;
mod theorem;
mod values;
mod vocabulary;
mod worth;
mod zones;

use std::sync::OnceLock;

use crate::game::{Bounds, Move, Outcome, Plain, Position, Rules, Seat, Side, Turn};
pub(crate) use discovery::Discovery;
pub(crate) use labels::Labels;
pub(crate) use safety::Safety;
use study::Study;
pub(crate) use table::Table;
pub use theorem::Theorem;
pub(crate) use vocabulary::Vocabulary;
use worth::Blocks;
pub(crate) use zones::Zones;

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
    blocks: OnceLock<Option<Blocks>>,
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
    /// Every strategy, as far as it holds under `rules`. None does under a target other than 0, or
    /// while a supply can still run out.
    pub fn new(rules: Rules) -> Strategies {
        let theorems = Theorem::worth_trying(&rules).map(|theorem| (theorem, OnceLock::new()));
        Strategies { rules, theorems: theorems.collect(), blocks: OnceLock::new() }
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

    fn blocks(&self, rules: &Plain) -> Option<&Blocks> {
        self.blocks.get_or_init(|| Blocks::solve(rules)).as_ref()
    }

    fn derived(&self, rules: &Plain, index: usize) -> &Derived {
        let (theorem, derived) = &self.theorems[index];
        derived.get_or_init(|| {
            let labels = &Vocabulary::of(*theorem, rules).expect("a theorem with a table");
            let safety = |player| TARGETS.map(|goal| Safety::of(rules, labels, player, goal));
            Derived { table: Table::derive(rules, labels), safety: PLAYERS.map(safety) }
        })
    }
}
