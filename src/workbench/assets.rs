//! The page's files, built into the program.

use crate::view::{html, manual};
use std::sync::LazyLock;

macro_rules! page_files {
    ($($folder:literal: $($name:literal),*;)*) => {
        &[$($((concat!($folder, $name), include_str!(concat!("page/", $folder, $name)))),*),*]
    };
}

const FILES: &[(&str, &str)] = page_files! {
    "": "icon.svg", "main.js";
    "frame/": "api.js", "dialogs.js", "dom.js", "jobs.js", "store.js", "tabs.js";
    "shelf/": "cards.js", "shelf.js", "starting.js", "tidying.js";
    "writing/": "audit.js", "completion.js", "editor.js", "game.js", "history.js", "meaning.js", "paint.js", "unsaved.js";
    "views/": "board.js", "export.js", "learn.js", "measure.js", "pointing.js", "readings.js", "related.js", "review.js", "sources.js", "texts.js";
    "playing/": "choosing.js", "field.js", "kept.js", "play.js", "records.js", "telling.js", "why.js";
};
const SHEETS: &[(&str, &str)] = page_files! {
    "styles/": "theme.css", "frame.css", "shelf.css", "editor.css", "views.css", "play.css";
};

const PAGE: &str = concat!(include_str!("page/index.html"), include_str!("page/dialogs.html"));
static STYLES: LazyLock<String> =
    LazyLock::new(|| [html::STYLES].into_iter().chain(SHEETS.iter().map(|it| it.1)).collect());

/// The media type and the text of the file at an address's path.
pub fn page_file(path: &str) -> Option<(&'static str, &'static str)> {
    let find =
        |files: &[(&str, &'static str)], name| files.iter().find(|it| it.0 == name).map(|it| it.1);
    Some(match path.trim_start_matches('/') {
        "" | "index.html" => ("text/html; charset=utf-8", PAGE),
        "styles.css" => ("text/css; charset=utf-8", &STYLES),
        name if let Some(picture) = name.strip_prefix("images/") => {
            ("image/svg+xml", find(manual::PICTURES, picture.strip_suffix(".svg")?)?)
        }
        name if name.ends_with(".svg") => ("image/svg+xml", find(FILES, name)?),
        name => ("text/javascript; charset=utf-8", find(FILES, name)?),
    })
}
