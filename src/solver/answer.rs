//! What can be asked about a position, and what comes back.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::Verdict;
use crate::game::{Move, Position, Rules};
use crate::strategy::Theorem;

/// How much to find out. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// Who wins.
    Winner,
    /// A move that achieves that.
    BestMove,
    /// One line of best play, to the end of the game or for 64 moves.
    Line,
    /// The winner after every legal move.
    Moves,
}

named_enum! {
    /// Where a verdict came from.
    #[non_exhaustive]
    pub enum Source {
        /// A search of the position.
        Search = "search",
        /// An endgame database.
        Database = "database",
        /// A strategy that is proven for every height.
        Theorem = "theorem",
        /// A certificate that has passed the checker.
        Certificate = "certificate",
    }
}

named_enum! {
    /// Why an answer lacks something that was asked for.
    #[non_exhaustive]
    pub enum Shortfall {
        /// The time ran out, or the work was stopped.
        Time = "time",
        /// There was no time limit, and the fixed effort for a tall board or a distance was spent.
        Effort = "effort",
        /// The search ran out of memory.
        Memory = "memory",
        /// It depends on an ending whose sign the arithmetic cannot decide.
        Arithmetic = "arithmetic",
        /// No method here finds the distance of a board with so many empty cells.
        Size = "size",
    }
}

/// How long a won position lasts. It serialises as a number or as `null`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Distance {
    /// The moves, both players' counted, until every way to fill the rest has the same winner.
    ///
    /// The winner hurries and the loser delays. A claim is a move.
    Moves(u32),
    /// It was not found, and [`Answer::shortfall`] says why.
    Unknown,
}

/// All that was found out about a position. It serialises as the object of `query --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The position that was asked about.
    pub position: Position,
    /// The rules that it was solved under.
    pub rules: Rules,
    /// Who wins.
    pub verdict: Verdict,
    /// The first move, in the order of [`Move`], that is proven to achieve the verdict.
    ///
    /// There is none on a full board, or where the winner is unknown. A certificate gives its own.
    pub best_move: Option<Move>,
    /// Best moves from here on, as far as they were asked for and are known.
    pub line: Vec<Move>,
    /// If it was [asked for](super::Request), a line in which the winner is direct and the loser
    /// resists. Each of its moves keeps the verdict, and the first need not be `best_move`.
    pub best_play: Option<Vec<Move>>,
    /// If it was [asked for](super::Request) and the position is no draw, how long it lasts.
    pub distance: Option<Distance>,
    /// With [`Detail::Moves`], every legal move and who then wins, the best first.
    pub moves: Option<Vec<(Move, Verdict)>>,
    /// Where the verdict came from.
    pub source: Source,
    /// The theorems that the verdict rests on, if any.
    pub theorems: Vec<Theorem>,
    /// Why the winner, the best move, the distance or the winner after a listed move is missing.
    pub shortfall: Option<Shortfall>,
    /// The positions that were looked at.
    pub nodes: u64,
    /// How long it took, with any tables that had to be built first.
    pub time: Duration,
}

impl Answer {
    /// Whether the winner is known, for the position and for every move that is listed.
    pub fn is_decided(&self) -> bool {
        let after_moves = self.moves.iter().flatten().map(|(_, verdict)| verdict);
        after_moves.chain([&self.verdict]).all(|verdict| verdict.winner().is_some())
    }
}

#[derive(Serialize)]
struct Object<'a> {
    position: String,
    compact: String,
    height: u32,
    to_move: &'static str,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_move: Option<Move>,
    line: &'a [Move],
    #[serde(skip_serializing_if = "Option::is_none")]
    best_play: Option<&'a [Move]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<Distance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<JudgedMove>>,
    source: Source,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    theorems: &'a [Theorem],
    #[serde(skip_serializing_if = "Option::is_none")]
    shortfall: Option<Shortfall>,
    rules: &'a Rules,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct JudgedMove {
    #[serde(flatten)]
    choice: Move,
    #[serde(flatten)]
    verdict: Verdict,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.position.board();
        let judged = |&(choice, verdict): &(Move, Verdict)| JudgedMove { choice, verdict };
        Object {
            position: board.to_string(),
            compact: board.compact(),
            height: board.height(),
            to_move: self.position.turn().name(),
            verdict: self.verdict,
            best_move: self.best_move,
            line: &self.line,
            best_play: self.best_play.as_deref(),
            distance: self.distance,
            moves: self.moves.as_ref().map(|moves| moves.iter().map(judged).collect()),
            source: self.source,
            theorems: &self.theorems,
            shortfall: self.shortfall,
            rules: &self.rules,
            nodes: self.nodes,
            seconds: self.time.as_micros() as f64 / 1e6,
        }
        .serialize(serializer)
    }
}
