//! What the pages that stand alone have in common.

use super::STYLES;
use maud::{Markup, PreEscaped, html};

/// What a page may run. All of it is in the page.
pub enum Scripts {
    None,
    Own,
    /// Those of a game in play, with its WebAssembly and its workers.
    Player,
}

/// The page may load nothing.
pub fn head(title: &str, scripts: Scripts) -> Markup {
    let scripts = match scripts {
        Scripts::None => "",
        Scripts::Own => "; script-src 'unsafe-inline'",
        Scripts::Player => {
            "; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src blob:"
        }
    };
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy"
                content={ "default-src 'none'; style-src 'unsafe-inline'" (scripts) };
            title { (title) }
            style { (built_in(STYLES)) (built_in(include_str!("report.css"))) }
        }
    }
}

/// A checkout on Windows may end its lines with a character that `written` replaces.
pub fn built_in(text: &'static str) -> Markup {
    html! { @for line in text.lines() { (PreEscaped(line)) "\n" } }
}
