//! What every request must pass, and the headers that every response gets.
//!
//! Any site that the user visits can make the browser send requests here. By pointing its own name
//! at this machine it could read the answers too, so names are checked; and it could keep the
//! processors busy, so the API refuses other sites' requests.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::error::Refusal;

const MAX_QUERY_BYTES: usize = 8 << 10;
/// The request line and the headers together.
pub const MAX_HEAD_BYTES: usize = 32 << 10;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The hosts that the server answers to. The port is free, since tunnels and proxies change it.
pub struct Hosts {
    /// A server that is open to the network cannot know by which address it is reached.
    any_address: bool,
    names: Vec<String>,
}

impl Hosts {
    pub fn new(bound: IpAddr, names: Vec<String>) -> Hosts {
        Hosts { any_address: !bound.is_loopback(), names }
    }

    fn allow(&self, header: &[u8]) -> bool {
        let Some(host) = host_in(header) else { return false };
        let is_own = |address: IpAddr| self.any_address || address.is_loopback();
        host.parse().is_ok_and(is_own) || host == "localhost" || self.is_named(&host)
    }

    fn is_named(&self, host: &str) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(host))
    }

    /// Whether a page from `origin` is another site's, for a request that was sent to `host`.
    fn is_foreign(&self, origin: &HeaderValue, host: &HeaderValue) -> bool {
        let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        match authority.and_then(|(_, authority)| host_in(authority.as_bytes())) {
            Some(site) => !self.is_named(&site) && Some(site) != host_in(host.as_bytes()),
            None => true,
        }
    }
}

/// The host of `host:port`, in one spelling.
fn host_in(authority: &[u8]) -> Option<String> {
    let parsed = Authority::try_from(authority).ok().filter(|_| !authority.contains(&b'@'))?;
    Some(parsed.host().trim_matches(['[', ']']).trim_end_matches('.').to_ascii_lowercase())
}

pub async fn guard(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match check(&hosts, &request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn check(hosts: &Hosts, request: &Request) -> Result<(), Refusal> {
    let headers = request.headers();
    let given: Vec<_> = headers.get_all(header::HOST).iter().collect();
    if !matches!(given[..], [host] if hosts.allow(host.as_bytes())) {
        let cause = "the Host header does not name this server; `--allow-host NAME` adds a name";
        return Err(Refusal::new(StatusCode::FORBIDDEN, cause));
    }
    if is_from_another_site(hosts, request) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "other sites' pages may not ask"));
    }
    if request.uri().query().is_some_and(|query| query.len() > MAX_QUERY_BYTES) {
        let cause = format!("the query string is longer than {MAX_QUERY_BYTES} bytes");
        return Err(Refusal::new(StatusCode::URI_TOO_LONG, cause));
    }
    // The connection's buffer stops an endless head, but a fast sender can overfill it.
    if head_bytes(request) > MAX_HEAD_BYTES {
        let cause = format!("the request line and headers are longer than {MAX_HEAD_BYTES} bytes");
        return Err(Refusal::new(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, cause));
    }
    if request.method().is_safe() && !request.body().is_end_stream() {
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "no route takes a body"));
    }
    Ok(())
}

/// The request must have a `Host`.
fn is_from_another_site(hosts: &Hosts, request: &Request) -> bool {
    let headers = request.headers();
    match (headers.get("sec-fetch-site"), headers.get(header::ORIGIN)) {
        (Some(site), _) => {
            let follows_link = headers.get("sec-fetch-dest").is_some_and(|to| to == "document");
            site == "cross-site" && !follows_link
        }
        // Over plain HTTP a browser names only the origin. It does so for the page's own scripts
        // too, which must still load where a proxy has changed the host.
        (None, Some(origin)) => {
            !request.uri().path().ends_with(".js")
                && hosts.is_foreign(origin, &headers[header::HOST])
        }
        (None, None) => false,
    }
}

fn head_bytes(request: &Request) -> usize {
    let line = format!("{} {} HTTP/1.1\r\n", request.method(), request.uri());
    let fields = request.headers().iter();
    let fields = fields.map(|(name, value)| name.as_str().len() + value.len() + ": \r\n".len());
    line.len() + fields.sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_that_is_open_to_the_network_takes_addresses_but_not_names() {
        let hosts = Hosts::new(IpAddr::from([0, 0, 0, 0]), vec!["lab.example".to_owned()]);
        for host in ["192.0.2.7:8080", "[2001:db8::1]", "LAB.example.:80", "localhost"] {
            assert!(hosts.allow(host.as_bytes()), "{host}");
        }
        for host in ["other.example", "192.0.2.7.example", "sub.lab.example", "a@localhost", ""] {
            assert!(!hosts.allow(host.as_bytes()), "{host}");
        }
    }
}
