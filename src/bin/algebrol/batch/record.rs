//! The result of one attempt at a job, as the journal and `results.jsonl` hold it.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, SystemTime};

use algebrol::game::{Board, Move, Position, Roles, Rules, Turn};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::job::{Job, Kind, Limits, Start};
use super::limit::Limit;
use super::variant::{Game, Variant};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The `winner` of a job that has no answer.
const UNKNOWN: &str = "unknown";

/// Where a job stands. The last two are never journalled, and `Partial` is in no JSON at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// Answered.
    Done,
    /// The winner is proven, but the time limit passed before the rest was found.
    Partial,
    /// The solver ended within the limits, but could not decide.
    Undecided,
    /// The time limit passed.
    Timeout,
    /// The work does not fit in the memory limit.
    OutOfMemory,
    /// An error, such as a full disk.
    Failed,
    /// Two records contradict each other.
    Conflict,
    /// No journal has a record.
    #[default]
    Missing,
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A first move, in either game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Opening {
    Write { cell: usize, symbol: char },
    Claim { claim: String },
    Take { take: u32 },
}

impl From<Move> for Opening {
    fn from(opening: Move) -> Opening {
        match opening {
            Move::Write { cell, symbol } => Opening::Write { cell, symbol: symbol.to_char() },
            Move::Claim(side) => Opening::Claim { claim: side.to_string() },
        }
    }
}

/// Always starts with a word, so that a spreadsheet takes it for text.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Opening::Write { cell, symbol } => write!(f, "cell {cell}: {symbol}"),
            Opening::Claim { claim } => write!(f, "claim {claim}"),
            Opening::Take { take } => write!(f, "take {take}"),
        }
    }
}

/// What a job asks, in a form that does not depend on the plan that asked it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    game: Game,
    kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roles: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_move: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counters: Option<u64>,
    /// The same in digits, for readers that round large numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    counters_text: Option<String>,
    rules: Map<String, Value>,
}

impl Question {
    pub fn of(job: Job) -> Question {
        let (height, roles, counters) = match job.start {
            Start::Tree { height, roles } => (Some(height), Some(roles.to_string()), None),
            Start::Pile { counters } => (None, None, Some(counters)),
        };
        let game = job.variant.game();
        let field = |switch: &str| (switch.replace('-', "_"), job.variant.get(switch).into());
        let rules = job.variant.named_switches().into_iter().map(field).collect();
        let counters_text = counters.map(|counters| counters.to_string());
        let given = job.given.and_then(|_| job.position());
        let position = given.as_ref().map(|given| given.board().to_string());
        let to_move = given.map(|given| given.turn().name().to_owned());
        let kind = job.kind;
        Question { game, kind, height, roles, position, to_move, counters, counters_text, rules }
    }

    /// The first format of the journal that has such a question.
    ///
    /// A reader of format 1 would take the answer about a position for that of the empty board.
    pub(super) fn format(&self) -> u32 {
        if self.position.is_some()
            || matches!(self.kind, Kind::Winner | Kind::Census | Kind::Copying | Kind::Margin)
        {
            2
        } else {
            1
        }
    }

    /// The rules that it asks about, or what is not known here of their switches and values.
    pub(super) fn variant(&self) -> Result<Variant, String> {
        // A later switch need not have text for its value, and is then refused by its name.
        let settings =
            self.rules.iter().map(|(name, value)| (&**name, value.as_str().unwrap_or("")));
        Variant::from_settings(self.game, settings)
    }

    /// The rest of the question in a plan's terms, unless no plan can ask it.
    pub(super) fn task(&self) -> Option<(Kind, Start, Option<Position>)> {
        let mut given = None;
        let start = match self.game {
            Game::Algebrol => {
                let roles: Roles = self.roles.as_ref()?.parse().ok()?;
                if let Some(board) = &self.position {
                    let mover = match self.to_move.as_deref()? {
                        "unclaimed" => None,
                        side => Some(side.parse().ok()?),
                    };
                    let board = Board::parse_any_shape(board, &Rules::default()).ok()?;
                    given = Some(Position::described(board, roles, mover));
                }
                Start::Tree { height: self.height?, roles }
            }
            Game::Parell => Start::Pile { counters: self.counters? },
        };
        Some((self.kind, start, given))
    }
}

/// The boards of a census that have one number of empty cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    pub empty: u64,
    /// By each of the three possible winners.
    #[serde(flatten)]
    pub boards: BTreeMap<String, u64>,
}

