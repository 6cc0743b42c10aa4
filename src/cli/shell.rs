//! Commands that the user may copy.

use crate::syntax::printable;

/// A word as a shell needs it.
pub fn quoted(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "./_-:".contains(c) || cfg!(windows) && c == '\\';
    match word.chars().all(is_plain) {
        true => word.into(),
        false if cfg!(windows) => printable(&format!("\"{word}\"")),
        false => printable(&format!("'{}'", word.replace('\'', r"'\''"))),
    }
}
