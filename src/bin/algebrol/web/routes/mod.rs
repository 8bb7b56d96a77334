//! The JSON API: one file for each route.

mod board;
mod engine;
mod find;
mod parell;
mod query;
mod status;

use std::sync::Arc;

use axum::Router;
use axum::routing::get;

use super::Searches;

pub fn router() -> Router<Arc<Searches>> {
    Router::new()
        .route("/api/query", get(query::get))
        .route("/api/board", get(board::get))
        .route("/api/engine", get(engine::get))
        .route("/api/find", get(find::get))
        .route("/api/parell", get(parell::get))
        .route("/api/status", get(status::get))
}
