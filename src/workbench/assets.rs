//! The page's files, built into the program: as `serve` gives them, as a site has them, and as one page for a report.

use crate::view::{html, manual};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, json};
use std::sync::LazyLock;

macro_rules! page_files {
    ($($folder:literal: $($name:literal),*;)*) => {
        &[$($((concat!($folder, $name), include_str!(concat!("page/", $folder, $name)))),*),*]
    };
}

const SCRIPTS: &[(&str, &str)] = page_files! {
    "": "main.js";
    "frame/": "api.js", "choices.js", "dialogs.js", "dom.js", "draft.js", "store.js", "tabs.js";
    "hosts/": "browser.js", "server.js", "site.js", "storage.js", "worker.js", "workers.js";
    "player/": "player.js";
    "shelf/": "cards.js", "carrying.js", "links.js", "shelf.js", "starting.js", "tidying.js";
    "writing/": "audit.js", "completion.js", "editor.js", "game.js", "history.js", "meaning.js", "paint.js", "unsaved.js";
    "views/": "board.js", "export.js", "learn.js", "measure.js", "pointing.js", "readings.js", "related.js", "review.js", "sources.js", "texts.js";
    "playing/": "choosing.js", "field.js", "kept.js", "play.js", "records.js", "telling.js", "why.js";
};
const SHEETS: &[(&str, &str)] = page_files! {
    "styles/": "theme.css", "frame.css", "shelf.css", "editor.css", "views.css", "play.css";
};

const ICON: &str = include_str!("page/icon.svg");
const TABLE: &str = include_str!("page/playing/table.html");
const WORKER: &str = "hosts/worker.js";
/// A site has no server to send this as a header. Unlike the server's, it lets the page be framed.
const SITE_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; \
    style-src 'self' 'unsafe-inline'; img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'";

static PAGE: LazyLock<String> = LazyLock::new(|| {
    concat!(include_str!("page/index.html"), include_str!("page/dialogs.html"))
        .replace("@TABLE@", TABLE)
});
static STYLES: LazyLock<String> =
    LazyLock::new(|| [html::STYLES].into_iter().chain(SHEETS.iter().map(|it| it.1)).collect());

fn find(files: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    files.iter().find(|it| it.0 == name).map(|it| it.1)
}

/// The media type and the text of the file at an address's path.
pub fn page_file(path: &str) -> Option<(&'static str, &'static str)> {
    Some(match path.trim_start_matches('/') {
        "" | "index.html" => ("text/html; charset=utf-8", &PAGE),
        "styles.css" => ("text/css; charset=utf-8", &STYLES),
        name if name.ends_with(".svg") => ("image/svg+xml", pictures().find(|it| it.0 == name)?.1),
        name => ("text/javascript; charset=utf-8", find(SCRIPTS, name)?),
    })
}

pub fn pictures() -> impl Iterator<Item = (String, &'static str)> {
    let manual = manual::PICTURES.iter().map(|(name, text)| (format!("images/{name}.svg"), *text));
    manual.chain([("icon.svg".into(), ICON)])
}

/// What a site keeps in the folder of its release.
pub fn of_a_release() -> impl Iterator<Item = (&'static str, String)> {
    SCRIPTS.iter().map(|&(name, text)| (name, text.into())).chain([("styles.css", STYLES.clone())])
}

/// The script that keeps some files for use offline, and the page.
pub fn top_of_site(release: &str, offline: &[&str]) -> [(&'static str, String); 2] {
    let policy = format!(r#"<meta http-equiv="Content-Security-Policy" content="{SITE_POLICY}">"#);
    let page = PAGE
        .replacen(r#"data-host="server""#, r#"data-host="browser""#, 1)
        .replacen("<title>", &format!("{policy}\n<title>"), 1)
        .replacen("styles.css", &format!("{release}/styles.css"), 1)
        .replacen("main.js", &format!("{release}/main.js"), 1);
    let site = json!({ "release": release, "files": offline });
    [
        ("offline.js", format!("const SITE = {site};\n{}", include_str!("page/offline.js"))),
        ("index.html", page),
    ]
}

/// The page for [`html::Kit`], with every script in it.
pub fn player() -> String {
    let module = |&(name, text): &(&str, &str)| {
        // A module that has no address can import only by the names in the map.
        let folder = name.split_once('/').map_or("", |it| it.0);
        let text = text.replace(r#""../"#, r#"""#).replace(r#""./"#, &format!(r#""{folder}/"#));
        (
            name.into(),
            json!(format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text))),
        )
    };
    let is_used = |name: &str| {
        ["frame/", "hosts/", "player/", "playing/"].iter().any(|it| name.starts_with(it))
    };
    let imports = Map::from_iter(SCRIPTS.iter().filter(|it| is_used(it.0)).map(module));
    include_str!("page/player/player.html")
        .replace("@TABLE@", TABLE)
        .replace(
            "/* @STYLES@ */",
            &format!("{}{}", *STYLES, include_str!("page/player/player.css")),
        )
        .replace("@IMPORTS@", &json!({ "imports": imports }).to_string())
        .replace("@WORKER@", &BASE64_STANDARD.encode(find(SCRIPTS, WORKER).unwrap_or_default()))
        .replace('\r', "")
}
