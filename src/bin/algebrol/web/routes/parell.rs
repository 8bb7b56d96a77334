//! `GET /api/parell`: a game of Parell guanya after some takes, with its table.

use std::error::Error;

use algebrol::Control;
use algebrol::parell::{
    Layout, Leftover, Parity, Period, Player, Position, Rules, Solution, Table, Winner, parse_pile,
};
use axum::Json;
use serde::Serialize;

use crate::web::error::Refusal;
use crate::web::params::Params;

/// The page draws every counter, and a row of the table for each.
const MAX_COUNTERS: u64 = 200;
const CLASSIC_COUNTERS: u64 = 27;
/// How far the period is looked for: well under a millisecond's work.
const SOLVED_PILES: u64 = 2_000;

#[derive(Serialize)]
pub struct Reply {
    counters: u64,
    rules: Rules,
    played: Vec<u32>,
    pile: u64,
    totals: Totals,
    to_move: Player,
    winner: Winner,
    moves: Vec<JudgedTake>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_take: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<Period>,
    table: Table,
}

#[derive(Serialize)]
struct Totals {
    first: u64,
    second: u64,
}

#[derive(Serialize)]
struct JudgedTake {
    take: u32,
    winner: Winner,
}

pub async fn get(mut params: Params) -> Result<Json<Reply>, Refusal> {
    let counters = params.read("counters", parse_pile)?.unwrap_or(CLASSIC_COUNTERS);
    let rules = params.parse("takes")?.map_or_else(Rules::default, Rules::new);
    let rules = rules.with_goal(params.parse("goal")?.unwrap_or(Parity::Even));
    let rules = rules.with_leftover(params.parse("leftover")?.unwrap_or(Leftover::Sweep));
    let played = params.read("played", parse_played)?.unwrap_or_default();
    params.finish()?;

    let too_large = u64::from(rules.takes().largest()) > MAX_COUNTERS;
    let limit = format!("is from 1 to {MAX_COUNTERS} here; `algebrol parell` goes further");
    if too_large {
        return Err(Refusal::bad("takes", format!("a take {limit}")));
    }
    let start = Position::start(counters).ok().filter(|_| (1..=MAX_COUNTERS).contains(&counters));
    let start = start.ok_or_else(|| Refusal::bad("counters", format!("the pile {limit}")))?;
    let position = played.iter().try_fold(start, |position, &take| rules.play(&position, take));
    let position = position.map_err(|cause| Refusal::bad("played", cause))?;
    describe(rules, played, position).map(Json).map_err(Refusal::internal)
}

fn parse_played(text: &str) -> Result<Vec<u32>, &'static str> {
    let takes = text.split([',', ' ']).filter(|take| !take.is_empty());
    takes.map(|take| take.parse().map_err(|_| "it lists the takes so far, such as 2,3")).collect()
}

fn describe(rules: Rules, played: Vec<u32>, position: Position) -> Result<Reply, Box<dyn Error>> {
    let solution = Solution::up_to(rules.clone(), SOLVED_PILES, &Control::default());
    let counters = position.counters();
    let mut moves = Vec::new();
    for take in rules.legal_takes(position.pile()) {
        moves.push(JudgedTake { take, winner: solution.winner(&rules.play(&position, take)?)? });
    }
    Ok(Reply {
        counters,
        rules,
        played,
        pile: position.pile(),
        totals: Totals {
            first: position.total(Player::First),
            second: position.total(Player::Second),
        },
        to_move: position.to_move(),
        winner: solution.winner(&position)?,
        moves,
        best_take: solution.choose_take(&position),
        period: solution.period(Parity::of(counters)),
        table: solution.table(Layout::TwoRows, Parity::of(counters), 1..=counters)?,
    })
}
