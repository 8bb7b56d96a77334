//! `GET /api/board`: what can be said of a position without a search.

use std::collections::BTreeMap;

use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Move, Roles, Rules, Symbol};
use algebrol::number::Sign;
use algebrol::solver::is_tabled;
use axum::Json;
use serde::Serialize;

use crate::web::error::Refusal;
use crate::web::pairing::Pairing;
use crate::web::params::{Params, Subject};

/// The tallest board that the page draws.
const MAX_HEIGHT: u32 = 4;

#[derive(Serialize)]
pub struct Reply {
    position: String,
    compact: String,
    roles: Roles,
    to_move: &'static str,
    rules: Rules,
    changed_rules: BTreeMap<String, String>,
    cells: Vec<Cell>,
    moves: Vec<Move>,
    /// Whether tables solve this game, so that every search soon ends.
    tabled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairing: Option<Pairing>,
    /// Under a supply, how often each symbol that has a limit can still be written.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    left: BTreeMap<char, usize>,
}

#[derive(Serialize)]
struct Cell {
    /// What the rules allow here, whether or not the cell is still empty.
    symbols: Vec<char>,
    /// The value of the subtree, once that is full.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
}

#[derive(Serialize)]
struct Value {
    sign: &'static str,
    text: String,
    /// The value to six digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    magnitude: Option<String>,
    /// Why it is undefined.
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
}

pub async fn get(mut params: Params) -> Result<Json<Reply>, Refusal> {
    let subject = params.subject(MAX_HEIGHT)?;
    params.finish()?;
    // A close sign at height 4 takes long enough to hold up the thread that serves everyone.
    let reply = tokio::task::spawn_blocking(|| describe(subject)).await;
    reply.map(Json).map_err(Refusal::internal)
}

fn describe(Subject { position, roles, rules, .. }: Subject) -> Reply {
    let board = position.board();
    let cells = (0..board.cells().len()).map(|cell| Cell {
        symbols: rules.symbols(board, cell).map(Symbol::to_char).collect(),
        value: board.has(cell).then(|| value(&board.subtree(cell), &rules)).flatten(),
    });
    let changes = rules.changes().into_iter();
    Reply {
        position: board.to_string(),
        compact: board.compact(),
        roles,
        to_move: position.turn().name(),
        rules,
        changed_rules: changes
            .map(|(name, value)| (name.name().replace('-', "_"), value))
            .collect(),
        cells: cells.collect(),
        left: left(board, &rules),
        moves: position.moves(&rules),
        tabled: is_tabled(board, &rules),
        pairing: Pairing::of(&position, &rules),
    }
}

fn left(board: &Board, rules: &Rules) -> BTreeMap<char, usize> {
    let symbols =
        rules.digits().iter().map(Symbol::Digit).chain(rules.ops().iter().map(Symbol::Op));
    let used = |symbol| board.cells().iter().filter(|&&content| content == Some(symbol)).count();
    let left =
        |symbol: Symbol| Some((symbol.to_char(), rules.supply().limit(symbol)? - used(symbol)));
    symbols.filter_map(left).collect()
}

fn value(subtree: &Board, rules: &Rules) -> Option<Value> {
    let evaluation = evaluate(subtree, rules).ok()?;
    let number = evaluation.value();
    let magnitude = number.magnitude();
    let about = || magnitude.as_ref().map(|magnitude| format!("≈{magnitude}"));
    Some(Value {
        sign: evaluation.sign().map_or("unknown", Sign::name),
        text: number.exact().or_else(about).unwrap_or_else(|| number.to_string()),
        magnitude,
        cause: evaluation.fault().map(|fault| fault.to_string()),
    })
}
