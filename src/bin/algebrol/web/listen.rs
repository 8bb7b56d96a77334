//! Accepting connections, within limits that `axum::serve` has no setting for.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::guard::MAX_HEAD_BYTES;

/// Further clients wait in the listener's backlog. This is within the smallest usual limit on
/// open files, 256.
const MAX_CONNECTIONS: usize = 200;
/// A connection that sends no complete request for this long is closed.
const IDLE: Duration = Duration::from_secs(15);
const RETRY_ACCEPT: Duration = Duration::from_millis(50);

/// Serves `app` on this thread, which is enough: the searches have threads of their own.
pub fn run(listener: std::net::TcpListener, app: Router) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(accept(listener, app))
}

async fn accept(listener: std::net::TcpListener, app: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(MAX_HEAD_BYTES);
    loop {
        let place = Arc::clone(&places).acquire_owned().await.map_err(io::Error::other)?;
        // A client that has gone already, or a passing shortage of file descriptors.
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(RETRY_ACCEPT).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(app.clone());
        let connection = http.serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move {
            // When the client hangs up this ends and drops its request, which stops the search.
            let _ = connection.await;
            drop(place);
        });
    }
}
