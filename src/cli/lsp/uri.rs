//! Between `file:` URIs and paths.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Path, PathBuf};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// None for what is not a file of this machine, such as a buffer that has never been saved.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    path_on(cfg!(windows), uri).map(PathBuf::from)
}

/// The path must be absolute.
pub fn of(path: &Path) -> String {
    uri_on(cfg!(windows), &path.to_string_lossy())
}

fn path_on(is_windows: bool, uri: &str) -> Option<String> {
    let (_, rest) = uri.split_once(':').filter(|it| it.0.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*rest),
    };
    let (is_local, below_root) = (matches!(host, "" | "localhost"), path.strip_prefix('/')?);
    if !is_windows {
        return is_local.then(|| path.into());
    }
    let path = match host {
        _ if is_local => below_root.into(),
        _ if host.ends_with(':') => format!("{host}{path}"),
        _ => format!("//{host}{path}"),
    };
    Some(path.replace('/', "\\"))
}

fn uri_on(is_windows: bool, path: &str) -> String {
    let path = if is_windows { path.replace('\\', "/") } else { path.into() };
    let root = match path.starts_with('/') {
        true if is_windows => "",
        true => "//",
        false => "///",
    };
    format!("file:{root}{}", utf8_percent_encode(&path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_comes_back_from_its_uri() {
        for (is_windows, path, uri) in [
            (false, "/a b/tâb #1?%.game", "file:///a%20b/t%C3%A2b%20%231%3F%25.game"),
            (false, "/a\\b", "file:///a%5Cb"),
            (true, r"C:\My games\a.game", "file:///C:/My%20games/a.game"),
            (true, r"\\host\share\a.game", "file://host/share/a.game"),
        ] {
            assert_eq!(uri_on(is_windows, path), uri);
            assert_eq!(path_on(is_windows, uri).as_deref(), Some(path));
        }
    }

    #[test]
    fn each_clients_spelling_is_read() {
        for (is_windows, uri, path) in [
            (true, "file:///c%3A/a.game", Some(r"c:\a.game")),
            (true, "file://C:/a.game", Some(r"C:\a.game")),
            (false, "file:/a b/[é].game", Some("/a b/[é].game")),
            (false, "FILE://localhost/a.game", Some("/a.game")),
            (false, "file://host/a.game", None),
            (false, "file://", None),
            (false, "untitled:Untitled-1", None),
        ] {
            assert_eq!(path_on(is_windows, uri).as_deref(), path, "{uri}");
        }
    }
}
