//! `GET /api/board`: what can be said of a position without a search.

use std::collections::BTreeMap;

use algebrol::evaluation::evaluate;
use algebrol::game::{Board, Roles, Rules, Symbol};
use algebrol::number::Sign;
use axum::Json;
use serde::Serialize;

use crate::web::error::Refusal;
use crate::web::params::{Params, Subject};

/// The tallest board that the page draws. Up to here a value takes microseconds.
const MAX_HEIGHT: u32 = 3;

#[derive(Serialize)]
pub struct Reply {
    position: String,
    compact: String,
    roles: Roles,
    to_move: &'static str,
    rules: Rules,
    changed_rules: BTreeMap<String, String>,
    cells: Vec<Cell>,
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
}

pub async fn get(mut params: Params) -> Result<Json<Reply>, Refusal> {
    let Subject { position, roles, rules, .. } = params.subject(MAX_HEIGHT)?;
    params.finish()?;
    let board = position.board();
    let cells = (0..board.cells().len()).map(|cell| Cell {
        symbols: rules.symbols(board, cell).map(Symbol::to_char).collect(),
        value: board.has(cell).then(|| value(&board.subtree(cell), &rules)).flatten(),
    });
    let changes = rules.changes().into_iter();
    Ok(Json(Reply {
        position: board.to_string(),
        compact: board.compact(),
        roles,
        to_move: position.turn().name(),
        rules,
        changed_rules: changes
            .map(|(name, value)| (name.name().replace('-', "_"), value))
            .collect(),
        cells: cells.collect(),
    }))
}

fn value(subtree: &Board, rules: &Rules) -> Option<Value> {
    let evaluation = evaluate(subtree, rules).ok()?;
    let number = evaluation.value();
    let about = || number.magnitude().map(|magnitude| format!("≈{magnitude}"));
    Some(Value {
        sign: evaluation.sign().map_or("unknown", Sign::name),
        text: number.exact().or_else(about).unwrap_or_else(|| number.to_string()),
    })
}
