//! `GET /api/status`: the version, the limits and the present load.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Serialize;

use crate::web::Searches;
use crate::web::error::Refusal;
use crate::web::params::Params;
use crate::web::searches::Load;

#[derive(Serialize)]
pub struct Reply {
    version: &'static str,
    #[serde(flatten)]
    load: Load,
}

pub async fn get(
    State(searches): State<Arc<Searches>>,
    params: Params,
) -> Result<Json<Reply>, Refusal> {
    params.finish()?;
    Ok(Json(Reply { version: env!("CARGO_PKG_VERSION"), load: searches.load() }))
}
