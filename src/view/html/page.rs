//! What the pages that stand alone have in common.

use super::STYLES;
use maud::{Markup, PreEscaped, html};

/// The page may load nothing, and may run only a script that is in it, if it `has_script`.
pub fn head(title: &str, has_script: bool) -> Markup {
    let scripts = if has_script { "; script-src 'unsafe-inline'" } else { "" };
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
