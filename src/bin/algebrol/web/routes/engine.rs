//! `GET /api/engine`: the move that the engine plays.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;

use crate::web::Searches;
use crate::web::error::Refusal;
use crate::web::params::{MAX_HEIGHT, Params, Subject};
use algebrol::solver::Choice;

pub async fn get(
    State(searches): State<Arc<Searches>>,
    mut params: Params,
) -> Result<Json<Choice>, Refusal> {
    let Subject { position, rules, .. } = params.subject(MAX_HEIGHT)?;
    let time = params.time_for(&position, &rules)?;
    params.finish()?;
    let search =
        searches.run(rules, time, move |engine, control| Ok(engine.choose(&position, control)?));
    let over = || Refusal::bad("position", "the board is full, so there is no move");
    search.await?.map(Json).ok_or_else(over)
}