/// What a job found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finding {
    pub status: State,
    pub winner: String,
    /// The winners that are not excluded, while `winner` is unknown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub possible: Vec<String>,
    pub best_moves: Vec<Opening>,
    /// `found`, `impossible` or `lost`, for a job of that kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copying: Option<String>,
    #[serde(default, deserialize_with = "Limit::present", skip_serializing_if = "Option::is_none")]
    pub floor: Option<Limit>,
    #[serde(default, deserialize_with = "Limit::present", skip_serializing_if = "Option::is_none")]
    pub ceiling: Option<Limit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pre_period: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub census: Vec<Layer>,
    /// What the job wrote, relative to the batch's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Finding {
    pub(super) fn done(winner: impl fmt::Display) -> Finding {
        Finding { status: State::Done, winner: winner.to_string(), ..Finding::default() }
    }

    /// Nothing is known of `job`.
    pub(super) fn unknown(status: State, job: Job) -> Finding {
        let possible = match job.position().as_ref().map(Position::turn) {
            Some(Turn::Signed(_)) => ["positive", "draw", "negative"],
            _ => ["first", "draw", "second"],
        };
        let (winner, possible) = (UNKNOWN.to_owned(), possible.map(String::from).to_vec());
        let limit = (job.kind == Kind::Margin).then_some(Limit::Unknown);
        Finding {
            status,
            winner,
            possible,
            floor: limit.clone(),
            ceiling: limit,
            ..Finding::default()
        }
    }

    /// Its status in text and tables, where `timeout` would hide a winner that is proven.
    pub fn state(&self) -> State {
        match self.status {
            State::Timeout if self.winner != UNKNOWN => State::Partial,
            status => status,
        }
    }

    /// The floor and the ceiling, with their names, if this is a margin.
    pub(super) fn margin(&self) -> impl Iterator<Item = (&'static str, &Limit)> {
        ["floor", "ceiling"].into_iter().zip(self.floor.iter().chain(&self.ceiling))
    }

    /// The winners that are not excluded.
    pub(super) fn candidates(&self) -> &[String] {
        if self.winner == UNKNOWN { &self.possible } else { std::slice::from_ref(&self.winner) }
    }

    /// How many boards `winner` wins, if this is a census in which there is such a player.
    pub(super) fn boards_won_by(&self, winner: &str) -> Option<u64> {
        let layers = self.census.iter().filter_map(|layer| layer.boards.get(winner).copied());
        layers.reduce(u64::saturating_add)
    }

    /// Whether the two cannot both be true of `job`.
    pub(super) fn contradicts(&self, other: &Finding, job: Job) -> bool {
        if matches!((&self.copying, &other.copying), (Some(own), Some(other)) if own != other) {
            return true;
        }
        if self.margin().zip(other.margin()).any(|((_, own), (_, other))| own.contradicts(other)) {
            return true;
        }
        // On a tall board, which best move is proven first depends on the time.
        let has_one_answer = job.kind == Kind::Moves || !job.is_tall() && job.kind != Kind::Copying;
        if has_one_answer && (self.status, other.status) == (State::Done, State::Done) {
            return (&self.winner, &self.best_moves, self.pre_period, self.period, &self.census)
                != (
                    &other.winner,
                    &other.best_moves,
                    other.pre_period,
                    other.period,
                    &other.census,
                );
        }
        !self.candidates().iter().any(|winner| other.candidates().contains(winner))
    }
}

/// How an attempt ran.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub nodes: u64,
    pub seconds: f64,
    /// Whole nanoseconds, so that the limit reads back exactly.
    time_limit_ns: Option<u64>,
    memory_limit: Option<u64>,
    /// What the system allowed a job that ran out of memory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) memory_available: Option<u64>,
    /// The digest of the file that it wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) file_xxh3: Option<String>,
    version: String,
    /// RFC 3339 in UTC, which sorts as text.
    pub finished: String,
}

impl Attempt {
    pub(super) fn new(limits: Limits, nodes: u64, elapsed: Duration) -> Attempt {
        Attempt {
            nodes,
            seconds: elapsed.as_micros() as f64 / 1e6,
            time_limit_ns: limits.time.and_then(|time| time.as_nanos().try_into().ok()),
            memory_limit: limits.memory,
            memory_available: None,
            file_xxh3: None,
            version: VERSION.to_owned(),
            finished: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
        }
    }
}

/// A job with what is known of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub(super) question: Question,
    #[serde(flatten)]
    pub finding: Finding,
    #[serde(flatten)]
    pub attempt: Option<Attempt>,
}

impl Record {
    /// The record of a job that is missing or in conflict.
    pub(super) fn blank(job: Job, status: State) -> Record {
        Record {
            question: Question::of(job),
            finding: Finding::unknown(status, job),
            attempt: None,
        }
    }

    /// Whether another attempt under `limits` would only repeat this one.
    pub(super) fn settles(&self, limits: Limits) -> bool {
        let Some(attempt) = &self.attempt else { return false };
        let time = attempt.time_limit_ns.map(Duration::from_nanos);
        let before = Limits { time, memory: attempt.memory_limit };
        let same_room = attempt.version == VERSION && !limits.may_have_more_memory_than(before);
        match self.finding.status {
            State::Done => true,
            State::OutOfMemory => {
                same_room && !limits.system_has_more_than(attempt.memory_available)
            }
            // Without a limit it had the fixed effort, and with one it has all that time.
            State::Undecided if before.time.is_none() && limits.time.is_some() => false,
            State::Timeout | State::Undecided => same_room && !limits.has_more_time_than(before),
            State::Partial | State::Failed | State::Conflict | State::Missing => false,
        }
    }
}
