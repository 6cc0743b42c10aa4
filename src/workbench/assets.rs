//! The page's files, built into the program.

use crate::view::html;
use axum::{
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

macro_rules! page_files {
    ($($name:literal),* $(,)?) => {
        &[("views.css", html::STYLES), $(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = page_files! {
    "index.html", "icon.svg", "frame.css", "editor.css", "panels.css",
    "api.js", "audit.js", "board.js", "compare.js", "dialogs.js", "dom.js", "editor.js", "game.js",
    "main.js", "play.js", "readings.js", "records.js", "shelf.js", "sources.js", "store.js", "tabs.js",
};

pub async fn file(uri: Uri) -> Response {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some((_, text)) = FILES.iter().find(|file| file.0 == name) else {
        return (StatusCode::NOT_FOUND, "There is no such page.\n").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], *text).into_response()
}
