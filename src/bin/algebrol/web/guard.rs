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
    pub fn new(bound: IpAddr, mut names: Vec<String>) -> Hosts {
        names.push("localhost".to_owned());
        Hosts { any_address: !bound.is_loopback(), names }
    }

    fn allow(&self, header: &[u8]) -> bool {
        let Ok(authority) = Authority::try_from(header) else { return false };
        let host = authority.host().trim_matches(['[', ']']).trim_end_matches('.');
        let is_own = |address: IpAddr| self.any_address || address.is_loopback();
        !header.contains(&b'@')
            && (host.parse().is_ok_and(is_own)
                || self.names.iter().any(|name| name.eq_ignore_ascii_case(host)))
    }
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
    let says = |name, value| headers.get(name).is_some_and(|found| found == value);
    let follows_link = says("sec-fetch-dest", "document");
    if says("sec-fetch-site", "cross-site") && !follows_link {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "other sites' pages may not ask"));
    }
    if request.uri().query().is_some_and(|query| query.len() > MAX_QUERY_BYTES) {
        let cause = format!("the query string is longer than {MAX_QUERY_BYTES} bytes");
        return Err(Refusal::new(StatusCode::URI_TOO_LONG, cause));
    }
    if request.method().is_safe() && !request.body().is_end_stream() {
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "no route takes a body"));
    }
    Ok(())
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
