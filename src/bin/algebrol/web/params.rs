//! Reading a query string strictly: a misspelt parameter must not give the answer to another
//! question.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use algebrol::game::{Board, Position, Roles, Rules, Side, Switch};
use algebrol::solver::is_tabled;
use axum::extract::{FromRequestParts, Query};
use axum::http::Uri;
use axum::http::request::Parts;

use super::error::Refusal;
use crate::input::values::{parse_board, parse_time};

/// The tallest board that is searched: an answer lists up to 957 moves.
pub const MAX_HEIGHT: u32 = 6;
/// A hard tall position uses all the time that it is given, and somebody is waiting.
const TALL_TIME: Duration = Duration::from_secs(3);

/// The parameters of a request. A route takes those that it knows, and then calls `finish`.
pub struct Params {
    given: Vec<(String, Value)>,
    known: Vec<String>,
}

/// A bare `+` is a space to a form encoder, and a plus to a person who types an address.
struct Value {
    encoded: String,
    typed: String,
}

/// The position that a request is about.
pub struct Subject {
    pub position: Position,
    pub roles: Roles,
    /// The mover, if the request names one.
    pub to_move: Option<Side>,
    pub rules: Rules,
}

impl<S: Sync> FromRequestParts<S> for Params {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Params, Refusal> {
        let query = parts.uri.query().unwrap_or_default();
        let readings = pairs(query)?.into_iter().zip(pairs(&query.replace('+', "%2B"))?);
        let given = readings.map(|((name, encoded), (_, typed))| {
            (name.replace('-', "_"), Value { encoded, typed })
        });
        Ok(Params { given: given.collect(), known: Vec::new() })
    }
}

fn pairs(query: &str) -> Result<Vec<(String, String)>, Refusal> {
    let unreadable = |cause: &dyn Display| Refusal::bad("the query string", cause);
    let uri: Uri = format!("/?{query}").parse().map_err(|error| unreadable(&error))?;
    Query::try_from_uri(&uri).map(|Query(pairs)| pairs).map_err(|error| unreadable(&error))
}

impl Params {
    fn take(&mut self, name: &str) -> Result<Option<Value>, Refusal> {
        self.known.push(name.to_owned());
        let mut found = self.given.extract_if(.., |(given, _)| given == name);
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(Refusal::bad(name, "given more than once")),
            (first, None) => Ok(first.map(|(_, value)| value)),
        }
    }

    /// The parameter `name`, if it is given, as `read` reads it.
    pub fn read<T, E: Display>(
        &mut self,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Refusal> {
        let value = self.take(name)?.map(|value| read(&value.encoded));
        value.transpose().map_err(|cause| Refusal::bad(name, cause))
    }

    /// The time that the request asks for, or the usual time where no table solves `position`.
    pub fn time_for(
        &mut self,
        position: &Position,
        rules: &Rules,
    ) -> Result<Option<Duration>, Refusal> {
        let is_tall = !is_tabled(position.board(), rules);
        Ok(self.read("time_limit", parse_seconds)?.or(is_tall.then_some(TALL_TIME)))
    }

    /// The parameter `name`, if it is given.
    pub fn parse<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Option<T>, Refusal> {
        self.read(name, str::parse)
    }

    /// Reads `position`, `roles`, `to_move`, `any_shape` and the rule switches.
    pub fn subject(&mut self, max_height: u32) -> Result<Subject, Refusal> {
        let text = self.take("position")?;
        let roles = self.parse("roles")?.unwrap_or(Roles::PositiveFirst);
        let to_move: Option<Side> = self.parse("to_move")?;
        let any_shape = self.parse("any_shape")?.unwrap_or(false);
        let rules = self.rules()?;
        let missing = || Refusal::bad("position", "missing; give a board such as (2*_)?(_?3)");
        let board = text.ok_or_else(missing)?.board(&rules, any_shape)?;
        if board.height() > max_height {
            let cause = format!(
                "height {} is above the limit of {max_height} here; use `algebrol query`",
                board.height()
            );
            return Err(Refusal::bad("position", cause));
        }
        let position = Position::described(board, roles, to_move);
        Ok(Subject { position, roles, to_move, rules })
    }

    fn rules(&mut self) -> Result<Rules, Refusal> {
        let mut rules = Rules::default();
        for &switch in Switch::ALL {
            let name = switch.name().replace('-', "_");
            let Some(value) = self.take(&name)? else { continue };
            let is_operators = matches!(switch, Switch::Ops | Switch::RootOps | Switch::Supply);
            let text = if is_operators { &value.typed } else { &value.encoded };
            rules = rules.with(switch, text).map_err(|cause| Refusal::bad(&name, cause))?;
        }
        Ok(rules)
    }

    /// Refuses any parameter that was not asked for.
    pub fn finish(self) -> Result<(), Refusal> {
        let Some((name, _)) = self.given.first() else { return Ok(()) };
        let name: String = name.escape_debug().take(40).collect();
        let known = if self.known.is_empty() { "none".to_owned() } else { self.known.join(", ") };
        Err(Refusal::bad(&name, format!("no such parameter; this route takes {known}")))
    }
}

impl Value {
    /// No text is a board both with its pluses and without them: they are fewer than half of its
    /// cells, and the next smaller board has fewer than half as many.
    fn board(&self, rules: &Rules, any_shape: bool) -> Result<Board, Refusal> {
        if any_shape && self.encoded != self.typed {
            // That holds of complete trees only.
            if let (Ok(spaced), Ok(added)) =
                (parse_board(&self.encoded, rules, true), parse_board(&self.typed, rules, true))
                && spaced != added
            {
                return Err(Refusal::bad("position", "a bare + may be a space; write %2B or %20"));
            }
        }
        // An encoder escapes the pluses that it means, so what is left of them were spaces.
        let was_encoded = self.encoded.contains('+');
        let likely = if was_encoded { &self.encoded } else { &self.typed };
        let other = if was_encoded { &self.typed } else { &self.encoded };
        let read = |text, rules| parse_board(text, rules, any_shape);
        let usual = Rules::default();
        read(likely, rules).or_else(|error| match read(likely, &usual) {
            Ok(_) => Err(error.into()),
            Err(_) => read(other, rules).map_err(|_| error.into()),
        })
    }
}

/// Here a last number without a unit is in seconds, as in `1m30`. Flags and plans refuse that,
/// since a run that is given `1h30` is not meant to end after an hour and 30 seconds.
fn parse_seconds(text: &str) -> Result<Duration, String> {
    parse_time(text).or_else(|_| parse_time(&format!("{text}s")))
}
