//! Lets in only the workbench's own page.

use hyper::{
    HeaderMap,
    header::{self, HeaderValue},
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Sent with every response.
pub const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Another site's name may be made to resolve to this computer, so the host matters as well as the origin.
pub fn is_ours(headers: &HeaderMap, path: &str, port: u16) -> bool {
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
