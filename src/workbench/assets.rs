//! The page's files, built into the program.

use crate::view::html;

macro_rules! page_files {
    ($($name:literal),* $(,)?) => {
        &[("views.css", html::STYLES), $(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = page_files! {
    "index.html", "icon.svg", "frame.css", "editor.css", "panels.css",
    "api.js", "audit.js", "board.js", "compare.js", "dialogs.js", "dom.js", "editor.js", "game.js",
    "main.js", "play.js", "readings.js", "records.js", "review.js", "shelf.js", "sources.js", "store.js",
    "tabs.js",
};

/// The media type and the text of the file at an address's path.
pub fn page_file(path: &str) -> Option<(&'static str, &'static str)> {
    let name = path.strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let (_, text) = FILES.iter().find(|file| file.0 == name)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
