//! Lets in only the workbench's own page.

use super::problem::Problem;
use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_ours(request.headers(), request.uri().path(), port) {
        next.run(request).await
    } else {
        let hint = format!("open http://127.0.0.1:{port}/");
        Problem::new(StatusCode::FORBIDDEN, "the workbench answers only its own page", hint)
            .into_response()
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Another site's name may be made to resolve to this computer, so the host matters as well as the origin.
fn is_ours(headers: &HeaderMap, path: &str, port: u16) -> bool {
    let hosts: Vec<_> = headers.get_all(header::HOST).iter().collect();
    let [host] = hosts[..] else { return false };
    let host = host.to_str().unwrap_or_default().to_ascii_lowercase();
    let (name, given_port) = host.split_once(':').unwrap_or((&host, "80"));
    let own_origin = format!("http://{host}");
    // A link from another site may lead to the page, but to nothing else.
    let may_fetch = |site: &HeaderValue| path == "/" || site == "same-origin" || site == "none";
    matches!(name, "127.0.0.1" | "localhost")
        && given_port == port.to_string()
        && headers.get_all(header::ORIGIN).iter().all(|origin| origin == &own_origin)
        && headers.get_all("sec-fetch-site").iter().all(may_fetch)
}
