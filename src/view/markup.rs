//! The one way out for HTML and SVG. Both are written with `maud`, which escapes whatever is spliced in.

use maud::Markup;

/// The text of a page or a picture, without the characters that XML forbids even when they are escaped.
pub fn written(markup: Markup) -> String {
    let is_forbidden = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{FFFE}' | '\u{FFFF}')
    };
    markup.0.replace(is_forbidden, "\u{FFFD}")
}
