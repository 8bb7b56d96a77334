//! `algebrol serve`, through its sockets. The page itself is tested in `tests/browser`.

mod api;
#[path = "../common/mod.rs"]
mod common;
mod load;
mod refusals;
mod server;
