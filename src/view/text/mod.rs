//! Play as plain text: the board, what happened, and why.
//!
//! Each function returns a string and prints nothing, so the commands and the workbench tell a game in the
//! same words. What tells of play is printable: an author's name for a space cannot steer the terminal.
//! Whatever is padded or wrapped, here or elsewhere, goes through `columns.rs`.

mod board;
mod columns;
pub mod commentary;
mod layout;
mod story;
mod voice;
mod why;
mod why_not;

pub use board::{bare_board, board, coloured_board};
pub use columns::{padded, padding, paragraph, widest, wrapped};
pub use story::{ending, heading, prompt, sentence};
pub use voice::Voice;
pub use why::{Reason, why_happened};
pub use why_not::{why_illegal, why_refused};

use crate::syntax::list;

fn values_text(values: &[u8]) -> String {
    list(values.iter().map(u8::to_string), "and")
}
