//! What the two blog posts and their comments claim, checked by computation.
//!
//! A claim carries two verdicts. The documented one is only ever compared with; the other is
//! derived, on every run, from what the solvers answer.

mod parell;
mod tree;

use std::fmt;
use std::sync::Arc;

use algebrol::Control;
use algebrol::database::Database;
use algebrol::game::Rules;
use serde::Serialize;

pub use crate::game::Game;

/// What became of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is true.
    Confirmed,
    /// It is false, and the evidence has a counterexample.
    Refuted,
    /// It is a slip of the pen, and the evidence has the right value.
    Typo,
    /// It is a question or a proposal, and the evidence has the answer.
    Answered,
    /// The computation was stopped, or could not decide.
    Unknown,
}

impl Verdict {
    /// `Confirmed` if the claim `holds`, and otherwise `Refuted`.
    pub fn of(holds: bool) -> Verdict {
        if holds { Verdict::Confirmed } else { Verdict::Refuted }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Confirmed => "confirmed",
            Verdict::Refuted => "refuted",
            Verdict::Typo => "typo",
            Verdict::Answered => "answered",
            Verdict::Unknown => "unknown",
        })
    }
}

/// What a computation found out about a claim.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The computed verdict.
    pub verdict: Verdict,
    /// Sentences that a reader can check: a winning move, a counterexample, a count.
    pub evidence: String,
    /// Commands that show the evidence again.
    pub replay: Vec<String>,
}

impl Finding {
    /// A finding with no command to replay.
    pub fn new(verdict: Verdict, evidence: impl Into<String>) -> Finding {
        Finding { verdict, evidence: evidence.into(), replay: Vec::new() }
    }

    /// Adds a command, such as `algebrol eval '1+2'`.
    pub fn replay(mut self, command: impl Into<String>) -> Finding {
        self.replay.push(command.into());
        self
    }
}

/// One claim, checked. It serialises as the `claims --json` object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Claim {
    /// A short name, unique over both games.
    pub id: String,
    /// The game that it is about.
    pub game: Game,
    /// Who made it.
    pub by: &'static str,
    /// The claim, in our own words.
    pub statement: String,
    /// The verdict that the documentation gives, under the default rules.
    pub documented: Verdict,
    /// What this run found.
    #[serde(flatten)]
    pub finding: Finding,
}

/// Which claims to check, and how.
pub struct Request<'a> {
    /// Both games if `None`.
    pub game: Option<Game>,
    /// Every claim if empty.
    pub ids: &'a [String],
    /// The rules of Álgebrol.
    pub rules: Rules,
    /// Databases, for any rules, whose census may be quoted. No verdict rests on them.
    pub databases: &'a [Arc<Database>],
    pub memory: Option<u64>,
    pub control: &'a Control,
}

impl Request<'_> {
    fn wants(&self, id: &str) -> bool {
        self.ids.is_empty() || self.ids.iter().any(|wanted| wanted.eq_ignore_ascii_case(id))
    }

    /// Whether the documented verdicts about `game` are to be expected.
    pub fn is_documented(&self, game: Game) -> bool {
        game == Game::Parell || self.rules == Rules::default()
    }
}

/// An id that no claim has.
#[derive(Debug, thiserror::Error)]
#[error("no claim has the id `{found}`; the nearest is `{nearest}`")]
pub struct UnknownId {
    found: String,
    nearest: String,
}

/// Checks the claims that `request` wants, in the order of their posts.
pub fn check(request: &Request) -> Result<Vec<Claim>, UnknownId> {
    let has_trees = request.game != Some(Game::Parell);
    let mut ids: Vec<&str> = if has_trees { tree::ids() } else { Vec::new() };
    let only_trees = ids.iter().filter(|id| request.wants(id)).count() == request.ids.len();
    // Only checking Parell guanya's claims gives their ids.
    let mut piles = match request.game {
        Some(Game::Algebrol) => Vec::new(),
        None if only_trees => Vec::new(),
        _ => parell::check(&request.control.child(None)),
    };
    ids.extend(piles.iter().map(|claim| claim.id.as_str()));
    for found in request.ids {
        if !ids.iter().any(|id| id.eq_ignore_ascii_case(found)) {
            let found: String = found.escape_debug().take(60).collect();
            let nearest = ids.iter().min_by_key(|id| strsim::levenshtein(id, &found));
            return Err(UnknownId { nearest: nearest.unwrap_or(&"").to_string(), found });
        }
    }
    piles.retain(|claim| request.wants(&claim.id));
    Ok([if has_trees { tree::check(request) } else { Vec::new() }, piles].concat())
}
