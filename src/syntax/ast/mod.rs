//! The typed syntax: what a file says, with named parts and exhaustive enums.
//!
//! The parser's tree has one type of node, which suits the formatter and the explanation of errors.
//! Everything that gives a file meaning reads these types instead, so that only `syntax` knows the
//! grammar, and a new form is a list of compile errors. They are plain data, built once by `read`.
//! No word is reserved, so a [`Name`] is only a word: `rules` says what it means.

mod citation;
mod details;
mod dice;
mod effect;
mod example;
mod expr;
mod line;
mod pieces;
mod place;
mod play;
#[expect(
    clippy::wildcard_enum_match_arm,
    reason = "a rule that is not read is refused by `unread`"
)]
mod read;
mod statement;
mod walk;
mod word;

pub use citation::*;
pub use details::*;
pub use dice::*;
pub use effect::*;
pub use example::*;
pub use expr::*;
pub use line::*;
pub use pieces::*;
pub use place::*;
pub use play::*;
pub use statement::*;
pub use walk::{Part, Walk};
pub use word::*;
