//! Refusals: a status, and a JSON object that names the cause.

use std::fmt::Display;

use algebrol::game::ParseError;
use algebrol::solver::SolveError;
use axum::Json;
use axum::http::header::RETRY_AFTER;
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// Why a request gets no answer.
#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    /// The faulty part of a position, over a line with a caret.
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpt: Option<String>,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Refusal {
        Refusal { status, error: cause.to_string(), excerpt: None }
    }

    /// The parameter `name` has a value that cannot be used.
    pub fn bad(name: &str, cause: impl Display) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, format!("{name}: {cause}"))
    }

    /// The fault is the server's.
    pub fn internal(cause: impl Display) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }
}

impl From<ParseError> for Refusal {
    fn from(error: ParseError) -> Refusal {
        Refusal { excerpt: Some(error.excerpt().to_owned()), ..Refusal::bad("position", error) }
    }
}

impl From<SolveError> for Refusal {
    fn from(error: SolveError) -> Refusal {
        Refusal::internal(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(&self)).into_response();
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}

pub async fn not_found() -> Refusal {
    let routes = "/, /api/query, /api/board, /api/engine, /api/find, /api/parell and /api/status";
    Refusal::new(StatusCode::NOT_FOUND, format!("no such route; there are {routes}"))
}

pub async fn wrong_method() -> Refusal {
    Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "every route takes GET")
}
