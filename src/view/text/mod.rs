//! Play as plain text: the board, what happened, and why. All that it returns is printable.

mod board;
mod layout;
mod story;
mod why;
mod why_not;

pub use board::{board, coloured_board};
pub use story::{ending, heading, prompt, sentence};
pub use why::{Reason, why_happened};
pub use why_not::{why_illegal, why_refused};

use crate::syntax::list;

/// The terminal that a drawing should fit.
const COLUMNS: usize = 80;

fn values_text(values: &[u8]) -> String {
    list(values.iter().map(u8::to_string), "and")
}

/// Items after a heading, in lines that fit, each indented to the first item.
pub fn wrapped(heading: &str, items: impl IntoIterator<Item = String>, gap: &str) -> String {
    let indent = heading.chars().count();
    let (mut text, mut column) = (heading.to_string(), indent);
    for item in items {
        let width = item.chars().count();
        if column > indent && column + gap.len() + width >= COLUMNS {
            text += &format!("\n{:indent$}", "");
            column = indent;
        } else if column > indent {
            text += gap;
            column += gap.len();
        }
        text += &item;
        column += width;
    }
    text + "\n"
}
