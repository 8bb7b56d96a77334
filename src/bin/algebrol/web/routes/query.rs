//! `GET /api/query`: the object of `algebrol query --moves --json`.

use std::sync::Arc;

use algebrol::game::Roles;
use algebrol::solver::{Answer, Detail, Request};
use axum::Json;
use axum::extract::State;
use serde::Serialize;

use crate::web::Searches;
use crate::web::error::Refusal;
use crate::web::params::{MAX_HEIGHT, Params, Subject};

#[derive(Serialize)]
pub struct Reply {
    roles: Roles,
    #[serde(flatten)]
    answer: Answer,
}

pub async fn get(
    State(searches): State<Arc<Searches>>,
    mut params: Params,
) -> Result<Json<Reply>, Refusal> {
    let Subject { position, roles, rules, .. } = params.subject(MAX_HEIGHT)?;
    let detail = params.read("detail", parse_detail)?.unwrap_or(Detail::Moves);
    let mut request = Request::from(detail).with_best_play();
    if params.parse("distance")?.unwrap_or(false) {
        request = request.with_distance();
    }
    let time = params.time_for(&position, &rules)?;
    params.finish()?;
    let search = searches.run(rules, time, move |engine, control| {
        // A whole game follows, so it is the first page that waits for the tables, and no click.
        engine.solver().prepare(position.board().height(), control)?;
        Ok(engine.solver().answer(&position, request, control)?)
    });
    Ok(Json(Reply { roles, answer: search.await? }))
}

fn parse_detail(text: &str) -> Result<Detail, &'static str> {
    match text {
        "winner" => Ok(Detail::Winner),
        "line" => Ok(Detail::Line),
        "moves" => Ok(Detail::Moves),
        _ => Err("it is one of winner, line, moves"),
    }
}
