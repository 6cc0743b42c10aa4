//! From the text of a `.game` file to the typed syntax in [`ast`], or to errors in a rule book's words.
//!
//! A file is cut into lines and braces, and each line is parsed alone, so one pass reports every bad
//! line. The parser's own tree has one type of node and keeps every word; it serves the formatter, the
//! colours and the explanation of errors, and is private, so that no other folder can name a rule of the grammar.

#![expect(clippy::wildcard_enum_match_arm, reason = "the grammar's rules are one enum of hundreds")]

#[warn(clippy::wildcard_enum_match_arm)]
pub mod ast;
mod bare;
pub mod built_in;
mod cite;
mod code;
mod diagnostic;
mod errors;
pub mod format;
#[cfg(test)]
pub mod frozen;
mod highlight;
mod meanings;
mod next_word;
mod node;
pub mod number_words;
mod outline;
mod pages;
mod prose;
mod span;
mod spelling;
mod token;

pub use bare::bare;
pub use cite::{append_citation, source_clauses};
pub use code::Code;
pub use diagnostic::{Diagnostic, Fix, Severity, nearest, printable};
pub use errors::{Mend, Misread};
pub use highlight::highlight;
pub use meanings::Meaning;
pub use next_word::{Opening, Part, every_keyword};
pub use outline::misread_lines;
pub use pages::{PageRange, Pages, pages_cited};
pub use prose::{in_quotes, list, list_of, plural, same_noun, singular, stem};
pub use span::{File, Span};
pub use spelling::Taken;
pub use token::{is_keyword, word_at};

use node::{Node, Rule};
use outline::{Line, Tree, parse};
