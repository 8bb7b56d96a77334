//! `GET /api/find`: the object of `algebrol find --json`.

use std::sync::Arc;

use algebrol::find::{Coverage, Find, FindError, Found};
use algebrol::game::{Roles, Rules};
use algebrol::solver::SOLVED_HEIGHT;
use axum::Json;
use axum::extract::State;
use serde::Serialize;

use crate::input::values::parse_cell_counts;
use crate::web::Searches;
use crate::web::error::Refusal;
use crate::web::params::{Params, Subject};

const USUAL_LIMIT: usize = 10;
const MAX_LIMIT: usize = 1_000;

#[derive(Serialize)]
pub struct Reply {
    pattern: String,
    roles: Roles,
    rules: Rules,
    #[serde(flatten)]
    found: Found,
}

pub async fn get(
    State(searches): State<Arc<Searches>>,
    mut params: Params,
) -> Result<Json<Reply>, Refusal> {
    let Subject { position, roles, to_move, rules } = params.subject(SOLVED_HEIGHT)?;
    let empties = params.read("empty", parse_cell_counts)?;
    let left: Option<Vec<usize>> =
        params.read("leave", |cells| cells.split(',').map(|cell| cell.trim().parse()).collect())?;
    let coverage = match (params.parse("sample")?, params.parse("exhaustive")?.unwrap_or(false)) {
        (Some(_), true) => return Err(Refusal::bad("sample", "it cannot go with exhaustive")),
        (Some(size), false) => Coverage::Sample(size),
        (None, true) => Coverage::All,
        (None, false) => Coverage::Affordable,
    };
    let find = Find::new(position.board().clone())
        .seated(roles, to_move)
        .with_empties(empties.iter().flat_map(|counts| counts.iter()).map(|n| n as usize))
        .leaving_empty(left.unwrap_or_default())
        .won_by(params.parse("winner")?)
        .of_kind(params.parse("kind")?)
        .longest(params.parse("longest")?.unwrap_or(false))
        .listing(params.read("limit", parse_limit)?.unwrap_or(USUAL_LIMIT))
        .covering(coverage, params.parse("seed")?.unwrap_or(0));
    let time = params.time_for(&position, &rules)?;
    params.finish()?;
    let search = searches.run(rules, time, move |engine, control| {
        find.run(engine.solver(), control).map_err(|error| match error {
            FindError::Solve(error) => error.into(),
            FindError::NotEmpty(_) => Refusal::bad("leave", error),
            FindError::NoSuchWinner(..) => Refusal::bad("winner", error),
            _ => Refusal::bad("position", error),
        })
    });
    let pattern = position.board().to_string();
    Ok(Json(Reply { pattern, roles, rules, found: search.await? }))
}

fn parse_limit(text: &str) -> Result<usize, String> {
    let limit = text.parse().ok().filter(|&limit| limit <= MAX_LIMIT);
    limit.ok_or_else(|| format!("it is a whole number from 0 to {MAX_LIMIT}"))
}
