//! The explorer: a page, and the JSON API behind it.
//!
//! Whatever a client can make the server hold or do is bounded: connections and request sizes in
//! `listen`, searches and rule sets in `searches`.

mod assets;
mod error;
mod guard;
mod listen;
mod pairing;
mod params;
mod routes;
mod searches;
#[cfg(test)]
mod tests;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::{Router, middleware};

use guard::Hosts;
pub use searches::{Limits, Searches};

/// Serves the page and the API on `listener` until the process ends.
///
/// `names` are the host names that the server answers to, beside `localhost` and its addresses.
pub fn serve(listener: TcpListener, names: Vec<String>, searches: Searches) -> io::Result<()> {
    let hosts = Arc::new(Hosts::new(listener.local_addr()?.ip(), names));
    let app = Router::new()
        .merge(assets::router())
        .merge(routes::router().with_state(Arc::new(searches)))
        .fallback(error::not_found)
        .method_not_allowed_fallback(error::wrong_method)
        .layer(middleware::from_fn_with_state(hosts, guard::guard));
    listen::run(listener, app)
}
