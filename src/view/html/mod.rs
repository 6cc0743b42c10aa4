//! The report, and the parts of it that the workbench shows one by one.
//!
//! The parts have no scripts and no styles of their own, but for [`STYLES`]. What stands for a line
//! of the game has `data-line`, and each run of a source's text has its byte offset in `data-start`.

mod audit;
mod comparison;
mod falls;
mod links;
mod readings;
mod report;
mod sheet;
mod source;

pub use audit::findings;
pub use comparison::comparison;
pub use falls::falls;
pub use links::Links;
pub use readings::verdicts;
pub use report::Report;
pub use sheet::rule_sheet;
pub use source::source;

use super::svg::Escaped;

pub const STYLES: &str = include_str!("fragments.css");

fn each<T>(items: impl IntoIterator<Item = T>, html: impl FnMut(T) -> String) -> String {
    items.into_iter().map(html).collect()
}

/// A message, with its names in backticks set as code.
fn prose(text: &str) -> String {
    let count = text.split('`').count();
    each(text.split('`').enumerate(), |(index, part)| match index % 2 {
        0 => Escaped(part).to_string(),
        _ if index + 1 == count => format!("`{}", Escaped(part)),
        _ => format!("<code>{}</code>", Escaped(part)),
    })
}

/// A line of small print, unless there is nothing to say.
fn note(html: &str) -> String {
    if html.trim().is_empty() { String::new() } else { format!("<p class=\"a-note\">{html}</p>\n") }
}
