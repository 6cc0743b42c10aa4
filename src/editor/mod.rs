//! Help with writing a game: what can come next, what a word means, and changes that one click makes.
//!
//! Each function takes a document and places in its text, in bytes, and returns plain words or a new
//! text. None knows of a page or a protocol, so any editor can share them. What fits, and what it
//! means, are asked of the grammar, so a new form of the language needs nothing here.

mod citing;
mod completion;
mod definition;
mod difference;
mod findings;
mod fixes;
mod form;
mod hover;
mod names;
mod passages;
mod placing;
mod pointing;
mod sources;
#[cfg(test)]
mod tests;

pub use citing::cite;
pub use completion::completions;
pub use definition::definitions;
pub use difference::differences;
pub use findings::{in_words, place_in_game};
pub use fixes::{fix_label, fixed};
pub use form::Form;
pub use hover::hover;
pub use passages::{ONLY_FOUND, passages};
pub use placing::{retitled, with_statements};
pub use pointing::{Pointing, pointed};
pub use sources::{declared, known_anew, naming_file};

/// A game's text after a change, and a word about it.
#[derive(Debug)]
pub struct Changed {
    pub text: String,
    pub said: String,
}

/// `text` in place of some bytes of `old`.
fn spliced(old: &str, bytes: std::ops::Range<usize>, text: &str) -> String {
    [&old[..bytes.start], text, &old[bytes.end..]].concat()
}
