//! From the text of a `.game` file to a tree with spans and comments.

pub mod built_in;
mod cite;
mod code;
mod diagnostic;
mod explain_error;
pub mod format;
#[cfg(test)]
pub mod frozen;
mod highlight;
mod node;
pub mod number_words;
mod outline;
mod prose;
mod span;
mod token;

pub use cite::append_citation;
pub use code::Code;
pub use diagnostic::{Diagnostic, Severity, nearest, printable};
pub use highlight::highlight;
pub use node::{Node, Rule};
pub use outline::{Line, Tree, parse, parse_thrown};
pub use prose::{list, list_of, plural, same_noun, stem};
pub use span::{File, Span};
